// The mine counter, health and the timer.

import { h } from "./dom.js";

export class Meters {
  #mines = h("b");
  #health = h("b");
  #time = h("b", {}, "0:00");
  /** When the game's first move was made here. @type {number | null} */
  #started = null;
  #ticker = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    /** @param {string} kind @param {string} label @param {HTMLElement} value */
    const meter = (kind, label, value) =>
      h(
        "span",
        { class: `meter ${kind}`, role: "group", "aria-label": label, title: label },
        value,
      );
    this.element = h(
      "div",
      { class: "meters" },
      meter("mines", "Mines left", this.#mines),
      meter("health", "Health", this.#health),
      meter("time", "Time", this.#time),
    );
    signal.addEventListener("abort", () => this.reset());
  }

  reset() {
    clearInterval(this.#ticker);
    this.#started = null;
    this.#time.textContent = "0:00";
  }

  startTimer() {
    if (this.#started !== null) return;
    const started = performance.now();
    this.#started = started;
    this.#ticker = setInterval(() => {
      const seconds = Math.floor((performance.now() - started) / 1000);
      const minutes = Math.floor(seconds / 60);
      this.#time.textContent = `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
    }, 250);
  }

  /** @param {Shape} shape @param {Picture} picture */
  show(shape, { flags, exploded, health, outcome }) {
    this.#mines.textContent = String(shape.mines - flags.length - exploded.length);
    this.#health.textContent = shape.health > 1 ? `${health}/${shape.health}` : String(health);
    if (outcome) clearInterval(this.#ticker);
  }
}
