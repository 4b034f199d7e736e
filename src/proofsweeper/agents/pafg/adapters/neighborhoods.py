"""Adapters for other neighbours."""

# They are written as a plug-in would write them, where ClassVar is not in scope.
# ruff: noqa: RUF012

from proofsweeper.agents.pafg.adapters.turns import Classic


class Knight(Classic):
    """The view's neighbours are already a knight's."""

    mechanics = {"neighborhood": "knight"}


class Cross(Classic):
    """The view's neighbours are already those of the cross."""

    mechanics = {"reveal": "single", "neighborhood": "cross"}


class KnightsApart(Classic):
    """The view's neighbours are already the right ones. The placement is not used."""

    mechanics = {"neighborhood": "knights-and-row", "placement": "corners-apart"}
