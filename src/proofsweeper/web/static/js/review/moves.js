// The moves of a reviewed game: the list, the comment on one, and the board before it.

import { h } from "../dom.js";

export class MoveList {
  /** @type {HTMLElement | undefined} */
  #current;

  /** @param {ReviewedMove[]} moves @param {(place: number) => void} go */
  constructor(moves, go) {
    this.items = moves.map(({ number, move, kind, tone, guess, cost, pattern }) =>
      h(
        "li",
        { "data-tone": tone, class: guess && "guessed", onclick: () => go(number) },
        h("span", { class: "number" }, String(number)),
        h("b", {}, move),
        guess && h("span", { class: "verdict" }, kind),
        h(
          "span",
          { class: "aside" },
          [pattern, cost && `cost ${cost}`].filter(Boolean).join(" · "),
        ),
      ),
    );
    this.element = h("ol", { class: "move-list", "aria-label": "Moves", tabindex: 0 });
    for (const item of this.items) this.element.append(item);
  }

  /** Scrolls the list, and never the page. @param {number} place */
  point(place) {
    this.#current?.removeAttribute("aria-current");
    this.#current = this.items[place - 1];
    this.#current?.setAttribute("aria-current", "step");
    const item = this.#current ?? this.items.at(-1);
    if (!item) return;
    const { scrollTop, clientHeight } = this.element;
    const above = item.offsetTop - scrollTop;
    if (above >= 0 && above + item.offsetHeight <= clientHeight) return;
    this.element.scrollTop = item.offsetTop - (clientHeight - item.offsetHeight) / 2;
  }
}

/** @param {ReviewedMove} move @param {string[]} proofs @returns {Child[]} */
export function comment({ number, move, kind, tone, level, seconds, sentences, pattern }, proofs) {
  const aside = [level && `level ${level}`, seconds !== null && `${seconds.toFixed(2)} s`];
  const head = h(
    "div",
    { class: "claim-head", "data-tone": tone },
    h("span", { class: "verdict" }, kind),
    h("b", {}, `${number}. ${move}`),
    h("span", { class: "aside" }, aside.filter(Boolean).join(" · ")),
  );
  const href = `#/practice?${new URLSearchParams({ topic: pattern ?? "" })}`;
  const link = pattern && h("a", { href }, `Practise ${pattern}`);
  return [head, h("p", {}, [...sentences, ...proofs].join(" "), " ", link)];
}

/** @param {Overview} game @param {number} place @returns {Picture} */
export function boardBefore({ start, moves, end }, place) {
  if (place > moves.length) return end;
  const earlier = moves.slice(0, place - 1).map((move) => move.changes);
  const labels = [...start.labels];
  for (const [index, label] of earlier.flatMap((changes) => changes.labels)) labels[index] = label;
  /** @param {"flags" | "exploded" | "warnings"} kind */
  const marked = (kind) => {
    const cells = new Set(start[kind]);
    for (const cell of earlier.flatMap((changes) => changes[kind])) {
      if (!cells.delete(cell)) cells.add(cell);
    }
    return [...cells];
  };
  const marks = { flags: marked("flags"), exploded: marked("exploded") };
  const clues = [start, ...earlier].flatMap((each) => each.clues ?? []);
  const silent = [start, ...earlier].flatMap((each) => each.silent ?? []);
  return { ...start, ...marks, clues, silent, labels, warnings: marked("warnings") };
}
