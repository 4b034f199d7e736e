// Drawing a board. It knows nothing of the rules: it shows the labels that it is given.

import { h, reducedMotion } from "./dom.js";

const RING_MS = 70;
const LONGEST_RIPPLE_MS = 700;
/** Clockwise from the top. */
const ARROWS = ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"];
const COMPASS = ["up", "up right", "right", "down right", "down", "down left", "left", "up left"];
/** The most columns that are squeezed to fit a phone, in a board that is only looked at. */
const MOST_SQUEEZED = 16;

/** @typedef {{state: string, text?: string, says: string, tone?: string, arrow?: number, risk?: Risk}} Face */

export class Board {
  /** @param {Shape} shape @param {"grid" | "img"} role */
  constructor(shape, role = "grid") {
    const { columns, height } = shape;
    this.shape = shape;
    /** By name, in reading order. @type {Map<string, HTMLElement>} */
    this.cells = new Map();
    /** What each cell last showed, so that a move redraws only what changed. */
    this.drawn = new WeakMap();

    const grid = role === "grid";
    const mark = (text = "") => h("span", { class: "axis", "aria-hidden": "true" }, text);
    const rows = Array.from({ length: height }, (_, row) => {
      const cells = columns.map((column) => {
        const name = `${column}${row + 1}`;
        const cell = h("div", { class: "cell", role: grid && "gridcell", "data-cell": name });
        this.cells.set(name, cell);
        return cell;
      });
      return h("div", { class: "row", role: grid && "row" }, mark(`${row + 1}`), ...cells);
    });
    const label = `Board of ${columns.length} columns and ${height} rows`;
    const heads = h("div", { class: "row", "aria-hidden": "true" }, mark(), ...columns.map(mark));
    this.grid = h("div", { class: "board", role, "aria-label": label }, heads, ...rows);
    this.grid.dataset.drawn = shape.drawn_as;
    this.grid.classList.toggle("wide", columns.length > MOST_SQUEEZED);
    this.grid.style.setProperty("--columns", String(columns.length));
    this.grid.style.setProperty("--rows", String(height));
    this.element = h("div", { class: "board-frame" }, this.grid);
    if (shape.tiling) {
      // As squares, it would show a board that is not the one in play.
      const refusal = `This page cannot draw the shape “${shape.tiling.title}”. Use the command line.`;
      this.element.replaceChildren(h("p", { role: "alert" }, refusal));
    }
    for (const name of shape.dark) this.cells.get(name)?.classList.add("dark");
    this.names = [...this.cells.keys()];
  }

  /** @param {Picture} picture @param {Record<string, Risk>} risks */
  draw(picture, risks = {}) {
    const faceOf = faces(picture, this.shape);
    let index = 0;
    for (const [name, cell] of this.cells) {
      const face = { ...faceOf(name, picture.labels[index++] ?? null), risk: risks[name] };
      const key = `${face.state} ${face.says} ${face.risk?.text}`;
      if (this.drawn.get(cell) !== key) paint(cell, name, face);
      this.drawn.set(cell, key);
    }
    this.grid.dataset.outcome = picture.outcome ?? "";
  }

  /** Uncover cells that are already drawn, ring by ring. A lone cell just opens. */
  ripple(/** @type {string[][]} */ rings) {
    if (rings.length < 2 || reducedMotion.matches) return;
    const gap = Math.min(RING_MS, LONGEST_RIPPLE_MS / rings.length);
    rings.forEach((ring, number) => {
      for (const cell of ring.map((name) => this.cells.get(name))) {
        if (cell?.dataset.state !== "open" || cell.classList.contains("uncovering")) continue;
        cell.style.setProperty("--delay", `${number * gap}ms`);
        cell.classList.add("uncovering");
        cell.onanimationend = () => cell.classList.remove("uncovering");
      }
    });
  }

  /** Light up a cell, the clues that its proof uses, and what that takes as given. */
  light(/** @type {Spot | null} */ spot) {
    const refused = spot?.refused ? [spot.refused] : [];
    const cell = spot && !spot.area?.length ? [spot.cell] : [];
    const lit = spot && { given: spot.given, clue: spot.clues, refused, cell };
    this.#mark("lit", lit ?? {});
    this.#mark("area", { inside: spot?.area ?? [] });
  }

