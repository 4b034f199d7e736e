// Practice: one position at a time, of a pattern, of a level, or from the player's own mistakes.

import { Board } from "../board.js";
import { button, cause, fill, h } from "../dom.js";
import { ask } from "../engine.js";
import { listenForMoves, listenForPointing, listenForShortcuts } from "../input.js";
import { whenLive } from "../loader.js";
import { nextDeal, OWN, score, settle } from "../practice/progress.js";
import { Walk } from "../why/walk.js";

const OWN_LESSON = "Positions from your own games, turned and reflected, until you get them right.";
const NONE_LEFT = "Review a game, and press “Practise the mistakes” to put its mistakes here.";
const AGAIN = "It will come back.";
const UNSAVED = "This browser will forget your progress when the tab is closed.";

/** @param {Visit} visit */
export function practice(visit) {
  const live = whenLive(visit.signal, () => new Practice(visit).element);
  return h("div", {}, h("h1", { class: "unseen" }, "Practice"), live);
}

class Practice {
  /** The position on the board. @type {{deal: Deal, drill: Drill, board: Board} | null} */
  #shown = null;
  /** @type {DrillVerdict | null} */
  #verdict = null;
  #hinted = false;
  /** @type {Walk | null} */
  #walk = null;
  /** Of the request that is under way. @type {AbortController | null} */
  #asking = null;
  #topics = h("select", { "aria-label": "Topic" });
  #rules = h("select", { "aria-label": "Rule" });
  #score = h("p", { class: "quiet score" });
  #task = h("h2", { "aria-live": "polite" });
  #stage = h("div", { class: "stage" });
  #message = h("p", { class: "message", role: "status" });
  #about = h("div", { class: "about" });
  #side = h("div", { class: "side" }, this.#about);
  #hint = button("Hint", () => this.#giveHint());
  #giveUp = button("Show me", () => this.#answer());
  #why = button("Why?", () => this.#explain());
  #next = button("Next position", () => this.#deal(), "primary");

