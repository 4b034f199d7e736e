// The data that web/api/review.py sends.

interface ReviewedMove {
  number: number;
  move: string;
  cell: string;
  kind: string;
  tone: string;
  guess: boolean;
  better: string | null;
  cost: string | null;
  level: number | null;
  /** Whether it was a mistake that a proof would have prevented. */
  missed: boolean;
  pattern: string | null;
  seconds: number | null;
  sentences: string[];
  /** New labels by index, and the cells that gain or lose each kind of mark. */
  changes: {
    labels: [number, string | null][];
    flags: string[];
    exploded: string[];
    warnings: string[];
    /** Those that come to light. */
    silent: string[];
    clues: BoardClue[];
  };
}

interface Overview {
  title: string;
  facts: string;
  figures: Record<string, string>;
  verdict: string;
  tone: string;
  totals: string[];
  notes: string[];
  shape: Shape;
  start: Picture;
  moves: ReviewedMove[];
  end: Picture;
  turning_point: number;
}

interface ReviewedPosition {
  risks: Record<string, Risk>;
  precision: string;
  targets: string[];
  clues: string[];
  given: string[];
  proofs: string[];
  /** Some of the safe cells that a guess passed over. */
  missed: string[];
}

interface Chances {
  title: string;
  note: string;
  points: { chance: number; text: string }[];
}

interface Answers {
  review: Overview;
  review_at: ReviewedPosition;
  review_graph: Chances;
  review_save: { text: string };
  review_example: { text: string };
}
