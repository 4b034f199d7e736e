// The marks on each paper puzzle, which are solved, and the packs that have been opened.

import { lasting } from "../lasting.js";
import { shapeInBrief } from "../mechanics.js";

const MOST_PACKS = 20;

/** @type {Notebook} */
const FRESH = { version: 1, puzzles: {}, packs: [] };
const notebook = lasting("paper", FRESH);

/** The same in a pack as by a link of its own. @param {Settings} settings */
export function keyOf(settings) {
  const query = new URLSearchParams({ ...settings, shape: shapeInBrief(settings.shape) });
  query.sort();
  return query.toString();
}

/** @param {string} key */
export function workOn(key) {
  return notebook.read().puzzles[key] ?? { mines: [], safe: [], solved: false };
}

/** Returns whether it will outlast this tab. @param {string} key @param {Partial<Notebook["puzzles"][string]>} changes */
export function write(key, changes) {
  const work = { ...workOn(key), ...changes };
  return notebook.change(({ puzzles }) => {
    puzzles[key] = work;
  });
}

/** With no title, it keeps the one that it had. Returns the title. @param {Pack} pack */
export function notePack({ route, puzzles }, title = "") {
  const named = title || (openedPacks().find((each) => each.route === route)?.title ?? "Pack");
  const keys = puzzles.map(({ settings }) => keyOf(settings));
  notebook.change((all) => {
    const others = all.packs.filter((each) => each.route !== route);
    all.packs = [{ title: named, route, keys }, ...others].slice(0, MOST_PACKS);
  });
  return named;
}

export function openedPacks() {
  return notebook.read().packs;
}

/** Whether each has been solved. @param {string[]} keys */
export function solvedOf(keys) {
  const { puzzles } = notebook.read();
  return keys.map((key) => Boolean(puzzles[key]?.solved));
}

/** @param {string[]} keys */
export function score(keys) {
  return `${solvedOf(keys).filter(Boolean).length} of ${keys.length} solved`;
}
