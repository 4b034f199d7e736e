// The mine counter, health and the clock.

import { h } from "./dom.js";

const TICK_MS = 250;

export class Meters {
  #mines = h("b");
  #health = h("b");
  #time = h("b", {}, "0:00");
  #seconds = 0;
  #ticker = 0;

  /** @param {AbortSignal} signal @param {(seconds: number) => void} onTick */
  constructor(signal, onTick) {
    this.onTick = onTick;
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
    signal.addEventListener("abort", () => this.#stopClock());
  }

  /** @param {number} seconds */
  reset(seconds) {
    this.#stopClock();
    this.#setClock(seconds);
  }

  startClock() {
    if (this.#ticker) return;
    const started = performance.now() - 1000 * this.#seconds;
    this.#ticker = setInterval(() => {
      this.#setClock((performance.now() - started) / 1000);
      this.onTick(this.#seconds);
    }, TICK_MS);
  }

  /** @param {Shape} shape @param {Picture} picture */
  show(shape, { mines_left, health, outcome }) {
    this.#mines.textContent = String(mines_left);
    this.#health.textContent = shape.health > 1 ? `${health}/${shape.health}` : String(health);
    this.#health.classList.toggle("error", health < shape.health);
    if (outcome) this.#stopClock();
  }

  #stopClock() {
    clearInterval(this.#ticker);
    this.#ticker = 0;
  }

  /** @param {number} seconds */
  #setClock(seconds) {
    const whole = Math.floor(seconds);
    this.#seconds = seconds;
    this.#time.textContent = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
  }
}
