// One game under review. The board, the graph, the list and the comment all follow one cursor.

import { Board } from "../board.js";
import { button, cause, fill, h, toggle } from "../dom.js";
import { ask } from "../engine.js";
import { encodeText } from "../files.js";
import { addOwn, OWN } from "../practice/progress.js";
import { openFile } from "../session.js";
import { Walk } from "../why/walk.js";
import { boardBefore, comment, MoveList } from "./moves.js";
import { Timeline } from "./timeline.js";

/** The board waits this long for its risks, so that it does not flicker at every step. */
const WAIT_FOR_RISKS_MS = 70;
const NOT_ON_THE_BOARD =
  "what was missed here rests on earlier turns, so the board alone cannot be practised on";

export class ReviewScreen {
  /** From 1, before the first move, to one past the last move, which is the end. */
  place = 0;
  /** @type {Map<number, ReviewedPosition>} */
  #positions = new Map();
  #asking = false;
  #drawTimer = 0;
  #comment = h("div", { class: "comment", "aria-live": "polite" });
  #legend = h("p", { class: "board-key quiet" });
  #risks = toggle("Risks", "Show the risk of every closed cell (R)", () => this.#drawBoard());
  #playOn = button("Play on from here", () => this.#leaveToPlay());
  #why = button("Why?", () => this.#explain());
  #panel = h("div", { class: "panel" });
  /** @type {Walk | null} */
  #walk = null;

