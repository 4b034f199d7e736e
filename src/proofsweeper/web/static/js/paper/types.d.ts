// What web/api/paper.py sends, and what the browser keeps of paper puzzles.

interface PaperPuzzle {
  shape: Shape;
  /** Its `mines_left` is the total, or null if that is not given. */
  board: Picture;
  explained: string[];
  grade: { level: number; text: string };
}

interface Pack {
  route: string;
  puzzles: { level: number; settings: Settings }[];
}

interface Marks {
  mines: string[];
  safe: string[];
}

interface Notebook {
  version: 1;
  /** By puzzle. One that has been solved stays so, whatever becomes of its marks. */
  puzzles: Record<string, Marks & { solved: boolean }>;
  /** The last opened comes first. */
  packs: { title: string; route: string; keys: string[] }[];
}

interface Catalog {
  /** The routes of this site's own, by title. */
  packs: Record<string, string>;
}

interface Answers {
  pack: Pack;
  paper: PaperPuzzle;
  paper_deal: { route: string };
  paper_check: { solved: boolean; broken: string[]; text: string };
  paper_hint: Argument;
}
