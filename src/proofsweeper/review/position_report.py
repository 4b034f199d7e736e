"""The analysis of a position as JSON and in words, for the command line and the page alike."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from proofsweeper.agents.flag_trials import flag_trial
from proofsweeper.agents.lookahead.player import advise
from proofsweeper.agents.lookahead.search import Advice
from proofsweeper.agents.solver import telling_flag
from proofsweeper.formats.heading import write_settings
from proofsweeper.game.cells import Cell, in_words, names
from proofsweeper.game.view import View
from proofsweeper.play.hint import TRY_FLAGS, Hint
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.notation import good_to, risk_text, risk_to_json, short, whole
from proofsweeper.review.guesses import MOST_NAMED, Guesses, weigh_guesses, word_guesses
from proofsweeper.text import counted

MOST_REASONS = 200
"""How many safe cells, and how many mines, are given a reason."""
_NO_PROOF = Hint("These numbers prove no cell safe. The rest of the board, or its mine total, may.")


def position_to_json(analysis: Analysis, guesses: Guesses | None = None) -> dict[str, Any]:
    view, layouts = analysis.view, analysis.layouts
    # Most cells of a big board share one risk, and it may have thousands of digits.
    written = lru_cache(maxsize=8, typed=True)(risk_to_json)
    if view.total_known:
        priced, best = view.closed, analysis.best
    else:
        priced, best = sorted(analysis.safe | analysis.mines), analysis.next_safe()
    return {
        "width": view.rules.width,
        "height": view.rules.height,
        "mine_total": view.rules.mines if view.total_known else None,
        "exact": analysis.exact,
        "margin": analysis.margin if view.total_known else None,
        "layouts": None if layouts is None else whole(layouts),
        "safe": names(analysis.safe),
        "mines": names(new_mines(analysis)),
        "levels": {str(cell): level for cell, level in analysis.levels.items()},
        "wrong_flags": names(wrong_flags(analysis)),
        "overflagged": names(overflagged(view)),
        "risk": {str(cell): written(analysis.risk(cell)) for cell in priced},
        "best": str(best) if best else None,
        "lookahead": _advice_to_json(advice) if (advice := advise(analysis)) else None,
    } | (guesses or weigh_guesses(analysis)).to_json()


def new_mines(analysis: Analysis) -> frozenset[Cell]:
    """The proved mines, but for those with a binding flag, which are in plain sight."""
    return analysis.mines - analysis.view.markings.flagged


def wrong_flags(analysis: Analysis) -> frozenset[Cell]:
    """The flags on cells that are proved safe."""
    return analysis.view.flags & analysis.safe


def overflagged(view: View) -> dict[Cell, list[Cell]]:
    """The numbers that touch more flags than they have mines, each with those flags."""
    if not view.counts_mines:
        return {}
    near_flags = {cell for flag in view.flags for cell in view.rules.grid.seen_from[flag]}
    found, marked = {}, view.flags | view.exploded
    for cell in sorted(near_flags & view.labels.keys() - view.exploded - view.silent):
        around = set(view.neighbors(cell))
        if len(around & marked) > int(view.labels[cell]):
            found[cell] = sorted(around & view.flags)
    return found


def word_flags(analysis: Analysis) -> Iterator[Hint]:
    """Whatever is surely wrong with the flags. They are no evidence, so no proof suffers."""
    view = analysis.view
    if wrong := sorted(wrong_flags(analysis)):
        cells = in_words(wrong, MOST_REASONS)
        yield Hint(f"Wrong flags, on cells proved safe: {cells}", wrong[0], tuple(wrong[1:]))
    crowded = overflagged(view)
    for cell, flags in islice(crowded.items(), MOST_NAMED):
        touches = f"{counted(len(flags), 'flag')}, on {in_words(flags)}"
        text = f"Too many flags: {cell} shows {view.labels[cell]} and touches {touches}"
        yield Hint(text, cell, tuple(flags))
    if rest := list(crowded)[MOST_NAMED:]:
        yield Hint(f"Too many flags also round {in_words(rest)}", rest[0], tuple(rest[1:]))
    placed, left = len(view.flags), view.rules.mines - len(view.exploded)
    if view.total_known and placed > left:
        yield Hint(f"More flags than mines: {counted(placed, 'flag')} for {counted(left, 'mine')}")


def word_count(analysis: Analysis) -> str:
    """It names the rules as a heading does, so that a map of risks reads back under them."""
    rules = analysis.view.rules
    variant = "" if rules.is_classic else write_settings(rules)
    if not analysis.view.total_known:
        why = "a part of a board" if analysis.view.cropped else "no mine total"
        return f"{rules.width}x{rules.height}, {why}{variant}: proofs only"
    if not analysis.exact:
        why = " and ".join(analysis.caveats)
        summary = f"the risks are estimates{good_to(analysis.margin)}, because {why}"
    elif (layouts := analysis.layouts) is None:
        summary = "the risks are exact"
    else:
        summary = "1 layout fits" if layouts == 1 else f"{short(layouts)} layouts fit"
    return f"{rules.size}{variant}: {summary}"


def word_advice(analysis: Analysis, guesses: Guesses | None = None) -> Iterator[Hint]:
    """The best move, what lookahead adds, and then what there is to say of the guesses."""
    if not analysis.view.total_known:
        safe = analysis.next_safe()
        yield Hint(f"Best move: {safe}, which is proved safe.", safe) if safe else _NO_PROOF
        return
    guesses, advice = guesses or weigh_guesses(analysis), advise(analysis)
    if (best := analysis.best) is None:
        yield Hint("No cell is left to open.")
    elif analysis.safe:
        outlook = _outlook(analysis.view, guesses, advice)
        yield Hint(f"Best move: {best}, which is proved safe. {outlook}.", best)
    elif move := telling_flag(analysis):
        yield Hint(f"Best move: {move}, which is a proved mine and may show a number.", move.cell)
        return
    elif move := flag_trial(analysis):
        yield Hint(f"Best move: {move}. {TRY_FLAGS}", move.cell)
        return
    else:
        risk = risk_text(analysis.risk(best))
        yield Hint(f"Best guess: {best}, the safest cell, at risk {risk}.", best)
    if advice:
        yield from _word_lookahead(analysis, advice)
    yield from word_guesses(analysis, guesses)


def _outlook(view: View, guesses: Guesses, advice: Advice | None) -> str:
    if guesses.tosses:
        return "A guess will be needed later"
    if advice and advice.win_chance is not None and advice.win_chance < 1:
        return "A guess may be needed later"
    # With a life to spare, a sure win may still take a guess.
    if advice and advice.win_chance and view.lives == 1:
        return "No guess is needed"
    return "No guess is needed for this move"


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
