// The analyser: a position in, its proofs and risks out.

import { Board } from "../board.js";
import { button, cause, fill, h } from "../dom.js";
import { ask } from "../engine.js";
import { acceptDrops, chooser, encode } from "../files.js";
import { listenForPointing } from "../input.js";
import { whenLive } from "../loader.js";
import { claim, claimHead, claimList } from "../record.js";

const EXAMPLE = `9x9x10
001HHHHHH
001HHHHHH
00112HHHH
00001HHHH
11001HHHH
H1112HHHH
HHHHHHHHH
HHHHHHHHH
HHHHHHHHH
`;
const PROMPT = "Paste a position here, or drop a .mine or .board file.";

/** @param {Visit} visit */
export function analyser({ signal }) {
  const live = whenLive(signal, () => livePage(signal));
  return h("div", {}, h("h1", {}, "Analyse a position"), live);
}

/** @param {AbortSignal} signal */
function livePage(signal) {
  const typed = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const text = h("textarea", {
    "aria-label": "Position",
    placeholder: PROMPT,
    wrap: "off",
    ...typed,
  });
  const mines = h("input", { inputmode: "numeric", placeholder: "automatic", ...typed });
  const closed = h("input", { placeholder: "automatic", ...typed });
  const problem = h("p", { class: "error", role: "alert" });
  const result = h("div", { class: "result" }, emptyState());
  /** The file that was chosen, until something is typed instead. @type {File | null} */
  let file = null;
  let asked = 0;

  async function analyse() {
    const number = ++asked;
    result.classList.add("busy");
    try {
      const source = file ? { base64: await encode(file) } : { text: text.value };
      const report = await ask("analyze", { ...source, mines: mines.value, closed: closed.value });
      if (number !== asked) return;
      fill(problem);
      fill(result, reportView(report));
    } catch (error) {
      if (number !== asked) return;
      fill(problem, cause(error));
      fill(result, emptyState());
    }
    result.classList.remove("busy");
  }

  /** @param {File | null} chosen */
  function take(chosen, content = "") {
    file = chosen;
    text.value = content;
    text.placeholder = chosen ? `Reading ${chosen.name}` : PROMPT;
    analyse();
  }

  text.addEventListener("input", (event) => {
    file = null;
    text.placeholder = PROMPT;
    if (event instanceof InputEvent && event.inputType.startsWith("insertFrom")) analyse();
  });
  acceptDrops(take, signal);
  const form = h(
    "form",
    {},
    text,
    h("label", {}, h("span", {}, "Mine total"), mines),
    h("label", {}, h("span", {}, "Closed symbol"), closed),
    h(
      "div",
      { class: "bar" },
      h("button", { class: "primary" }, "Analyse"),
      chooser("Open file", take),
      button("Example", () => take(null, EXAMPLE)),
    ),
    problem,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    analyse();
  });
  return h("div", { class: "analyser" }, form, result);
}

function emptyState() {
  const about =
    "Rows of digits, with # or H for a closed cell and F for a flag. " +
    "Spaces, commas, a title and row labels are all fine.";
  return h(
    "div",
    { class: "empty" },
    h("h2", {}, "Proofs and risks appear here"),
    h("p", {}, about),
  );
}

/** @param {Report} report */
function reportView({ shape, board: picture, risks, summary, notes, advice, proofs }) {
  const board = new Board(shape);
  const resting = advice[0]?.spot ?? null;
  /** @param {Spot | null} spot */
  const light = (spot) => board.light(spot ?? resting);
  const byCell = new Map(proofs.map((proof) => [proof.spot.cell, proof]));
  const invitation = "Closed cells show their risk in per cent. Point at one for more.";
  const message = h("p", { class: "message" }, invitation);
  board.draw(picture, risks);
  light(null);
  listenForPointing(board, (cell = "") => {
    const [risk, proof] = [risks[cell], byCell.get(cell)];
    light(risk ? (proof?.spot ?? { cell, clues: [], given: [] }) : null);
    fill(message, risk ? `${cell}: ${risk.text}${proof ? `; ${proof.reason}` : ""}.` : invitation);
  });

  const list = claimList("Advice and proofs");
  for (const { text, spot } of advice) list.append(claim("advice", spot, light, h("p", {}, text)));
  for (const { mine, reason, spot } of proofs) {
    const head = claimHead(mine ? "mine" : "safe", spot.cell);
    list.append(claim(mine ? "mine" : "proved", spot, light, head, h("p", {}, reason)));
  }
  const heading = h("h2", { "aria-live": "polite" }, summary);
  const remarks = notes.map((note) => h("p", { class: "quiet" }, note));
  return h(
    "div",
    { class: "table" },
    h(
      "div",
      { class: "field" },
      heading,
      ...remarks,
      h("div", { class: "stage" }, board.element),
      message,
    ),
    h("div", { class: "side" }, list),
  );
}
