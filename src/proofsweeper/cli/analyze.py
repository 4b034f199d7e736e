"""`analyze`: the proofs and risks of a position."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from rich.text import Text
from typer import Argument, Option

from proofsweeper.cli.options import GameOptions, Json, split
from proofsweeper.cli.output import glyphs, note, show, show_json
from proofsweeper.errors import BadInput, ImpossiblePosition
from proofsweeper.formats.files import read_bytes
from proofsweeper.formats.known import Content, file_or_link, holds, read_position
from proofsweeper.formats.legend import NamedSymbols
from proofsweeper.formats.paper_grid import as_printed
from proofsweeper.formats.position import Context, Position
from proofsweeper.game.cells import Cell, in_words, names
from proofsweeper.game.view import Side, View
from proofsweeper.play.hint import why
from proofsweeper.puzzles.grading import LevelReport, check_layout, check_paper
from proofsweeper.puzzles.maker import LARGEST
from proofsweeper.puzzles.paper import is_paper
from proofsweeper.reasoning import analysis as reasoning
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.arguments.cards import cards
from proofsweeper.reasoning.prove.levels import HARDEST, LEVELS
from proofsweeper.review.guesses import weigh_guesses
from proofsweeper.review.position_report import (
    MOST_REASONS,
    new_mines,
    position_to_json,
    word_advice,
    word_count,
    word_flags,
)
from proofsweeper.terminal.argument import draw_argument
from proofsweeper.terminal.board import draw_board, draw_risk_map, draw_solution


def _symbol(what: str) -> object:
    return Option(help=f"A symbol that marks {what}.", metavar="SYMBOL")


def analyze(
    game: GameOptions,
    file: Annotated[
        str, Argument(help="A position's file, screenshot or link, or - for standard input.")
    ],
    closed: Annotated[str | None, _symbol("closed cells")] = None,
    zero: Annotated[str | None, _symbol("open zeros")] = None,
    no_clue: Annotated[str | None, _symbol("open cells that show nothing")] = None,
    cropped: Annotated[
        bool, Option("--cropped", help="The board goes on beyond the position's edges.")
    ] = False,
    paper: Annotated[
        bool, Option("--paper", help="Check it as a paper puzzle, in which nothing more opens.")
    ] = False,
    look: Annotated[
        list[str] | None,
        Option(help="What a screenshot's cell shows, and so all like it.", metavar="CELL=LABEL"),
    ] = None,
    looks: Annotated[
        Path | None,
        Option(help="Keep --look's answers here, and use the earlier ones.", metavar="FILE"),
    ] = None,
    grid: Annotated[
        str | None,
        Option(
            help="A screenshot's board: 9x9 if it fills the picture, or 9x9@LEFT,TOP,RIGHT,BOTTOM.",
            metavar="WxH",
        ),
    ] = None,
    tried: Annotated[
        list[str] | None, Option("--try", help="Price a guess at this cell.", metavar="CELL")
    ] = None,
    explain: Annotated[
        str | None, Option(help="Show why this cell is proved, step by step.", metavar="CELL")
    ] = None,
    at: Annotated[
        int | None,
        Option(help="Take the position before this move of a replay or saved game.", metavar="N"),
    ] = None,
    json: Json = False,
) -> None:
    """Show what a position proves, and the exact risk of every other cell.

    --mines is the mine total, flagged or not. The rule options say which variant it is from.
    Of a puzzle or a level, it also says whether proof alone can finish it, and how hard that is.
    """
    if at is None:
        if game.size or game.start:
            note("a position has its own size and no start; those options are ignored")
        rules = replace(game, size=None, mines=None).rule_set(lays_mines=False)
        sides = frozenset(Side if cropped else ())
        context = Context(game.mines, sides, NamedSymbols(closed, zero, no_clue), rules, not paper)
        position = _position(file, context, look or [], looks, grid, json)
        position = as_printed(position) if paper else position
        for remark in position.notes:
            note(remark)
    else:
        counted_alike = replace(game, budget=GameOptions.budget, estimate=False)
        if counted_alike.beyond_code() or closed or zero or no_clue or cropped:
            note("a game has its own mines and symbols; those options are ignored")
        game.load_plugins()
        position = Position(_position_in_game(file, at), ())
    asked = None if explain is None else position.view.rules.cell(explain)
    if asked and not json:
        _show_argument(reasoning.analyze(position.view, budget=game.budget, estimate=True), asked)
        return
    puzzle = None
    if paper or _is_printed(position):
        intended = position.level.mines if position.level else None
        puzzle = check_paper(position.view, intended, position.seed)
        if puzzle.clash:
            if json:
                show_json({"puzzle": puzzle.to_json()})
            raise ImpossiblePosition(f"this puzzle has no solution: {puzzle.clash}")
    estimate = game.estimate or bool(puzzle) or None
    analysis = reasoning.analyze(position.view, budget=game.budget, estimate=estimate)
    guesses = weigh_guesses(
        analysis, [cell for text in tried or () for cell in split(text, "--try")]
    )
    level = None
    if position.level and not is_paper(position.level):
        level = check_layout(position.level, position.view.rules, position.seed)
    questions = getattr(position, "questions", ())
    is_waiting = any(each.may_be_open for each in questions)
    if json:
        read: dict[str, object] = {
            "board": position.text().split("\n"),
            "unsure": names(position.unsure),
            "markings": position.view.marking_lines,
            "level": level and level.to_json() | {"caption": position.caption},
            "puzzle": puzzle and puzzle.to_json(),
        }
        read["questions"] = [
            {"cells": names(each.cells), "likely": [each.symbol, *each.rivals]}
            for each in questions
        ]
        if asked:
            proof = (found := analysis.proof(asked)) and found.to_json()
            read |= {"proof": proof, "argument": proof and proof["argument"]}
        show_json(
            position_to_json(analysis, guesses) | read | ({"best": None} if is_waiting else {})
        )
        return

    show(*map(Text, position.caption))
    show(Text(word_count(analysis), "bold"), "", draw_risk_map(analysis, glyphs()), "")
    _show_proofs(analysis, "Proved safe", analysis.safe, "green")
    _show_proofs(analysis, "Proved mines", new_mines(analysis), "red")
    if analysis.safe or analysis.mines:
        show(Text("Add --explain CELL to see a cell's argument, step by step.", "dim"))
    show(*(Text(fault.text, "bold red") for fault in word_flags(analysis)))
    # On paper there is nothing to guess at, and a solution needs no next move.
    if not (is_waiting or (puzzle and (puzzle.solvable or not analysis.safe))):
        show(*(advice.text for advice in word_advice(analysis, guesses)))
    if puzzle:
        _show_report("As printed", puzzle)
    if level:
        _show_report("The whole level", level)


def _is_printed(position: Position) -> bool:
    """Whether it is a puzzle's start, and may be meant to be solved from those clues alone."""
    view, level = position.view, position.level
    if level and (is_paper(level) or level.markings):
        return is_paper(level) and view.rules.area <= LARGEST
    is_start = view.given and view.given.keys() == view.labels.keys() and not view.history
    return bool(is_start and not (view.cropped or view.mines_move) and view.rules.area <= LARGEST)


