// Every rule set, as a card, grouped by what it changes.

import { Board } from "../board.js";
import { button, h } from "../dom.js";
import { MEANING, spreadMeter } from "../spread.js";

const SHAPES = "Other shapes";

/** @param {Visit} visit */
export function gallery({ catalog }) {
  const sections = catalog.groups.map((group) => {
    const members = catalog.rule_sets.filter((each) => each.group === group);
    return h("section", { class: "family" }, h("h2", {}, group), cards(members));
  });
  const shapes = catalog.shapes.slice(1).map((shape) => card(shape, `#/play?shape=${shape.name}`));
  const list = h("ul", { class: "cards" }, ...shapes);
  sections.push(h("section", { class: "family" }, h("h2", {}, SHAPES), list));
  const jumps = [...catalog.groups, SHAPES].map((group, index) =>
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
  const items = ruleSets.map((each) =>
    card(each, `#/rules/${encodeURIComponent(each.name)}`, spreadMeter(each.figures)),
  );
  return h("ul", { class: "cards" }, ...items);
}

/** @param {Catalog["shapes"][number]} shown @param {string} href @param {Child} [figures] */
function card({ title, idea, thumbnail }, href, figures) {
  const board = new Board(thumbnail.shape, "img");
  board.draw(thumbnail.board);
  board.showReach(thumbnail.shape.tiling?.wraps ? "A1" : "F4");
  board.element.ariaHidden = "true";
  const link = h("a", { href }, title);
  const words = [h("h3", {}, link), h("p", {}, idea), figures];
  return h("li", { class: "card" }, board.element, ...words);
}
