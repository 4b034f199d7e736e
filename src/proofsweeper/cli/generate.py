"""`generate`: boards that need no guess, and puzzles."""

import textwrap
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from rich.text import Text
from typer import Option

from proofsweeper.cli.options import CountOptions, GameOptions, Json, split
from proofsweeper.cli.output import glyphs, note, progress, show, show_json
from proofsweeper.errors import BadInput, BudgetExceeded
from proofsweeper.formats.files import check_writable, write_atomically
from proofsweeper.formats.heading import write_heading
from proofsweeper.formats.layout_file import check_format, format_layout, holds_start
from proofsweeper.formats.puzz_link import puzz_link
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import check_seed
from proofsweeper.game.layout import Layout
from proofsweeper.game.rules import Rules
from proofsweeper.printing.files import PACK, check_printable, is_printed, print_puzzles
from proofsweeper.puzzles import generate as making
from proofsweeper.puzzles.generate import GeneratedBoard
from proofsweeper.puzzles.pack import in_rising_order, in_turn, shared_out
from proofsweeper.puzzles.paper import on_paper
from proofsweeper.puzzles.playthrough import PaperPlaythrough
from proofsweeper.terminal.board import Face, draw_board, draw_grid
from proofsweeper.text import counted, listed

OWN_SITE = "http://127.0.0.1:8765/"
"""Where `web` serves the page."""


def generate(
    game: GameOptions,
    level: Annotated[
        str | None,
        Option(help="Only this level, from 1 to 4. Several share the boards: 1,2,3.", metavar="N"),
    ] = None,
    puzzle: Annotated[
        bool, Option("--puzzle", help="Open some cells at the start, in place of a first click.")
    ] = False,
    paper: Annotated[
        bool, Option("--paper", help="A puzzle that is solved as printed, with nothing opening.")
    ] = False,
    no_total: Annotated[
        bool, Option("--no-total", help="A paper puzzle that does not give its number of mines.")
    ] = False,
    effort: Annotated[
        int | None,
        Option(min=0, help="A puzzle with at least so many steps that need thought.", metavar="N"),
    ] = None,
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
            help="Also write a .pdf pack, or for each board a .board or .svg file. "
            "A board that is no puzzle can also be .mbf or .abf.",
            metavar="FILE",
        ),
    ] = None,
    links: Annotated[
        bool, Option("--links", help="Give each board's link to the page, and to puzz.link.")
    ] = False,
    site: Annotated[
        str | None,
        Option(help="Where those links find the page.", metavar="URL", show_default=OWN_SITE),
    ] = None,
    json: Json = False,
) -> None:
    """Make boards that proved moves alone can clear, from --start or else from the centre."""
    rules, levels = game.rule_set(), shared_out(_levels(level), count)
    check_seed(seed + count - 1)
    wanted = [extra for text in extras or () for extra in split(text, "--with")]
    puzzle = puzzle or paper or bool(wanted) or effort is not None
    start = game.start if puzzle or game.start else making.centre(rules)
    site = (site or OWN_SITE).partition("#")[0] if links or site else None
    if game.first_click and (puzzle or game.first_click == "safe"):
        note("the start of each board is made for it, so --first-click changes nothing")
    if CountOptions(game.budget, game.estimate) != CountOptions():
        note("--attempts limits the search; --budget and --estimate change nothing")
    is_pack = output is not None and output.suffix.lower() == PACK
    if output and is_printed(output):
        if not paper:
            raise BadInput(f"only a paper puzzle can be solved from {output.suffix}; add --paper")
        check_printable(output if is_pack else _file_for(output, seed, count))
    elif output:
        check_format(output, rules)
        check_writable(_file_for(output, seed, count))
        if puzzle and not holds_start(output):
            raise BadInput(f"{output.suffix} cannot hold a puzzle's open cells; use .board")
        if not holds_start(output):
            note(f"{output.suffix} cannot hold the safe start; play it with --start {start}")

    boards, failures = list[GeneratedBoard](), dict[int, BudgetExceeded]()
    options = {"start": start, "attempts": attempts, "proofs": proofs, "total": not no_total}
    try:
        with progress(count, "boards") as tick:
            for number, made in in_turn(
                rules, seed, levels, effort, puzzle=puzzle, paper=paper, extras=wanted, **options
            ):
                if isinstance(made, BudgetExceeded):
                    failures[number] = made
                else:
                    boards.append(made)
                    if output and not is_pack:
                        _write(made, _file_for(output, number, count))
                tick()
    finally:
        # Even after an interrupt, the boards that were found are not lost.
        boards = in_rising_order(boards) if paper else boards
        if output and is_pack and boards:
            print_puzzles(boards, output, [_link(site, b) for b in boards] if site else ())
            note(f"wrote {output}, with {counted(len(boards), 'puzzle')}")
        (_show_as_json if json else _show_boards)(boards, site)
    if failures:
        first, *others = failures
        also = f" (it failed for {listed(f'seed {n}' for n in others)} too)" if others else ""
        raise BudgetExceeded(f"{failures[first]}{also}")


