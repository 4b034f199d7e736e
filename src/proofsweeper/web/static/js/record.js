// Lists of claims about the board, which light up their cells when pointed at.

import { button, fill, h } from "./dom.js";

/** @typedef {(spot: Spot | null, reveal?: boolean) => void} Light With `reveal`, also scroll to it. */

/** These matter most, so they lead. Other fields follow in the order that they come in. */
const LEADING = ["refused", "risk", "proof"];

/** A list that is one stop for Tab, with arrow keys inside it. @param {string} label */
export function claimList(label) {
  const list = h("ol", { class: "claims", "aria-label": label, tabindex: 0 });
  list.addEventListener("keydown", (event) => {
    const item = /** @type {Element} */ (event.target).closest(".claim");
    if (event.key === "Enter" || event.key.toLowerCase() === "w") {
      const why = item?.querySelector(".ask-why");
      if (!(why instanceof HTMLElement) || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      return why.click();
    }
    const next = {
      ArrowDown: item ? item.nextElementSibling : list.firstElementChild,
      ArrowUp: item?.previousElementSibling,
    }[event.key];
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
  });
  return list;
}

/** @param {string} tone @param {Spot | null} spot @param {Light} light @param {Child[]} children */
export function claim(tone, spot, light, ...children) {
  const on = () => light(spot);
  /** The claim that was clicked stays lit when the pointer leaves. */
  const off = () => {
    const held = item.parentElement?.querySelector(":scope > :focus");
    if (held) held.dispatchEvent(new Event("focus"));
    else light(null);
  };
  // A list that scrolls under the place of a finger's last tap is not being pointed at.
  const hovering = matchMedia("(hover: hover)").matches && { onmouseenter: on, onmouseleave: off };
  const pointing = { ...hovering, onfocus: on, onblur: off };
  const item = h(
    "li",
    { class: "claim", "data-tone": tone, tabindex: -1, ...pointing },
    ...children,
  );
  item.addEventListener("click", () => light(spot, true));
  return item;
}

/** @param {string} verdict @param {string} move @param {string} aside @param {(() => void) | false} [why] */
export function claimHead(verdict, move, aside = "", why) {
  const ask = why && button("Why?", why, "ask-why");
  if (ask) {
    // Its list is one stop for Tab, where Enter presses it.
    ask.tabIndex = -1;
    ask.ariaLabel = `Why? ${move}`;
    ask.addEventListener("click", (event) => event.stopPropagation());
  }
  return h(
    "div",
    { class: "claim-head" },
    h("span", { class: "verdict" }, verdict),
    h("b", {}, move),
    h("span", { class: "aside" }, aside),
    ask,
  );
}

/** One turn of the record. @param {Turn} turn @param {Light} light @param {() => void} why */
export function turnItem(turn, light, why) {
  const { fields, tone } = turn;
  const names = new Set([...LEADING, ...Object.keys(fields)]);
  const rows = [...names]
    .filter((name) => name in fields)
    .flatMap((name) => [h("dt", {}, name), h("dd", {}, fields[name])]);
  const head = claimHead(turn.label, turn.move, `${turn.player} · ${turn.number}`, turn.why && why);
  return claim(tone, turn.spot, light, head, rows.length > 0 && h("dl", {}, ...rows));
}

/** The record of a live game, with the moves that were taken back and the terms that it uses. */
export class RecordList {
  #list = claimList("Record, latest move first");
  #terms = h("div");
  #legend = h(
    "details",
    { class: "legend", open: true, hidden: true },
    h("summary", {}, "What the terms mean"),
    this.#terms,
  );
  /** @type {{turn: Turn, item: HTMLElement}[]} */
  #shown = [];
  #marks = 0;

  /** @param {(turn: Turn | null, reveal: boolean) => void} point @param {(turn: Turn) => void} explain */
  constructor(point, explain) {
    this.point = point;
    this.explain = explain;
    this.elements = [h("h2", { class: "label" }, "Record"), this.#list, this.#legend];
  }

  clear() {
    this.#shown = [];
    this.#marks = 0;
    fill(this.#list);
  }

  /** @param {Turn} turn */
  has(turn) {
    return this.#shown[turn.number - 1]?.turn === turn;
  }

  /** @param {Scene} scene */
  show({ count, turns, undone, legend }) {
    for (const { item } of this.#shown.splice(count)) item.remove();
    for (const turn of turns) {
      /** @type {Light} */
      const light = (spot, reveal = false) => this.point(spot && turn, reveal);
      const item = turnItem(turn, light, () => this.explain(turn));
      this.#shown.push({ turn, item });
      this.#list.prepend(item);
    }
    if (undone.length !== this.#marks) this.#showUndone(undone);
    fill(this.#terms, ...legend.map((line) => h("p", {}, line)));
    this.#legend.hidden = legend.length === 0;
  }

  /** @param {Scene["undone"]} undone */
  #showUndone(undone) {
    this.#marks = undone.length;
    for (const item of this.#list.querySelectorAll(".undone")) item.remove();
    for (const { after, move, hit } of undone.toReversed()) {
      const item = claim("", null, () => {}, claimHead("undone", move, hit ? "it hit a mine" : ""));
      item.classList.add("undone");
      this.#list.insertBefore(item, this.#shown[after - 1]?.item ?? null);
    }
  }
}
