// What this browser remembers of practice, and so which position comes next.

import { lasting } from "../lasting.js";

/** The topic of the player's own positions. */
export const OWN = "mistakes";
/** So many others are answered before a position that went wrong comes back. */
const BETWEEN = 2;
/** A step that visits all eight turns and reflections. */
const NEXT_TURN = 3;
const MOST_OWN = 300;

/** @type {Progress} */
const FRESH = { version: 1, topics: {}, own: [] };
const progress = lasting("practice", FRESH);

/** @param {Progress} all @param {string} topic @param {string} rules */
function tallyIn({ topics }, topic, rules) {
  const key = `${rules}/${topic}`;
  topics[key] ??= { dealt: 0, tried: 0, right: 0, again: [] };
  return topics[key];
}

/** @param {Missed} one @param {Missed} other */
const isSame = (one, other) => one.text === other.text && one.shape === other.shape;

/** It stays the same until it is answered. Null if none is left. @param {string} topic @param {string} rules @returns {Deal | null} */
export function nextDeal(topic, rules) {
  const all = progress.read();
  if (topic === OWN) return all.own.find(({ done }) => !done) ?? null;
  const { dealt, tried, again } = tallyIn(all, topic, rules);
  const { seed, turn } = again.find(({ due }) => due <= tried) ?? { seed: dealt + 1, turn: 0 };
  return { topic, rules, seed, turn };
}

/** Returns whether it will outlast this tab. @param {Deal} deal @param {boolean} isDone @param {boolean} counts */
export function settle(deal, isDone, counts = true) {
  const turn = deal.turn + NEXT_TURN;
  return progress.change((all) => {
    if ("position" in deal) {
      all.own = all.own.filter(({ position }) => !isSame(position, deal.position));
      all.own.push({ position: deal.position, turn, done: isDone });
      return;
    }
    const tally = tallyIn(all, deal.topic, deal.rules);
    tally.dealt = Math.max(tally.dealt, deal.seed);
    tally.tried += Number(counts);
    tally.right += Number(counts && isDone);
    tally.again = tally.again.filter(({ seed }) => seed !== deal.seed);
    if (!isDone) tally.again.push({ seed: deal.seed, turn, due: tally.tried + BETWEEN });
  });
}

/** One that was got right before is dealt again. Only finished ones make room. @param {Missed[]} positions */
export function addOwn(positions) {
  progress.change((all) => {
    const others = all.own.filter((old) => !positions.some((each) => isSame(each, old.position)));
    const added = positions.map((position) => ({ position, turn: NEXT_TURN, done: false }));
    const spare = others.filter(({ done }) => done).slice(0, -MOST_OWN);
    all.own = [...added, ...others.filter((each) => !spare.includes(each))];
  });
}

/** Such as "3 of 4 right, 1 to repeat". Empty before the first. @param {string} topic @param {string} rules */
export function score(topic, rules) {
  const all = progress.read();
  if (topic === OWN) {
    const done = all.own.filter((each) => each.done).length;
    return all.own.length ? `${done} of ${all.own.length} got right` : "";
  }
  const { tried, right, again } = tallyIn(all, topic, rules);
  return tried
    ? `${right} of ${tried} right${again.length ? `, ${again.length} to repeat` : ""}`
    : "";
}
