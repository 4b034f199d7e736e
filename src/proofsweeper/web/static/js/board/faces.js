// What one cell shows, and what it says to a screen reader.

import { inWords } from "./clues.js";

/** Clockwise from the top. */
const ARROWS = ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"];
const COMPASS = ["up", "up right", "right", "down right", "down", "down left", "left", "up left"];

/** @typedef {{state: string, text?: string, says: string, tone?: string, arrow?: number, risk?: Risk}} Face */

/** @param {Picture} picture @param {Shape} shape @returns {(name: string, label: string | null) => Face} */
export function faces(picture, shape) {
  const flags = new Set(picture.flags);
  const exploded = new Set(picture.exploded);
  const warnings = new Set(picture.warnings);
  const mines = new Set(picture.mines);
  const silent = new Set(picture.silent);
  const pencilled = new Set(picture.pencilled);
  const holes = new Set(picture.holes);
  const shownAt = new Map(picture.clues?.map((clue) => [clue.at, clue]));
  return (name, label) => {
    if (holes.has(name)) return { state: "hole", says: "no cell" };
    if (exploded.has(name)) return { state: "exploded", says: "exploded mine" };
    const clue = shownAt.get(name);
    if (clue && label !== null) {
      return { state: "open", text: clue.text, says: inWords(clue), tone: String(clue.mines) };
    }
    if (silent.has(name)) return { state: "open", text: "?", says: "open, no clue", tone: "?" };
    if (label !== null) return openFace(label, shape);
    if (flags.has(name) && picture.flags_bind) {
      return { state: "bound", text: clue?.text, says: clue ? `mine, ${inWords(clue)}` : "mine" };
    }
    if (flags.has(name)) {
      const wrong = picture.outcome && !mines.has(name);
      return wrong ? { state: "wrong", says: "wrong flag" } : { state: "flag", says: "flag" };
    }
    if (pencilled.has(name)) return { state: "pencilled", says: "marked safe" };
    if (mines.has(name)) return { state: "mine", says: "mine" };
    if (warnings.has(name)) return { state: "warning", says: "warning of a mine" };
    return { state: "closed", says: "closed" };
  };
}

/** @param {string} label @param {Shape} shape @returns {Face} */
function openFace(label, { drawn_as, labels }) {
  const arrow = ARROWS.indexOf(label);
  if (arrow >= 0) return { state: "open", says: `arrow ${COMPASS[arrow]}`, arrow };
  const says = drawn_as === "rank" ? `rank ${label}` : label || "blank";
  // A label that is no number takes the colour of its place in the clue's order.
  const tone = Number.isNaN(Number(label)) ? String(labels.indexOf(label)) : label;
  return { state: "open", text: label, says, tone };
}

/** @param {HTMLElement} cell @param {string} name @param {Face} face */
export function paint(cell, name, { state, text = "", tone = "", says, arrow, risk }) {
  const priced = risk && !risk.proved && state === "closed";
  // Rounding must not turn a guess into a certainty.
  const shown = priced ? String(Math.min(99, Math.max(1, Math.round(100 * risk.chance)))) : text;
  const shade = cell.classList.contains("dark") ? ", dark" : "";
  const description = `${name}${shade}, ${says}${risk ? `, ${risk.text}` : ""}`;
  cell.textContent = shown;
  // Someone who steers by voice says what they see.
  if (cell.role) cell.ariaLabel = priced ? `${description}, shown as ${shown}` : description;
  cell.title = risk || text.length > 2 ? description : "";
  cell.dataset.state = state;
  cell.dataset.label = tone;
  cell.dataset.risk = risk ? (risk.proved ?? "guess") : "";
  cell.classList.toggle("long", text.length > 2);
  cell.classList.toggle("arrow", arrow !== undefined);
  if (arrow !== undefined) cell.style.setProperty("--eighths", String(arrow));
  if (text) cell.style.setProperty("--length", String([...text].length));
  if (risk) cell.style.setProperty("--chance", String(risk.chance));
}
