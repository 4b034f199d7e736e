// A live game: the board with its meters and tools, and beside it the agents and the record.

import { Advice } from "./advice.js";
import { button, cause, fill, h, toggle } from "./dom.js";
import { download, encode } from "./files.js";
import { howToPlay, listenForShortcuts } from "./input.js";
import { Meters } from "./meters.js";
import { reviewGame, sentToReview } from "./pages/review.js";
import { Pilot } from "./pilot.js";
import { RecordList } from "./record.js";
import { Session } from "./session.js";
import { keepFile, keepGuard, keepSight, keptSwitches, newKept, recallSight } from "./shelf.js";
import { Stage } from "./stage.js";

const GUARD_ON =
  "Guard is on. A gate now checks each move for a proof, " +
  "and swaps a needless guess for a move that is proved safe.";
const GUARD_OFF = "Guard is off. Every move is played as it is made.";
const TAKEN_BACK = "The game is yours again. No move was made.";
const TOO_LARGE = "This file is too large for the tab to keep, so press Save before you leave.";
/** Settings that name one board, which the next game must not take over. */
export const ONE_GAME = ["seed", "board", "level", "number"];

export class Table {
  /** @type {Game | null} */
  game = null;
  #tasks = 0;
  /** Counts the boards that have been laid out. */
  #boards = 0;
  /** The board on show. Until the first game has begun, it is what that will look like. @type {Sight | undefined} */
  #sight;
  /** The old move that is pointed at. @type {Turn | null} */
  #pointed = null;
  /** What the line under the board can be asked about. @type {Remark["why"]} */
  #claimed = null;
  #why = button("Why?", () => this.#explain(this.#claimed));
  #stage = new Stage(({ why }) => {
    this.#claimed = why;
    this.#why.ariaDisabled = String(!why);
    this.#why.classList.toggle("primary", typeof why === "object" && why !== null);
  });
  #side = h("div", { class: "side" });
  #heatNote = h("p", { class: "quiet" });
  #objections = h("div", { class: "objections", role: "alert" });
  #slow = h(
    "p",
    { class: "slow" },
    "This is taking a while. ",
    button("Stop", () => this.session.stop()),
  );
  #record = new RecordList(
    (turn, reveal) => this.#pointAt(turn, reveal),
    (turn) => this.#explain(turn.number),
  );
  #switches = {
    flags: toggle("Flags", "A tap or a click flags instead of revealing", () => {
      this.#switched(this.#help());
    }),
    guard: toggle("Guard", "A gate replaces each needless guess with a proved move", (on) => {
      this.#switched(on ? GUARD_ON : GUARD_OFF);
    }),
    risks: toggle("Risks", "Show each closed cell's chance of being a mine", () => {
      this.#switched();
      this.#advance("look", {});
    }),
  };
  #undo = button("Undo", () => this.#act("undo", {}));
  #advice;
  #review = button("Review this game", () => this.#leaveToReview(), "primary");

  /**
   * @param {Visit} visit
   * @param {object} options
   * @param {Settings} [options.usual] What "New game" plays, until there is a game to take after.
   * @param {() => void} [options.again] What "New game" does instead.
   * @param {(game: Game) => void} [options.onGame] Told of each game that begins.
   * @param {boolean} [options.puzzle] Leaves out the tools that would give the answer away.
   */
  constructor({ catalog, signal }, { usual, again, onGame = () => {}, puzzle = false }) {
    this.onGame = onGame;
    this.puzzle = puzzle;
    this.openings = catalog.openings;
    this.session = new Session(signal);
    this.meters = new Meters(signal, (seconds) => this.session.remember({ seconds }));
    this.pilot = new Pilot(catalog.agents, (agent) => this.#advance("step", { agent }));
    this.#advice = new Advice(puzzle, this.session, (find) => this.#tell(find));

    const blanks = Object.fromEntries(ONE_GAME.map((name) => [name, ""]));
    again ??= () => this.start({ ...usual, ...this.game?.settings, ...blanks });
    const another = button(puzzle ? "New puzzle" : "New game", again);
    const shown = puzzle ? [this.#switches.flags] : Object.values(this.#switches);
    const switches = shown.map((each) => each.element);
    const top = h(
      "div",
      { class: "bar top" },
      h("div", { class: "bar status" }, this.meters.element, another),
      h("div", { class: "bar tools" }, ...switches),
      h(
        "div",
        { class: "bar tools advice" },
        this.#undo,
        ...this.#advice.buttons,
        this.#why,
        this.#review,
      ),
    );
    const { element: stage, message } = this.#stage;
    this.element = h(
      "div",
      { class: "table bare" },
      h(
        "div",
        { class: "field" },
        this.#objections,
        top,
        this.#slow,
        stage,
        message,
        this.#heatNote,
      ),
      fill(this.#side, !puzzle && this.pilot.element, ...this.#record.elements),
    );
    listenForShortcuts({ ...this.#advice.keys, w: this.#why, z: this.#undo }, signal);
    const leave = () => this.#sight && keepSight(this.session.kept?.id ?? "", this.#sight);
    addEventListener("pagehide", leave, { signal });
  }

  /**
   * Begin a game. If that fails or is cancelled, the last one stays.
   * @param {Settings} settings
   * @param {(error: unknown) => void} fail
   * @param {AbortSignal} [cancelled]
   */
  start(settings, fail = this.complain, cancelled) {
    const link = new URLSearchParams(settings).toString();
    const kept = newKept({ link, ownSeed: Boolean(settings.seed) });
    // A link with moves says for itself whether they were guarded.
    if (!this.game && !this.puzzle && !settings.moves) kept.switches = keptSwitches();
    const { rules = "classic", size = "", level = "", number = "", seed, ...others } = settings;
    if (!Object.values(others).some(Boolean)) {
      this.#foresee(this.openings[[rules, size, level, number].join("/")], kept);
    }
    const stop = () => this.session.stop();
    return this.#run(() => {
      cancelled?.throwIfAborted();
      cancelled?.addEventListener("abort", stop);
      return this.#begin(kept).finally(() => cancelled?.removeEventListener("abort", stop));
    }, fail);
  }

  /** Go on with a game that this tab has kept. @param {Kept} kept */
  resume(kept) {
    for (const [name, each] of Object.entries(this.#switches))
      each.on = kept.switches[name] ?? false;
    this.#foresee(recallSight(kept.id), kept);
    return this.#run(() => this.#begin(kept));
  }

  /** @param {File} file */
  load(file) {
    return this.#run(async () => {
      const [kept, base64] = [newKept({ fromFile: true }), await encode(file)];
      if (await sentToReview(base64, ["replay"], this.session.signal)) return;
      await this.#begin(kept, base64);
      if (!keepFile(kept.id, base64)) this.#say(TOO_LARGE, "advice");
    });
  }

  save() {
    this.#run(async () => {
      const { text } = await this.session.ask("save");
      download(`proofsweeper-${this.game?.settings.seed}.json`, text);
    });
  }

  copyLink({ fromStart = false } = {}) {
    this.#run(async () => {
      const { url } = this.session;
      if (!url) throw new Error("a game from a file has no link; share the file");
      await navigator.clipboard.writeText(fromStart ? url.replace(/&moves=.*/, "") : url);
      const reach = fromStart ? "from its start" : "up to here";
      this.#say(`Copied a link that plays this game ${reach}.`, "advice");
    });
  }

  /** @param {unknown} error */
  complain = (error) => this.#say(cause(error), "error");

  /** Draw the first board before Python can. Moves on it wait their turn. @param {Sight | undefined} sight @param {Kept} kept */
  #foresee(sight, kept) {
    if (!sight || this.#boards) return;
    this.#lay(sight);
    this.#stage.board?.draw(sight.board);
    this.meters.reset(kept.seconds);
    this.meters.show(sight.shape, sight.board);
    this.#review.hidden = true;
    this.#say(this.#help());
  }

  /** @param {Sight} sight */
  #lay(sight) {
    this.#sight = sight;
    this.#boards++;
    this.element.classList.remove("bare");
    this.#stage.lay(
      sight.shape,
      (gesture, cell) => this.#touch(gesture, cell),
      () => this.#switches.flags.on,
    );
  }

  /** @param {Kept} kept @param {string | null} file */
  async #begin(kept, file = null) {
    const { guard, risks } = this.#switches;
    const leavesGame = this.session.underWay && !this.session.kept?.over;
    this.pilot.pause();
    const game = await this.session.begin(kept, file, risks.on);
    // Whoever opens the link of a guarded game expects the next click to be guarded too.
    guard.on = !this.puzzle && (kept.switches.guard ?? (guard.on || game.guarded));
    this.#switched();
    const sight = { shape: game.shape, board: game.scene.board };
    const wasForeseen = !this.game && JSON.stringify(sight) === JSON.stringify(this.#sight);
    this.game = game;
    const { clues = [], flags_bind = false } = game.scene.board;
    this.#advice.isLevel = game.caption.length + clues.length > 0 || flags_bind;
    if (!wasForeseen) this.#lay(sight);
    this.#record.clear();
    fill(this.#objections, ...game.objections.map((line) => h("p", {}, line)));
    this.meters.reset(kept.seconds);
    this.pilot.offer(game.agents);
    this.#say(this.#help());
    this.#show(game.scene, kept.seconds > 0);
    if (leavesGame) {
      const offer = button("Back to the last game", () => history.back());
      this.#stage.say({ text: "This is another game. ", tone: "advice", spot: null }, { offer });
    }
    this.onGame(game);
  }

  /** An agent changes the board under the pointer, so a click only stops it. @type {import("./input.js").Act} */
  #touch(gesture, cell) {
    if (this.pilot.running) this.#tell(async () => ({ text: TAKEN_BACK, spot: null }));
    else if (this.game) this.#act("move", { gesture, cell });
    else this.#stage.markWaiting(cell, this.#advance("move", { gesture, cell }));
  }

  /** The person does something, which takes the game back from an agent. @param {"move" | "undo"} op @param {object} fields */
  #act(op, fields) {
    this.pilot.pause();
    this.#advance(op, fields);
  }

  /** Resolves to whether the game can go on. @param {"move" | "step" | "undo" | "look"} op @param {object} fields */
  async #advance(op, fields) {
    const board = this.#boards;
    let goesOn = false;
    await this.#run(async () => {
      // A click that was meant for the last game must not land on the next.
      if (!this.game || board !== this.#boards) return;
      const switches = { guarded: this.#switches.guard.on, risks: this.#switches.risks.on };
      const scene = await this.session.advance(op, { ...fields, ...switches });
      this.#show(scene, op === "undo" || scene.turns.length > 0);
      goesOn = !scene.result;
    });
    return goesOn;
  }

  /** @param {Scene} scene @param {boolean} startsClock */
  #show(scene, startsClock) {
    const { result, remark } = scene;
    if (!this.game) return;
    this.#sight = { shape: this.game.shape, board: scene.board };
    this.#stage.show(scene);
    this.#record.show(scene);
    if (startsClock) this.meters.startClock();
    this.meters.show(this.game.shape, scene.board);
    this.#heatNote.textContent = scene.heat?.note ?? "";
    this.pilot.allow(!result);
    this.#advice.reset(Boolean(result));
    this.#review.hidden = !result;
    this.#undo.disabled = !scene.can_undo;
    if (!remark) return;
    this.#stage.say(remark, { aloud: !this.pilot.running || Boolean(result) });
  }

  #leaveToReview() {
    this.#run(async () => reviewGame((await this.session.ask("save")).text));
  }

  /** @param {Turn | null} turn @param {boolean} reveal Whether to scroll to it. */
  #pointAt(turn, reveal) {
    this.#pointed = turn;
    if (!turn) return this.#stage.showPast(null);
    this.#run(async () => {
      if (turn !== this.#pointed || !this.#record.has(turn)) return;
      const picture = await this.session.ask("before", { turn: turn.number });
      if (turn !== this.#pointed) return;
      this.#stage.showPast({ turn, picture });
      if (reveal) this.#stage.board?.bringIntoView(turn.spot.cell);
    });
  }

  /** @param {Remark["why"]} why */
  #explain(why) {
    const { game } = this;
    if (!why) return;
    this.pilot.pause();
    this.#run(async () => {
      if (game !== this.game) return;
      const isTurn = typeof why === "number";
      // A move that was still on its way has since changed the board.
      if (!isTurn && why !== this.#claimed) return;
      this.#stage.argue(isTurn ? await this.session.ask("why", { turn: why }) : why, this.#side);
    });
  }

  /** @param {() => Promise<Remark | undefined>} find */
  #tell(find) {
    this.pilot.pause();
    this.#run(async () => {
      const remark = await find();
      if (remark) this.#stage.say(remark);
    });
  }

  /** Resolves to whether the task worked. @param {() => Promise<void>} task */
  async #run(task, fail = this.complain) {
    this.element.classList.toggle("busy", ++this.#tasks > 0);
    try {
      await this.session.enqueue(task);
      return true;
    } catch (error) {
      fail(error);
      return false;
    } finally {
      this.element.classList.toggle("busy", --this.#tasks > 0);
    }
  }

  #switched(explanation = "") {
    const states = Object.entries(this.#switches).map(([name, each]) => [name, each.on]);
    this.session.remember({ switches: Object.fromEntries(states) });
    if (!this.puzzle) keepGuard(this.#switches.guard.on);
    if (explanation) this.#say(explanation);
  }

  #help() {
    return howToPlay(this.#switches.flags.on, this.game);
  }

  /** @param {string} text */
  #say(text, tone = "") {
    this.#stage.say({ text, tone, spot: null });
  }
}
