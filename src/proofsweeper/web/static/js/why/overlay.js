// One step of an argument, drawn over a board.

import { fill, svg } from "../dom.js";
import { distance, middle, outline, sides } from "./outline.js";

/** @typedef {import("./outline.js").Point} Point */
/** @typedef {import("../board.js").Board} Board */

/** In a box from -10 to 10. */
const ICONS = {
  safe: "m-6 0 4 4.5 8-9.5",
  mine: "M0-8V8M-8 0H8M-5.7-5.7 5.7 5.7M5.7-5.7-5.7 5.7M0-4a4 4 0 100 8 4 4 0 100-8",
  clash: "M-6-6 6 6M6-6-6 6",
};
const COLOURS = 3;
/** A cell of this many pixels has room for its name, and one of the second for a mark as well. */
const [NAMED_PX, BOTH_PX] = [24, 34];
/** Of a larger group, the sentence names no cell. */
const MOST_NAMED = 12;

export class Overlay {
  element = svg("svg", { class: "overlay", "aria-hidden": "true" });
  /** About how wide a cell is. */
  #size = 0;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    board.grid.append(this.element);
  }

  /** @param {Card} card */
  draw(card) {
    const { cell, clues, groups, result, settled, supposed, clash } = card;
    const corners = this.board.polygon(cell);
    this.#size = 2 * Math.min(...sides(corners).map((s) => distance(middle(s), middle(corners))));
    const all = result ? [...groups, result] : groups;
    const marks = { ...settled, ...supposed };
    const area = [cell, ...clues, ...all.flatMap((group) => group.cells), ...Object.keys(marks)];
    this.board.light({ cell, clues, given: [], area, named: card.named });

    const few = all.flatMap(({ cells }) => (cells.length > MOST_NAMED ? [] : cells));
    const named = new Set([cell, ...clues, ...few, ...Object.keys(marks)]);
    fill(
      this.element,
      ...this.#groups(all, card),
      ...Object.entries(marks).map(([name, mark]) => this.#mark(name, mark, card)),
      ...[...named].map((name) => this.#name(name, name in marks)),
      ...(clash ?? []).map((name) => this.#clash(name)),
    );
    this.element.append(...this.element.querySelectorAll(".tag"));
  }

  /** Lines that run along one edge lie side by side. @param {Group[]} groups @param {Card} card */
  #groups(groups, { result, clues, depth }) {
    const gap = Math.max(2.5, this.#size / 13);
    const loops = groups.map(({ cells }, index) => {
      const over = groups.slice(0, index).filter((g) => g.cells.some((c) => cells.includes(c)));
      const polygons = cells.map((name) => this.board.polygon(name));
      return outline(polygons, 1.5 + gap * Math.min(over.length, 2));
    });
    const spots = loops.map((each) => each.flatMap(sides).map(middle));
    const taken = clues.map((name) => middle(this.board.polygon(name)));
    return groups.map((group, index) => {
      const others = spots.filter((_, other) => other !== index).flat();
      const at = this.#clearest(spots[index] ?? [], others, taken);
      taken.push(at);
      const kind = group === result ? "result" : `from-${index % COLOURS}`;
      const kinds = `${kind}${depth && group === result ? " supposed" : ""}`;
      const line = svg("path", { class: `group ${kinds}`, d: path(loops[index] ?? []) });
      return svg("g", {}, line, group.tag && this.#tag(group.tag, at, kinds));
    });
  }

  /**
   * Where a tag plainly belongs to its own line, and hides nothing.
   * @param {Point[]} spots @param {Point[]} others @param {Point[]} taken
   */
  #clearest(spots, others, taken) {
    const room = (/** @type {Point} */ spot, /** @type {Point[]} */ from) =>
      from.reduce((least, point) => Math.min(least, distance(spot, point)), this.#size);
    const score = (/** @type {Point} */ spot) => 3 * room(spot, taken) + room(spot, others);
    const scored = spots.map((spot) => ({ spot, score: Math.round(score(spot)) }));
    return scored.sort((a, b) => b.score - a.score || a.spot[1] - b.spot[1])[0]?.spot ?? [0, 0];
  }

  /** @param {string} text @param {Point} at @param {string} kinds */
  #tag(text, at, kinds) {
    const [width, scale] = [10 + 7.5 * text.length, Math.max(0.85, this.#size / 46)];
    const pill = svg("rect", { x: -width / 2, y: -9, width, height: 18, rx: 9 });
    return placed(`tag ${kinds}`, at, scale, pill, svg("text", {}, text));
  }

  /** @param {string} name @param {"mine" | "safe"} mark @param {Card} card */
  #mark(name, mark, { supposed, found }) {
    const [x, y] = middle(this.board.polygon(name));
    const isNamed = this.#size >= BOTH_PX;
    const at = /** @type {Point} */ ([x, isNamed ? y - this.#size * 0.1 : y]);
    const kinds = [name in supposed && "supposed", found.includes(name) && "found"];
    const tile = svg("path", { class: "tile", d: path(outline([this.board.polygon(name)], 2)) });
    const icon = placed("icon", at, this.#size / (isNamed ? 42 : 30), iconOf(mark));
    const classes = ["mark", mark, ...kinds].filter(Boolean).join(" ");
    return svg("g", { class: classes, "data-at": name }, tile, icon);
  }

  /** @param {string} name @param {boolean} isMarked */
  #name(name, isMarked) {
    const isBlank = !isMarked && this.board.cells.get(name)?.dataset.state === "closed";
    if (this.#size < (isBlank ? NAMED_PX : BOTH_PX)) return null;
    const [x, y] = middle(this.board.polygon(name));
    const size = Math.max(8.5, this.#size * (isBlank ? 0.25 : 0.2));
    const isOpen = this.board.cells.get(name)?.dataset.state === "open";
    const down = isBlank ? 0 : this.#size * (isOpen ? 0.36 : 0.27);
    const attributes = { class: isOpen ? "name clue" : "name", x, y: y + down, "font-size": size };
    return svg("text", attributes, name);
  }

  /** @param {string} name */
  #clash(name) {
    const [loop = []] = outline([this.board.polygon(name)], 1);
    const corner = loop.reduce((a, b) => (b[0] - b[1] > a[0] - a[1] ? b : a));
    const scale = Math.max(0.7, this.#size / 56);
    const badge = placed("icon", corner, scale, svg("circle", { r: 12 }), iconOf("clash"));
    return svg("g", { class: "clash" }, svg("path", { class: "tile", d: path([loop]) }), badge);
  }
}

/** @param {keyof typeof ICONS} icon */
function iconOf(icon) {
  return svg("path", { d: ICONS[icon] });
}

/** @param {string} kinds @param {Point} at @param {number} scale @param {Child[]} children */
function placed(kinds, at, scale, ...children) {
  return svg("g", { class: kinds, transform: `translate(${at}) scale(${scale})` }, ...children);
}

/** @param {Point[][]} loops */
function path(loops) {
  return loops.map((loop) => `M${loop.join("L")}Z`).join("");
}
