// Polygons: where a label fits in one, and how CSS cuts one out.

/** @typedef {{left: number, top: number, width: number, height: number}} Bounds */

/** The points that are tried for a label, each way across a cell. Thirds suit a triangle. */
const TRIES = 12;

/** @param {Point[]} points @returns {Bounds} */
export function boundsOf(points) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
  }
  return { left, top, width: right - left, height: bottom - top };
}

/** @param {Point[]} corners @returns {[Point, Point][]} */
function sidesOf(corners) {
  return corners.map((corner, index) => [corner, corners[index + 1] ?? corners[0] ?? corner]);
}

/** Positive if the corners go clockwise on the screen. @param {Point[]} corners */
function areaOf(corners) {
  return sidesOf(corners).reduce((sum, [[x, y], [u, v]]) => sum + (x * v - u * y) / 2, 0);
}

/** How far a point is from the nearest side. Negative outside. @param {Point[]} corners @param {Point} point */
function depth(corners, [x, y]) {
  let [nearest, inside] = [Infinity, false];
  for (const [[ax, ay], [bx, by]] of sidesOf(corners)) {
    const [dx, dy] = [bx - ax, by - ay];
    const along = ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1);
    const part = Math.min(1, Math.max(0, along));
    nearest = Math.min(nearest, Math.hypot(x - ax - part * dx, y - ay - part * dy));
    if (ay > y !== by > y && x < ax + ((y - ay) * dx) / dy) inside = !inside;
  }
  return inside ? nearest : -nearest;
}

/**
 * The roomiest point, for the middle of a bent cell may lie outside it, and the side of a square
 * that looks as large.
 * @param {Point[]} corners
 */
export function roomIn(corners) {
  const { left, top, width, height } = boundsOf(corners);
  /** @type {Point} */
  let centre = [left + width / 2, top + height / 2];
  let radius = depth(corners, centre);
  for (let index = 0; index < TRIES * TRIES; index++) {
    const [across, down] = [(index % TRIES) / TRIES, Math.floor(index / TRIES) / TRIES];
    /** @type {Point} */
    const point = [left + across * width, top + down * height];
    const room = depth(corners, point);
    if (room > 1.02 * radius) [centre, radius] = [point, room];
  }
  return { centre, size: Math.min(Math.sqrt(Math.abs(areaOf(corners))), 2.2 * Math.abs(radius)) };
}

/**
 * The corners as CSS, in per cent of their bounds, with every side moved in by a length.
 * @param {Point[]} corners
 * @param {string} inset
 */
export function insetCorners(corners, inset) {
  const { left, top, width, height } = boundsOf(corners);
  const sides = sidesOf(corners).filter(([from, to]) => String(from) !== String(to));
  const turn = Math.sign(areaOf(corners));
  const normals = sides.map(([[x, y], [u, v]]) => {
    const length = turn * Math.hypot(u - x, v - y) || 1;
    return [(y - v) / length, (u - x) / length];
  });
  return sides.map(([[x, y]], index) => {
    const [[a = 0, b = 0] = [], [c = 0, d = 0] = []] = [normals.at(index - 1), normals[index]];
    // A very sharp corner would otherwise shoot across the cell.
    const mitre = Math.max(0.2, 1 + a * c + b * d);
    const css = (part = 0, inwards = 0) =>
      `calc(${(100 * part).toFixed(2)}% + ${(inwards / mitre).toFixed(2)} * ${inset})`;
    return `${css((x - left) / (width || 1), a + c)} ${css((y - top) / (height || 1), b + d)}`;
  });
}
