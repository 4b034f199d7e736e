// Lists of claims about the board, which light up their cells when pointed at.

import { h } from "./dom.js";

/** @typedef {(spot: Spot | null) => void} Light */

/** Risk matters most, so it leads. Other fields follow in the order that they come in. */
const LEADING = ["risk", "proof"];

/** A list that is one stop for Tab, with arrow keys inside it. @param {string} label */
export function claimList(label) {
  const list = h("ol", { class: "claims", "aria-label": label, tabindex: 0 });
  list.addEventListener("keydown", (event) => {
    const item = event.target === list ? null : /** @type {Element} */ (event.target);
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
  const off = () => light(null);
  const pointing = { onmouseenter: on, onmouseleave: off, onfocus: on, onblur: off };
  return h("li", { class: "claim", "data-tone": tone, tabindex: -1, ...pointing }, ...children);
}

/** @param {string} verdict @param {string} move @param {string} aside */
export function claimHead(verdict, move, aside = "") {
  return h(
    "div",
    { class: "claim-head" },
    h("span", { class: "verdict" }, verdict),
    h("b", {}, move),
    h("span", { class: "aside" }, aside),
  );
}

/** One turn of the record. @param {Turn} turn @param {Light} light */
export function turnItem(turn, light) {
  const { fields, tone } = turn;
  const names = new Set([...LEADING, ...Object.keys(fields)]);
  const rows = [...names]
    .filter((name) => name in fields)
    .flatMap((name) => [h("dt", {}, name), h("dd", {}, fields[name])]);
  const head = claimHead(turn.label, turn.move, `${turn.player} · ${turn.number}`);
  return claim(tone, turn.spot, light, head, rows.length > 0 && h("dl", {}, ...rows));
}

/** A turn as one sentence, to stand under the board and to be read aloud. @param {Turn} turn */
export function turnInWords({ text }) {
  return text;
}

/** The audit of a game that has ended. @param {Audit} audit @param {Light} light */
export function auditPanel({ sentences, grades, guesses }, light) {
  const strip = h("div", { class: "grades", "aria-hidden": "true" });
  for (const grade of grades) strip.append(h("i", { "data-grade": grade }));
  const list = claimList("Guesses");
  for (const { number, move, grade, risk, least, hit, spot } of guesses) {
    const tone = grade === "forced guess" ? "guess" : "mine";
    const cost = `Risk ${risk}; the least on offer was ${least}.${hit ? " It hit a mine." : ""}`;
    list.append(claim(tone, spot, light, claimHead(grade, move, `${number}`), h("p", {}, cost)));
  }
  return h(
    "section",
    { class: "audit", "aria-label": "Audit" },
    h("h2", { class: "label" }, "Audit"),
    strip,
    h("p", {}, sentences.join(" ")),
    guesses.length > 0 && list,
  );
}
