// Paper puzzles: one by its link, or a pack of them.

import { button, cause, fill, h } from "../dom.js";
import { ask } from "../engine.js";
import { acceptDrops, chooser, encode } from "../files.js";
import { whenLive } from "../loader.js";
import { keyOf, notePack, openedPacks, score, solvedOf } from "../paper/notebook.js";
import { Sheet } from "../paper/sheet.js";

const ABOUT =
  "A pack is a set of puzzles that show all their clues from the start, as on paper. Open one by " +
  "its link, or drop its JSON file here.";

/** @param {string} route */
const settingsIn = (route) => Object.fromEntries(new URLSearchParams(route.split("?")[1]));

/** @param {string} heading @param {AbortSignal} signal @param {() => Promise<Node>} build */
function pageOf(heading, signal, build) {
  const live = whenLive(signal, () => {
    const page = h("div", { class: "paper" }, h("p", { class: "waiting" }, "One moment…"));
    build().then(
      (content) => fill(page, content),
      (error) => fill(page, h("p", { class: "error", role: "alert" }, cause(error)), toPacks()),
    );
    return page;
  });
  return h("div", {}, h("h1", { class: "unseen" }, heading), live);
}

const toPacks = () => h("a", { class: "button", href: "#/pack" }, "Packs");

/** A link with no `board` asks for a new puzzle, of its rules and its level. @param {Visit} visit */
export function paper({ query, signal }) {
  return pageOf("Paper puzzle", signal, async () => {
    /** @type {Settings | undefined} */
    const wish = query.board ? history.state?.wish : query;
    let settings = query;
    if (!query.board) {
      const seed = String(Math.floor(Math.random() * 1e6));
      const { route } = await ask("paper_deal", { settings: { seed, ...query } }, signal);
      history.replaceState({ wish }, "", route);
      settings = settingsIn(route);
    }
    const puzzle = await ask("paper", { settings }, signal);
    const href = `#/paper?${new URLSearchParams(wish)}`;
    const another = () => wish && h("a", { class: "button", href }, "New puzzle");
    const level = h("span", { class: "quiet" }, `level ${puzzle.grade.level}`);
    const title = h("p", { class: "game-title" }, h("b", {}, "Paper puzzle"), " ", level);
    const bar = h("div", { class: "bar game-bar" }, title, another(), toPacks());
    return h("div", {}, bar, new Sheet(settings, puzzle, signal, another).element);
  });
}

/** @param {Visit} visit */
export function pack(visit) {
  const { query, signal } = visit;
  return pageOf("Pack", signal, async () => (query.puzzles ? packPage(visit) : shelf(visit)));
}

/** The address has the puzzle's number as `at`. @param {Visit} visit */
async function packPage({ catalog, query: { at, ...settings }, signal }) {
  const pack = await ask("pack", { settings }, signal);
  const own = Object.keys(catalog.packs).find((title) => catalog.packs[title] === pack.route);
  const keys = pack.puzzles.map((each) => keyOf(each.settings));
  const tally = h("span", { class: "quiet" });
  const title = h("p", { class: "game-title" }, h("b", {}, notePack(pack, own)), " ", tally);
  const numbers = keys.map((_, index) => button(String(index + 1), () => open(index)));
  const place = h("div");
  let leaving = new AbortController();
  signal.addEventListener("abort", () => leaving.abort());

  /** Returns the first that is not solved, from this one on and round again, or -1. */
  function showSolved(from = 0) {
    const solved = solvedOf(keys);
    fill(tally, score(keys));
    numbers.forEach((each, index) => {
      each.classList.toggle("solved", solved[index]);
      each.title = `${index + 1}: level ${pack.puzzles[index]?.level}${solved[index] ? ", solved" : ""}`;
      each.ariaLabel = each.title;
    });
    return solved.includes(false, from) ? solved.indexOf(false, from) : solved.indexOf(false);
  }

  /** @param {number} index */
  async function open(index) {
    leaving.abort();
    leaving = new AbortController();
    const [here, { settings = {} } = {}] = [leaving.signal, pack.puzzles[index]];
    history.replaceState(null, "", `${pack.route}&at=${index + 1}`);
    for (const each of numbers) each.ariaCurrent = each === numbers[index] ? "true" : null;
    const onSolved = () => {
      const next = showSolved(index);
      return next < 0 ? "That is the whole pack." : button("Next puzzle", () => open(next));
    };
    fill(place, h("p", { class: "waiting" }, "One moment…"));
    try {
      const puzzle = await ask("paper", { settings }, here);
      if (!here.aborted) fill(place, new Sheet(settings, puzzle, here, onSolved).element);
    } catch (error) {
      if (!here.aborted) fill(place, h("p", { class: "error", role: "alert" }, cause(error)));
    }
  }

  const unsolved = Math.max(0, showSolved());
  await open(keys[Number(at) - 1] ? Number(at) - 1 : unsolved);
  const strip = h("div", { class: "numbers", role: "group", "aria-label": "Puzzle" }, ...numbers);
  return h("div", {}, h("div", { class: "bar game-bar" }, title, strip, toPacks()), place);
}

/** This site's packs, and those that this browser has opened. @param {Visit} visit */
function shelf({ catalog, signal }) {
  const problem = h("p", { class: "error", role: "alert" });
  /** @param {File} file */
  async function take(file) {
    try {
      const pack = await ask("pack", { base64: await encode(file) }, signal);
      notePack(pack, file.name.replace(/\.[^.]*$/, ""));
      location.hash = pack.route;
    } catch (error) {
      fill(problem, cause(error));
    }
  }
  acceptDrops(take, signal);
  const opened = openedPacks();
  const unopened = Object.entries(catalog.packs)
    .filter(([, route]) => !opened.some((each) => each.route === route))
    .map(([title, route]) => ({ title, route, keys: [] }));
  const items = [...opened, ...unopened].map(({ title, route, keys }) =>
    h("li", {}, h("a", { href: route }, title), keys.length > 0 && `: ${score(keys)}`),
  );
  const one = h("a", { class: "button", href: "#/paper" }, "Try one puzzle");
  return h(
    "div",
    { class: "empty" },
    h("h2", {}, "Packs"),
    h("ul", {}, ...items),
    h("p", {}, ABOUT),
    h("div", { class: "bar" }, chooser("Open file", take), one),
    problem,
  );
}
