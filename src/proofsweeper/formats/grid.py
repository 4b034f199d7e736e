"""Finding a grid of symbols in text as people paste it, among titles, labels and rules.

Leaving a row out would change the position without a word. So a line is skipped only if it is
plainly not a row, and anything doubtful stays in, to be refused with its line and column.
"""

import re
from collections import Counter
from collections.abc import Sequence, Set
from typing import NamedTuple

from proofsweeper.errors import BadInput
from proofsweeper.game.cells import Cell, column_name
from proofsweeper.game.rules import MAX_SIDE
from proofsweeper.text import counted

MOST_LINES = 4 * MAX_SIDE
MOST_CHARACTERS = 10 * MAX_SIDE**2

_DELIMITERS = ",;\t|│┃║"
_WORD = re.compile(rf"""[^\s{_DELIMITERS}"'\[\]]+|[{_DELIMITERS}](?=[ "']*[{_DELIMITERS}])""")
_RULE = re.compile(r"[-+=_:~─-╿]*")
_LABEL = re.compile(r"([0-9]{1,3}|[A-Za-z]{1,2})[:.)]?")
_SIZE = re.compile(r"([0-9]{1,9})[x×][0-9]+([x×/][0-9]+)?", re.IGNORECASE)
_DRAWN = re.compile(r"^ +A(?: +[A-Z]{1,2}){0,255} *\n(?=\s*1 )", re.MULTILINE)
"""The column letters of a board that Proofsweeper drew."""
_INVISIBLE = "\ufe0e\ufe0f\u20e3\u200b\ufeff\x1a"
"""Among them, what makes a digit a keycap emoji."""
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}m")


class Symbol(NamedTuple):
    text: str
    """Empty for a spreadsheet cell with nothing in it."""
    line: int
    column: int

    def refused(self, problem: str) -> BadInput:
        return BadInput(f"line {self.line}, column {self.column}: {problem}")

    def unknown(self, advice: str = "") -> BadInput:
        if not self.text:
            return self.refused("this cell is empty; write a symbol in every cell")
        return self.refused(f"unknown symbol {self.text[:20]!r}{advice}")


class Grid(NamedTuple):
    width: int
    height: int
    symbols: dict[Cell, Symbol]
    above: str
    """The text before the grid."""
    boards: int
    """How many boards the text held. The grid is the last."""

    def check_size(self, width: int | None, height: int | None) -> None:
        """Raise `BadInput` unless the grid is as large as its header says."""
        for noun, said, found in (("row", height, self.height), ("column", width, self.width)):
            if said not in (None, found):
                raise BadInput(
                    f"the header gives {counted(said or 0, noun)}, but the grid has {found}"
                )


Row = list[Symbol]


def clean(text: str) -> str:
    """The text with plain line ends, and without what takes no room on a screen."""
    text = _COLOUR.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    for character in _INVISIBLE:
        text = text.replace(character, "")
    if not text.strip():
        raise BadInput("the file is empty")
    return text


