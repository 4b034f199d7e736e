"""A game on lines of standard input and output, for pipes, logs and screen readers."""

import sys

from proofsweeper.cli.output import glyphs, show
from proofsweeper.errors import BudgetExceeded
from proofsweeper.terminal.board import draw_board, draw_risk_map
from proofsweeper.terminal.record import draw_entry
from proofsweeper.tui.captions import word_risk_map, word_state, word_variations
from proofsweeper.tui.commands import HELP, Command, find_command, respond
from proofsweeper.tui.sitting import Sitting


def play_on_lines(sitting: Sitting) -> None:
    """Return when the game is over, the person quits, or their input ends."""
    while sitting.can_advance:
        sitting.advance()
        _show_turn(sitting)
    if not sitting.person or sitting.over:
        return

    show(*word_variations(sitting.setup.rules), HELP)
    _show_board(sitting)
    while not sitting.over and (line := _read_line()) is not None:
        command = find_command(line)
        if command is Command.QUIT:
            return
        if command is Command.RISKS:
            _show_risks(sitting)
        elif not line:
            continue
        elif answer := respond(sitting, line):
            show(answer.text)
        else:
            _show_turn(sitting)
            if not sitting.over:
                _show_board(sitting)


def _read_line() -> str | None:
    if not sys.stdin:
        return None
    try:
        return input("> " if sys.stdin.isatty() else "").lstrip("\ufeff").strip()
    except EOFError:
        return None


def _show_turn(sitting: Sitting) -> None:
    entries = sitting.scene.entries
    show(draw_entry(len(entries), entries[-1], sitting.setup.world))


def _show_board(sitting: Sitting) -> None:
    view = sitting.scene.view
    show("", draw_board(view, glyphs()), word_state(view))


def _show_risks(sitting: Sitting) -> None:
    analysis = sitting.match.referee.analysis
    try:
        show(draw_risk_map(analysis, glyphs()), word_risk_map(analysis, sitting.setup.world))
    except BudgetExceeded as error:
        show(f"No risks: {error}.")
