// The game as a line: a graph of the win chance, with the guesses marked, that is also a slider.

import { fill, h, svg } from "../dom.js";

/** A press this near to a marked move means that move. */
const SNAP_PX = 10;

export class Timeline {
  #caption = h("p", { class: "label" }, "Working out the chances…");
  #area = svg("path", { class: "area" });
  #line = svg("path", { class: "line" });
  #cursor = h("i", { class: "cursor" });
  /** @type {Chances | null} */
  #chances = null;
  #at = 1;

  /**
   * Place 1 is before the first move, and the last place is the end of the game.
   * @param {ReviewedMove[]} moves
   * @param {(place: number) => void} go
   */
  constructor(moves, go) {
    this.moves = moves;
    this.marks = new Map(
      moves
        .filter((move) => move.guess)
        .map(({ number, tone, kind }) => {
          const mark = h("i", { class: "mark", "data-tone": tone, title: `${number}: ${kind}` });
          mark.style.left = this.#percent(number);
          return [number, mark];
        }),
    );
    const graph = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
    graph.append(this.#area, this.#line);
    const range = { "aria-valuemin": 1, "aria-valuemax": moves.length + 1 };
    this.track = h(
      "div",
      { class: "graph", role: "slider", tabindex: 0, "aria-label": "Move", ...range },
      graph,
      this.#cursor,
      ...this.marks.values(),
    );
    this.track.addEventListener("pointerdown", (event) => {
      this.track.setPointerCapture(event.pointerId);
      go(this.#placeAt(event.clientX, SNAP_PX));
    });
    this.track.addEventListener("pointermove", (event) => {
      const dragging = this.track.hasPointerCapture(event.pointerId) && event.movementX !== 0;
      if (dragging) go(this.#placeAt(event.clientX, 0));
    });
    this.element = h("div", { class: "timeline" }, this.#caption, this.track);
  }

  /** @param {Chances} chances */
  plot(chances) {
    this.#chances = chances;
    const last = Math.max(1, this.moves.length);
    const line = chances.points.map(({ chance }, index) => `${index / last},${1 - chance}`);
    this.#line.setAttribute("d", `M${line.join("L")}H1`);
    this.#area.setAttribute("d", `M0,1L${line.join("L")}H1V1Z`);
    for (const [number, mark] of this.marks) {
      mark.style.bottom = `${100 * (chances.points[number - 1]?.chance ?? 0)}%`;
    }
    this.point(this.#at);
  }

  /** @param {string} cause */
  fail(cause) {
    fill(this.#caption, `No graph: ${cause}`);
  }

  /** @param {number} place */
  point(place) {
    this.#at = place;
    this.#cursor.style.left = this.#percent(place);
    const move = this.moves[place - 1];
    this.track.ariaValueNow = String(place);
    this.track.ariaValueText = move ? `${place}, ${move.move}, ${move.kind}` : "the end";
    const text = this.#chances?.points[place - 1]?.text;
    if (!this.#chances || !text) return;
    const estimate = text.startsWith("~") && " (estimate)";
    const note = this.#chances.note && h("span", {}, this.#chances.note);
    fill(this.#caption, `${this.#chances.title} `, h("b", {}, text), estimate, note);
  }

  /** @param {number} place */
  #percent(place) {
    return `${(100 * (place - 1)) / Math.max(1, this.moves.length)}%`;
  }

  /** @param {number} x @param {number} snap */
  #placeAt(x, snap) {
    const { left, width } = this.track.getBoundingClientRect();
    const perPixel = this.moves.length / width;
    const exact = 1 + (x - left) * perPixel;
    const away = (place = 0) => Math.abs(place - exact);
    const [nearest] = [...this.marks.keys()].sort((a, b) => away(a) - away(b));
    return nearest && away(nearest) <= snap * perPixel ? nearest : Math.round(exact);
  }
}
