// Every rule set, as a card.

import { Board } from "../board.js";
import { h } from "../dom.js";
import { MEANING, spreadMeter } from "../spread.js";

/** @param {Visit} visit */
export function gallery({ catalog }) {
  return h(
    "div",
    {},
    h("h1", {}, "Gallery"),
    h("p", { class: "lead" }, `Change one rule and it is a new game. ${MEANING}`),
    cards(catalog.rule_sets),
  );
}

/** @param {RuleSet[]} ruleSets */
export function cards(ruleSets) {
  return h("ul", { class: "cards" }, ...ruleSets.map(card));
}

/** @param {RuleSet} ruleSet */
function card({ name, title, idea, figures, thumbnail }) {
  const board = new Board(thumbnail.shape, "img");
  board.draw(thumbnail.board);
  board.showReach("F4");
  board.element.ariaHidden = "true";
  const link = h("a", { href: `#/rules/${encodeURIComponent(name)}` }, title);
  const words = [h("h2", {}, link), h("p", {}, idea), spreadMeter(figures)];
  return h("li", { class: "card" }, board.element, ...words);
}
