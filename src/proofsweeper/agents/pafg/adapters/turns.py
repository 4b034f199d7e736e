"""Adapters for the usual rules, and for other reveals, mine behaviours and ways to win."""

# They are written as a plug-in would write them, where ClassVar is not in scope.
# ruff: noqa: RUF012

from collections.abc import Mapping

from proofsweeper.agents.pafg.hooks import Adapter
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
