// The line round a group of cells, whatever their shape.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{from: Point, to: Point, next: Edge}} Edge */

/** Corners that are this near, in pixels, are one. */
const SAME_PX = 2;

/**
 * A closed loop round each piece of the group and each hole in it, drawn `inset` pixels inside.
 * @param {Point[][]} polygons
 * @param {number} inset
 * @returns {Point[][]}
 */
export function outline(polygons, inset) {
  const snap = snapper();
  const edges = polygons.flatMap((corners) => edgesOf(clockwise(corners).map(snap)));
  const byEnds = new Map(edges.map((edge) => [`${edge.from} ${edge.to}`, edge]));
  const twin = (/** @type {Edge} */ { from, to }) => byEnds.get(`${to} ${from}`);
  const left = new Set(edges.filter((edge) => !twin(edge)));
  const loops = [];
  for (let edge of left) {
    const loop = [];
    while (left.delete(edge)) {
      loop.push(edge.from);
      edge = edge.next;
      for (let inner = twin(edge); inner; inner = twin(edge)) edge = inner.next;
    }
    loops.push(movedIn(loop, inset));
  }
  return loops;
}

/** @param {Point[]} corners @returns {Point} */
export function middle(corners) {
  const mean = (/** @type {0 | 1} */ axis) =>
    corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  return [mean(0), mean(1)];
}

/** @param {Point} one @param {Point} other */
export function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/** Each corner with the next. @param {Point[]} loop @returns {[Point, Point][]} */
export function sides(loop) {
  return loop.map((corner, index) => [corner, loop[(index + 1) % loop.length] ?? corner]);
}

/** @returns {(point: Point) => Point} */
function snapper() {
  /** @type {Map<string, Point>} */
  const seen = new Map();
  return (point) => {
    const [x, y] = [Math.round(point[0] / SAME_PX), Math.round(point[1] / SAME_PX)];
    const keys = [0, -1, 1].flatMap((right) =>
      [0, -1, 1].map((down) => `${x + right} ${y + down}`),
    );
    const same = keys.map((key) => seen.get(key)).find(Boolean) ?? point;
    seen.set(`${x} ${y}`, same);
    return same;
  };
}

/** @param {Point[]} corners */
function clockwise(corners) {
  const area = sides(corners).reduce((sum, [a, b]) => sum + a[0] * b[1] - a[1] * b[0], 0);
  return area < 0 ? corners.toReversed() : corners;
}

/** @param {Point[]} corners */
function edgesOf(corners) {
  const edges = sides(corners).map(([from, to]) => /** @type {Edge} */ ({ from, to }));
  edges.forEach((edge, index) => {
    edge.next = edges[(index + 1) % edges.length] ?? edge;
  });
  return edges;
}

/** @param {Point[]} loop @param {number} inset @returns {Point[]} */
function movedIn(loop, inset) {
  /** @type {Point[]} */
  const normals = sides(loop).map(([a, b]) => {
    const length = distance(a, b) || 1;
    return [(a[1] - b[1]) / length, (b[0] - a[0]) / length];
  });
  return loop.map(([x, y], index) => {
    const [before = [0, 0], after = [0, 0]] = [normals.at(index - 1), normals[index]];
    const reach = inset / Math.max(0.3, 1 + before[0] * after[0] + before[1] * after[1]);
    return [x + reach * (before[0] + after[0]), y + reach * (before[1] + after[1])];
  });
}
