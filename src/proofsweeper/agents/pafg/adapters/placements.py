"""Adapters for rules on where mines lie."""

# They are written as a plug-in would write them, where ClassVar is not in scope.
# ruff: noqa: RUF012

from collections.abc import Mapping

from proofsweeper.agents.pafg.adapters.turns import Classic
from proofsweeper.game.cells import Cell
from proofsweeper.game.evidence.closure import forced_by
from proofsweeper.game.view import View


class Quad(Classic):
    """Applies each instance of the placement rule to the cells that are known."""

    mechanics = {"reveal": "single", "placement": "quad"}

    def given(self, view: View) -> Mapping[Cell, bool]:
        found: dict[Cell, bool] = {}
        for fact in view.rules.conditions:
            found |= forced_by(fact.constraint.given(self.known)) or {}
        return found


class NoTriples(Quad):
    """The same, for lines of three."""

    mechanics = {"reveal": "single", "placement": "no-triples"}


class Pairs(Quad):
    """The same, for each cell and the four beside it."""

    mechanics = {"reveal": "single", "placement": "pairs"}


class Balanced(Quad):
    """The same, for rows and columns."""

    mechanics = {"reveal": "single", "placement": "balanced"}


class OneGroup(Quad):
    """The same, for what the mines cannot reach, and cannot do without."""

    mechanics = {"reveal": "single", "placement": "connected"}


class Outside(Quad):
    """The same, for the safe cells too."""

    mechanics = {"reveal": "single", "placement": "outside"}


class Snake(Quad):
    """The same, with each mine's partners."""

    mechanics = {"reveal": "single", "placement": "snake"}


class NoHalfBlocks(Classic):
    """The counts are plain. The placement is not used."""

    mechanics = {"placement": "no-half-blocks"}
