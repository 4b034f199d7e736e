"""The words around a board."""

import inspect

from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.play.wording import NOT_MET
from proofsweeper.play.worlds import World
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.text import counted, printable


def word_state(view: View) -> str:
    """The counters that a player keeps an eye on."""
    rules = view.rules
    limit = "" if rules.flag_limit is None else f" of {rules.flag_limit}"
    parts = [counted(rules.mines, "mine"), counted(len(view.flags), "flag") + limit]
    if view.exploded:
        parts.append(f"{len(view.exploded)} hit")
    if rules.health > 1:
        parts.append(f"health {view.health}/{rules.health}")
    if view.warnings:
        parts.append(f"{counted(len(view.warnings), 'warning')} (!)")
    return ", ".join([*parts, counted(len(view.history), "move")])


def word_variations(rules: Rules) -> list[str]:
    """A line on each mechanic that is not the classic one."""
    lines = []
    for kind in rules.mechanics.variants:
        summary = inspect.cleandoc(kind.__doc__ or "a plug-in").partition("\n\n")[0]
        lines.append(printable(f"{kind.name}: {' '.join(summary.split())}"))
    if rules.mechanics.chequered:
        lines.append("As on a chessboard, B1 and A2 are dark squares, and A1 is light.")
    return lines


def word_risk_map(analysis: Analysis, world: World) -> str:
    what = "Risks" if analysis.exact else "Estimated risks"
    return f"{what} in per cent{'' if world.is_random else f' [{NOT_MET}]'}; ok is proved safe."
