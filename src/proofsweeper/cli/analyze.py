"""`analyze`: the proofs and risks of a position."""

from typing import Annotated

from rich.text import Text
from typer import Argument, Option

from proofsweeper.cli.options import CountOptions, Json
from proofsweeper.cli.output import glyphs, note, show, show_json
from proofsweeper.formats.files import read_bytes
from proofsweeper.formats.legend import NamedSymbols
from proofsweeper.formats.links import is_address
from proofsweeper.formats.position import read_position
from proofsweeper.game.cells import Cell, in_words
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
    json: Json = False,
) -> None:
    """Show what a position proves, and the exact risk of every other cell."""
    data = file if is_address(file) else read_bytes(file)
    position = read_position(data, mines, NamedSymbols(closed, zero))
    for remark in position.notes:
        note(remark)
    view = position.view
    analysis = reasoning.analyze(view, budget=counting.budget, estimate=counting.estimate or None)
    if json:
        show_json(position_to_json(analysis))
        return

    show(Text(word_count(analysis), "bold"), "", draw_risk_map(analysis, glyphs()), "")
    _show_proofs(analysis, "Proved safe", analysis.safe, "green")
    _show_proofs(analysis, "Proved mines", analysis.mines, "red")
    if wrong := wrong_flags(analysis):
        show(Text(word_wrong_flags(wrong), "bold red"))
    show(*(advice.text for advice in word_advice(analysis)))


def _show_proofs(analysis: Analysis, title: str, cells: frozenset[Cell], style: str) -> None:
    show(Text(f"{title}: {len(cells) or 'none'}", f"bold {style}"))
    ordered = sorted(cells)
    for proof in filter(None, map(analysis.proof, ordered[:MOST_REASONS])):
        show(Text.assemble((f"  {proof.cell!s:<5} ", style), proof.reason))
    if rest := ordered[MOST_REASONS:]:
        show(f"  Also {in_words(rest)}; --json lists them all.")