def _levels(text: str | None) -> list[int]:
    try:
        return [] if text is None else list(map(int, split(text, "--level")))
    except ValueError:
        raise BadInput(f"--level takes whole numbers, as in 2 or 1,2,3, not {text!r:.40}") from None


def _write(board: GeneratedBoard, path: Path) -> None:
    if is_printed(path):
        print_puzzles([board], path)
    else:
        write_atomically(path, format_layout(board.layout, path, board.rules, board.seed))
    note(f"wrote {path}")


def _link(site: str, board: GeneratedBoard) -> str:
    from proofsweeper.web.api.paper import route_of

    return site + route_of(board)


def _links(site: str | None, board: GeneratedBoard) -> dict[str, str]:
    """puzz.link shows no mine total, so it gets only a puzzle that can do without."""
    if not site:
        return {}
    links, view = {"link": _link(site, board)}, replace(board.view(), total_known=False)
    if board.paper and (theirs := puzz_link(view)) and PaperPlaythrough(view).has_one_solution():
        links["puzz_link"] = theirs
    return links


def _pack_link(site: str | None, boards: list[GeneratedBoard]) -> dict[str, str]:
    if not (site and len(boards) > 1 and boards[0].paper):
        return {}
    from proofsweeper.web.api.paper import MOST_IN_A_PACK, Sheet, route_of_pack

    fits = len(boards) <= MOST_IN_A_PACK
    return {"link": site + route_of_pack(list(map(Sheet.of, boards)))} if fits else {}


def _show_as_json(boards: list[GeneratedBoard], site: str | None) -> None:
    if boards:
        each = [board.to_json() | _links(site, board) for board in boards]
        show_json({"boards": each} | _pack_link(site, boards))


def _show_boards(boards: list[GeneratedBoard], site: str | None) -> None:
    for board in boards:
        title, start = f"{board.rules}; seed {board.seed}", board.layout.start
        steps = [f"{step:>4} {proof}" for step, proof in enumerate(board.proofs, 1)]
        links = map(Text, _links(site, board).values())
        if not start:
            # The mines and the order of the reveals would spoil a puzzle.
            if not board.total:
                title = f"{write_heading(on_paper(board.rules), None)}; seed {board.seed}"
            given = f"{counted(len(board.layout.given), 'cell')} given"
            show(Text(f"{title}, level {board.level}, {given}{_work(board)}", "bold"))
            show(draw_board(board.view(), glyphs()), *steps, *links, "")
            continue
        moved = "" if board.uniform else ", mines moved"
        show(Text(f"{title}, level {board.level}{moved}, start at {start}", "bold"))
        order = textwrap.wrap(f"Proved reveals, in order: {' '.join(map(str, board.reveals))}", 79)
        show(_draw(board.layout, board.rules), *(steps or order), *links, "")
    show(*(Text(f"The whole pack: {link}") for link in _pack_link(site, boards).values()))


def _work(board: GeneratedBoard) -> str:
    grade = board.grade
    return f", effort {grade.effort}, hardest {grade.hardest or 'unknown'}" if grade else ""


def _file_for(output: Path, seed: int, count: int) -> Path:
    return output if count == 1 else output.with_stem(f"{output.stem}-{seed}")


def _draw(layout: Layout, rules: Rules) -> Text:
    def face(cell: Cell) -> Face:
        if cell in layout.mines:
            return glyphs().mine, "red"
        return ("S", "bold green") if cell == layout.start else (glyphs().zero, "dim")

    return draw_grid(rules, face)
