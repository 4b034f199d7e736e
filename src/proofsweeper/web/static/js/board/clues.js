// Clues that belong to the board: a number at the head of a line, and the key to coloured regions.

import { fill, h } from "../dom.js";
import { point, setVariables } from "./placing.js";

/** @type {Record<string, string>} */
const COLOURS = {
  red: "#e5484d",
  orange: "#f58a1f",
  yellow: "#e8cd25",
  green: "#35b25f",
  blue: "#2f8bf5",
  indigo: "#5a55e0",
  violet: "#b05ce6",
  pink: "#f581c0",
  grey: "#7d7d7d",
  uncoloured: "",
};

/** Such as "row 3 holds 2 mines, together". @param {BoardClue} clue */
export function inWords({ name, mines, together }) {
  const how = together === null ? "" : together ? ", together" : ", not all together";
  return `${name} holds ${mines} mine${mines === 1 ? "" : "s"}${how}`;
}

/** A setter may call a region anything. It then gets a hue by its place. @param {string} name @param {number} index */
function colourOf(name, index) {
  const own = name.replace(/^dark /, "");
  const colour = Object.hasOwn(COLOURS, own)
    ? COLOURS[own]
    : `oklch(0.7 0.13 ${190 + 137 * index})`;
  return colour && own !== name ? `color-mix(in oklab, ${colour} 65%, black)` : (colour ?? "");
}

export class Clues {
  /** The lines' numbers, which stand on the board. */
  lines = h("div", { class: "lines", "aria-hidden": "true" });
  regions = h("div", { class: "regions", hidden: true });
  /** @type {{element: HTMLElement, clue: BoardClue}[]} */
  #shown = [];
  #key = "[]";

  /** @param {Map<string, HTMLElement>} cells @param {(cells: string[]) => void} pointed */
  constructor(cells, pointed) {
    this.cells = cells;
    this.pointed = pointed;
  }

  /** Returns whether they differ from the last. @param {BoardClue[]} clues Those that no cell shows. */
  show(clues) {
    const key = JSON.stringify(clues);
    if (key === this.#key) return false;
    this.#key = key;
    for (const cell of this.cells.values()) {
      cell.classList.remove("tinted");
      cell.ariaDescription = null;
    }
    this.#shown = clues.map((clue, index) => ({ clue, element: this.#label(clue, index) }));
    const those = (isLine = false) =>
      this.#shown.filter(({ clue }) => Boolean(clue.place) === isLine).map((each) => each.element);
    fill(this.lines, ...those(true));
    fill(this.regions, ...those(false));
    this.regions.hidden = !this.regions.firstChild;
    return true;
  }

  /** Where the lines' numbers belong. */
  get places() {
    return this.#shown.flatMap(({ element, clue: { place } }) =>
      place ? [{ element, at: point(place.x, place.y) }] : [],
    );
  }

  /** Bring out the clues that count a cell. @param {string} cell */
  pointOut(cell) {
    for (const { element, clue } of this.#shown) {
      element.classList.toggle("counts", clue.cells.includes(cell));
    }
  }

  /** @param {string[]} names */
  light(names) {
    for (const { element, clue } of this.#shown) {
      element.classList.toggle("cited", names.includes(clue.name));
    }
  }

  /** @param {BoardClue} clue @param {number} index */
  #label(clue, index) {
    const element = h("span", { title: inWords(clue), "data-clue": clue.name });
    const colour = clue.colour && colourOf(clue.colour, index);
    if (clue.place) setVariables(fill(element, clue.text), { turn: `${clue.place.turn}deg` });
    else fill(element, h("i"), `${clue.colour} `, h("b", {}, clue.text));
    if (colour) setVariables(element, { region: colour });
    element.addEventListener("pointerover", (event) => {
      event.stopPropagation();
      this.pointed(clue.cells);
    });
    element.addEventListener("mouseleave", () => this.pointed([]));
    for (const cell of clue.cells.flatMap((name) => this.cells.get(name) ?? [])) {
      cell.ariaDescription = [cell.ariaDescription, inWords(clue)].filter(Boolean).join("; ");
      if (!colour) continue;
      cell.classList.add("tinted");
      setVariables(cell, { region: colour });
    }
    return element;
  }
}
