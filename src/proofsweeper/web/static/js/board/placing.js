// Placing cells one by one, on a board that is more than rows of squares. Lengths are in `--unit`s,
// the size of a middling cell.

import { boundsOf, insetCorners, roomIn } from "./geometry.js";

/** @typedef {import("./geometry.js").Bounds} Bounds */
/** @typedef {{element: HTMLElement, polygon: Point[]}} Tile */

/** How far the number of a line reaches from its middle. */
const LABEL_REACH = 0.45;
/** A row's or a column's cells are in line if they stray no further than this. */
const IN_LINE = 0.6;

/** @param {HTMLElement} element @param {Record<string, string | number>} values */
export function setVariables(element, values) {
  for (const [name, value] of Object.entries(values)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}

/**
 * Returns the size of the whole, in units.
 * @param {Tile[]} tiles
 * @param {{element: HTMLElement, at: Point}[]} labels
 * @param {{element: HTMLElement, way: "x" | "y", tiles: Tile[]}[]} axes
 */
export function place(tiles, labels, axes) {
  const formOf = sharedForms();
  const sizes = tiles.map(({ polygon }) => formOf(polygon).size).sort((a, b) => a - b);
  const unit = sizes[sizes.length >> 1] || 1;
  const reach = LABEL_REACH * unit;
  const whole = boundsOf([
    ...tiles.flatMap(({ polygon }) => polygon),
    ...labels.flatMap(({ at: [x, y] }) => [-reach, reach].map((by) => point(x + by, y + by))),
  ]);
  const moved = (x = 0, y = 0) => ({ x: (x - whole.left) / unit, y: (y - whole.top) / unit });

  for (const { element, polygon } of tiles) {
    const { left, top, width, height } = boundsOf(polygon);
    const { size, centre, cut, rim } = formOf(polygon);
    const box = { ...moved(left, top), w: width / unit, h: height / unit };
    const aside = { dx: (2 * centre[0] - width) / unit, dy: (2 * centre[1] - height) / unit };
    setVariables(element, { ...box, ...aside, size: Math.min(size / unit, 1.5), cut, rim });
  }
  for (const { element, at } of labels) setVariables(element, moved(...at));

  for (const { element, way, tiles: members } of axes) {
    const middles = members.map(({ polygon }) => {
      const { left, top, width, height } = boundsOf(polygon);
      return moved(left + width / 2, top + height / 2)[way];
    });
    const first = Math.min(...middles);
    element.hidden = !middles.length || Math.max(...middles) - first > IN_LINE;
    element.dataset.way = way;
    setVariables(element, { [way]: first });
  }
  return { columns: whole.width / unit, rows: whole.height / unit };
}

/** @param {number} x @param {number} y @returns {Point} */
export const point = (x, y) => [x, y];

/** Most cells of a board are alike, so each form is worked out once. */
function sharedForms() {
  /** @type {Map<string, ReturnType<typeof formOf>>} */
  const known = new Map();
  return (/** @type {Point[]} */ polygon) => {
    const { left, top } = boundsOf(polygon);
    const corners = polygon.map(([x, y]) => point(x - left, y - top));
    const key = corners.flatMap((corner) => corner.map((each) => each.toPrecision(3))).join();
    const form = known.get(key) ?? formOf(corners);
    known.set(key, form);
    return form;
  };
}

/** `cut` is the cell, and `rim` the band just inside its edge. @param {Point[]} corners */
function formOf(corners) {
  const outer = insetCorners(corners, "1px");
  const inner = insetCorners(corners, "(1px + var(--ring-width))");
  const band = [...outer, outer[0], ...inner, inner[0]];
  return { ...roomIn(corners), cut: `polygon(${outer})`, rim: `polygon(evenodd, ${band})` };
}
