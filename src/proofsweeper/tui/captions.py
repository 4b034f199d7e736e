"""The words around a board."""

import inspect

from rich.text import Text

from proofsweeper.game.markings import BINDING
from proofsweeper.game.rules import Rules
from proofsweeper.game.table import TOTAL
from proofsweeper.game.view import View
from proofsweeper.play.wording import NOT_MET
from proofsweeper.play.worlds import World
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.terminal.clues import tinted, tinted_regions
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


def draw_key(view: View) -> Text:
    """What the live view's board cannot show of itself."""
    looks = dict(tinted_regions(view.clues))
    parts = [Text("the edges join up")] * view.rules.shape.wraps + [Text(BINDING)] * view.flags_bind
    parts += [
        Text(f"{clue.name} {TOTAL} {clue.face}", tinted("", looks.get(clue)))
        for clue in view.clues
        if clue.kind not in ("row", "column")
    ]
    return Text(", ").join(parts)


def word_variations(rules: Rules) -> list[str]:
    """A line on the shape and on each mechanic, unless it is the classic one."""
    lines = [] if rules.shape.is_plain else [rules.shape.sentence]
    for kind in rules.mechanics.variants:
        summary = inspect.cleandoc(kind.__doc__ or "a plug-in").partition("\n\n")[0]
        lines.append(printable(f"{kind.name}: {' '.join(summary.split())}"))
    if rules.mechanics.chequered:
        lines.append("As on a chessboard, B1 and A2 are dark squares, and A1 is light.")
    return lines


def word_risk_map(analysis: Analysis, world: World) -> str:
    what = "Risks" if analysis.exact else "Estimated risks"
    return f"{what} in per cent{'' if world.is_random else f' [{NOT_MET}]'}; ok is proved safe."
