"""`analyze`: the proofs and risks of a position."""

import sys
from dataclasses import replace
from typing import Annotated

from rich.text import Text
from typer import Argument, Option

from proofsweeper.cli.options import GameOptions, Json, split
from proofsweeper.cli.output import glyphs, note, show, show_json
from proofsweeper.formats.files import read_bytes
from proofsweeper.formats.known import Content, file_or_link, holds, read_position
from proofsweeper.formats.legend import NamedSymbols
from proofsweeper.formats.position import Context, Position
from proofsweeper.game.cells import Cell, in_words, names
from proofsweeper.game.view import Side, View
from proofsweeper.reasoning import analysis as reasoning
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.review.guesses import weigh_guesses
from proofsweeper.review.position_report import (
    MOST_REASONS,
    position_to_json,
    word_advice,
    word_count,
    word_flags,
)
from proofsweeper.terminal.board import draw_reading, draw_risk_map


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
    tried: Annotated[
        list[str] | None, Option("--try", help="Price a guess at this cell.", metavar="CELL")
    ] = None,
    at: Annotated[
        int | None,
        Option(help="Take the position before this move of a replay or saved game.", metavar="N"),
    ] = None,
    json: Json = False,
) -> None:
    """Show what a position proves, and the exact risk of every other cell.

    --mines is the mine total, flagged or not. The rule options say which variant it is from.
    """
    if at is None:
        if game.size or game.start:
            note("a position has its own size and no start; those options are ignored")
        rules = replace(game, size=None, mines=None).rule_set()
        sides = frozenset(Side if cropped else ())
        context = Context(game.mines, sides, NamedSymbols(closed, zero, no_clue), rules)
        position = _position(file, context, json)
    else:
        counted_alike = replace(game, budget=GameOptions.budget, estimate=False)
        if counted_alike.beyond_code() or closed or zero or no_clue or cropped:
            note("a game has its own mines and symbols; those options are ignored")
        game.load_plugins()
        position = Position(_position_in_game(file, at), ())
    analysis = reasoning.analyze(position.view, budget=game.budget, estimate=game.estimate or None)
    guesses = weigh_guesses(
        analysis, [cell for text in tried or () for cell in split(text, "--try")]
    )
    if json:
        read = {"board": position.text().split("\n"), "unsure": names(position.unsure)}
        show_json(position_to_json(analysis, guesses) | read)
        return

    show(Text(word_count(analysis), "bold"), "", draw_risk_map(analysis, glyphs()), "")
    _show_proofs(analysis, "Proved safe", analysis.safe, "green")
    _show_proofs(analysis, "Proved mines", analysis.mines, "red")
    show(*(Text(fault.text, "bold red") for fault in word_flags(analysis)))
    show(*(advice.text for advice in word_advice(analysis, guesses)))


def _position(file: str, context: Context, json: bool) -> Position:
    data = file_or_link(file)
    if Content.PICTURE in holds(data):
        from proofsweeper.pictures.files import decode_picture
        from proofsweeper.pictures.position import read_pixels

        position = read_pixels(decode_picture(data), context).position
        # It is shown before the count, since a misread may leave no layout to count.
        if json:
            print(f"Read from the picture:\n{position.text()}", file=sys.stderr)
        else:
            show("Read from the picture:", "", draw_reading(position, glyphs()), "")
    else:
        position = read_position(data, context)
    for remark in position.notes:
        note(remark)
    return position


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


def _show_proofs(analysis: Analysis, title: str, cells: frozenset[Cell], style: str) -> None:
    show(Text(f"{title}: {len(cells) or 'none'}", f"bold {style}"))
    ordered = sorted(cells)
    for proof in filter(None, map(analysis.proof, ordered[:MOST_REASONS])):
        show(
            Text.assemble((f"  {proof.cell!s:<5} ", style), f"{proof.reason} (level {proof.level})")
        )
    if rest := ordered[MOST_REASONS:]:
        show(f"  Also {in_words(rest)}; --json lists them all.")