  /**
   * @param {Overview} game
   * @param {string} base64 Its file.
   * @param {AbortSignal} signal
   * @param {(place: number) => void} moved
   */
  constructor(game, base64, signal, moved) {
    this.game = game;
    this.base64 = base64;
    this.signal = signal;
    this.moved = moved;
    this.board = new Board(game.shape, "img");
    this.list = new MoveList(game.moves, (place) => this.#goAndLook(place));
    this.timeline = new Timeline(game.moves, (place) => this.go(place));
    this.#risks.on = true;
    this.steps = this.#stepButtons();

    const stage = h("div", { class: "stage" }, this.board.element);
    const summary = h(
      "div",
      { class: "summary", "data-tone": game.tone },
      h("h2", {}, game.verdict),
      h("p", { class: "quiet" }, game.totals.join(" ")),
      ...game.notes.map((note) => h("p", { class: "note" }, cause(note))),
      game.moves.some((move) => move.missed) &&
        button("Practise the mistakes", () => this.#practise()),
    );
    const stepper = h("div", { class: "stepper" }, ...this.steps.map(({ element }) => element));
    const actions = h(
      "div",
      { class: "bar actions" },
      this.#why,
      this.#risks.element,
      this.#playOn,
    );
    this.element = h(
      "div",
      { class: "review" },
      h("div", { class: "picture" }, stage, this.#legend, this.timeline.element),
      fill(this.#panel, summary, this.#comment, this.list.element, stepper, actions),
    );
    stage.addEventListener("click", ({ target }) => {
      const cell = (target instanceof HTMLElement && target.dataset.cell) || "";
      if (this.#positions.get(this.place)?.risks[cell]?.proved) this.#explain(cell);
    });
    this.board.grid.addEventListener("pointerover", ({ target }) => {
      if (target instanceof HTMLElement) this.board.showReach(target.dataset.cell);
    });
    this.board.grid.addEventListener("mouseleave", () => this.board.showReach());
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  /** Call it once the screen is on the page. With no place, it starts where the game turned. */
  start(place = 0) {
    this.go(place || this.game.turning_point);
    ask("review_graph", { base64: this.base64 }, this.signal).then(
      (chances) => this.timeline.plot(chances),
      (error) => this.timeline.fail(cause(error)),
    );
  }

  /** @param {number} wanted */
  go(wanted) {
    const place = Math.max(1, Math.min(Math.round(wanted), this.game.moves.length + 1));
    if (place === this.place) return;
    this.#walk?.close();
    this.place = place;
    this.#why.disabled = !this.#move;
    this.list.point(place);
    this.timeline.point(place);
    for (const { element, target } of this.steps) {
      element.ariaDisabled = String((target() ?? place) === place);
    }
    this.#playOn.disabled = !this.#move && this.game.end.outcome !== null;
    if (this.#move && !this.#positions.has(place)) {
      this.#drawTimer ||= setTimeout(() => this.#draw(), WAIT_FOR_RISKS_MS);
      this.#fetchPosition();
    } else {
      this.#draw();
    }
    this.moved(place);
  }

  /** On a phone the list lies far below the board. @param {number} place */
  #goAndLook(place) {
    this.go(place);
    this.board.element.scrollIntoView({ block: "nearest" });
    if (this.#move) this.board.bringIntoView(this.#move.cell);
  }

  get #move() {
    return this.game.moves[this.place - 1];
  }

  #stepButtons() {
    const { moves } = this.game;
    const guesses = moves.filter((move) => move.guess).map((move) => move.number);
    /** @type {[string, string, string, () => number | undefined][]} */
    const steps = [
      ["first", "Start", "Home", () => 1],
      ["back-far", "Previous guess", "ArrowUp", () => guesses.findLast((n) => n < this.place)],
      ["back", "Previous move", "ArrowLeft", () => Math.max(1, this.place - 1)],
      ["on", "Next move", "ArrowRight", () => Math.min(moves.length + 1, this.place + 1)],
      ["on-far", "Next guess", "ArrowDown", () => guesses.find((n) => n > this.place)],
      ["last", "End", "End", () => moves.length + 1],
    ];
    return steps.map(([icon, name, key, target]) => {
      const element = button("", () => this.go(target() ?? this.place));
      element.dataset.icon = icon;
      element.ariaLabel = name;
      element.title = `${name} (${key.replace("Arrow", "")} key)`;
      return { element, key, target };
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = this.steps.find(({ key }) => key === event.key);
    const letters = { r: this.#risks.element, w: this.#why };
    const pressed = letters[/** @type {"r" | "w"} */ (event.key.toLowerCase())] ?? step?.element;
    if (!pressed) return;
    event.preventDefault();
    pressed.click();
  }

  /** One request at a time, for wherever the cursor is by then, so that a held key queues none. */
  async #fetchPosition() {
    if (this.#asking) return;
    this.#asking = true;
    this.element.classList.add("busy");
    try {
      while (this.#move && !this.#positions.has(this.place)) {
        const move = this.place;
        this.#positions.set(
          move,
          await ask("review_at", { base64: this.base64, move }, this.signal),
        );
      }
      this.#draw();
    } catch (error) {
      this.#draw();
      this.#complain(error);
    }
    this.#asking = false;
    this.element.classList.remove("busy");
  }

  /** @param {string} [cell] Another than the move's own. */
  async #explain(cell) {
    const move = this.place;
    try {
      const { cards } = await ask("review_why", { base64: this.base64, move, cell }, this.signal);
      if (move !== this.place) return;
      this.#walk?.close();
      this.#walk = new Walk(this.board, cards, () => {
        this.#walk = null;
        this.#drawBoard();
      });
      this.#drawBoard();
      this.#walk.open(this.#panel);
    } catch (error) {
      this.#complain(error);
    }
  }

  #draw() {
    clearTimeout(this.#drawTimer);
    this.#drawTimer = 0;
    const move = this.#move;
    const { proofs = [], missed = [] } = this.#positions.get(this.place) ?? {};
    const asks = missed.map((cell) => button(`Why ${cell}?`, () => this.#explain(cell), "ask-why"));
    const passed = asks.length > 0 && h("p", { class: "bar" }, "Proved safe:", ...asks);
    const end = h("p", {}, "The board as the game left it.");
    fill(this.#comment, ...(move ? comment(move, proofs) : [end]), passed);
    if (this.#walk) return;
    this.#drawBoard();
    if (move) this.#scrollTo(move.cell, move.better ?? move.cell);
  }

  /** Show both cells of a wide board if they fit, and else the first. @param {string[]} names */
  #scrollTo(...names) {
    const frame = this.board.element.getBoundingClientRect();
    const boxes = names.flatMap(
      (name) => this.board.cells.get(name)?.getBoundingClientRect() ?? [],
    );
    const left = Math.min(...boxes.map((box) => box.left - 2 * box.width));
    const right = Math.max(...boxes.map((box) => box.right + box.width));
    if (right - left > frame.width) this.board.scrollSideways(names[0] ?? "");
    else if (left < frame.left || right > frame.right) {
      this.board.element.scrollLeft += (left + right - frame.left - frame.right) / 2;
    }
  }

  #drawBoard() {
    const [move, position] = [this.#move, this.#positions.get(this.place)];
    const { clues = [], given = [], targets = [] } = position ?? {};
    const isPriced = this.#risks.on && !this.#walk;
    this.board.draw(boardBefore(this.game, this.place), isPriced ? position?.risks : {});
    if (!this.#walk) this.board.light(move ? { cell: move.cell, clues, given } : null);

    const tone = move?.guess ? move.tone : "played";
    const rings = new Map(move ? [move.cell, ...targets].map((cell) => [cell, tone]) : []);
    if (move?.better) rings.set(move.better, "better");
    for (const [name, cell] of this.board.cells) {
      const ring = !this.#walk && rings.get(name);
      if (ring) cell.dataset.ring = ring;
      else delete cell.dataset.ring;
    }
    this.#legend.style.visibility = this.#walk ? "hidden" : "";
    const key = (ring = "", text = "") => h("span", {}, h("i", { "data-ring": ring }), text);
    fill(
      this.#legend,
      move && key(tone, `played ${move.cell}`),
      move?.better && key("better", `better ${move.better}`),
      clues.length > 0 && key("clue", "the proof's numbers"),
      this.#risks.on && position && h("span", {}, position.precision),
    );
  }

  async #practise() {
    try {
      const { positions } = await ask("review_missed", { base64: this.base64 }, this.signal);
      if (!positions.length) throw new Error(NOT_ON_THE_BOARD);
      addOwn(positions);
      location.hash = `#/practice?topic=${OWN}`;
    } catch (error) {
      this.#complain(error);
    }
  }

  async #leaveToPlay() {
    const turns = this.place - 1;
    try {
      const { text } = await ask("review_save", { base64: this.base64, turns }, this.signal);
      openFile(encodeText(text), turns);
    } catch (error) {
      this.#complain(error);
    }
  }

  /** @param {unknown} error */
  #complain(error) {
    this.#comment.append(h("p", { class: "error", role: "alert" }, cause(error)));
  }
}
