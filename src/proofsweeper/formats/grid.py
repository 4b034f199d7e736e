"""Finding a grid of symbols in text as people paste it, among titles, labels and rules.

Leaving a row out would change the position without a word. So a line is skipped only if it is
plainly not a row, and anything doubtful stays in, to be refused with its line and column.
"""

import re
from collections import Counter, deque
from collections.abc import Sequence, Set
from itertools import groupby, islice
from typing import NamedTuple

from proofsweeper.errors import BadInput, Remedy
from proofsweeper.formats.chat import split_chat_line
from proofsweeper.game.cells import Cell, column_name
from proofsweeper.game.rules import MAX_SIDE
from proofsweeper.game.shape import HOLE
from proofsweeper.text import counted

MOST_LINES = 4 * MAX_SIDE
MOST_CHARACTERS = 10 * MAX_SIDE**2

_DELIMITERS = ",;\t|│┃║"
_WORD = re.compile(rf"""[^\s{_DELIMITERS}"'\[\]]+|[{_DELIMITERS}](?=[ "']*[{_DELIMITERS}])""")
_RULE = re.compile(r"[-+=_:~─-╿]*|```[a-z]*")
_LABEL = re.compile(r"([0-9]{1,3}|[A-Za-z]{1,2})[:.)]?")
_DATE = re.compile(r"[0-9]{1,4}[-/][0-9]{1,2}[-/][0-9]{1,4}")
_SIZE = re.compile(r"([1-9][0-9]{0,8})[x×]([0-9]{1,9})([x×/][0-9]+)?", re.IGNORECASE)
_OUR_HEADING = re.compile(r"[0-9]+x[0-9]+(/[0-9]+[a-z]|nominetotal|cropped)")
_DRAWN = re.compile(r"^ +A(?: +[A-Z]{1,2}){0,255} *\n(?=\s*1 )", re.MULTILINE)
"""The column letters of a board that Proofsweeper drew."""
_SHAPE_LINE = re.compile(r"^ *shape: *([a-z]+)( \(.*\))? *$", re.MULTILINE | re.IGNORECASE)
_INVISIBLE = "\ufe0e\ufe0f\u20e3\u200b\ufeff\x1a"
"""Among them, what makes a digit a keycap emoji."""
_FENCE = re.compile(r"```(?![a-z]+ *$)", re.MULTILINE)
"""A code fence that names no language. In a chat message a row may share its line."""
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}m")


class Symbol(NamedTuple):
    text: str
    """Empty for a spreadsheet cell with nothing in it."""
    line: int
    column: int
    is_spoiler: bool = False
    """Whether a chat hides it until it is clicked."""
    is_chat: bool = False
    """Whether its row is in a chat's markup, where wide gaps do not set a label apart."""

    def refused(self, problem: str, remedy: Remedy | None = None) -> BadInput:
        return BadInput(f"line {self.line}, column {self.column}: {problem}", remedy)

    def unknown(self, remark: str = "", remedy: Remedy | None = None) -> BadInput:
        if not self.text:
            return self.refused("this cell is empty; write a symbol in every cell")
        return self.refused(f"unknown symbol {self.text[:20]!r}{remark}", remedy)


class SymbolGrid(NamedTuple):
    width: int
    height: int
    symbols: dict[Cell, Symbol]
    above: str
    """The text before the grid."""
    boards: int
    """How many boards the text held. The grid is the last."""
    is_drawn: bool
    """Whether it has letters above and numbers beside it, as Proofsweeper draws a board."""
    margin: Symbol | None
    """The top of an empty column beside a spreadsheet's grid, which may be cells left blank."""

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
    text = without_invisible(_FENCE.sub("   ", text))
    if not text.strip():
        raise BadInput("the file is empty")
    return text


def without_invisible(text: str) -> str:
    for character in _INVISIBLE:
        text = text.replace(character, "")
    return text


