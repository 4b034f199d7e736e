// Setting the cells of a board by mouse, touch and keyboard.

import { fill, h } from "../dom.js";

const LOOK = "";
const MOST_SIDE = 256;
/** Keys that follow each other within this time can make one label, such as -1 or 12. */
const ONE_LABEL_MS = 1000;
/** @type {Record<string, string>} */
const CELLS = {
  "#": "Closed",
  F: "Flag",
  "✖": "A mine that was hit",
  "◌": "Open, with no clue",
  "~": "A hole",
};
/** @type {Record<string, string>} */
const STATES = { "#": "closed", F: "flag", "✖": "exploded", "!": "warning", "~": "hole" };
/** @type {Record<string, string>} */
const KEYS = { H: "#", " ": "#", BACKSPACE: "#", DELETE: "#", X: "✖", "?": "◌" };

/** @typedef {import("../board.js").Board} Board */
/** @typedef {(row: number, col: number, symbol: string, goesOn: boolean) => void} Paint `goesOn` is true for the rest of a drag. */

/** The rows with one cell changed. @param {Rows} rows @param {number} row @param {number} col @param {string} symbol */
export function withCell(rows, row, col, symbol) {
  return rows.with(row, (rows[row] ?? []).with(col, symbol));
}

/** Cut at the right and the bottom, or filled out with closed cells. @param {Rows} rows @param {number} width @param {number} height */
export function resized(rows, width, height) {
  return Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, col) => rows[row]?.[col] ?? "#"),
  );
}

/** The rows as a board draws them. @param {Rows} rows @param {string[]} names @returns {Picture} */
export function pictureOf(rows, names) {
  const symbols = rows.flat();
  const cellsWith = (symbol = "") => names.filter((_, index) => symbols[index] === symbol);
  const labels = symbols.map((symbol) => {
    if (symbol === "◌") return "?";
    return symbol in STATES || symbol === "*" ? null : symbol;
  });
  const marks = { flags: cellsWith("F"), exploded: cellsWith("✖"), mines: cellsWith("*") };
  const blanks = { silent: cellsWith("◌"), holes: cellsWith("~") };
  return {
    labels,
    ...marks,
    ...blanks,
    warnings: cellsWith("!"),
    mines_left: 0,
    health: 1,
    outcome: null,
  };
}

/** For a board's width or its height. @param {string} name */
export function sideField(name) {
  return h("input", { type: "number", min: 1, max: MOST_SIDE, required: true, "aria-label": name });
}

export class Editor {
  brush = LOOK;
  /** @type {string[]} */
  #symbols = [];
  /** Those that take more than a key, and have no button. @type {string[]} */
  #long = [];
  #other = h("input", { "aria-label": "Another label", placeholder: "other", autocomplete: "off" });
  /** The keys that were last typed on a cell. */
  #typed = { keys: "", target: /** @type {EventTarget | null} */ (null), at: 0 };
  /** The side that is being typed, which an answer must leave alone. @type {EventTarget | null} */
  #unfinished = null;
  #brushes = h("div", { class: "brushes", role: "group", "aria-label": "What a click sets" });
  /** @type {Board | null} */
  #board = null;

