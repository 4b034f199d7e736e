"""The analysis of a position as JSON and in words, for the command line and the page alike."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from proofsweeper.agents.lookahead import Advice, advise
from proofsweeper.game.cells import Cell, in_words, names
from proofsweeper.play.guesses import Guesses, weigh_guesses, word_guesses
from proofsweeper.play.hint import Hint
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.notation import risk_text, risk_to_json, short, whole

MOST_REASONS = 200
"""How many safe cells, and how many mines, are given a reason."""


def position_to_json(analysis: Analysis, guesses: Guesses | None = None) -> dict[str, Any]:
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
        "levels": {str(cell): level for cell, level in analysis.levels.items()},
        "wrong_flags": names(wrong_flags(analysis)),
        "risk": {str(cell): written(analysis.risk(cell)) for cell in view.closed},
        "best": str(best) if best else None,
        "lookahead": _advice_to_json(advice) if (advice := advise(analysis)) else None,
    } | (guesses or weigh_guesses(analysis)).to_json()


def wrong_flags(analysis: Analysis) -> frozenset[Cell]:
    """The flags on cells that are proved safe."""
    return analysis.view.flags & analysis.safe


def word_wrong_flags(cells: Iterable[Cell]) -> str:
    return f"Wrong flags, on cells proved safe: {in_words(cells, MOST_REASONS)}"


def word_count(analysis: Analysis) -> str:
    if (layouts := analysis.layouts) is None:
        summary = f"the risks are estimates, because {' and '.join(analysis.caveats)}"
    else:
        summary = "1 layout fits" if layouts == 1 else f"{short(layouts)} layouts fit"
    return f"{analysis.view.rules.size}: {summary}"


def word_advice(analysis: Analysis, guesses: Guesses | None = None) -> Iterator[Hint]:
    """The best move, what lookahead adds, and then what there is to say of the guesses."""
    guesses = guesses or weigh_guesses(analysis)
    if (best := analysis.best) is None:
        yield Hint("No cell is left to open.")
    elif analysis.safe:
        outlook = "A guess will be needed later" if guesses.tosses else "No guess is needed"
        yield Hint(f"Best move: {best}, which is proved safe. {outlook}.", best)
    else:
        risk = risk_text(analysis.risk(best))
        yield Hint(f"Best guess: {best}, the safest cell, at risk {risk}.", best)
    if advice := advise(analysis):
        yield from _word_lookahead(analysis, advice)
    yield from word_guesses(analysis, guesses)


def _word_lookahead(analysis: Analysis, advice: Advice) -> Iterator[Hint]:
    cell, reason, win_chance = advice
    if not analysis.safe:
        risk = risk_text(analysis.risk(cell))
        yield Hint(f"Lookahead's guess: {cell}, at risk {risk}; {reason}.", cell)
    if win_chance is not None:
        yield Hint(f"Chance of winning with perfect play: {risk_text(win_chance)}.")


def _advice_to_json(advice: Advice) -> dict[str, str | None]:
    chance = None if advice.win_chance is None else risk_to_json(advice.win_chance)
    return {"cell": str(advice.cell), "reason": advice.reason, "win_chance": chance}
