"""What a model is told. It holds everything that the reasoning, and so the grade, rests on."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping

from proofsweeper.errors import BadInput, unknown
from proofsweeper.game.board_clues import as_line
from proofsweeper.game.cells import Cell, column_name
from proofsweeper.game.mechanics.base import Mechanic
from proofsweeper.game.moves import Action, Step
from proofsweeper.game.plugins.members import Member
from proofsweeper.game.rules import Rules
from proofsweeper.game.shape import HOLE
from proofsweeper.game.table import as_text
from proofsweeper.game.view import View

PREAMBLE = "You are playing Minesweeper, by these rules:\n{rules}\n\n"
_OPENING = f"""{PREAMBLE}\
Reveal a cell that is certainly safe if there is one. Otherwise reveal the least risky cell.
"""
_CLOSING = """

{board}

Your move?"""
_END_WITH = 'End your reply with one move on a line of its own, such as "reveal C5"'

GAME_TEMPLATE = f'{_OPENING}{_END_WITH}, "flag C5" or "unflag C5".{_CLOSING}'
POSITION_TEMPLATE = f"{_OPENING}{_END_WITH}.{_CLOSING}"

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_LEGEND = (
    "Columns have letters and rows have numbers. # is a closed cell, F a flag (which may be "
    "wrong), X an exploded mine and ! a warning. Other cells are open, and . is a blank one."
)


def prompt(view: View, template: str = GAME_TEMPLATE) -> str:
    """The template, with `{rules}` and `{board}` filled in. Other braces stay, as JSON needs."""
    parts = {"rules": "\n".join(_rules(view.rules)), "board": "\n".join(_board(view))}
    return _PLACEHOLDER.sub(lambda found: parts.get(found[1], found[0]), template)


def check_template(template: str) -> None:
    names = _PLACEHOLDER.findall(template)
    for name in names:
        if name not in ("rules", "board"):
            raise unknown("placeholder in the prompt template", name, ["rules", "board"])
    if "board" not in names:
        raise BadInput("the prompt template has no {board}, so the model would not see the game")


def history_matters(view: View) -> bool:
    """Whether earlier turns could prove something that the board alone does not.

    It goes by the rules, so that a history's being there gives no hint about the position.
    """
    kinds = view.rules.mechanics
    board_says_all = (
        view.counts_mines
        and kinds.reveal.built_in
        and kinds.mine_behavior.built_in
        and kinds.mine_behavior.is_idle
        and not kinds.win.declares
    )
    return not (board_says_all or view.mines_move)


def summary(kind: type[Mechanic]) -> str:
    return " ".join((kind.__doc__ or "").split())


def rules_in_words(rules: Rules) -> Iterator[str]:
    for family, kind in rules.mechanics._asdict().items():
        if words := summary(kind):
            yield f"- {family.replace('_', ' ').capitalize()}: {words}"
    if rules.mechanics.chequered:
        yield "- The cells are shaded like a chessboard, and A1 is light."
    if rules.conditions and rules.mechanics.mine_behavior.moves_mines:
        yield "- The placement holds only until the mines first move."
    if rules.mechanics.reveal.built_in:
        yield "- An opening never spreads into a flag."


def _rules(rules: Rules) -> Iterator[str]:
    yield from rules_in_words(rules)
    # What a plug-in proves follows from its code, which its description need not match.
    plugged_in = (p for each in rules.members.values() for p in each.parts if not p.load().built_in)
    for source in dict.fromkeys(map(_code_of, plugged_in)):
        yield f"This code defines some of the rules:\n```python\n{source.strip()}\n```"


def _code_of(member: Member) -> str:
    try:
        return member.plugin.source if member.plugin else member.source()
    except (OSError, TypeError):
        raise BadInput(f"a prompt needs the code of {member.name}; put it in a file") from None


def _board(view: View) -> Iterator[str]:
    rules = view.rules
    yield f"The board is {rules.width}x{rules.height}, with {rules.mines} mines."
    if not rules.shape.is_plain:
        yield f"{rules.shape.sentence} A {HOLE} marks a place with no cell."
    if rules.shape.tiles:
        yield from (f"Neighbours of {c}: {_names(view.neighbors(c))}" for c in rules.grid.cells)
    if rules.health > 1:
        yield f"Your health is {view.health}, and each mine costs {rules.damage}."
    if rules.flag_limit is not None:
        yield f"You may have {rules.flag_limit} flags at a time."
    if view.safe_start and view.safe_start not in view.labels:
        yield f"{view.safe_start} held no mine when the game began."
    if view.unlaid or (view.laid_late and history_matters(view)):
        also = ", and so are its neighbours" if rules.first_click == "opening" else ""
        yield f"The first cell that is revealed is safe{also}."
    if view.history and history_matters(view):
        yield "The turns so far:"
        yield from _turns(view)
    yield _LEGEND
    yield ""
    yield from _grid(view)
    yield from _markings(view)


def _markings(view: View) -> Iterator[str]:
    if view.silent:
        yield "A ? is an open safe cell that gives no clue."
    if view.flags_bind:
        yield (
            "Flags are binding: every flag here is on a mine. A wrong flag costs as much health as "
            "a mine does. A right one stays, and may bring a new clue."
        )
    if view.clues:
        yield "The board also says how many mines these groups of cells hold:"
        yield from (as_line(clue, view.rules.grid, spelt_out=True) for clue in view.clues)
    if any(clue.together is not None for clue in view.clues):
        yield (
            "Together means one unbroken run, and apart means two runs or more. A line runs in "
            "the order listed. Around a cell, a run goes between cells that share a side."
        )


def _turns(view: View) -> Iterator[str]:
    labels_change = not view.rules.mechanics.clue.fixed
    if view.given:
        yield f"At the start: {_labels(view.given)}"
    flags = frozenset[Cell]()
    for number, step in enumerate(view.history, 1):
        events = "; ".join(_events(step, flags, labels_change))
        flags = step.flags
        yield f"{number}. {step.move}: {events}" if events else f"{number}. {step.move}"


def _events(step: Step, flags_before: frozenset[Cell], labels_change: bool) -> Iterator[str]:
    if step.spread:
        yield f"opened {_names(step.spread)}"
    if blown := step.exploded.intersection(step.opened):
        yield f"exploded {_names(blown)}"
    if others := set(step.opened).difference(step.spread, blown):
        yield f"also opened {_names(others)}"
    if labels_change and step.labels:
        yield f"now showing {_labels(step.labels)}"
    if step.warnings:
        yield f"warnings on {_names(step.warnings)}"
    toggled = {step.move.cell} if step.move.action in (Action.FLAG, Action.UNFLAG) else set()
    if step.flags != flags_before ^ toggled:
        yield f"flags now on {_names(step.flags) or 'no cell'}"


def _names(cells: Iterable[Cell]) -> str:
    return " ".join(map(str, sorted(cells)))


def _labels(labels: Mapping[Cell, str]) -> str:
    return " ".join(f"{cell}={_label(labels[cell])}" for cell in sorted(labels))


def _label(text: str) -> str:
    """In quotes, if it could be taken for a mark or for two labels."""
    is_ambiguous = text in ("#", "F", "X", "!", ".") or " " in text
    return json.dumps(text, ensure_ascii=False) if is_ambiguous else text or "."


def _grid(view: View) -> list[str]:
    def face(cell: Cell) -> str:
        if cell in view.labels:
            return "X" if cell in view.exploded else _label(view.labels[cell])
        return "F" if cell in view.flags else "!" if cell in view.warnings else "#"

    if not view.rules.shape.is_plain:
        return as_text(view.rules.grid, face).split("\n")
    faces, columns = list(map(face, view.rules.grid.cells)), view.rules.width
    rows = [["", *map(column_name, range(columns))]]
    rows += [
        [str(r + 1), *faces[r * columns : (r + 1) * columns]] for r in range(view.rules.height)
    ]
    width = max(max(map(len, row)) for row in rows)
    return [" ".join([text.rjust(width) for text in row]) for row in rows]