  /** @param {Paint} paint @param {(width: number, height: number) => void} resize */
  constructor(paint, resize) {
    this.paint = paint;
    const [width, height] = [sideField("Width"), sideField("Height")];
    const size = h("span", { class: "size" }, width, "×", height);
    size.addEventListener("input", ({ target }) => {
      this.#unfinished = target;
    });
    size.addEventListener("focusout", () => {
      this.#unfinished = null;
    });
    size.addEventListener("change", () => {
      this.#unfinished = null;
      if (width.reportValidity() && height.reportValidity()) {
        resize(width.valueAsNumber, height.valueAsNumber);
      }
    });
    for (const type of ["input", "focus"]) {
      this.#other.addEventListener(type, () => {
        const label = this.#other.value.trim();
        this.#choose([...this.#symbols, ...this.#long].includes(label) ? label : LOOK);
      });
    }
    this.sides = { width, height };
    this.element = h("div", { class: "bar" }, this.#brushes, size);
  }

  /** @param {string[]} labels What a cell may show under the rules. @param {Shape} shape */
  offer(labels, shape) {
    // Drawn cells fix the size of their board, and its holes.
    const isFixed = shape.tiling?.name === "drawn";
    for (const side of Object.values(this.sides)) side.disabled = isFixed;
    const isShort = (label = "") => [...label].length === 1;
    const symbols = ["#", "F", ...labels.filter(isShort), "✖", "◌", ...(isFixed ? [] : ["~"])];
    this.#long = labels.filter((label) => !isShort(label));
    this.#other.hidden = this.#long.length === 0;
    if (symbols.join() === this.#symbols.join()) return;
    this.#symbols = symbols;
    fill(this.#brushes, ...[LOOK, ...symbols].map((symbol) => this.#button(symbol)), this.#other);
    this.#choose(symbols.includes(this.brush) ? this.brush : LOOK);
  }

  putDown() {
    this.#choose(LOOK);
  }

  /** @param {Board} board */
  attach(board) {
    this.#board = board;
    this.#choose(this.brush);
    const { grid, shape } = board;
    const { width, height } = this.sides;
    if (this.#unfinished !== width) width.value = String(shape.columns.length);
    if (this.#unfinished !== height) height.value = String(shape.height);

    /** @param {EventTarget | null} target @param {string} symbol */
    const set = (target, symbol, goesOn = false) => {
      const isCell = target instanceof HTMLElement && grid.contains(target);
      const name = isCell && target.dataset.cell;
      if (name) this.paint(...board.placeOf(name), symbol, goesOn);
    };
    /** Where the drag last was. @type {{x: number, y: number} | null} */
    let last = null;
    grid.addEventListener("pointerdown", (event) => {
      if (this.brush === LOOK || event.button !== 0 || event.ctrlKey) return;
      last = { x: event.clientX, y: event.clientY };
      set(event.target, this.brush);
    });
    grid.addEventListener("pointermove", ({ clientX: x, clientY: y, buttons }) => {
      if (!buttons) last = null;
      if (!last) return;
      // A quick drag skips cells between two events.
      const steps = Math.ceil(Math.hypot(x - last.x, y - last.y) / 8);
      for (let step = 1; step <= steps; step++) {
        const [nearX, nearY] = [x - last.x, y - last.y].map((way) => (way * step) / steps);
        const cell = document.elementFromPoint(last.x + (nearX ?? 0), last.y + (nearY ?? 0));
        set(cell, this.brush, true);
      }
      last = { x, y };
    });
    grid.addEventListener("pointerup", () => {
      last = null;
    });
    grid.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      const isFlag = event.target instanceof HTMLElement && event.target.dataset.state === "flag";
      // A finger that rests while it paints must not flag.
      if (!last) set(event.target, isFlag ? "#" : "F");
    });
    grid.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const key = event.key.toUpperCase();
      const keys = this.#labelSoFar(event);
      const label = [...this.#symbols, ...this.#long].find((each) => each.toUpperCase() === keys);
      const symbol = key === "ENTER" ? this.brush : (label ?? KEYS[keys]);
      if (!symbol) return;
      event.preventDefault();
      set(event.target, symbol);
    });
  }

  /** The key, after those before it if together they begin a label. @param {KeyboardEvent} event */
  #labelSoFar({ key, target, timeStamp: at }) {
    if (key.length > 1) return key.toUpperCase();
    const last = this.#typed;
    const joined = (last.keys + key).toUpperCase();
    const goesOn =
      last.target === target &&
      (at - last.at < ONE_LABEL_MS || last.keys === "-") &&
      this.#long.some((label) => label.toUpperCase().startsWith(joined));
    this.#typed = { keys: goesOn ? joined : key.toUpperCase(), target, at };
    return this.#typed.keys;
  }

  /** @param {string} symbol */
  #button(symbol) {
    const state = STATES[symbol] ?? "open";
    const text = symbol === "◌" ? "?" : state === "open" && symbol;
    const face = h("span", { class: "cell", "data-state": state }, text);
    if (text && text !== "0") face.dataset.label = text;
    const name = symbol === LOOK ? "Look" : (CELLS[symbol] ?? symbol);
    const attributes = { type: "button", value: symbol, title: name, "aria-label": name };
    const onclick = () => this.#choose(symbol === this.brush ? LOOK : symbol);
    return h("button", { ...attributes, onclick }, symbol === LOOK ? name : face);
  }

  /** @param {string} symbol */
  #choose(symbol) {
    this.brush = symbol;
    for (const each of this.#brushes.querySelectorAll("button")) {
      each.ariaPressed = String(each.value === symbol);
    }
    this.#board?.grid.classList.toggle("painting", symbol !== LOOK);
  }
}