def _show_report(title: str, report: LevelReport) -> None:
    show("", Text(f"{title}: {report}", "bold"))
    for number, mines in enumerate(report.layouts, 1):
        heading = f"Solution {number}" if len(report.layouts) > 1 else "The solution"
        differing = report.layouts[0] ^ report.layouts[-1]
        show("", Text(heading), draw_solution(report.view, glyphs(), mines, differing))
    if not (report.solvable or report.layouts):
        show("", draw_board(report.view, glyphs()))
    show(*([""] if report.layouts else []), *map(Text, report.remarks))


def _position(
    file: str, context: Context, looks: list[str], memory: Path | None, grid: str | None, json: bool
) -> Position:
    data, refusal = file_or_link(file), None
    if Content.PICTURE not in holds(data):
        try:
            position = read_position(data, context)
        except BadInput as error:
            refusal = error
        else:
            if looks or memory or grid:
                note("only a screenshot has looks and a grid to place; those options are ignored")
            return position
    from proofsweeper.cli import screenshot
    from proofsweeper.pictures.files import NoPicture

    # Pillow opens many more formats than have a signature in our list.
    try:
        return screenshot.read(data, context, looks, memory, grid, json)
    except NoPicture as error:
        raise refusal or error from None


def _position_in_game(file: str, number: int) -> View:
    from proofsweeper.play import saved
    from proofsweeper.review.audit import position_before
    from proofsweeper.review.files import read_game
    from proofsweeper.review.replay import Replay

    game = read_game(read_bytes(file, exempt=saved.OPENING))
    if isinstance(game, Replay):
        for remark in game.notes:
            note(remark)
        game = game.record
    return position_before(game, number).view


def _show_argument(analysis: Analysis, cell: Cell) -> None:
    show(draw_board(analysis.view, glyphs()), "")
    if not ((proof := analysis.proof(cell)) and proof.argument):
        show(why(analysis, cell).text)
        return
    level = f"level {proof.level}: {LEVELS[proof.level or HARDEST]}"
    show(Text(f"{cell} is {'a mine' if proof.mine else 'safe'} ({level}).", "bold"))
    show(*draw_argument(cards(proof, analysis.view.flags)))


def _show_proofs(analysis: Analysis, title: str, cells: frozenset[Cell], style: str) -> None:
    show(Text(f"{title}: {len(cells) or 'none'}", f"bold {style}"))
    ordered = sorted(cells)
    for proof in filter(None, map(analysis.proof, ordered[:MOST_REASONS])):
        show(
            Text.assemble((f"  {proof.cell!s:<5} ", style), f"{proof.reason} (level {proof.level})")
        )
    if rest := ordered[MOST_REASONS:]:
        show(f"  Also {in_words(rest)}; --json lists them all.")
