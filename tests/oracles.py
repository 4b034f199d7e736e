"""Slow and obvious answers for the tests to compare with, and small tools for making games."""

import json
import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from textwrap import dedent

from proofsweeper import Game, Layout, Move, Rules
from proofsweeper.game.plugins.library import install
from proofsweeper.game.plugins.source import Plugin
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup


def cases(name):
    text = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()]


def touching(cell, other):
    return max(abs(cell[0] - other[0]), abs(cell[1] - other[1])) == 1


def consistent_layouts(view):
    """Every layout that gives a classic position's numbers."""
    numbers = {cell: int(text) for cell, text in view.labels.items() if cell not in view.exploded}
    for closed_mines in combinations(view.closed, view.rules.mines - len(view.exploded)):
        mines = view.exploded.union(closed_mines)
        if all(sum(touching(cell, mine) for mine in mines) == n for cell, n in numbers.items()):
            yield mines


def risks_over(weighted_layouts, cells):
    """Each cell's share of the weight."""
    mined, total = Counter(), 0
    for mines, weight in weighted_layouts:
        total += weight
        mined.update(dict.fromkeys(mines, weight))
    return {cell: Fraction(mined[cell]) / total for cell in cells}


def game_on(*rows, moves="", **settings):
    """A game on the layout given, after moves such as "a1, f b2"."""
    game = Game(Rules(**settings), layout=Layout.from_rows(rows))
    for text in filter(None, moves.split(",")):
        game.apply(Move.parse(text))
    return game


def wander(game, seed, flag_chance=0.2, hit_chance=0.1, chord_chance=0.5):
    """Play lucky random moves, right and wrong flags among them, yielding each as it is made."""
    chance = random.Random(seed)
    while not game.outcome:
        view, mines = game.view(), game.board.mines()
        safe = [cell for cell in view.revealable if cell not in mines]
        unflagged = [cell for cell in view.closed if cell not in view.flags]
        chords = [Move.chord(cell) for cell in view.labels]
        chords = [c for c in chords if len(view.clicks(c)) > 1 and mines.isdisjoint(view.clicks(c))]
        if chords and chance.random() < chord_chance:
            move = chance.choice(chords)
        elif unflagged and view.flags_left and chance.random() < flag_chance:
            move = Move.flag(chance.choice(unflagged))
        elif view.revealable and game.player.health > 1 and chance.random() < hit_chance:
            move = Move.reveal(chance.choice(view.revealable))
        elif safe:
            move = Move.reveal(chance.choice(safe))
        elif view.flags:
            move = Move.unflag(chance.choice(sorted(view.flags)))
        else:
            return
        game.apply(move)
        yield move


def finished(agent, rules=None, seed=0, guarded=False, **setup):
    """The referee of a game that an agent has played to its end."""
    referee = Referee(Setup(rules or Rules(), seed, **setup))
    for _ in referee.run(referee.seat(agent, guarded)):
        pass
    return referee


def winning_seeds(agent, seeds, rules=None, **setup):
    return {s for s in seeds if finished(agent, rules, s, **setup).result.outcome == "won"}


def plug_in(source):
    """Register the mechanics in this source, and return the last one's name."""
    return install(Plugin("plug.py", dedent(source)))[-1].name


def shrunk(rules, width, height, mines):
    """These rules on a small board, or under a placement on one that they all allow."""
    if rules.placement != "uniform":
        width, height, mines = 6, 6, 12
    return replace(rules, width=width, height=height, mines=mines)