def find_grid(text: str, known: Set[str], first_line: int = 1) -> Grid:
    """The grid in `clean` text. `known` symbols tell rows from prose; others are kept as well."""
    drawn = [match.start() for match in _DRAWN.finditer(text)]
    start = drawn[-1] if drawn else 0
    body = _drawn_board(text[start:]) if drawn else text
    if len(body.strip()) > MOST_CHARACTERS:
        raise _too_large()
    skipped = text.count("\n", 0, start)
    rows = _without_prose(_split(body, first_line + skipped, known), known)
    top = rows[0][0].line - first_line
    rows = _without_labels(rows)
    _check_shape(rows, known)
    symbols = {Cell(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}
    above = "\n".join(text.split("\n", top)[:top])
    return Grid(len(rows[0]), len(rows), symbols, above, len(drawn) or 1)


def _too_large() -> BadInput:
    return BadInput(f"this is larger than the limit of {MAX_SIDE} cells a side")


def _drawn_board(text: str) -> str:
    """The letters, the numbered rows and one line more, which may be a row with a bad number."""
    end, number = text.index("\n"), 1
    for line in re.compile(r"\s*(\S*).*").finditer(text, end):
        end = line.end()
        if line[1] != str(number) or number > MAX_SIDE:
            break
        number += 1
    return text[:end]


def _split(text: str, first_line: int, known: Set[str]) -> list[Row]:
    """The symbols of each line that has any."""
    blank = text[: len(text) - len(text.lstrip())].count("\n")
    lines = text.rstrip().split("\n", blank)[-1].split("\n")
    filled = [(n, line) for n, line in enumerate(lines, first_line + blank) if line.strip()]
    if len(filled) > MOST_LINES:
        raise _too_large()
    rows = (_split_line(line, number, known) for number, line in filled)
    return [
        row
        for row in rows
        if not _RULE.fullmatch(joined := _joined(row)) or not known.isdisjoint(joined)
        if not joined.startswith("```")
    ]


def _split_line(line: str, number: int, known: Set[str]) -> Row:
    row = [Symbol("", number, 1)] if line.lstrip(" ")[0] in _DELIMITERS else []
    for word in _WORD.finditer(line):
        empty = word[0] in _DELIMITERS
        row.append(Symbol("" if empty else word[0], number, word.start() + 1 + empty))
    while row and not row[-1].text:
        row.pop()
    words = [symbol.text for symbol in row if symbol.text]
    unspaced = len(words) == 1 or (len(words) == 2 and _LABEL.fullmatch(words[0]))
    if unspaced and words[-1] not in known:
        last = row.pop()
        row += [Symbol(text, number, column) for column, text in enumerate(last.text, last.column)]
    return row


def _joined(row: Row) -> str:
    return "".join(symbol.text for symbol in row)


def _without_prose(rows: list[Row], known: Set[str]) -> list[Row]:
    """From the first line that may be a row, or column labels, to the last."""
    marks = [_marks(row, known) for row in rows]
    sure = [mark for mark in marks if 2 * mark.count("+") > len(mark)]
    if not sure:
        if rows:
            raise next(s for s in rows[0] if s.text and s.text not in known).unknown(
                "; there is no grid here"
            )
        raise BadInput("there is no grid here")
    width = Counter(map(len, reversed(sure))).most_common(1)[0][0]

    def may_be_row(row: Row, mark: str) -> bool:
        if _column_labels(row) or "+" * max(width, 4) in mark:
            return True
        letters = {c.lower() for c in _joined(row) if c.isalpha() and c not in known}
        return len(letters) < 3 and (2 * mark.count("+") > len(mark) or len(mark) == width)

    kept = [index for index, pair in enumerate(zip(rows, marks, strict=True)) if may_be_row(*pair)]
    rows = rows[kept[0] : kept[-1] + 1] if kept else rows
    return rows[1:] if len(rows) > 1 and _is_size(rows[0], rows[1:]) else rows


def _marks(row: Row, known: Set[str]) -> str:
    """`+` for each known symbol of a line, and `-` for each other character."""
    pieces = ([s.text] if s.text in known else s.text for s in row)
    return "".join("+" if piece in known else "-" for word in pieces for piece in word)


def _is_size(row: Row, rest: list[Row]) -> bool:
    """`6x4x5` is a header, but where `x` is a closed cell, `1x2x1` may be the first row."""
    if not (size := _SIZE.fullmatch(_joined(row))):
        return False
    fits = len(row) == len(rest[0]) != int(size[1])
    return not (fits and any("x" in _joined(other).lower() for other in rest))


def _column_labels(row: Row) -> int:
    """How many columns this line labels, if it does. A word may stand in the corner."""
    words = [symbol.text for symbol in row if symbol.text]
    for labels in (words, words[1:]):
        if labels and _count_up(labels) and (len(labels) > 2 or labels is words):
            return len(labels) if len(labels) > 2 or labels[0].isalpha() else 0
    return 0


def _count_up(labels: Sequence[str]) -> bool:
    """Whether these run A, B, C, or 1, 2, 3, or 0, 1, 2, perhaps giving the last digit only.

    No edge of a position can show three such numbers, so they are never taken for clues.
    """
    names = [label.upper().lstrip("0") for label in labels]
    if names[0] == "A":
        return names == [column_name(place) for place in range(len(labels))]
    return any(
        all(name == str((first + n) % wrap).lstrip("0") for n, name in enumerate(names))
        for first in (0, 1)
        for wrap in (10, 1000)
    )


def _without_labels(rows: list[Row]) -> list[Row]:
    columns = 0
    for edge in (0, -1):
        if len(rows) > 1 and (count := _column_labels(rows[edge])):
            columns = count
            rows.pop(edge)
    margin = min(next(n for n, symbol in enumerate(row) if symbol.text) for row in rows)
    rows = [row[margin:] for row in rows]

    labels = [match[1] if (match := _LABEL.fullmatch(row[0].text)) else "?" for row in rows]
    counting = _count_up(labels) or _count_up(labels[::-1])
    if counting and (len(rows) > 2 or all(_is_labelled(row, columns) for row in rows)):
        on_both_sides = len(rows) > 2 and all(row[-1].text == row[0].text for row in rows)
        rows = [row[1 : -1 if on_both_sides else None] or row for row in rows]
    elif columns and len(rows[0]) == columns + 1:
        odd = next((row for n, row in enumerate(rows) if not _count_up(labels[: n + 1])), rows[0])
        raise odd[0].refused("the row labels should count up from 1")
    if columns and all(len(row) != columns for row in rows):
        raise rows[0][0].refused(f"this row has {len(rows[0])} cells, under {columns} labels")
    return rows


def _is_labelled(row: Row, columns: int) -> bool:
    """In a grid of two rows, 1 above 2 may as well be clues. It takes more to make them labels."""
    if columns or len(row) < 3:
        return len(row) == columns + 1 > 1
    first, second, third = row[:3]
    return not first.text.isdigit() or second.column - first.column > third.column - second.column


def _check_shape(rows: list[Row], known: Set[str]) -> None:
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if max(width, len(rows)) > MAX_SIDE:
        raise _too_large()
    model = next(row for row in rows if len(row) == width)
    for row in rows:
        if len(row) != width:
            if stranger := next((symbol for symbol in row if symbol.text not in known), None):
                raise stranger.unknown()
            raise row[min(width, len(row) - 1)].refused(
                f"this row has {counted(len(row), 'cell')}, but line {model[0].line} has {width}"
            )