  /** Scroll to a cell that is out of sight, or under something else. */
  bringIntoView(/** @type {string} */ name) {
    const cell = this.cells.get(name);
    if (!cell) return;
    this.scrollSideways(name);
    const { left, width, top, bottom } = cell.getBoundingClientRect();
    const inSight = (y = 0) => document.elementFromPoint(left + width / 2, y) === cell;
    if (!inSight(top + 3) || !inSight(bottom - 3)) scrollBy(0, top - 0.4 * innerHeight);
  }

  /** Scroll a wide board, if need be. The page stays where the user put it. */
  scrollSideways(/** @type {string} */ name) {
    const frame = this.element.getBoundingClientRect();
    const cell = this.cells.get(name)?.getBoundingClientRect();
    if (!cell || (cell.left >= frame.left + cell.width && cell.right <= frame.right)) return;
    this.element.scrollLeft += cell.left - (frame.left + frame.width / 2);
  }

  /** Show which cells a label counts, where that is not obvious. */
  showReach(/** @type {string | undefined} */ name) {
    const { reach } = this.shape;
    const seen = name ? reach.map(([down, right]) => this.beside(name, down, right) ?? "") : [];
    if (reach.length) this.#mark("reach", { seen });
  }

  /** The cell that is so many steps from another. @param {string} name @param {number} down @param {number} right */
  beside(name, down, right) {
    const width = this.shape.columns.length;
    const index = this.names.indexOf(name);
    const column = (index % width) + right;
    return column >= 0 && column < width ? this.names[index + down * width + right] : undefined;
  }

  /** @param {string} attribute @param {Record<string, string[]>} cellsByValue */
  #mark(attribute, cellsByValue) {
    const data = `data-${attribute}`;
    for (const cell of this.grid.querySelectorAll(`[${data}]`)) cell.removeAttribute(data);
    for (const [value, names] of Object.entries(cellsByValue)) {
      for (const name of names) this.cells.get(name)?.setAttribute(data, value);
    }
  }
}

/** @param {Picture} picture @param {Shape} shape @returns {(name: string, label: string | null) => Face} */
function faces(picture, shape) {
  const flags = new Set(picture.flags);
  const exploded = new Set(picture.exploded);
  const warnings = new Set(picture.warnings);
  const mines = new Set(picture.mines);
  return (name, label) => {
    if (exploded.has(name)) return { state: "exploded", says: "exploded mine" };
    if (label !== null) return openFace(label, shape);
    if (flags.has(name)) {
      const wrong = picture.outcome && !mines.has(name);
      return wrong ? { state: "wrong", says: "wrong flag" } : { state: "flag", says: "flag" };
    }
    if (mines.has(name)) return { state: "mine", says: "mine" };
    if (warnings.has(name)) return { state: "warning", says: "warning of a mine" };
    return { state: "closed", says: "closed" };
  };
}

/** @param {string} label @param {Shape} shape @returns {Face} */
function openFace(label, { drawn_as, labels }) {
  const arrow = ARROWS.indexOf(label);
  if (arrow >= 0) return { state: "open", says: `arrow ${COMPASS[arrow]}`, arrow };
  const says = drawn_as === "rank" ? `rank ${label}` : label || "blank";
  // A label that is no number takes the colour of its place in the clue's order.
  const tone = Number.isNaN(Number(label)) ? String(labels.indexOf(label)) : label;
  return { state: "open", text: label, says, tone };
}

/** @param {HTMLElement} cell @param {string} name @param {Face} face */
function paint(cell, name, { state, text = "", tone = "", says, arrow, risk }) {
  const priced = risk && !risk.proved && state === "closed";
  // Rounding must not turn a guess into a certainty.
  const shown = priced ? String(Math.min(99, Math.max(1, Math.round(100 * risk.chance)))) : text;
  const shade = cell.classList.contains("dark") ? ", dark" : "";
  const description = `${name}${shade}, ${says}${risk ? `, ${risk.text}` : ""}`;
  cell.textContent = shown;
  // Someone who steers by voice says what they see.
  if (cell.role) cell.ariaLabel = priced ? `${description}, shown as ${shown}` : description;
  cell.title = risk || text.length > 2 ? description : "";
  cell.dataset.state = state;
  cell.dataset.label = tone;
  cell.dataset.risk = risk ? (risk.proved ?? "guess") : "";
  cell.classList.toggle("long", text.length > 2);
  cell.classList.toggle("arrow", arrow !== undefined);
  if (arrow !== undefined) cell.style.setProperty("--eighths", String(arrow));
  if (text) cell.style.setProperty("--length", String([...text].length));
  if (risk) cell.style.setProperty("--chance", String(risk.chance));
}
