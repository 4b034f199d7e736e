"""The analysis of a position as JSON, for the command line and the page alike."""

from functools import lru_cache
from typing import Any

from proofsweeper.agents.lookahead import Advice, advise
from proofsweeper.game.cells import Cell, names
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.notation import risk_to_json, whole


def position_to_json(analysis: Analysis) -> dict[str, Any]:
    view, layouts, best = analysis.view, analysis.layouts, analysis.best
    # Most cells of a big board share one risk, and it may have thousands of digits.
    written = lru_cache(maxsize=8, typed=True)(risk_to_json)
    return {
        "width": view.rules.width,
        "height": view.rules.height,
        "mine_total": view.rules.mines,
        "exact": analysis.exact,
        "layouts": None if layouts is None else whole(layouts),
        "safe": names(analysis.safe),
        "mines": names(analysis.mines),
        "wrong_flags": names(wrong_flags(analysis)),
        "risk": {str(cell): written(analysis.risk(cell)) for cell in view.closed},
        "best": str(best) if best else None,
        "lookahead": _advice_to_json(advice) if (advice := advise(analysis)) else None,
    }


def wrong_flags(analysis: Analysis) -> frozenset[Cell]:
    """The flags on cells that are proved safe."""
    return analysis.view.flags & analysis.safe


def _advice_to_json(advice: Advice) -> dict[str, str | None]:
    chance = None if advice.win_chance is None else risk_to_json(advice.win_chance)
    return {"cell": str(advice.cell), "reason": advice.reason, "win_chance": chance}
