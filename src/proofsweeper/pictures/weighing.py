"""How likely each look is to be each symbol, by networks that see the whole board.

Each forms a belief about a look alone. In each round it then revises that by what lies round the
look's cells, and by what the looks that resemble it seem to be. `tools/fit_reader` fits them to
games in programs that it makes up.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from operator import add, mul
from statistics import fmean

from proofsweeper.game.view import View
from proofsweeper.pictures.glyphs import FLAG, MINE, OTHER, Chances
from proofsweeper.pictures.looks import Look
from proofsweeper.pictures.networks import Stack, Vector, network, softmax, squashed, through
from proofsweeper.pictures.settings import Setting, evidence, settings_of
from proofsweeper.pictures.traits import circumstances, gaps_between, impression_of, traits

CLOSED, ZERO, NO_CLUE, OUTSIDE = "#", "0", "◌", "outside"
NOT_OPEN = CLOSED, FLAG, MINE
"""None of these claims anything: a flag may be wrong, and a mine that is shown was closed."""
SYMBOLS = CLOSED, *"012345678", FLAG, MINE, NO_CLUE, OTHER, OUTSIDE
"""The last two stand for any other label of a variant, and for what lies beside the board."""
JUDGES = "names-1", "names-2"
"""They are fitted apart, so they tend to disagree about a look that is like none they have met."""
ROUNDS, HINTS = 3, 4
GISTS = [
    *([float(symbol in group) for symbol in SYMBOLS] for group in (*NOT_OPEN, ZERO, "12345678")),
    [int(symbol) / 2 if symbol.isdigit() else 0 for symbol in SYMBOLS],
]
"""What matters of a belief to the cells round it, each as a weight for every symbol. With these go
some hints of the network's own devising."""
_MOST_PEERS = 24


def weigh(looks: Sequence[Look], answers: Mapping[Look, str], board: View) -> dict[Look, Chances]:
    """`board` is an empty one of the right size and rules. The chances are estimates."""
    said = {look: _certain(symbol) for look, symbol in answers.items()}
    inputs = {
        look: traits(look) + impression_of(look) + circumstances(look, board) for look in looks
    }
    gaps = gaps_between(looks, [*looks[:_MOST_PEERS], *answers])
    settings = settings_of(looks, board)
    verdicts = [_beliefs(network(judge), inputs, said, gaps, settings) for judge in JUDGES]
    return {
        look: {s: fmean(own[look][n] for own in verdicts) for n, s in enumerate(SYMBOLS)}
        for look in looks
    }


def _certain(symbol: str) -> Vector:
    return [float(other == (symbol if symbol in SYMBOLS else OTHER)) for other in SYMBOLS]


def _beliefs(
    parts: Mapping[str, Stack],
    inputs: Mapping[Look, Vector],
    said: Mapping[Look, Vector],
    gaps: Mapping[Look, Mapping[Look, Vector]],
    settings: Counter[Setting],
) -> dict[Look, Vector]:
    unsaid = [0.0] * len(SYMBOLS)
    states = {o: through(parts["start"], inputs[o] + said.get(o, unsaid)) for o in inputs}
    likenesses = {
        look: {other: squashed(through(parts["likeness"], gap)) for other, gap in own.items()}
        for look, own in gaps.items()
    }

    def beliefs() -> dict[Look, Vector]:
        return {o: said.get(o) or softmax(through(parts["names"], states[o])) for o in states}

    for number in range(ROUNDS):
        believed, notes, voices = beliefs(), {}, {}
        for look, belief in believed.items():
            told = squashed(through(parts[f"hints{number}"], states[look] + belief))
            notes[look] = [math.fsum(map(mul, gist, belief)) for gist in GISTS] + told[:HINTS]
            voices[look] = told[HINTS:]
        around = evidence(settings, notes, parts[f"setting{number}"], parts[f"contact{number}"])
        for look, state in states.items():
            heard = (map(mul, alike, voices[other]) for other, alike in likenesses[look].items())
            loudest = map(max, zip([0.0] * len(voices[look]), *heard, strict=True))
            known = *state, *believed[look], *around[look], *loudest
            states[look] = list(map(add, state, through(parts[f"update{number}"], known)))
    return beliefs()
