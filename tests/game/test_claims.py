"""What players are told of a rule set, held against real games under it."""

import re
from functools import cache

import pytest

from proofsweeper import Game, Move, Rules
from proofsweeper.game.cells import is_dark
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.presets import PRESETS, adjust
from proofsweeper.web.api.rule_words import explain_rules

MIXED = [
    {"clue": "distance", "reveal": "ripple"},
    {"clue": "direction", "reveal": "checkerboard"},
    {"clue": "count-flags", "reveal": "single"},
    {"clue": "noisy-count", "reveal": "single"},
    {"clue": "ranked", "reveal": "ripple"},
    {"clue": "negation", "neighborhood": "radius-2", "mines": 20},
    {"clue": "folded", "reveal": "ripple"},
    {"placement": "corners-apart", "mine_behavior": "drifting"},
]
RULE_SETS = {
    **{
        name: p.rules if p.rules.area < 100 else adjust(p.rules, {"size": "8x8", "mines": 9})
        for name, p in PRESETS.items()
    },
    **{"+".join(map(str, m.values())): adjust(Rules(8, 8, 8), m) for m in MIXED},
}


class Sight:
    """One open cell at one moment, with what only the engine knows."""

    def __init__(self, view, mines, cell):
        self.view, self.mines, self.cell, self.label = view, mines, cell, view.labels[cell]
        self.around = set(view.neighbors(cell))
        self.count = len(self.around & mines)
        self.on_rim = any(map(view.can_reveal, self.around))
        self.dark = sum(map(is_dark, self.around & mines))
        self.light = self.count - self.dark

    def at(self, *steps):
        return sum((self.cell.row + r, self.cell.col + c) in self.mines for r, c in steps)


@cache
def sights(name):
    found = []
    for seed in range(2):
        game, stream = Game(RULE_SETS[name], seed), Stream(seed, Purpose.AGENT)
        while not game.outcome and len(game.view().history) < 12:
            safe = [cell for cell in game.view().closed if cell not in game.board.mines()]
            game.apply(Move.reveal(stream.choice(safe)))
            if len(game.view().history) % 4 == 0 or game.outcome:
                view, mines = game.view(), game.board.mines()
                found += [Sight(view, mines, cell) for cell in view.labels]
    return found


CORNERS, SIDES = [(-1, -1), (-1, 1), (1, -1), (1, 1)], [(-1, 0), (0, -1), (0, 1), (1, 0)]
CLAIMS = {
    "Every neighbour of a zero is safe": lambda s: s.label != "0" or not s.count,
    "Chord on it": lambda s: s.label == str(s.count),
    "leaves zeros on its rim": lambda s: (s.label == "0") == (not s.count),
    "Zeros of the other colour": lambda s: (s.label == "0") == (not s.count),
    "Numbers ring an opening": lambda s: not s.on_rim or s.label not in ("", "0"),
    "already touches that many": lambda s: s.label == str(s.count),
    "E means at least two": lambda s: s.label != "E" or s.count >= 2,
    "Openings never lie": lambda s: s.count or not s.on_rim,
    "Only the rim of an opening does": lambda s: s.count or not s.on_rim,
    "1 means a count of zero": lambda s: s.on_rim or s.count or s.label == "1",
    "A 0 means one mine": lambda s: s.label != "0" or s.count == 1,
    "The count is never the number shown": lambda s: s.label != str(s.count),
    "A 0 is exactly one mine": lambda s: s.label != "0" or s.count == 1,
    "odd number of mines on light": lambda s: int(s.label) % 2 == s.light % 2,
    "A 4 has four of one shade": lambda s: s.label != "4" or {s.dark, s.light} == {0, 4},
    "The digits add up": lambda s: sum(map(int, s.label)) == s.count,
    "Round a 4, mines alternate": lambda s: s.label != "4" or s.count == 4,
    "A 1 has a mine or an edge": lambda s: (
        s.label != "1" or s.at(*SIDES) == len(s.view.rules.grid.placed(s.cell, SIDES))
    ),
    "A 3 clears every cell within two": lambda s: (
        s.label != "3" or not s.at(*((r, c) for r in range(-2, 3) for c in range(-2, 3)))
    ),
    "an arrow that points down": lambda s: (
        s.label != "↓" or not s.at((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1))
    ),
    "A 2 needs two mines at its sides": lambda s: s.label != "2" or s.at(*SIDES) >= 2,
    "is a plain count": lambda s: s.cell.row or -int(s.label) == s.at((1, -1), (1, 0), (1, 1)),
    "the cells at its corners safe": lambda s: (
        not any((r + 1, c + 1) in s.mines for r, c in s.mines)
    ),
    "the next two cells safe": lambda s: not any((r, c + 2) in s.mines for r, c in s.mines),
    "Three safe cells in the shape of an L": lambda s: (
        not min(s.cell) or s.at((-1, -1), (-1, 0), (0, -1))
    ),
    "side by side share four": lambda s: s.label == str(s.count),
    "A number says nothing about the cells that touch it": lambda s: s.label == str(s.count),
    "A zero ": lambda s: (s.label == "0") == (not s.count),
}
"""Words that a player may be told, and what must then hold of every open cell."""


@pytest.mark.parametrize("name", RULE_SETS)
def test_tips_and_sentences_are_true_of_the_whole_rule_set(name):
    rules = RULE_SETS[name]
    told = " ".join([*explain_rules(rules), *map(rules.tips, rules.mechanics)])
    for words, holds in CLAIMS.items():
        if words in told:
            assert all(map(holds, sights(name))), words


def test_each_claim_is_one_that_some_tip_makes():
    tips = " ".join(kind.tips for family in FAMILIES.values() for kind in family.built_ins.values())
    assert [words for words in CLAIMS if words not in tips] == ["A zero "]


@pytest.mark.parametrize("name", RULE_SETS)
def test_labels_are_declared_and_mean_what_is_said(name):
    rules = RULE_SETS[name]
    meanings = {label: rules.mechanics.clue().meaning(label) for label in rules.labels}
    assert len(set(meanings.values())) == len(rules.labels)
    for sight in sights(name):
        said = re.fullmatch(r"its neighbours hold ([\d, or]+|no) mines?", meanings[sight.label])
        assert not said or str(sight.count) in re.findall(r"\d+", said[1].replace("no", "0"))


@pytest.mark.parametrize("name", ["classic", "liar", "negation", "folded"])
def test_a_chord_is_offered_and_played_only_where_labels_count_mines(cli, name):
    out = cli("play", "--you", "--rules", name, "--start", "C5", stdin="c c5").out
    assert ("to chord" in out, "a chord needs labels" in out) == (
        name == "classic",
        name != "classic",
    )