  /** @param {Visit} visit */
  constructor({ catalog, query, signal }) {
    this.catalog = catalog;
    this.signal = signal;
    signal.addEventListener("abort", () => this.#asking?.abort());
    this.#topics.append(new Option("Your mistakes", OWN));
    for (const { name } of catalog.topics) this.#topics.append(new Option(name));
    for (const { name, title, puzzle_levels } of catalog.rule_sets) {
      if (puzzle_levels.length) this.#rules.append(new Option(title, name));
    }
    this.#topics.value = query.topic ?? (nextDeal(OWN, "") ? OWN : "");
    this.#topics.value ||= catalog.topics[0]?.name ?? OWN;
    this.#rules.value = query.rules ?? "";
    this.#rules.value ||= "classic";
    for (const each of [this.#topics, this.#rules]) each.onchange = () => this.#deal();

    const buttons = [this.#hint, this.#giveUp, this.#why, this.#next];
    const top = h(
      "div",
      { class: "bar" },
      this.#task,
      h("div", { class: "bar tools advice" }, ...buttons),
    );
    const field = h("div", { class: "field" }, top, this.#stage, this.#message);
    this.element = h(
      "div",
      { class: "practice" },
      h("div", { class: "bar game-bar" }, this.#topics, this.#rules, this.#score),
      h("div", { class: "table" }, field, this.#side),
    );
    listenForShortcuts({ h: this.#hint, w: this.#why, n: this.#next }, signal);
    this.#deal();
  }

  /** A pattern is one of the classic rules, and a level may be had under any. */
  get #choice() {
    const topic = this.catalog.topics.find(({ name }) => name === this.#topics.value);
    const isLevel = topic?.pattern === false;
    const rules = isLevel ? this.#rules.value : "classic";
    return { topic: this.#topics.value, rules, isLevel, lesson: topic?.lesson ?? OWN_LESSON };
  }

  async #deal() {
    const { topic, rules, isLevel, lesson } = this.#choice;
    const query = new URLSearchParams(rules === "classic" ? { topic } : { topic, rules });
    history.replaceState(null, "", `#/practice?${query}`);
    const byKeys = this.element.querySelector("button:focus-visible, .cell:focus-visible");
    this.#walk?.close();
    [this.#shown, this.#verdict, this.#hinted] = [null, null, false];
    this.#rules.hidden = !isLevel;
    fill(this.#about, h("p", {}, lesson));
    this.#say("");
    const deal = nextDeal(topic, rules);
    const drill = await this.#ask(deal && ((signal) => ask("drill", deal, signal)), (error) => {
      // It would otherwise stand in the way of all that follow it.
      if (deal) settle(deal, !("position" in deal), false);
      fill(this.#task, "No position");
      fill(this.#stage);
      this.#say(cause(error), "error");
    });
    if (deal && drill) this.#lay(deal, drill, Boolean(byKeys));
    if (!deal) {
      fill(this.#task, "No mistake is waiting");
      const link = h("a", { class: "button", href: "#/review" }, "Review a game");
      fill(this.#stage, h("div", { class: "empty" }, h("p", {}, NONE_LEFT), link));
    }
    this.#refresh();
  }

  /** @param {Deal} deal @param {Drill} drill @param {boolean} takesFocus */
  #lay(deal, drill, takesFocus) {
    const board = new Board(drill.shape);
    listenForPointing(board, (cell) => board.showReach(cell));
    // Any gesture will do, for the task says what is claimed of the cell.
    listenForMoves(
      board,
      (_, cell) => drill.choices.includes(cell) && this.#answer(cell),
      () => false,
    );
    board.draw(drill.board);
    this.#shown = { deal, drill, board };
    this.#task.dataset.tone = drill.mine ? "mine" : "proved";
    fill(this.#task, drill.task);
    fill(this.#stage, board.element);
    const [counted, ...rules] = drill.facts;
    this.#about.append(...rules.map((sentence) => h("p", {}, sentence)));
    this.#say(counted ?? "");
    this.#light();
    const first = board.cells.get(drill.choices[0] ?? "");
    if (takesFocus) first?.focus();
  }

  #giveHint() {
    this.#hinted = true;
    this.#light();
    this.#say(`Look in the lit area. With a hint, it does not count as right. ${AGAIN}`, "advice");
    const { board, drill } = this.#shown ?? {};
    board?.bringIntoView(drill?.area[drill.area.length >> 1] ?? "");
    this.#refresh();
  }

  /** With no cell, the player gives up. @param {string} [cell] */
  async #answer(cell) {
    if (!this.#shown || this.#verdict || this.#asking) return;
    const { deal, board } = this.#shown;
    const verdict = await this.#ask(
      (signal) => ask("drill_answer", { ...deal, cell }, signal),
      (error) => this.#say(cause(error), "error"),
    );
    if (!verdict) return;
    this.#verdict = verdict;
    const isDone = verdict.right && !this.#hinted;
    const words = [verdict.text, !isDone && AGAIN, !settle(deal, isDone) && UNSAVED];
    this.#say(words.filter(Boolean).join(" "), verdict.right ? "proved" : "mine");
    this.#light();
    this.#refresh();
    if (board.grid.querySelector(":focus-visible")) this.#next.focus({ preventScroll: true });
    if (!verdict.right) this.#explain();
  }

  #explain() {
    this.#walk?.close();
    if (!this.#shown || !this.#verdict) return;
    this.#walk = new Walk(this.#shown.board, this.#verdict.cards, () => {
      this.#walk = null;
      this.#light();
    });
    this.#walk.open(this.#side);
  }

  #light() {
    if (!this.#shown) return;
    const { board, drill } = this.#shown;
    const area = drill.narrowed || this.#hinted ? drill.area : [];
    board.light(this.#verdict?.spot ?? { cell: "", clues: [], given: [], area });
  }

  /**
   * A later request takes the place of one that is under way. Null unless it is answered.
   * @template T
   * @param {((signal: AbortSignal) => Promise<T>) | null} request
   * @param {(error: unknown) => void} fail
   */
  async #ask(request, fail) {
    this.#asking?.abort();
    const asking = new AbortController();
    this.#asking = asking;
    this.#refresh();
    const { signal } = asking;
    const answer = await request?.(signal).catch((error) => void (signal.aborted || fail(error)));
    if (signal.aborted) return null;
    this.#asking = null;
    this.#refresh();
    return answer ?? null;
  }

  #refresh() {
    const { topic, rules } = this.#choice;
    const isOpen = Boolean(this.#shown && !this.#verdict);
    this.element.classList.toggle("busy", this.#asking !== null);
    this.#stage.inert = this.#asking !== null && !this.#shown;
    fill(this.#score, score(topic, rules));
    /** A hidden button must not answer to its key. @type {[HTMLButtonElement, boolean][]} */
    const offered = [
      [this.#hint, isOpen && !this.#hinted && !this.#shown?.drill.narrowed],
      [this.#giveUp, isOpen],
      [this.#why, this.#verdict !== null],
      [this.#next, !isOpen && !this.#asking && nextDeal(topic, rules) !== null],
    ];
    for (const [each, is] of offered) [each.hidden, each.disabled] = [!is, !is];
  }

  /** @param {string} text */
  #say(text, tone = "") {
    fill(this.#message, text).dataset.tone = tone;
  }
}
