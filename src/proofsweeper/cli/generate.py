"""`generate`: boards that need no guess."""

import textwrap
from pathlib import Path
from typing import Annotated, Any

from rich.text import Text
from typer import Option

from proofsweeper.cli.options import CountOptions, GameOptions, Json
from proofsweeper.cli.output import glyphs, note, progress, show, show_json
from proofsweeper.formats.files import check_writable, write_atomically
from proofsweeper.formats.layout_file import check_format, format_layout, holds_start
from proofsweeper.game.cells import Cell
from proofsweeper.game.layout import Layout
from proofsweeper.game.rules import Rules
from proofsweeper.play.no_guess import NoGuess, find_no_guess, reasons
from proofsweeper.play.saved import proof_to_json
from proofsweeper.reasoning.proof import Proof
from proofsweeper.terminal.board import Face, draw_grid


def generate(
    game: GameOptions,
    count: Annotated[int, Option(min=1, help="How many boards.")] = 1,
    seed: Annotated[int, Option(help="The first board's seed. The others follow on.")] = 0,
    attempts: Annotated[
        int | None, Option(min=1, help="Layouts to try for each board.", show_default="by size")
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
    setup = game.setup(seed, "no_guess")
    rules = setup.rules
    start = setup.start or Cell(rules.height // 2, rules.width // 2)
    if game.first_click == "safe":
        note("every board starts with an opening, so --first-click changes nothing")
    if CountOptions(game.budget, game.estimate) != CountOptions():
        note("--attempts limits the search; --budget and --estimate change nothing")
    if output:
        check_format(output, rules)
        check_writable(_file_for(output, seed, count))
        if not holds_start(output):
            note(f"{output.suffix} cannot hold the safe start; play it with --start {start}")
    boards = []
    with progress(count, "boards") as tick:
        for number in range(seed, seed + count):
            found = find_no_guess(rules, start, number, attempts)
            if output:
                path = _file_for(output, number, count)
                write_atomically(path, format_layout(found.layout, path))
                note(f"wrote {path}")
            boards.append((number, found, reasons(rules, found.layout) if proofs else []))
            tick()

    if json:
        show_json({"boards": [_to_json(*board) for board in boards]})
        return
    for number, (layout, reveals), proved in boards:
        show(Text(f"{rules}; seed {number}, start at {start}", "bold"), _draw(layout))
        order = textwrap.wrap(f"Proved reveals, in order: {' '.join(map(str, reveals))}", 79)
        show(*([f"{step:>4} {proof}" for step, proof in enumerate(proved, 1)] or order), "")


def _file_for(output: Path, seed: int, count: int) -> Path:
    return output if count == 1 else output.with_stem(f"{output.stem}-{seed}")


def _to_json(seed: int, found: NoGuess, proofs: list[Proof]) -> dict[str, Any]:
    board = {
        "seed": seed,
        "layout": found.layout.rows(),
        "start": str(found.layout.start),
        "deduction": list(map(str, found.reveals)),
    }
    return board | ({"proofs": list(map(proof_to_json, proofs))} if proofs else {})


def _draw(layout: Layout) -> Text:
    def face(cell: Cell) -> Face:
        if cell in layout.mines:
            return glyphs().mine, "red"
        return ("S", "bold green") if cell == layout.start else (glyphs().zero, "dim")

    return draw_grid(layout.fit(Rules()), face)
