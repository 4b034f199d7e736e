// The position in hand: its link, its undo, and keeping it through reload, Back and a restart.

import { keepFile, recallFile } from "../shelf.js";

const MOST_UNDONE = 200;
/** Browsers refuse to rewrite the URL many times a second. */
const ADDRESS_AFTER_MS = 300;
const LATEST = "position";
export const SIDES = ["top", "bottom", "left", "right"];

/** What was said of one position, and must not pass to the next. @type {Partial<Draft>} */
const UNSAID = { mines: "", closed: "", zero: "", no_clue: "", cropped: [], rules: "classic" };
/** @type {Draft} */
export const EMPTY = {
  text: "",
  rows: null,
  mines: "",
  closed: "",
  zero: "",
  no_clue: "",
  rules: "classic",
  shape: "",
  markings: [],
  cropped: [],
  picture: "",
  reading: null,
  unsure: [],
  stale: false,
};

/** Such as `position=01H-01F&mines=2`. formats/links.py reads it too. @param {Report} report */
export function linkTo({ rows, mines, cropped, rules, tiling, markings }) {
  const symbols = rows.map((row) => row.map(linkSymbol));
  // Long labels are parted by dots. A lone one has a dot before it.
  const gap = symbols.flat().some((symbol) => symbol.length > 1) ? "." : "";
  const position = symbols.map((row) => (row.length > 1 ? row.join(gap) : gap + row)).join("-");
  const query = new URLSearchParams({ position });
  if (mines) query.set("mines", mines);
  if (cropped.length) query.set("cropped", cropped.join("-"));
  if (rules !== "classic") query.set("rules", rules);
  if (tiling) query.set("shape", tiling);
  if (markings.length) query.set("markings", markings.join("\n"));
  return new URL(`#/analyze?${query}`, location.href).href;
}

/** A plug-in's label may hold the characters that a link gives a meaning. @param {string} symbol */
function linkSymbol(symbol) {
  const escaped = symbol.replace(/[._%H]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return symbol === "#" ? "H" : escaped.replaceAll("-", "_");
}

/** @param {string} word */
function symbolIn(word) {
  if (word === "H") return "#";
  const unescaped = (_ = "", code = "") => String.fromCharCode(Number.parseInt(code, 16));
  return word.replaceAll("_", "-").replace(/%([0-9a-f]{2})/g, unescaped);
}

/** @param {Settings} query @returns {Draft} */
function fromLink(query) {
  const { position = "", mines = "", cropped = "", rules = "classic", shape = "" } = query;
  const markings = query.markings?.split("\n") ?? [];
  const split = (row = "") => (position.includes(".") ? row.split(".").filter(Boolean) : [...row]);
  const rows = position.split("-").map((row) => split(row).map(symbolIn));
  return {
    ...EMPTY,
    rows,
    mines,
    rules,
    shape,
    markings,
    cropped: cropped.split("-").filter(Boolean),
  };
}

/** What was pasted. Only the page knows all the rule sets that its own links can name. @param {string} text @returns {Partial<Draft>} */
export function fromText(text) {
  const [, query] = text.trim().match(/^\S*#\/analyze\?(position=\S+)$/) ?? [];
  return query ? fromLink(Object.fromEntries(new URLSearchParams(query))) : { text };
}

/** What a report says of its position, as the fields of a draft whose board is its source. @param {Report} report @returns {Partial<Draft>} */
export function saidIn({ rows, text, mines, cropped, rules, tiling: shape, markings }) {
  return { ...UNSAID, rows, text, mines, cropped, rules, shape, markings };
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
    this.now = kept ? { ...EMPTY, ...JSON.parse(kept) } : query.position ? fromLink(query) : EMPTY;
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

  /** What the next position starts from: nothing, unless it was said while there was no position. */
  get next() {
    const { now } = this;
    return now.text || now.rows ? EMPTY : { ...now, stale: false };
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
