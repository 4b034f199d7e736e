// A live game: the board with its meters and tools, and beside it the agents and the record.

import { Board } from "./board.js";
import { button, cause, fill, h, toggle } from "./dom.js";
import { download, encode } from "./files.js";
import { listenForMoves, listenForPointing } from "./input.js";
import { Meters } from "./meters.js";
import { Pilot } from "./pilot.js";
import { auditPanel, claimList, turnInWords, turnItem } from "./record.js";
import { Session } from "./session.js";

const BY_MOUSE =
  "Click to reveal, right-click to flag, click a number to chord. " +
  "Keys: arrows, Enter, F to flag, H for a hint.";
const BY_TOUCH = "Tap to reveal, hold to flag, tap a number to chord.";

export class Table {
  /** @type {Game | null} */
  game = null;
  /** @type {Board | null} */
  #board = null;
  /** What is lit while nothing is pointed at. @type {Spot | null} */
  #resting = null;
  #tasks = 0;
  #stage = h("div", { class: "stage" });
  #message = h("p", { class: "message", role: "status" });
  #heatNote = h("p", { class: "quiet" });
  #audit = h("div");
  #record = claimList("Record, latest move first");
  #flagging = toggle("Flags", "A tap flags, and a long press reveals");
  #guarded = toggle("Guard", "The gate replaces each needless guess with a proved move");
  #heat = toggle("Risks", "Show each closed cell's chance of being a mine", () =>
    this.#advance("look", {}),
  );
  #advice = [
    button("Must I guess?", () => this.#consult("must_guess")),
    button("Hint", () => this.#consult("hint")),
  ];

  /** @param {Visit} visit @param {(game: Game) => void} onGame Told of each game that begins. */
  constructor({ catalog, name, signal }, onGame = () => {}) {
    this.onGame = onGame;
    this.session = new Session(signal);
    this.meters = new Meters(signal);
    this.pilot = new Pilot(catalog.agents, (agent) => this.#advance("step", { agent }));

    const again = button("New game", () =>
      this.start({ rules: name, ...this.game?.settings, seed: "" }),
    );
    const switches = [this.#flagging, this.#guarded, this.#heat].map((each) => each.element);
    const top = h(
      "div",
      { class: "bar top" },
      h("div", { class: "bar status" }, this.meters.element, again),
      h("div", { class: "bar tools" }, ...switches),
      h("div", { class: "bar tools advice" }, ...this.#advice),
    );
    const heading = h("h2", { class: "label" }, "Record");
    this.element = h(
      "div",
      { class: "table bare" },
      h("div", { class: "field" }, top, this.#stage, this.#message, this.#heatNote),
      h("div", { class: "side" }, this.pilot.element, this.#audit, heading, this.#record),
    );
    this.#stage.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
      if (ctrlKey || metaKey || altKey) return;
      if (key.toLowerCase() === "h") this.#consult("hint");
      if (key.toLowerCase() === "g") this.#consult("must_guess");
    });
  }

  /** Begin a game. If that fails, the last one stays. @param {Settings} settings */
  start(settings, fail = this.#complain) {
    return this.#begin("new", async () => ({ settings }), fail);
  }

  /** @param {File} file */
  load(file) {
    return this.#begin("load", async () => ({ base64: await encode(file) }), this.#complain);
  }

  save() {
    this.#run(async () => {
      const { text } = await this.session.ask("save");
      download(`proofsweeper-${this.game?.settings.seed}.json`, text);
    });
  }

  copyLink() {
    this.#run(async () => {
      const { url } = this.session;
      if (!url) throw new Error("a game from a file has no link; share the file");
      await navigator.clipboard.writeText(url);
      this.#say("Copied a link that plays this game up to here.");
    });
  }

  /** @param {"new" | "load"} op @param {() => Promise<object>} fields @param {(error: unknown) => void} fail */
  #begin(op, fields, fail) {
    this.pilot.pause();
    return this.#run(async () => {
      const game = await this.session.begin(op, { ...(await fields()), risks: this.#heat.on });
      this.#lay(game);
      this.#show(game.scene);
      this.onGame(game);
    }, fail);
  }

  /** @param {Game} game */
  #lay(game) {
    const board = new Board(game.shape);
    listenForPointing(board, (cell) => board.showReach(cell));
    /** @param {Gesture} gesture @param {string} cell */
    const act = (gesture, cell) => {
      this.pilot.pause();
      this.#advance("move", { gesture, cell });
    };
    listenForMoves(board, act, () => this.#flagging.on);
    this.game = game;
    this.#board = board;
    this.element.classList.remove("bare");
    fill(this.#stage, board.element);
    fill(this.#record);
    fill(this.#audit);
    this.meters.reset();
    this.pilot.offer(game.agents);
    this.#say(matchMedia("(pointer: coarse)").matches ? BY_TOUCH : BY_MOUSE);
  }

  /** Resolves to whether the game can go on. @param {"move" | "step" | "look"} op @param {object} fields */
  async #advance(op, fields) {
    const board = this.#board;
    let goesOn = false;
    await this.#run(async () => {
      // A click that was meant for the last game must not land on the next.
      if (!board || board !== this.#board) return;
      const switches = { guarded: this.#guarded.on, risks: this.#heat.on };
      const scene = await this.session.advance(op, { ...fields, ...switches });
      if (scene.turns.length) this.meters.startTimer();
      this.#show(scene);
      goesOn = !scene.result;
    });
    return goesOn;
  }

  /** @param {Scene} scene */
  #show({ board, turns, rings, result, heat }) {
    if (!this.#board) return;
    this.#board.draw(board, heat?.risks);
    this.#board.ripple(rings);
    this.meters.show(this.#board.shape, board);
    this.#heatNote.textContent = heat?.note ?? "";
    this.pilot.allow(!result);
    for (const each of this.#advice) each.disabled = Boolean(result);

    for (const turn of turns) this.#record.prepend(turnItem(turn, this.#light));
    const last = turns.at(-1);
    if (!last) return;
    if (result) {
      this.#say(result, null, String(board.outcome));
      this.#showAudit();
    } else {
      const own = last.player === "you" && !last.fields.refused;
      this.#say(turnInWords(last), own ? null : last.spot);
    }
  }

  #showAudit() {
    const { game } = this;
    this.#run(async () => {
      if (game !== this.game) return;
      fill(this.#audit, auditPanel(await this.session.ask("audit"), this.#light));
    });
  }

  /** @param {"hint" | "must_guess"} op */
  #consult(op) {
    this.pilot.pause();
    this.#run(async () => {
      const { text, spot } = await this.session.ask(op);
      this.#say(text, spot, "advice");
    });
  }

  /** Resolves to whether the task worked. @param {() => Promise<void>} task */
  async #run(task, fail = this.#complain) {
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

  /** @param {string} text @param {Spot | null} spot */
  #say(text, spot = null, tone = "") {
    this.#message.textContent = text;
    this.#message.dataset.tone = tone;
    // A screen reader could not keep up with an agent that plays on.
    this.#message.ariaLive = this.pilot.running && !tone ? "off" : "polite";
    this.#resting = spot;
    if (spot) this.#board?.bringIntoView(spot.cell);
    this.#light(null);
  }

  /** @param {unknown} error */
  #complain = (error) => this.#say(cause(error), null, "error");

  /** @param {Spot | null} spot */
  #light = (spot) => this.#board?.light(spot ?? this.#resting);
}
