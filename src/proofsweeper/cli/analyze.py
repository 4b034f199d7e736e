"""`analyze`: the proofs and risks of a position."""

from typing import Annotated

from rich.text import Text
from typer import Argument, Option

from proofsweeper.cli.options import CountOptions, Json, split
from proofsweeper.cli.output import glyphs, note, show, show_json
from proofsweeper.errors import BadInput
from proofsweeper.formats.files import read_bytes
from proofsweeper.formats.legend import NamedSymbols
from proofsweeper.formats.links import is_address
from proofsweeper.formats.position import read_position
from proofsweeper.game.cells import Cell, in_words
from proofsweeper.game.view import View
from proofsweeper.play.guesses import weigh_guesses
from proofsweeper.play.position_report import (
    MOST_REASONS,
    position_to_json,
    word_advice,
    word_count,
    word_wrong_flags,
    wrong_flags,
)
from proofsweeper.reasoning import analysis as reasoning
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.terminal.board import draw_risk_map


def analyze(
    counting: CountOptions,
    file: Annotated[str, Argument(help="A position's file or link, or - for standard input.")],
    mines: Annotated[
        int | None, Option(help="The mine total, flagged or not.", show_default="the file's")
    ] = None,
    closed: Annotated[
        str | None, Option(help="A symbol that marks closed cells.", metavar="SYMBOL")
    ] = None,
    zero: Annotated[
        str | None, Option(help="A symbol that marks open zeros.", metavar="SYMBOL")
    ] = None,
    tried: Annotated[
        list[str] | None, Option("--try", help="Price a guess at this cell.", metavar="CELL")
    ] = None,
    at: Annotated[
        int | None,
        Option(help="Take the position before this move of a replay or saved game.", metavar="N"),
    ] = None,
    json: Json = False,
) -> None:
    """Show what a position proves, and the exact risk of every other cell."""
    if at is None:
        view = _position(file, mines, NamedSymbols(closed, zero))
    else:
        if mines is not None or closed or zero:
            note("a game has its own mines and symbols; those options are ignored")
        view = _position_in_game(file, at)
    analysis = reasoning.analyze(view, budget=counting.budget, estimate=counting.estimate or None)
    guesses = weigh_guesses(
        analysis, [cell for text in tried or () for cell in split(text, "--try")]
    )
    if json:
        show_json(position_to_json(analysis, guesses))
        return

    show(Text(word_count(analysis), "bold"), "", draw_risk_map(analysis, glyphs()), "")
    _show_proofs(analysis, "Proved safe", analysis.safe, "green")
    _show_proofs(analysis, "Proved mines", analysis.mines, "red")
    if wrong := wrong_flags(analysis):
        show(Text(word_wrong_flags(wrong), "bold red"))
    show(*(advice.text for advice in word_advice(analysis, guesses)))


def _position(file: str, mines: int | None, symbols: NamedSymbols) -> View:
    from proofsweeper.integrations.replay_formats import SUFFIXES

    if file.lower().endswith(SUFFIXES):
        raise BadInput("a replay holds a whole game; choose the position before a move with --at N")
    position = read_position(file if is_address(file) else read_bytes(file), mines, symbols)
    for remark in position.notes:
        note(remark)
    return position.view


def _position_in_game(file: str, number: int) -> View:
    from proofsweeper.integrations.game_files import read_game
    from proofsweeper.play import saved
    from proofsweeper.play.audit import position_before
    from proofsweeper.play.replay import Replay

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
