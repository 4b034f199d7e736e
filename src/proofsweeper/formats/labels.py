"""The labels that a variant's clue can show, so that any other symbol is refused."""

import math

from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.game import Game
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Move
from proofsweeper.game.rules import Rules

_SIDE = 12
_DENSITIES = (0.04, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9)
_LARGEST_NUMBER = 99


def variant_legend(rules: Rules) -> dict[str, str]:
    """What a position of these rules may hold beside the usual symbols.

    Where a clue shows a blank, a zero's symbol stands for it.
    """
    if rules.mechanics.clue.is_count and rules.grid.degree <= 8:
        return {}
    labels = set(rules.labels) or _labels_seen(
        Rules(clue=rules.clue, neighborhood=rules.neighborhood, library=rules.library)
    )
    # How high a number can go may depend on the board's size, which is not known yet.
    if any(label.isdigit() for label in labels):
        labels.update(map(str, range(_LARGEST_NUMBER + 1)))
    legend = {label: label for label in labels if label}
    if "" in labels and "0" not in labels:
        legend["0"] = ""
    return legend


def _labels_seen(rules: Rules) -> set[str]:
    """For a plug-in that does not list its labels: those that it shows on some boards."""
    labels = set[str]()
    for seed, density in enumerate(_DENSITIES):
        cells = Rules(_SIDE, _SIDE, 0).grid.cells
        mines = frozenset(
            Stream(seed, Purpose.BOARD).sample(cells, math.ceil(density * len(cells)))
        )
        game = Game(rules, seed, Layout(_SIDE, _SIDE, mines), explains=False)
        for cell in cells:
            if cell not in mines and game.view().can_reveal(cell):
                game.apply(Move.reveal(cell))
        labels.update(game.view().labels.values())
    return labels
