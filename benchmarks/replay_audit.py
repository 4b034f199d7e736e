"""Auditing: an expert replay with its costs, a long replay, and how the time grows with a game."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.measure import Figure, Peer, cpu_seconds
from proofsweeper import Game, Layout, Move, Rules, audit, play_game, save_game
from proofsweeper.reasoning.analysis import Reasoner
from tests.recorder import record_replay

EXPERT, LARGE = Rules(30, 16, 99), Rules(60, 36, 540)


def lucky_game(rules: Rules, seed: int, actions: int) -> tuple[Layout, list[Move]]:
    """A player who sees only what single numbers prove, and else guesses anywhere.

    Scattered guesses make for many wide counts. They all come off, until the last action.
    """
    game, reasoner, chance = Game(rules, seed), Reasoner(), Random(seed)
    moves = [Move.reveal((rules.height // 2 - 1, rules.width // 2 - 1))]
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
        if len(moves) == actions - 1:
            move = Move.reveal(min(mines - view.flags))
        elif unflagged := proved_mines - view.flags:
            move = Move.flag(min(unflagged))
        elif safe:
            move = next(chords, Move.reveal(min(safe)))
        else:
            move = Move.reveal(chance.choice([c for c in view.closed if c not in mines]))
        moves.append(move)
        game.apply(move)
    return Layout(rules.width, rules.height, mines), moves


def audit_ms(path: Path) -> tuple[float, int]:
    """The time, with that of the child that decodes a replay, and the number of moves."""
    start = cpu_seconds()
    moves = len(audit(path).moves)
    return (cpu_seconds() - start) * 1000, moves


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "game")
        for rules, limit in ((EXPERT, Peer("2 seconds", 2000)), (LARGE, Peer("a minute", 60_000))):
            path.write_bytes(record_replay(*lucky_game(rules, 0, 1300)))
            ms, moves = audit_ms(path)
            yield Figure(f"replay of {moves:,} moves on {rules.size}", ms, limit, 1)

        per_move = []
        for side in (48, 80):
            rules = Rules(side, side, side * side * 5 // 32)
            save_game(play_game("gated", rules, world="kind"), path)
            ms, moves = audit_ms(path)
            per_move.append(Peer(f"one of {moves:,}", ms / moves))
        short, long = per_move
        yield Figure(f"a saved game's move, {long.name}", long.ms, short, 1.5)
