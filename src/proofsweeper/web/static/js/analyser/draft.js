// The position in hand: its link, its undo, and keeping it through reload, Back and a restart.

import { keepFile, recallFile } from "../shelf.js";

const MOST_UNDONE = 200;
/** Browsers refuse to rewrite the URL many times a second. */
const ADDRESS_AFTER_MS = 300;
const LATEST = "position";
export const SIDES = ["top", "bottom", "left", "right"];

/** What was said of one position, and must not pass to the next. @type {Partial<Draft>} */
export const UNSAID = { mines: "", closed: "", zero: "", no_clue: "", cropped: [] };
/** @type {Draft} */
const EMPTY = {
  text: "",
  rows: null,
  mines: "",
  closed: "",
  zero: "",
  no_clue: "",
  rules: "classic",
  cropped: [],
  picture: "",
  unsure: [],
  stale: false,
};

/** Such as `position=01H-01F&mines=2`. Long labels are parted by dots. @param {Report} report @param {Draft} draft */
export function linkTo({ rows, stated, cropped }, { rules }) {
  const gap = rows.flat().some((symbol) => symbol.length > 1) ? "." : "";
  const position = rows.map((row) => row.join(gap).replaceAll("#", "H")).join("-");
  const query = new URLSearchParams({ position });
  if (stated !== null) query.set("mines", String(stated));
  if (cropped.length) query.set("cropped", cropped.join("-"));
  if (rules !== "classic") query.set("rules", rules);
  return new URL(`#/analyze?${query}`, location.href).href;
}

/** @param {Settings} query @returns {Draft} */
function fromLink({ position = "", mines = "", cropped = "", rules = "classic" }) {
  const split = (/** @type {string} */ row) => (position.includes(".") ? row.split(".") : [...row]);
  const rows = position.replaceAll("H", "#").split("-").map(split);
  return { ...EMPTY, rows, mines, rules, cropped: cropped.split("-").filter(Boolean) };
}

let isFirstVisit = true;

/** A reload that crosses a change of the address loses the history's state, and keeps the old link. */
function wasJustReloaded() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const was = isFirstVisit && load?.type === "reload" && load.name.includes("#/analyze");
  isFirstVisit = false;
  return was;
}

export class Drafts {
  /** @type {Draft[]} */
  #before = [];
  /** @type {Draft[]} */
  #after = [];
  #timer = 0;

  /** @param {Visit} visit */
  constructor({ query, signal }) {
    this.signal = signal;
    const here = history.state?.position;
    const goesOn = wasJustReloaded() || !query.position;
    const kept = (here && recallFile(here)) || (goesOn && recallFile(LATEST));
    this.id = here ?? `position-${Math.random().toString(36).slice(2, 10)}`;
    /** @type {Draft} */
    this.now = kept ? JSON.parse(kept) : query.position ? fromLink(query) : EMPTY;
    history.replaceState({ position: this.id }, "");
    this.amend({});
  }

  get canUndo() {
    return this.#before.length > 0;
  }

  get canRedo() {
    return this.#after.length > 0;
  }

  /** Change the draft, as a part of the last step. @param {Partial<Draft>} changes */
  amend(changes) {
    this.now = { ...this.now, ...changes };
    for (const key of [this.id, LATEST]) {
      // The text matters more than a picture that does not fit.
      if (!keepFile(key, JSON.stringify(this.now))) {
        keepFile(key, JSON.stringify({ ...this.now, picture: "" }));
      }
    }
  }

  /** Change it, as a step that can be undone. @param {Partial<Draft>} changes */
  step(changes) {
    if (this.now.text || this.now.rows) this.#before.push(this.now);
    this.#before.splice(0, this.#before.length - MOST_UNDONE);
    this.#after = [];
    this.amend(changes);
  }

  /** What the next position starts from: the rules, and whatever was typed ahead of the first. */
  get next() {
    const { now } = this;
    return now.text || now.rows ? { ...EMPTY, rules: now.rules } : { ...now, stale: false };
  }

  /** Another position. @param {Partial<Draft>} fields */
  replace(fields) {
    this.step({ ...this.next, ...fields });
  }

  undo() {
    this.#move(this.#before, this.#after);
  }

  redo() {
    this.#move(this.#after, this.#before);
  }

  /** Keep the address a link to the position. @param {string} url */
  showLink(url) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const isHere = !this.signal.aborted && history.state?.position === this.id;
      if (isHere) history.replaceState(history.state, "", url);
    }, ADDRESS_AFTER_MS);
  }

  /** @param {Draft[]} from @param {Draft[]} to */
  #move(from, to) {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.now);
    this.amend({ ...draft, stale: false });
  }
}
