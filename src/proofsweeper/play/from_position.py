"""A game that goes on from a position, whose mines nobody knows."""

from dataclasses import replace

from proofsweeper.errors import BadInput, Remedy
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Move
from proofsweeper.game.view import View
from proofsweeper.play.session import Session
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import consistent_layout
from proofsweeper.reasoning.analysis import analyze


def play_on(view: View, seed: int) -> Session:
    """The mines are drawn evenly from the layouts that fit, so the position's risks hold."""
    rules = view.rules
    if view.cropped:
        raise BadInput("a part of a board cannot be played on")
    if not view.total_known:
        raise BadInput("a game needs its mine total", Remedy.GIVE_MINE_TOTAL)
    if view.exploded:
        raise BadInput("a game cannot start with a mine that was hit")
    if len(view.closed) == rules.mines:
        raise BadInput("this game is won already")
    # The new game has no past: its cells are simply open, as a puzzle's are.
    as_given = replace(view, given=view.labels)
    mines = consistent_layout(analyze(as_given), {}, Stream(seed, Purpose.BOARD))
    layout = Layout.of(rules, mines or frozenset(), None, view.labels, view.markings)
    session = Session(Setup(rules, seed, layout=layout))
    # A clue that lies has just tossed its coins afresh.
    if told := sorted(view.labels.items() - session.scene.view.labels.items()):
        session = Session(Setup(rules, seed, layout=replace(layout, labels=tuple(told))))
    for cell in sorted(view.flags - layout.markings.flagged)[: rules.flag_limit]:
        if not session.over:
            session.propose(Move.flag(cell))
    return session
