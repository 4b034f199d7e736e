"""Auditing a player's replay of 1,300 actions on 60x36/540, which should take under a minute."""

from collections.abc import Iterator
from random import Random

from benchmarks.measure import Figure, Peer, cpu_seconds
from proofsweeper import Game, Layout, Move, Rules
from proofsweeper.integrations.replays import read_replay
from proofsweeper.play.audit import audit_replay
from proofsweeper.reasoning.analysis import Reasoner
from tests.recorder import record_replay

RULES = Rules(60, 36, 540)
ACTIONS = 1300


def lucky_game(seed: int) -> tuple[Layout, list[Move]]:
    """A player who sees only what single numbers prove, and else guesses anywhere.

    Scattered guesses make for many wide counts. They all come off, until the last action.
    """
    game, reasoner, chance = Game(RULES, seed), Reasoner(), Random(seed)
    moves = [Move.reveal("AD18")]
    game.apply(moves[0])
    mines = game.board.mines()
    while not game.outcome:
        view = game.view()
        safe, proved_mines = reasoner.analyze(view).by_single_numbers
        chords = (
            chord
            for cell in view.neighbors(min(safe, default=moves[0].cell))
            if len(view.clicks(chord := Move.chord(cell))) > 2
        )
        if len(moves) == ACTIONS - 1:
            move = Move.reveal(min(mines - view.flags))
        elif unflagged := proved_mines - view.flags:
            move = Move.flag(min(unflagged))
        elif safe:
            move = next(chords, Move.reveal(min(safe)))
        else:
            move = Move.reveal(chance.choice([c for c in view.closed if c not in mines]))
        moves.append(move)
        game.apply(move)
    return Layout(RULES.width, RULES.height, mines), moves


def run() -> Iterator[Figure]:
    data = record_replay(*lucky_game(0))
    start = cpu_seconds()
    actions = len(audit_replay(read_replay(data)).moves)
    ms = (cpu_seconds() - start) * 1000
    yield Figure(f"audit of {actions:,} actions on {RULES.size}", ms, Peer("a minute", 60_000), 1)
