// What web/api/practice.py sends, and what Practice keeps.

interface Topic {
  name: string;
  lesson: string;
  /** Whether it is a pattern of the classic rules, and no level. */
  pattern: boolean;
}

/** A position in which the player missed a proof. */
interface Missed {
  text: string;
  shape: string;
  cell: string;
}

/** Which position to deal, and in which of its turns. */
type Deal = { turn: number } & (
  | { topic: string; rules: string; seed: number }
  | { position: Missed }
);

interface Drill {
  shape: Shape;
  board: Picture;
  task: string;
  /** Whether a mine is asked for. */
  mine: boolean;
  facts: string[];
  choices: string[];
  /** Where the answer is. It is lit from the start if `narrowed`, and otherwise as a hint. */
  area: string[];
  narrowed: boolean;
}

interface DrillVerdict {
  right: boolean;
  text: string;
  spot: Spot;
  cards: Card[];
}

/** A player's record in one topic. */
interface Tally {
  /** The last seed that has been answered. */
  dealt: number;
  tried: number;
  right: number;
  /** Those to be dealt again, once `tried` has reached `due`. */
  again: { seed: number; turn: number; due: number }[];
}

interface Progress {
  version: 1;
  topics: Record<string, Tally>;
  /** In the order in which they will be dealt. */
  own: { position: Missed; turn: number; done: boolean }[];
}

interface Catalog {
  topics: Topic[];
}

interface Answers {
  drill: Drill;
  drill_answer: DrillVerdict;
  review_missed: { positions: Missed[] };
}
