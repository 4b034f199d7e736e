"""The player `llm`: a model is shown the board, and proposes each move."""

import re
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from proofsweeper.agents.baselines import random_player
from proofsweeper.agents.context import Agent, AgentContext
from proofsweeper.agents.players import LLM, Player
from proofsweeper.errors import BadInput, IllegalMove
from proofsweeper.game.cells import Cell, column_name
from proofsweeper.game.moves import Move
from proofsweeper.game.view import View
from proofsweeper.integrations.model import Client, Endpoint, UnusableReply, without_thoughts
from proofsweeper.play.audit import Grade, grade
from proofsweeper.play.referee import Turn

UNUSABLE = "at random, after an unusable reply"

_TASK = """You are playing Minesweeper. Columns have letters and rows have numbers.
# is a closed cell, F a flag, X an exploded mine and ! a warning. Other cells are open.
Reveal a cell that is certainly safe if there is one. Otherwise reveal the least risky cell.
End your reply with one move on a line of its own, such as "reveal C5", "flag C5" or "unflag C5"."""

_VERB = r"(reveal|open|click|flag|unflag|chord)\b\W*(?:on\W+)?(?:cell\W+)?"
_CELL = r"([a-z]{1,2}[0-9]{1,3})"
_LEAD_IN = r"(?:(?:(?:my|the|final|next|best) )*(?:move|answer)(?: is)?\W+)?"
_MARKUP = r"[\s*_`\"'#>.!\[\]]*"
_LINE_WITH_VERB = re.compile(rf"{_MARKUP}{_LEAD_IN}{_VERB}{_CELL}\)?{_MARKUP}")
_LINE_IN_SHORT = re.compile(rf"{_MARKUP}{_LEAD_IN}(?:([rfuc]) +)?{_CELL}{_MARKUP}")
_IN_PROSE = re.compile(rf"((?:not|n't|never|avoid)(?: \w+){{0,2}}[ *_`]+)?\b{_VERB}{_CELL}\b")
LONGEST_MOVE_LINE = 80


class Replies(NamedTuple):
    """What a model proposed, whatever the gate then made of it."""

    total: int = 0
    proved: int = 0
    needless: int = 0
    """Reveals of a cell that was not proved safe when another was, or of a proved mine."""
    unusable: int = 0

    @classmethod
    def of(cls, turn: Turn) -> "Replies":
        """The tally of one turn. The move that stands in for an unusable reply earns nothing."""
        if turn.proposal.note.startswith(UNUSABLE):
            return cls(1, unusable=1)
        found = grade(turn.analysis, turn.proposal).grade
        return cls(1, int(found is Grade.PROVED), int(found in (Grade.NEEDLESS, Grade.PROVED_MINE)))

    def plus(self, other: "Replies") -> "Replies":
        return Replies(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def share(self, count: int) -> float:
        return count / (self.total or 1)

    def to_json(self) -> dict[str, float]:
        counts = self._asdict()
        return counts | {f"{key}_share": self.share(counts[key]) for key in self._fields[1:]}


@cache
def model_player(endpoint: Endpoint) -> Player:
    return LLM._replace(build=partial(_build, Client(endpoint)))


def _build(client: Client, context: AgentContext) -> Agent:
    stand_in = random_player(context)

    def move(view: View) -> Move:
        # One message a move: the board is all that there is to know, and contexts stay small.
        try:
            proposal = read_move(client.ask([{"role": "user", "content": prompt(view)}]))
            view.check(proposal)
        except (UnusableReply, IllegalMove) as error:
            drawn = stand_in(view)
            return Move(drawn.action, drawn.cell, f"{UNUSABLE}: {error}")
        return proposal

    return move


def read_move(reply: str) -> Move:
    """The last move on a line of its own, or else the last one that the prose recommends."""
    text = without_thoughts(reply).lower().replace("’", "'")
    lines = [line for line in map(str.strip, text.splitlines()) if len(line) <= LONGEST_MOVE_LINE]
    named = (
        [found.groups() for found in map(_LINE_WITH_VERB.fullmatch, lines) if found]
        or [found.groups() for found in map(_LINE_IN_SHORT.fullmatch, lines) if found]
        or [(verb, cell) for denial, verb, cell in _IN_PROSE.findall(text) if not denial]
    )
    for verb, cell in named[-1:]:
        with suppress(BadInput):
            return Move.parse(cell if verb in (None, "open", "click") else f"{verb} {cell}")
    raise UnusableReply("the reply names no move")


def prompt(view: View) -> str:
    rules = view.rules
    lines = [_TASK, "", f"The board is {rules.width}x{rules.height}, with {rules.mines} mines."]
    lines += [" ".join((kind.__doc__ or "").split()) for kind in rules.mechanics]
    if rules.health > 1:
        lines.append(f"Your health is {view.health}, and each mine costs {rules.damage}.")
    if rules.flag_limit is not None:
        lines.append(f"You may have {rules.flag_limit} flags at a time.")
    if not view.labels and (view.laid_late or view.safe_start):
        lines.append(f"{view.safe_start or 'The first cell that you reveal'} is safe.")
    return "\n".join([*filter(None, lines), "", *_board(view), "", "Your move?"])


def _board(view: View) -> list[str]:
    def face(cell: Cell) -> str:
        if cell in view.labels:
            return "X" if cell in view.exploded else view.labels[cell] or "."
        return "F" if cell in view.flags else "!" if cell in view.warnings else "#"

    columns = range(view.rules.width)
    rows = [["", *map(column_name, columns)]]
    rows += [[str(r + 1), *(face(Cell(r, c)) for c in columns)] for r in range(view.rules.height)]
    width = max(len(text) for row in rows for text in row)
    return [" ".join(text.rjust(width) for text in row) for row in rows]
