"""`generate`: boards that need no guess."""

import textwrap
from pathlib import Path
from typing import Annotated

from rich.text import Text
from typer import Option

from proofsweeper.cli.options import CountOptions, GameOptions, Json, split
from proofsweeper.cli.output import glyphs, note, progress, show, show_json
from proofsweeper.errors import BadInput, BudgetExceeded
from proofsweeper.formats.files import check_writable, write_atomically
from proofsweeper.formats.layout_file import check_format, format_layout, holds_start
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import check_seed
from proofsweeper.game.layout import Layout
from proofsweeper.game.rules import Rules
from proofsweeper.puzzles import generate as making
from proofsweeper.puzzles.generate import GeneratedBoard
from proofsweeper.terminal.board import Face, draw_board, draw_grid
from proofsweeper.text import counted, listed


def generate(
    game: GameOptions,
    level: Annotated[
        int | None, Option(help="Only boards of this level, from 1 to 4.", metavar="N")
    ] = None,
    puzzle: Annotated[
        bool, Option("--puzzle", help="Open some cells at the start, in place of a first click.")
    ] = False,
    extras: Annotated[
        list[str] | None,
        Option(
            "--with",
            help="A puzzle that uses these: rows, columns, diagonals, lines, regions, silent.",
            metavar="EXTRAS",
        ),
    ] = None,
    count: Annotated[int, Option(min=1, help="How many boards.")] = 1,
    seed: Annotated[int, Option(help="The first board's seed. The others follow on.")] = 0,
    attempts: Annotated[
        int | None,
        Option(min=1, help="Try only this many layouts, and repair none.", show_default=False),
    ] = None,
    proofs: Annotated[
        bool, Option("--proofs", help="Give the reason for every move too, which is slower.")
    ] = False,
    output: Annotated[
        Path | None,
        Option(
            help="Also write a .board, .mbf or .abf file. Of several, each name gets its seed.",
            metavar="FILE",
        ),
    ] = None,
    json: Json = False,
) -> None:
    """Make boards that proved moves alone can clear, from --start or else from the centre."""
    rules, seeds = game.rule_set(), range(seed, seed + count)
    check_seed(seeds[-1])
    wanted = [extra for text in extras or () for extra in split(text, "--with")]
    puzzle = puzzle or bool(wanted)
    start = game.start if puzzle or game.start else making.centre(rules)
    if game.first_click and (puzzle or game.first_click == "safe"):
        note("the start of each board is made for it, so --first-click changes nothing")
    if CountOptions(game.budget, game.estimate) != CountOptions():
        note("--attempts limits the search; --budget and --estimate change nothing")
    if output:
        check_format(output, rules)
        check_writable(_file_for(output, seed, count))
        if puzzle and not holds_start(output):
            raise BadInput(f"{output.suffix} cannot hold a puzzle's open cells; use .board")
        if not holds_start(output):
            note(f"{output.suffix} cannot hold the safe start; play it with --start {start}")

    boards, failures = list[GeneratedBoard](), dict[int, BudgetExceeded]()
    try:
        with progress(count, "boards") as tick:
            for number in seeds:
                try:
                    board = making.generate(
                        rules,
                        number,
                        level=level,
                        puzzle=puzzle,
                        extras=wanted,
                        start=start,
                        attempts=attempts,
                        proofs=proofs,
                    )
                except BudgetExceeded as error:
                    failures[number] = error
                else:
                    boards.append(board)
                    if output:
                        _write(board, _file_for(output, number, count))
                tick()
    finally:
        # Even after an interrupt, the boards that were found are not lost.
        _show_boards(boards, json)
    if failures:
        first, *others = failures
        also = f" (it failed for {listed(f'seed {n}' for n in others)} too)" if others else ""
        raise BudgetExceeded(f"{failures[first]}{also}")


def _write(board: GeneratedBoard, path: Path) -> None:
    write_atomically(path, format_layout(board.layout, path, board.rules, board.seed))
    note(f"wrote {path}")


def _show_boards(boards: list[GeneratedBoard], json: bool) -> None:
    if json:
        if boards:
            show_json({"boards": [board.to_json() for board in boards]})
        return
    for board in boards:
        title, start = f"{board.rules}; seed {board.seed}", board.layout.start
        steps = [f"{step:>4} {proof}" for step, proof in enumerate(board.proofs, 1)]
        if not start:
            # The mines and the order of the reveals would spoil a puzzle.
            given = f"{counted(len(board.layout.given), 'cell')} given"
            show(Text(f"{title}, level {board.level}, {given}", "bold"))
            show(draw_board(board.game().view(), glyphs()), *steps, "")
            continue
        moved = "" if board.uniform else ", mines moved"
        show(Text(f"{title}, level {board.level}{moved}, start at {start}", "bold"))
        order = textwrap.wrap(f"Proved reveals, in order: {' '.join(map(str, board.reveals))}", 79)
        show(_draw(board.layout, board.rules), *(steps or order), "")


def _file_for(output: Path, seed: int, count: int) -> Path:
    return output if count == 1 else output.with_stem(f"{output.stem}-{seed}")


def _draw(layout: Layout, rules: Rules) -> Text:
    def face(cell: Cell) -> Face:
        if cell in layout.mines:
            return glyphs().mine, "red"
        return ("S", "bold green") if cell == layout.start else (glyphs().zero, "dim")

    return draw_grid(rules, face)
