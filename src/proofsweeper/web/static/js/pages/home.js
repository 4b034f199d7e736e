// The landing page. Its argument and its game are recordings, so it needs no Python.

import { Board } from "../board.js";
import { button, fill, h } from "../dom.js";
import { fetchJson } from "../engine.js";
import { claimList, turnItem } from "../record.js";
import { Walk } from "../why/walk.js";
import { cards } from "./gallery.js";

const MOVE_MS = 1100;
/** For an override, a guess and the end, which take longer to read. */
const NOTABLE_MS = 3200;

const WAYS_IN = [
  ["play", "Play", "Ask for a hint, or whether you must guess. Then ask why."],
  [
    "puzzles",
    "Solve puzzles",
    "Boards that never need a guess, at four levels and under many rules.",
  ],
  ["practice", "Practise", "Short drills on the steps that players miss."],
  ["review", "Review a game", "See whether luck or a mistake decided it, and what you missed."],
  [
    "analyze",
    "Analyse a position",
    "Bring a screenshot of any game for its safe cells and its risks.",
  ],
];
const GATE =
  "You can also hand a game to an agent: a program that plays. A gate can stand before any " +
  "player, you included. It checks each move for a proof, and decides in one of three ways.";
const VERDICTS = [
  ["act", "ACT", "The proposed move has a proof, so it is played."],
  ["override", "OVERRIDE", "It has none, but another move does. The gate plays that one instead."],
  [
    "guess",
    "OVERRIDE (guess)",
    "Nothing can be proved. The safest cell is opened, at its exact risk.",
  ],
];

/** @param {Visit} visit */
export async function home({ catalog, signal }) {
  const pitch = h(
    "div",
    { class: "pitch" },
    h("h1", {}, "Minesweeper that moves ", h("mark", {}, "only on proof")),
    h(
      "p",
      { class: "lead" },
      "See why a cell is safe, step by step on the board. " +
        "When nothing is, see the exact risk of each guess.",
    ),
    h(
      "div",
      { class: "bar" },
      h("a", { class: "button primary", href: "#/play" }, "Play live"),
      h("a", { class: "button", href: "#/puzzles" }, "Solve a puzzle"),
    ),
  );
  const verdicts = VERDICTS.map(([tone, verdict, meaning]) =>
    h("li", { "data-tone": tone }, h("span", { class: "verdict" }, verdict), h("p", {}, meaning)),
  );
  const all = h("a", { href: "#/gallery" }, `All ${catalog.rule_sets.length} rule sets`);
  const ways = WAYS_IN.map(([page, title, about]) =>
    h(
      "li",
      { class: "card" },
      h("h2", {}, h("a", { href: `#/${page}` }, title)),
      h("p", {}, about),
    ),
  );
  const demo = await fetchJson("demo.json");
  const gate = h(
    "div",
    { class: "pitch" },
    h("h2", {}, "Let a proof check every move"),
    h("p", { class: "lead" }, GATE),
    h("ul", { class: "verdicts", "aria-label": "What the gate can decide" }, ...verdicts),
  );
  return h(
    "div",
    {},
    h("section", { class: "hero" }, pitch, argument(demo)),
    h("ul", { class: "cards ways", "aria-label": "What you can do here" }, ...ways),
    h("section", { class: "hero" }, gate, recording(demo, signal)),
    h("div", { class: "heading" }, h("h2", {}, "Other rules, the same proofs"), all),
    cards(catalog.rule_sets.slice(0, 4)),
    h("footer", { class: "quiet" }, `Proofsweeper ${catalog.version}`),
  );
}

/** @param {Demo} demo */
function argument({ shape, argument: { board: picture, cards: steps } }) {
  const board = new Board(shape, "img");
  board.draw(picture);
  const figure = h("figure", { class: "recording argued" }, board.element);
  new Walk(board, steps).open(figure);
  return figure;
}

/** @param {Demo} demo @param {AbortSignal} signal */
function recording({ shape, scenes }, signal) {
  const board = new Board(shape, "img");
  const record = claimList("Record, latest move first");
  const control = button("Pause", () => {
    paused = !paused;
    control.textContent = paused ? "Resume" : "Pause";
  });
  let paused = false;
  let shown = 0;
  /** @type {Spot | null} */
  let latest = null;
  /** @param {Spot | null} spot */
  const light = (spot) => board.light(spot ?? latest);

  /** Show the next scene. Returns how long it should stay. */
  function advance() {
    const { board: picture, turns, rings, result } = /** @type {Scene} */ (scenes[shown]);
    const [turn] = turns;
    shown = (shown + 1) % scenes.length;
    board.draw(picture);
    board.ripple(rings);
    latest = turn?.spot ?? null;
    light(null);
    if (turn) record.prepend(turnItem({ ...turn, why: false }, light, () => {}));
    else fill(record);
    if (result) record.prepend(h("li", { class: "message", "data-tone": "won" }, result));
    return result || turn?.fields.refused ? NOTABLE_MS : turn ? MOVE_MS : MOVE_MS / 3;
  }

  function tick() {
    if (signal.aborted) return;
    const held = paused || record.matches(":hover, :focus-within");
    setTimeout(tick, held ? MOVE_MS / 3 : advance());
  }

  tick();
  const caption = h("span", { class: "label" }, "Recorded: an agent behind the gate");
  const head = h("figcaption", { class: "bar" }, caption, control);
  return h("figure", { class: "recording" }, head, board.element, record);
}
