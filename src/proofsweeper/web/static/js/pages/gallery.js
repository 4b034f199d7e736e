// Every rule set, as a card, grouped by what it changes.

import { Board } from "../board.js";
import { button, h } from "../dom.js";
import { MEANING, spreadMeter } from "../spread.js";

/** @param {Visit} visit */
export function gallery({ catalog }) {
  const sections = catalog.groups.map((group) => {
    const members = catalog.rule_sets.filter((each) => each.group === group);
    return h("section", { class: "family" }, h("h2", {}, group), cards(members));
  });
  const jumps = catalog.groups.map((group, index) =>
    button(group, () => sections[index]?.scrollIntoView()),
  );
  return h(
    "div",
    {},
    h("h1", {}, "Gallery"),
    h("p", { class: "lead" }, `Change one rule and it is a new game. ${MEANING}`),
    h("div", { class: "bar jumps" }, ...jumps),
    ...sections,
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
  const words = [h("h3", {}, link), h("p", {}, idea), spreadMeter(figures)];
  return h("li", { class: "card" }, board.element, ...words);
}