def find_grid(
    text: str, known: Set[str], first_line: int = 1, bare_labels: bool = True
) -> SymbolGrid:
    """The grid in `clean` text. `known` symbols tell rows from prose; others are kept as well.

    `bare_labels`: numbers that count up along an edge are labels, even if nothing sets them apart.
    """
    drawn = [match.start() for match in _DRAWN.finditer(text)]
    start = drawn[-1] if drawn else 0
    body = _drawn_board(text[start:]) if drawn else text
    if len(body) > MOST_CHARACTERS:
        raise _too_large()
    skipped = text.count("\n", 0, start)
    rows = _without_prose(_split(body, first_line + skipped, known), known)
    top = rows[0][0].line - first_line
    margin = _empty_column(rows, text.split("\n", top + MOST_LINES), first_line)
    rows = _without_labels(rows, bare_labels)
    _check_shape(rows, known)
    symbols = {Cell(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}
    above = "\n".join(text.split("\n", top)[:top])
    return SymbolGrid(len(rows[0]), len(rows), symbols, above, len(drawn) or 1, bool(drawn), margin)


def _empty_column(rows: list[Row], lines: list[str], first_line: int) -> Symbol | None:
    """Tabs and bars at the ends of rows are a margin or a frame. Commas leave a cell empty."""
    numbers = [row[0].line - first_line for row in rows]
    if numbers[-1] >= len(lines) or _column_labels(rows[0]):
        return None
    for edge in (r"^ *(?=[,;])", r"[^\]], *$|; *$"):
        found = [re.search(edge, lines[number].replace('""', "")) for number in numbers]
        if all(found) and found[0]:
            return Symbol("", rows[0][0].line, found[0].end() + 1)
    return None


def take_shape_line(text: str) -> tuple[str, str | None]:
    """The text with its `shape:` lines blank, and the tiling that one gives to the last board."""
    last = deque(_SHAPE_LINE.finditer(text), 1)
    is_its_own = last and len(_DRAWN.findall(text, last[0].end())) <= 1
    return _SHAPE_LINE.sub("", text), last[0][1].lower() if is_its_own else None


def start_of_last_board(text: str) -> int:
    """Where the last of several drawn boards begins. With one or none, the start of the text."""
    drawn = deque(_DRAWN.finditer(text), 2)
    return drawn[1].start() if len(drawn) > 1 else 0


def may_have_holes(text: str) -> bool:
    """Whether the sign of a hole is among others. A line of it alone may be a rule or a fence."""
    return any(HOLE in line and line.strip(f"{HOLE} \t") for line in text.split("\n"))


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
    """The symbols of each line, except for blank lines, rules and fences."""
    filled = list(islice(re.finditer(r"^.*\S.*", text, re.MULTILINE), MOST_LINES + 1))
    if len(filled) > MOST_LINES:
        raise _too_large()
    rows, number, at = [], first_line, 0
    for line in filled:
        number, at = number + text.count("\n", at, line.start()), line.start()
        row = _split_line(line[0], number, known)
        if not (_RULE.fullmatch(joined := _joined(row)) and known.isdisjoint(joined[:1])):
            rows.append(row)
    return rows


def _split_line(line: str, number: int, known: Set[str]) -> Row:
    if cells := split_chat_line(line):
        return [Symbol(text, number, offset + 1, hidden, True) for text, offset, hidden in cells]
    row = [Symbol("", number, 1)] if line.lstrip(" ")[0] in _DELIMITERS else []
    for word in _WORD.finditer(line):
        empty = word[0] in _DELIMITERS
        row.append(Symbol("" if empty else word[0], number, word.start() + 1 + empty))
    while row and not row[-1].text:
        row.pop()
    words = _words(row)
    unspaced = len(words) == 1 or (len(words) == 2 and _LABEL.fullmatch(words[0]))
    if unspaced and words[-1] not in known:
        last = row.pop()
        row += [Symbol(text, number, column) for column, text in enumerate(last.text, last.column)]
    return row


def _words(row: Row) -> list[str]:
    return [symbol.text for symbol in row if symbol.text]


def _joined(row: Row) -> str:
    return "".join(_words(row))


def _without_prose(rows: list[Row], known: Set[str]) -> list[Row]:
    """From the first line that may be a row, or column labels, to the last."""
    if not rows:
        raise BadInput("there is no grid here")
    # A heading is made of known symbols too, and must not pass for the only row.
    body = [row for row in rows[:-1] if not _SIZE.fullmatch(_joined(row))] + rows[-1:]
    widths = [len(_words(row)) for row in reversed(body) if _mostly_known(row, known)]
    if not widths:
        stranger = next(symbol for symbol in body[0] if symbol.text and symbol.text not in known)
        raise stranger.unknown("; there is no grid here")
    width = Counter(widths).most_common(1)[0][0]
    kept = [
        n for n, row in enumerate(rows) if _column_labels(row) or _may_be_row(row, width, known)
    ]
    rows = rows[kept[0] : kept[-1] + 1] if kept else rows
    return rows[1:] if len(rows) > 1 and _is_size(rows[0], rows[1:]) else rows


def _may_be_row(row: Row, width: int, known: Set[str]) -> bool:
    """A row, perhaps with a slip in it or a remark beside it, as against a line of prose."""
    words = _words(row)
    if len(words) == width and known >= set(words):
        return True  # Even if it reads like a date, as 0 -1 -1 does.
    pieces = [piece for word in words for piece in ([word] if word in known else word)]
    runs = [len(list(run)) for is_known, run in groupby(pieces, known.__contains__) if is_known]
    cells = width - (words[0] not in known and bool(_LABEL.fullmatch(words[0])))
    if max(runs, default=0) >= max(cells, 5):
        return True
    letters = {piece.lower() for piece in pieces if piece.isalpha() and piece not in known}
    if len(letters) >= 3 or _DATE.match(_joined(row)):
        # A word in a row of its own length is a bad cell, unless the "cells" are its letters.
        return len(pieces) > len(words) == width and _mostly_known(row, known)
    return 2 * sum(runs) > len(pieces) or width in (len(words), len(pieces))


def _mostly_known(row: Row, known: Set[str]) -> bool:
    """Half is enough, so that a label beside a single cell makes a row."""
    words = _words(row)
    return 2 * sum(word in known for word in words) >= len(words)


def _is_size(row: Row, rest: list[Row]) -> bool:
    """`6x4x5` is a header, but where `x` is a closed cell, `1x2x1` may be the first row."""
    if not (size := _SIZE.fullmatch(_joined(row))):
        return bool(_OUR_HEADING.match(_joined(row)))
    if (int(size[1]), int(size[2])) == (len(rest[0]), len(rest)):
        return True
    signs_of_a_row = len(row) == len(rest[0]), any("x" in _joined(other).lower() for other in rest)
    # A header with a total is held against the grid later, so taking it for one hides nothing.
    return not (all(signs_of_a_row) if size[3] else any(signs_of_a_row))


def _column_labels(row: Row) -> int:
    """How many columns this line labels, if it does. A word may stand in the corner."""
    words = [] if row and row[0].is_chat else _words(row)
    for labels in (words, words[1:]):
        if labels and _count_up(labels) and (len(labels) > 2 or labels is words):
            return len(labels) if len(labels) > 2 or labels[0].isalpha() else 0
    return 0


def _count_up(labels: Sequence[str]) -> bool:
    """Whether these run A, B, C, or 1, 2, 3, or 0, 1, 2, perhaps giving the last digit only."""
    names = [label.upper().lstrip("0") for label in labels]
    if names[0] == "A":
        return names == [column_name(place) for place in range(len(labels))]
    return any(
        all(name == str((first + n) % wrap).lstrip("0") for n, name in enumerate(names))
        for first in (0, 1)
        for wrap in (10, 1000)
    )


def _without_labels(rows: list[Row], bare_labels: bool) -> list[Row]:
    columns = 0
    for edge in (0, -1):
        may_label = len(rows) > 1 and (bare_labels or _words(rows[edge])[-1].isalpha())
        if may_label and (count := _column_labels(rows[edge])):
            columns = count
            rows.pop(edge)
    margin = min(next(n for n, symbol in enumerate(row) if symbol.text) for row in rows)
    rows = [row[margin:] for row in rows]

    labels = [_row_label(row) for row in rows]
    counting = _count_up(labels) or _count_up(labels[::-1])
    set_apart = all(_is_labelled(row, columns) for row in rows)
    if counting and (set_apart or (bare_labels and len(rows) > 2)):
        on_both_sides = len(rows) > 2 and all(row[-1].text == row[0].text for row in rows)
        rows = [row[1 : -1 if on_both_sides else None] or row for row in rows]
    elif columns and len(rows[0]) == columns + 1:
        odd = next((row for n, row in enumerate(rows) if not _count_up(labels[: n + 1])), rows[0])
        raise odd[0].refused("the row labels should count up from 1")
    if columns and all(len(row) != columns for row in rows):
        raise rows[0][0].refused(f"this row has {len(rows[0])} cells, under {columns} labels")
    return rows


def _row_label(row: Row) -> str:
    """The row's first word, if it could be a label and stands apart. Otherwise `?`."""
    match = None if row[0].is_chat else _LABEL.fullmatch(row[0].text)
    return match[1] if match and len(row) > 1 and row[1].column > row[0].column + 1 else "?"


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
