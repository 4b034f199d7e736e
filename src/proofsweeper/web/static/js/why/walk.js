// Stepping through an argument: its sentences in a panel, and each step drawn on the board.

import { button, fill, h } from "../dom.js";
import { Overlay } from "./overlay.js";

const KEY = "An outline's number is how many mines it holds.";
const KEY_SUPPOSED = "A dashed, violet cell is only supposed.";
/** Of the screen, in pixels, to be left round the cells that are scrolled to. */
const MARGIN_PX = 22;

export class Walk {
  #place = 0;
  #ended = new AbortController();
  #opener = document.activeElement;
  #title = h("h2");
  #count = h("span", { class: "quiet" });
  #key = h("p", { class: "quiet key" });
  #spoken = h("p", { class: "unseen", role: "status" });
  #back = button("Back", () => this.go(this.#place - 1));
  #next = button("Next", () => this.#goOn(), "primary");
  #overlay;

  /**
   * @param {import("../board.js").Board} board
   * @param {Card[]} cards
   * @param {() => void} [closed] Puts the board back as it was. Without it, the walk is a fixed
   *   part of its page: it takes no focus, scrolls nothing, and starts again at its end.
   */
  constructor(board, cards, closed) {
    this.board = board;
    this.cards = cards;
    this.closed = closed;
    this.#overlay = new Overlay(board);
    this.items = cards.map((card, place) => step(card, () => this.go(place)));
    this.list = h("ol", { class: "steps", "aria-label": "Steps", tabindex: 0 }, ...this.items);
    const close = closed && button("Close", () => this.close());
    this.element = h(
      "section",
      { class: closed ? "why over" : "why", "aria-label": "The argument" },
      h("div", { class: "head" }, this.#title, this.#count),
      h("div", { class: "bar" }, close, this.#back, this.#next),
      this.#key,
      this.list,
      this.#spoken,
    );
  }

  /** Show the first step. @param {HTMLElement} place Where the panel goes. */
  open(place) {
    place.append(this.element);
    if (this.closed) place.classList.add("under-why");
    const { signal } = this.#ended;
    const sizes = new ResizeObserver(() => this.#draw());
    sizes.observe(this.board.grid);
    signal.addEventListener("abort", () => sizes.disconnect());
    /** @type {GlobalEventHandlers} */
    const hears = this.closed ? document : this.element;
    hears.addEventListener("keydown", (event) => this.#onKey(event), { capture: true, signal });
    addEventListener("hashchange", () => this.#ended.abort(), { signal });
    if (this.closed) this.#next.focus({ preventScroll: true });
    this.go(0);
    return this;
  }

  close() {
    if (this.#ended.signal.aborted) return;
    const hasFocus = this.element.contains(document.activeElement);
    this.#ended.abort();
    this.element.parentElement?.classList.remove("under-why");
    this.element.remove();
    this.#overlay.element.remove();
    this.closed?.();
    if (hasFocus && this.#opener instanceof HTMLElement)
      this.#opener.focus({ preventScroll: true });
  }

  /** @param {number} wanted */
  go(wanted) {
    const last = this.cards.length - 1;
    const place = Math.max(0, Math.min(wanted, last));
    this.#place = place;
    const { title, text, groups, result, depth } = this.#card;
    this.items.forEach((item, index) => {
      item.hidden = index > place;
      item.ariaCurrent = index === place ? "step" : null;
    });
    const count = `Step ${place + 1} of ${last + 1}`;
    fill(this.#title, title);
    fill(this.#count, count);
    fill(this.#key, depth ? KEY_SUPPOSED : (groups.length > 0 || Boolean(result)) && KEY);
    fill(this.#next, place < last ? "Next" : this.closed ? "Done" : "Again");
    this.#back.ariaDisabled = String(place === 0);
    // A live region says nothing of what it held when it came onto the page.
    const spoken = `${place ? "" : `${title}. `}${count}${depth ? ", supposing" : ""}. ${text}`;
    requestAnimationFrame(() => fill(this.#spoken, spoken));
    const top = (this.items[place]?.offsetTop ?? 0) - this.list.offsetTop;
    this.list.scrollTop = Math.min(top, this.list.scrollHeight);
    this.#draw();
    if (this.closed) this.#bringIntoView();
  }

  get #card() {
    return /** @type {Card} */ (this.cards[this.#place]);
  }

  /** A board has no size until it is on the page. */
  #draw() {
    if (this.board.grid.isConnected) this.#overlay.draw(this.#card);
  }

  #goOn() {
    if (this.#place < this.cards.length - 1) this.go(this.#place + 1);
    else if (this.closed) this.close();
    else this.go(0);
  }

  /** The arrows belong to a board or a field that has the focus. @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) {
      return;
    }
    const [place, last] = [this.#place, this.cards.length - 1];
    const wanted = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: last }[event.key];
    const isTaken = document.activeElement?.closest("[role=grid], input, textarea, select");
    if (event.key === "Escape" && this.closed) this.close();
    else if (wanted !== undefined && !isTaken) this.go(wanted);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** All that the argument speaks of, if that fits, so that the board stays still between steps. */
  #bringIntoView() {
    const card = this.#card;
    const own = (/** @type {Card} */ { clues, found, clash }) => [
      ...clues,
      ...found,
      ...(clash ?? []),
    ];
    const used = (/** @type {Card} */ each) => [
      ...own(each),
      ...each.groups.flatMap((group) => group.cells),
    ];
    const choices = [this.cards.flatMap(used), used(card), own(card), [own(card)[0] ?? card.cell]];
    const boxes = choices.filter((names) => names.length > 0).map((names) => this.#boxOf(names));
    const frame = this.board.element.getBoundingClientRect();
    const panel = this.element.getBoundingClientRect();
    const isBelow = panel.left < frame.left + frame.width / 2 && panel.right >= frame.right;
    const floor = isBelow ? Math.min(panel.top, innerHeight) : innerHeight;
    /** @param {[number, number][]} spans @param {number} from @param {number} to */
    const shift = (spans, from, to) => {
      const [start, end] = spans.find(([a, b]) => b - a <= to - from) ?? [from, to];
      return start >= from && end <= to ? 0 : (start + end - from - to) / 2;
    };
    const across = boxes.map((box) => box.across);
    this.board.element.scrollLeft += shift(across, frame.left + MARGIN_PX, frame.right);
    const down = boxes.map((box) => box.down);
    scrollBy(0, shift([[frame.top, frame.bottom], ...down], 0, floor));
  }

  /** @param {string[]} names @returns {{across: [number, number], down: [number, number]}} */
  #boxOf(names) {
    const boxes = [...new Set(names)].flatMap(
      (name) => this.board.cells.get(name)?.getBoundingClientRect() ?? [],
    );
    const least = (/** @type {"left" | "top"} */ side) => Math.min(...boxes.map((b) => b[side]));
    const most = (/** @type {"right" | "bottom"} */ side) => Math.max(...boxes.map((b) => b[side]));
    return { across: [least("left"), most("right")], down: [least("top"), most("bottom")] };
  }
}

/** Suppositions are set in, each behind a line of its own. @param {Card} card @param {() => void} onclick */
function step({ text, depth, clash }, onclick) {
  const item = h("li", { class: clash ? "clashes" : depth > 0 && "supposing", onclick }, text);
  item.style.setProperty("--depth", String(Math.min(depth, 4)));
  return item;
}
