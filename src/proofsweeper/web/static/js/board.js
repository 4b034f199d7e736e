// Drawing a board. It knows nothing of the rules: it shows the labels that it is given.

import { Clues } from "./board/clues.js";
import { faces, paint } from "./board/faces.js";
import { boundsOf } from "./board/geometry.js";
import { place, point, setVariables } from "./board/placing.js";
import { h, reducedMotion } from "./dom.js";

const RING_MS = 70;
const LONGEST_RIPPLE_MS = 700;
/** The most columns that are squeezed to fit a phone, in a board that is only looked at. */
const MOST_SQUEEZED = 16;
/** @type {Point[]} */
const SQUARE = [point(0, 0), point(1, 0), point(1, 1), point(0, 1)];

export class Board {
  /** @type {Picture | null} */
  #picture = null;
  #clues;
  #tiles;
  /** The letters of the columns, and the numbers of the rows. */
  #axes;

  /** @param {Shape} shape @param {"grid" | "img"} role */
  constructor(shape, role = "grid") {
    const { columns, height, tiling } = shape;
    this.shape = shape;
    /** By name, in reading order. @type {Map<string, HTMLElement>} */
    this.cells = new Map();
    /** The name of each place in reading order, whether or not a cell is there. @type {string[]} */
    this.names = [];
    /** What each cell last showed, so that a move redraws only what changed. */
    this.drawn = new WeakMap();
    this.#tiles = new Map(tiling?.cells.map((tile) => [tile.name, tile]));
    this.#clues = new Clues(this.cells, (seen) => this.#mark("reach", { seen }));

    const grid = role === "grid";
    const mark = (text = "") => h("span", { class: "axis", "aria-hidden": "true" }, text);
    const numbers = Array.from({ length: height }, (_, row) => mark(`${row + 1}`));
    this.#axes = { x: columns.map(mark), y: numbers };
    const rows = numbers.map((number, row) => {
      const cells = columns.map((column) => {
        const name = `${column}${row + 1}`;
        this.names.push(name);
        if (tiling && !this.#tiles.has(name)) return null;
        const cell = h("div", { class: "cell", role: grid && "gridcell", "data-cell": name });
        this.cells.set(name, cell);
        return cell;
      });
      const isRow = grid && cells.some(Boolean);
      return h("div", { class: "row", role: isRow && "row" }, number, ...cells);
    });
    const form = tiling ? `, ${tiling.title}` : "";
    const label = `Board of ${columns.length} columns and ${height} rows${form}`;
    const heads = h("div", { class: "row", "aria-hidden": "true" }, mark(), ...this.#axes.x);
    this.grid = h("div", { class: "board", role, "aria-label": label }, heads, ...rows);
    this.grid.dataset.drawn = shape.drawn_as;
    this.element = h("div", { class: "board-frame" }, this.#clues.regions, this.grid);
    if (tiling) this.#place();
    else this.#resize(columns.length, height);
    for (const name of shape.dark) this.cells.get(name)?.classList.add("dark");
    this.grid.classList.toggle("chequered", shape.dark.length > 0);
  }

  /** @param {Picture} picture @param {Record<string, Risk>} risks */
  draw(picture, risks = {}) {
    this.#picture = picture;
    if (this.#clues.show(picture.clues?.filter(({ at }) => !at) ?? [])) this.#place();
    const faceOf = faces(picture, this.shape);
    this.names.forEach((name, index) => {
      const cell = this.cells.get(name);
      if (!cell) return;
      const face = { ...faceOf(name, picture.labels[index] ?? null), risk: risks[name] };
      const key = `${face.state} ${face.says} ${face.risk?.text}`;
      if (this.drawn.get(cell) !== key) paint(cell, name, face);
      this.drawn.set(cell, key);
    });
    this.grid.dataset.outcome = picture.outcome ?? "";
  }

  /**
   * A cell's corners in order, in pixels from the top left of `grid`, with no gap round it.
   * @param {string} name
   * @returns {Point[]}
   */
  polygon(name) {
    const box = this.cells.get(name)?.getBoundingClientRect();
    if (!box) return [];
    const origin = this.grid.getBoundingClientRect();
    const corners = this.#tiles.get(name)?.polygon ?? SQUARE;
    const { left, top, width, height } = boundsOf(corners);
    return corners.map(([x, y]) => [
      box.left - origin.left + (box.width * (x - left)) / width,
      box.top - origin.top + (box.height * (y - top)) / height,
    ]);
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
    const lit = spot && {
      given: spot.given,
      clue: spot.clues,
      refused,
      cell,
      broken: spot.broken ?? [],
    };
    this.#mark("lit", lit ?? {});
    this.#clues.light(spot?.named ?? []);
    this.#mark("area", { inside: spot?.area ?? [] });
    this.grid.classList.toggle("narrowed", Boolean(spot?.area?.length));
  }

  /** Scroll to a cell that is out of sight, or under something else. */
  bringIntoView(/** @type {string} */ name) {
    const cell = this.cells.get(name);
    if (!cell) return;
    this.scrollSideways(name);
    const { left, width, top, bottom } = cell.getBoundingClientRect();
    const inSight = (y = 0) => this.grid.contains(document.elementFromPoint(left + width / 2, y));
    if (!inSight(top + 3) || !inSight(bottom - 3)) scrollBy(0, top - 0.4 * innerHeight);
  }

  /** Scroll a wide board, if need be. The page stays where the user put it. */
  scrollSideways(/** @type {string} */ name) {
    const frame = this.element.getBoundingClientRect();
    const cell = this.cells.get(name)?.getBoundingClientRect();
    if (!cell || (cell.left >= frame.left + cell.width && cell.right <= frame.right)) return;
    this.element.scrollLeft += cell.left - (frame.left + frame.width / 2);
  }

  /** Show which cells a label counts, where that is not obvious, and which clues count its cell. */
  showReach(name = "") {
    this.#clues.pointOut(name);
    if (this.shape.reach.length || this.grid.classList.contains("placed")) {
      this.#mark("reach", { seen: name ? this.#counted(name) : [] });
    }
  }

  /** @param {string} name @returns {[row: number, col: number]} */
  placeOf(name) {
    const [index, width] = [this.names.indexOf(name), this.shape.columns.length];
    return [Math.floor(index / width), index % width];
  }

  /** @param {string} name */
  #counted(name) {
    const { reach, tiling, columns } = this.shape;
    const own = this.#picture?.clues?.find(({ at }) => at === name);
    if (own) return own.cells;
    if (tiling) return tiling.obvious ? [] : (this.#tiles.get(name)?.neighbors ?? []);
    const [row, col] = this.placeOf(name);
    return reach.map(([down, right]) => `${columns[col + right]}${row + down + 1}`);
  }

  /** Squares are placed one by one too, if there are holes among them or clues round them. */
  #place() {
    const { tiling, columns } = this.shape;
    const tiles = this.names.flatMap((name, index) => {
      const [row, col] = [Math.floor(index / columns.length), index % columns.length];
      const square = SQUARE.map(([x, y]) => point(col + x, row + y));
      const [element, polygon] = [this.cells.get(name), this.#tiles.get(name)?.polygon ?? square];
      return element ? [{ element, polygon, x: col, y: row }] : [];
    });
    const axes = /** @type {const} */ (["x", "y"]).flatMap((way) =>
      this.#axes[way].map((element, index) => {
        return { element, way, tiles: tiles.filter((tile) => tile[way] === index) };
      }),
    );
    const size = place(tiles, this.#clues.places, axes);
    this.grid.append(this.#clues.lines);
    this.grid.classList.add("placed");
    this.grid.classList.toggle("polygons", tiling?.squares === false);
    this.grid.classList.toggle("wraps", tiling?.wraps === true);
    this.#resize(size.columns, size.rows);
  }

  /** @param {number} columns @param {number} rows */
  #resize(columns, rows) {
    this.grid.classList.toggle("wide", columns > MOST_SQUEEZED);
    setVariables(this.grid, { columns, rows });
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
