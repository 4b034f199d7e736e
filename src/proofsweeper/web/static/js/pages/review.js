// The Review page: a saved game or a replay in, and its review out. The address keeps the move.

import { button, cause, fill, h } from "../dom.js";
import { ask } from "../engine.js";
import { acceptDrops, chooser, encode, encodeText } from "../files.js";
import { whenLive } from "../loader.js";
import { keepFile, recallFile } from "../shelf.js";

/** Browsers refuse to rewrite the URL many times a second. */
const ADDRESS_AFTER_MS = 250;
const FILE_GONE = "that review was of a file that this tab does not have; open it again";

/** The last file, in case the tab's storage is denied or too small for it. */
let latest = { id: "", base64: "" };

/** Go to the review of a saved game. @param {string} text */
export function reviewGame(text) {
  goToReview(encodeText(text));
}

/**
 * Go to the review of a file that another page was given, if it holds one of these.
 * @param {string} base64
 * @param {string[]} contents
 * @param {AbortSignal} signal
 */
export async function sentToReview(base64, contents, signal) {
  const { holds } = await ask("holds", { base64 }, signal);
  const belongs = holds.some((content) => contents.includes(content));
  if (belongs) goToReview(base64);
  return belongs;
}

/** @param {string} base64 */
function goToReview(base64) {
  latest = { id: Math.random().toString(36).slice(2, 10), base64 };
  keepFile(latest.id, base64);
  location.hash = `#/review?file=${latest.id}`;
}

/** @param {Visit} visit */
export function review(visit) {
  const live = whenLive(visit.signal, () => livePage(visit));
  return h("div", {}, h("h1", { class: "unseen" }, "Review"), live);
}

/** @param {Visit} visit */
function livePage({ query, signal }) {
  const page = h("div");
  const problem = h("p", { class: "error", role: "alert" });
  const status = h("p", { class: "quiet", role: "status" });

  /** A file is tried before it is gone to, so that a bad one leaves the present review in place. */
  async function open(/** @type {Promise<string>} */ content) {
    fill(problem);
    fill(status, "Reviewing…");
    try {
      const base64 = await content;
      await ask("review", { base64 }, signal);
      goToReview(base64);
    } catch (error) {
      fill(problem, cause(error));
      fill(status);
    }
  }

  /** @param {string} id */
  async function show(id) {
    const base64 = id === latest.id ? latest.base64 : recallFile(id);
    if (base64 === null) throw new Error(FILE_GONE);
    fill(page, h("p", { class: "waiting" }, "Reviewing…"));
    const [{ ReviewScreen }, game] = await Promise.all([
      import("../review/screen.js"),
      ask("review", { base64 }, signal),
    ]);
    const screen = new ReviewScreen(game, base64, signal, keepInAddress(id, signal));
    fill(page, titleBar(game, chooser("Open file", take)), status, problem, screen.element);
    screen.start(Number(query.move) || 0);
  }

  const take = (/** @type {File} */ file) => open(encode(file));
  const example = () =>
    open(ask("review_example", {}, signal).then(({ text }) => encodeText(text)));
  const invite = () => {
    const buttons = [chooser("Open file", take), button("Example", example)];
    fill(page, invitation(h("div", { class: "bar" }, ...buttons), status, problem));
  };
  acceptDrops(take, signal);
  if (query.file) {
    show(query.file).catch((error) => {
      fill(problem, cause(error));
      invite();
    });
  } else {
    invite();
  }
  return page;
}

/** @param {string} id @param {AbortSignal} signal @returns {(place: number) => void} */
function keepInAddress(id, signal) {
  const address = `#/review?file=${id}`;
  let [timer, latestPlace] = [0, 0];
  const write = () => {
    const isHere = !signal.aborted && location.hash.startsWith(address);
    if (isHere) history.replaceState(null, "", `${address}&move=${latestPlace}`);
  };
  // A click may leave the page before the timer ends. A held key's clicks are not trusted ones.
  addEventListener("click", (event) => event.isTrusted && write(), { capture: true, signal });
  return (place) => {
    latestPlace = place;
    if (timer) return;
    write();
    timer = setTimeout(() => {
      timer = 0;
      write();
    }, ADDRESS_AFTER_MS);
  };
}

/** @param {Overview} game @param {Node} open */
function titleBar({ title, facts, figures }, open) {
  const name = h("p", { class: "game-title" }, h("b", {}, title), " ");
  name.append(h("span", { class: "quiet" }, facts));
  const pairs = Object.entries(figures).map(([label, value]) =>
    h("div", {}, h("dt", { class: "label" }, label), h("dd", {}, value)),
  );
  return h(
    "div",
    { class: "bar review-bar" },
    name,
    pairs.length > 0 && h("dl", {}, ...pairs),
    open,
  );
}

/** @param {Child[]} controls */
function invitation(...controls) {
  const about =
    "Drop a replay (.avf, .evf, .mvf, .rmv or .rawvf) or a saved game here. You will see whether it was " +
    "decided by luck or by a mistake, what was better, and what each guess cost.";
  const heading = h("h2", {}, "Review a game");
  return h("div", { class: "review-drop" }, heading, h("p", {}, about), ...controls);
}
