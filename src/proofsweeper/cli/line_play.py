"""A game on lines of standard input and output, for pipes, logs and screen readers."""

import sys

from proofsweeper.cli.output import glyphs, show
from proofsweeper.errors import BudgetExceeded
from proofsweeper.play.session import Session
from proofsweeper.terminal.argument import draw_argument
from proofsweeper.terminal.board import draw_board, draw_risk_map
from proofsweeper.terminal.record import draw_entry, draw_undo
from proofsweeper.tui.captions import word_risk_map, word_state, word_variations
from proofsweeper.tui.commands import Command, find_command, how_to_play, respond


def play_on_lines(session: Session) -> None:
    """Return when the game is over, the person quits, or their input ends."""
    while session.can_advance:
        _show_undone(session)
        session.advance()
        _show_turn(session)
    _show_undone(session)
    if not session.is_persons_turn or session.over:
        return

    show(*word_variations(session.setup.rules), how_to_play(session.setup.rules))
    if session.scene.view.flags_bind:
        show("Here a flag is binding: a wrong one costs a life, and a right one stays for good.")
    _show_board(session)
    while not session.over and (line := _read_line()) is not None:
        command = find_command(line)
        if command is Command.QUIT:
            return
        if command is Command.RISKS:
            _show_risks(session)
        elif not line:
            continue
        elif answer := respond(session, line):
            show(answer.text, *(draw_argument(answer.cards) if len(answer.cards) > 1 else ()))
            if command is Command.UNDO:
                _show_board(session)
        else:
            _show_turn(session)
            if not session.over:
                _show_board(session)


def _read_line() -> str | None:
    if not sys.stdin:
        return None
    try:
        return input("> " if sys.stdin.isatty() else "").lstrip("\ufeff").strip()
    except EOFError:
        return None


def _show_turn(session: Session) -> None:
    entries = session.scene.entries
    show(draw_entry(len(entries), entries[-1], session.setup.world))


def _show_undone(session: Session) -> None:
    """What the player of a saved game took back at this point."""
    scene = session.scene
    for mark in scene.undone:
        if mark.after == len(scene.entries):
            show(draw_undo(mark))


def _show_board(session: Session) -> None:
    view = session.scene.view
    show("", draw_board(view, glyphs()), word_state(view))


def _show_risks(session: Session) -> None:
    try:
        analysis = session.analysis
        show(draw_risk_map(analysis, glyphs()), word_risk_map(analysis, session.setup.world))
    except BudgetExceeded as error:
        show(f"No risks: {error}.")
