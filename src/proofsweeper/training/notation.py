"""Arguments in plain text, a step to a line: how they are taught, written and read."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from proofsweeper.game.cells import names
from proofsweeper.game.view import View
from proofsweeper.reasoning.arguments.argument import Argument, Kind, Statement

# No board has a row 300, so to copy the example can never be right.
LESSON = """\
Write numbered steps, one to a line. Each says how many mines some closed cells hold:
"= 2", "<= 1", ">= 1", "= 1 or 3" or "= any". "all" is every closed cell, and "all except" leaves some out.
- "clue CELL:" is what that open cell says of the closed cells that it looks at. Name them all, and later steps can also use what it says of where their mines are. If it reads so only because of cells that steps have settled, write "clue CELL from N M:".
- "rule:" is one instance of a rule or of a count beside the board, or what a turn showed. A rule of the whole board is "rule: all = any". It can take "from" too.
- "total:" is what the mine total says of all.
- "from N M:" follows from those steps. It may cite any number of steps that settle cells, and two others. It may cite more only to take groups that share no cell from a group that holds them all.
- "suppose:" assumes something. "from N M: clash" says that those steps cannot all hold. "refute N M:" cites a supposition and its clash, and says the opposite of the supposition.
The last step must say, with no supposition left open, that a cell holds no mine. On another board:
1. clue A301: A300 B300 = 1
2. clue B301: A300 B300 C300 = 1
3. from 1 2: C300 = 0
4. clue D301: C300 D300 E300 = 2
5. from 3 4: D300 E300 = 2
6. clue E301: D300 E300 F300 = 2
7. suppose: F300 = 1
8. from 5 6 7: clash
9. refute 7 8: F300 = 0"""  # noqa: E501

MOST_STEPS = 2_000
CELL = r"\b[a-z]{1,2}[0-9]{1,3}\b"

_KINDS = {"from": Kind.DERIVE} | {
    str(kind): kind for kind in Kind if kind not in (Kind.DERIVE, Kind.GIVEN)
}
_LINE = re.compile(
    rf"^(?:[a-z ]{{1,30}}: ?){{0,2}}[^\w\n]{{0,9}}(?:step )?([0-9]{{1,4}})[.):][^\w\n]{{0,9}}"
    rf"({'|'.join(_KINDS)})\b([^:\n]*):(.*)",
    re.MULTILINE,
)
_NUMBER = r"\b[0-9]{1,5}\b"
_CLAIM = re.compile(
    rf"(all\b(?: +except\b)?)?((?:[ ,+]|{CELL}|and\b)*+)(<=|>=|≤|≥|=) *"
    rf"(any\b|{_NUMBER}(?:(?: *, *(?:or +)?| +or +){_NUMBER})*+)"
)


class Line(NamedTuple):
    """A step as it was written."""

    number: int
    kind: Kind
    at: str | None
    cites: list[int]
    cells: list[str]
    mines: list[int] | None
    """None if the line could not be read."""


def write_argument(argument: Argument, view: View) -> str:
    closed = names(view.closed)
    steps = enumerate(argument, 1)
    return "\n".join(f"{n}. {_head(step)}: {_claim(step, closed)}" for n, step in steps)


def _head(step: Statement) -> str:
    cites = [str(source + 1) for source in step.sources]
    words = [] if step.kind is Kind.DERIVE else [str(step.kind)]
    words += [str(step.at)] if step.kind is Kind.CLUE else []
    words += (
        ["from"] if step.kind is Kind.DERIVE or (cites and step.kind is not Kind.REFUTE) else []
    )
    return " ".join([*words, *cites])


def _claim(step: Statement, closed: Sequence[str]) -> str:
    if not step.mines:
        return "clash"
    cells = names(step.cells)
    others = sorted(set(closed).difference(cells), key=closed.index) if len(cells) > 8 else closed
    if step.kind is Kind.TOTAL or len(others) + 2 < len(cells):
        cells = ["all except", *others] if others and step.kind is not Kind.TOTAL else ["all"]
    return f"{' '.join(cells)} {_counts(step.mines, len(step.cells))}"


def _counts(mines: Sequence[int], size: int) -> str:
    if len(mines) == size + 1:
        return "= any"
    if len(mines) == mines[-1] - mines[0] + 1 > 1:
        if mines[0] == 0:
            return f"<= {mines[-1]}"
        if mines[-1] == size:
            return f">= {mines[0]}"
    return f"= {' or '.join(map(str, mines))}"


def read_argument(text: str, view: View) -> list[Line]:
    """The last argument in a text of lower case. A new one starts where the numbering does."""
    lines: list[Line] = []
    for line in _lines(text, names(view.closed)):
        if lines and line.number <= lines[-1].number:
            lines.clear()
        lines.append(line)
    return lines


def _lines(text: str, closed: list[str]) -> Iterator[Line]:
    for number, word, head, body in _LINE.findall(text)[-MOST_STEPS:]:
        at = next((name.upper() for name in re.findall(CELL, head)), None)
        cites = list(map(int, re.findall(_NUMBER, head)))
        yield Line(int(number), _KINDS[word], at, cites, *_read_claim(body, closed))


def _read_claim(body: str, closed: list[str]) -> tuple[list[str], list[int] | None]:
    """Whatever follows the claim is a remark."""
    body = re.sub(r"[*`{}]", "", body).strip()
    if body.startswith("clash"):
        return [], []
    if not (found := _CLAIM.match(body)):
        return [], None
    everything, named, sign, counts = found.groups()
    cells = list(dict.fromkeys(name.upper() for name in re.findall(CELL, named)))
    if everything:
        left_out = set(cells) if "except" in everything else set()
        cells = [name for name in closed if name not in left_out]
    possible = range(len(cells) + 1)
    numbers = list(map(int, re.findall(_NUMBER, counts))) or possible
    if sign in ("<=", "≤"):
        return cells, list(possible[: max(numbers) + 1])
    mines = possible[min(numbers) :] if sign != "=" else sorted(set(numbers))
    return cells, list(mines) or None
