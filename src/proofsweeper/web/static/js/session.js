// The page's side of one game at a time: requests go out in order, and the URL keeps up.

import { ask } from "./engine.js";

/** Browsers refuse to rewrite the URL many times a second. */
const LINK_EVERY_MS = 400;

/** This tab's game in Python. The next one replaces it, on whichever page that starts. */
let latest = "";

export class Session {
  #queue = Promise.resolve();
  #path = location.hash.split("?")[0] ?? "";
  #game = "";
  #link = "";
  #linkTimer = 0;
  #written = location.href;
  #seen = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
  }

  /**
   * Run a task after those before it, so that quick clicks land in order. One that is still waiting
   * when the user leaves the page is dropped.
   * @template T
   * @param {() => Promise<T>} task
   * @returns {Promise<T>}
   */
  enqueue(task) {
    const result = this.#queue.then(() => {
      this.signal.throwIfAborted();
      return task();
    });
    const ignore = () => {};
    this.#queue = result.then(ignore, ignore);
    return result;
  }

  /** @param {"new" | "load"} op @param {object} fields */
  async begin(op, fields) {
    const game = await ask(op, { ...fields, replaces: latest });
    this.signal.throwIfAborted();
    latest = game.game;
    this.#game = game.game;
    this.#seen = 0;
    this.#follow(game.scene);
    return game;
  }

  /** @param {"move" | "step" | "look"} op @param {object} fields */
  async advance(op, fields) {
    const scene = await this.ask(op, { ...fields, seen: this.#seen });
    this.#follow(scene);
    return scene;
  }

  /** @template {keyof Answers} Operation @param {Operation} op @param {object} fields */
  ask(op, fields = {}) {
    if (!this.#game) throw new Error("no game has begun; press New game");
    return ask(op, { ...fields, game: this.#game });
  }

  /** The URL of the game as it stands. Null for a saved game, which has none. */
  get url() {
    return this.#link ? new URL(`${this.#path}?${this.#link}`, location.href).href : null;
  }

  /** @param {Scene} scene */
  #follow({ turns, link }) {
    this.#seen += turns.length;
    this.#link = link ?? "";
    if (this.#linkTimer) return;
    this.#writeLink();
    this.#linkTimer = setTimeout(() => {
      this.#linkTimer = 0;
      this.#writeLink();
    }, LINK_EVERY_MS);
  }

  /** Only over the URL that this session wrote: the user may have just gone somewhere else. */
  #writeLink() {
    if (this.signal.aborted || location.href !== this.#written) return;
    history.replaceState(null, "", this.url ?? this.#path);
    this.#written = location.href;
  }
}
