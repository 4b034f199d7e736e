// The dialog in which the player drags a grid over a screenshot's board.

import { button, cause, fill, h } from "../dom.js";
import { sideField } from "./editor.js";

const HELP =
  "Drag the two handles to the board's outer corners, and count its columns and rows. " +
  "The lines need only be near those of the cells.";
/** @type {Record<string, [across: number, down: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** As a share of the picture's longer side. */
const KEY_STEP = 1 / 300;

/** @typedef {(grid: string, closed: AbortSignal) => Promise<void>} Read It takes what `analyze --grid` does. */

export class Placer {
  #problem = h("p", { class: "error", role: "alert" });
  #columns = sideField("Columns");
  #rows = sideField("Rows");
  #lines = h(
    "div",
    { class: "ruling" },
    this.#handle(0, "Top left"),
    this.#handle(2, "Bottom right"),
  );
  #sheet = h("div", { class: "placing" });
  #canvas = h("canvas");
  /** Left, top, right and bottom, in the picture's pixels. */
  #corners = [0, 0, 0, 0];
  /** @type {Read} */
  #read = async () => {};
  #closing = new AbortController();

  constructor() {
    const size = h("span", { class: "size" }, this.#columns, "×", this.#rows);
    const cancel = button("Cancel", () => this.element.close());
    const submit = h("button", { class: "primary" }, "Read");
    const form = h(
      "form",
      { oninput: () => this.#draw() },
      h("h2", { id: "placer" }, "Place the grid"),
      h("p", { class: "quiet" }, HELP),
      this.#sheet,
      h("div", { class: "bar" }, this.#problem, size, cancel, submit),
    );
    this.element = h("dialog", { class: "placer", "aria-labelledby": "placer" }, form);
    this.element.addEventListener("close", () => this.#closing.abort());
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const { signal } = this.#closing;
      const grid = `${this.#columns.value}x${this.#rows.value}@${this.#corners.map(Math.round)}`;
      fill(submit, "Reading…").disabled = true;
      fill(this.#problem);
      try {
        await this.#read(grid, signal);
        this.element.close();
      } catch (error) {
        if (!signal.aborted) fill(this.#problem, cause(error));
      }
      fill(submit, "Read").disabled = false;
    });
  }

  /** @param {HTMLCanvasElement} canvas @param {Reading | null} reading Its grid is the one to start from. @param {Read} read */
  open(canvas, reading, read) {
    [this.#read, this.#closing] = [read, new AbortController()];
    const { width, height } = canvas;
    const [left, top, across, down] = reading?.box ?? [
      width / 4,
      height / 4,
      width / 2,
      height / 2,
    ];
    this.#canvas = canvas;
    this.#corners = [0, 0, width, height];
    this.#move(0, left, top);
    this.#move(2, left + across, top + down);
    this.#columns.valueAsNumber = reading?.rows[0]?.length ?? 9;
    this.#rows.valueAsNumber = reading?.rows.length ?? 9;
    this.#sheet.style.setProperty("--aspect", String(width / height));
    fill(this.#sheet, canvas, this.#lines);
    fill(this.#problem);
    this.#draw();
    this.element.showModal();
  }

  /** @param {0 | 2} corner Where its place begins in `#corners`. @param {string} name */
  #handle(corner, name) {
    const handle = h("button", { type: "button", "aria-label": `${name} corner` });
    let last = { clientX: 0, clientY: 0 };
    /** It goes as far as the finger does, so that the finger need not hide the corner. */
    const shift = (across = 0, down = 0) => {
      const [x = 0, y = 0] = this.#corners.slice(corner);
      this.#move(corner, x + across, y + down);
      this.#draw();
    };
    handle.addEventListener("pointerdown", (event) => {
      handle.setPointerCapture(event.pointerId);
      last = event;
    });
    handle.addEventListener("pointermove", (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const scale = this.#canvas.width / this.#canvas.clientWidth;
      shift(scale * (event.clientX - last.clientX), scale * (event.clientY - last.clientY));
      last = event;
    });
    handle.addEventListener("keydown", (event) => {
      const way = ARROWS[event.key];
      if (!way) return;
      event.preventDefault();
      const step = KEY_STEP * Math.max(this.#canvas.width, this.#canvas.height);
      shift(step * way[0], step * way[1]);
    });
    return handle;
  }

  /** It stays in the picture, and does not pass the other. @param {0 | 2} corner @param {number} x @param {number} y */
  #move(corner, x, y) {
    const [left = 0, top = 0, right = 0, bottom = 0] = this.#corners;
    const { width, height } = this.#canvas;
    this.#corners = corner
      ? [left, top, between(left, x, width), between(top, y, height)]
      : [between(0, x, right), between(0, y, bottom), right, bottom];
  }

  #draw() {
    const [left = 0, top = 0, right = 0, bottom = 0] = this.#corners;
    const { width, height } = this.#canvas;
    const gaps = [top / height, 1 - right / width, 1 - bottom / height, left / width];
    const { style } = this.#lines;
    style.inset = gaps.map((share) => `${100 * share}%`).join(" ");
    style.backgroundSize = `${100 / this.#columns.valueAsNumber}% ${100 / this.#rows.valueAsNumber}%`;
  }
}

/** @param {number} least @param {number} value @param {number} most */
function between(least, value, most) {
  return Math.max(least, Math.min(value, most));
}
