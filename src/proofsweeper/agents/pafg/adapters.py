"""An adapter for the mechanics of each preset. All of them are model-written."""

# They are written as a plug-in would write them, where ClassVar is not in scope.
# ruff: noqa: RUF012

from collections.abc import Mapping
from functools import lru_cache

from proofsweeper.agents.pafg.hooks import Adapter, Counts
from proofsweeper.game.cells import Cell
from proofsweeper.game.view import View


class Classic(Adapter):
    """Opens in the middle if an opening is promised, and guesses where a zero is likeliest."""

    mechanics = {}

    def opening(self, view: View) -> tuple[int, int]:
        rules = view.rules
        return (rules.height // 2, rules.width // 2) if rules.first_click == "opening" else (0, 0)

    def guess_score(self, view: View, cell: Cell, risk: float) -> float:
        return risk * (1 + 0.02 * sum(other not in self.known for other in view.neighbors(cell)))


class Ripple(Classic):
    """PAFG already reads the zeros that a ripple leaves on its rim."""

    mechanics = {"reveal": "ripple"}


class Checkerboard(Classic):
    """PAFG already reads the zeros that did not spread."""

    mechanics = {"reveal": "checkerboard"}


class Knight(Classic):
    """The view's neighbours are already a knight's."""

    mechanics = {"neighborhood": "knight"}


class Quota(Classic):
    """Half of the board is enough, and the safest guesses get there."""

    mechanics = {"win": "reveal-quota"}


class FlagHunter(Classic):
    """The last flag ends the game, so flags wait until every safe cell in reach is open."""

    mechanics = {"win": "flag-all-mines"}


class Telegraphed(Classic):
    """A warning is a mine, and each flag buys a turn of new warnings."""

    mechanics = {"mine_behavior": "telegraphed"}

    def given(self, view: View) -> Mapping[Cell, bool]:
        return dict.fromkeys(view.warnings, True)


class ChainReaction(Classic):
    """A blast takes every unflagged mine next to it, so what it leaves is safe."""

    mechanics = {"mine_behavior": "chain-reaction"}

    def given(self, view: View) -> Mapping[Cell, bool]:
        blast = view.exploded.intersection(view.history[-1].opened) if view.history else ()
        return {c: False for mine in blast for c in view.neighbors(mine) if view.can_reveal(c)}


class Drifting(Classic):
    """Pins each mine before it can move, and so can trust its own flags."""

    mechanics = {"mine_behavior": "drifting"}

    def given(self, view: View) -> Mapping[Cell, bool]:
        return dict.fromkeys(view.flags, True)

    def flag_first(self, view: View) -> bool:
        return True


class RadiusDrift(Drifting):
    """Pinning works the same at any reach."""

    mechanics = {"neighborhood": "radius-2", "mine_behavior": "drifting"}


class Parity(Classic):
    """A letter allows every other count, from 1 or from 2."""

    mechanics = {"clue": "parity"}

    def counts(self, view: View, cell: Cell) -> Counts:
        label = view.labels[cell]
        return range(1 if label == "O" else 2, 9, 2) if label else 0


class Noisy(Classic):
    """A number is right eight times in ten. A true zero would have opened its neighbours."""

    mechanics = {"clue": "noisy-count"}

    def counts(self, view: View, cell: Cell) -> Counts:
        shown = int(view.labels[cell])
        chances = {shown - 1: 0.1, shown: 0.8, shown + 1: 0.1}
        return {mines: chance for mines, chance in chances.items() if mines > 0}


class Ranked(Classic):
    """Keeps the counts that each open cell may have, and drops those that no nearby rank allows."""

    mechanics = {"clue": "ranked"}

    def __init__(self) -> None:
        self._options: dict[Cell, frozenset[int]] = {}
        self._narrowed = (0, 0)

    def counts(self, view: View, cell: Cell) -> Counts:
        if self._narrowed != (state := (len(view.labels), len(self.known))):
            self._narrowed = state
            self._narrow(view)
        return self._options[cell]

    def _narrow(self, view: View) -> None:
        options, changed = self._options, set()
        for cell in view.labels.keys() - view.exploded:
            if len(options.get(cell, ())) == 1:
                continue
            around = [self.known.get(other) for other in view.neighbors(cell)]
            # A true zero would have opened its neighbours.
            rim = any(map(view.can_reveal, view.neighbors(cell)))
            fit = frozenset(
                range(max(rim, around.count(True)), len(around) - around.count(False) + 1)
            )
            if (kept := fit & options.get(cell, fit)) != options.get(cell):
                options[cell] = kept
                changed.add(cell)
        while changed:
            nearby = {c for cell in changed for c in (cell, *view.neighbors(cell)) if c in options}
            changed = set()
            for cell in sorted(nearby):
                cells = [cell, *filter(options.__contains__, view.neighbors(cell))]
                fitting = _fitting(int(view.labels[cell]), *map(options.get, cells))
                for other, kept in zip(cells, fitting, strict=True):
                    if kept != options[other]:
                        options[other] = kept
                        changed.add(other)


@lru_cache(maxsize=1 << 14)
def _fitting(rank: int, own: frozenset[int], *peers: frozenset[int]) -> list[frozenset[int]]:
    """Of the counts that a cell and each open neighbour may have, those that can give its rank."""
    if not peers:
        return [own & {rank}]

    def possible(own: frozenset[int], *peers: frozenset[int]) -> bool:
        for count in own:
            lower = {0}  # Each is a set of counts below `count`, as bits.
            for peer in peers:
                lower = {bits | (n < count) << n for bits in lower for n in peer}
            if any(bits.bit_count() == rank - 1 for bits in lower):
                return True
        return False

    every = (own, *peers)
    return [
        frozenset(n for n in counts if possible(*every[:i], frozenset([n]), *every[i + 1 :]))
        if len(counts) > 1
        else counts
        for i, counts in enumerate(every)
    ]
