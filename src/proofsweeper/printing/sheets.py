"""Laying puzzles out on pages, with Matplotlib. Lengths are in millimetres."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from proofsweeper.printing.diagram import POINTS, draw, extent, region_counts
from proofsweeper.puzzles.generate import GeneratedBoard
from proofsweeper.puzzles.instructions import instructions
from proofsweeper.text import counted, printable

PAGE = 210, 297
"""A4. The margins leave all in sight on US Letter too."""
LEFT, TOP, WIDTH, BOTTOM = 18, 20, 174, 268
GAP, LINE, CAPTION = 8, 4.6, 6
TEXT_POINTS, CHARACTERS = 9.5, 96
PUZZLE_CELL, ANSWER_CELL = (7.0, 11.0), (4.0, 6.0)
"""The least and the greatest width of a cell. A board that fills a page alone may have less."""

_STYLE: Any = {
    # A plug-in's words are no formula. Text stays text, and the same pack is the same file.
    "text.parse_math": False,
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "",
    "font.family": "sans-serif",
}


class _Slot(NamedTuple):
    """The place that each board takes up on a page."""

    across: int
    scale: float
    width: float
    height: float


def as_pdf(boards: Sequence[GeneratedBoard], links: Sequence[str] = ()) -> bytes:
    """The puzzles and then their answers. A puzzle's number leads to its link."""
    file = io.BytesIO()
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        with PdfPages(file, metadata={"Title": "Minesweeper", "CreationDate": None}) as pdf:
            pages = *_pages(boards, links, answers=False), *_pages(boards, (), answers=True)
            for number, axes in enumerate(pages, 1):
                axes.text(PAGE[0] / 2, BOTTOM + 7, str(number), size=8, ha="center", color="0.4")
                pdf.savefig(axes.figure)
    return file.getvalue()


def as_svg(board: GeneratedBoard) -> bytes:
    """The puzzle with its rules, and no answer."""
    view, file = board.view(), io.BytesIO()
    box = extent(view)
    scale = PUZZLE_CELL[1] / box.cell
    width = max(scale * box.width, 90)
    lines = _wrapped(board, width)
    top = GAP + LINE * len(lines)
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        axes = _sheet(width + 2 * GAP, top + _height(board, scale) + GAP)
        _write(axes, GAP, GAP, lines)
        _place(axes, board, _caption(board), (GAP, top), scale)
        axes.figure.savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()


def _pages(boards: Sequence[GeneratedBoard], links: Sequence[str], answers: bool) -> Iterator[Any]:
    lines = [] if answers else _wrapped(boards[0], WIDTH)
    top = TOP + 8 + LINE * len(lines)
    slot = _slot(boards, BOTTOM - top, ANSWER_CELL if answers else PUZZLE_CELL)
    each_page = slot.across * max(1, int((BOTTOM - top + GAP) // slot.height))
    for first in range(0, len(boards), each_page):
        axes = _sheet(*PAGE)
        axes.text(LEFT, TOP, "Answers" if answers else "Minesweeper", size=17, weight="bold")
        _write(axes, LEFT, TOP + 8, lines)
        for place, board in enumerate(boards[first : first + each_page]):
            row, column = divmod(place, slot.across)
            at, number = (LEFT + column * slot.width, top + row * slot.height), first + place + 1
            caption = str(number) if answers else f"{number}.  {_caption(board)}"
            link = links[number - 1] if links else None
            _place(axes, board, caption, at, slot.scale, answers, link)
        yield axes


def _slot(boards: Sequence[GeneratedBoard], room: float, cells: tuple[float, float]) -> _Slot:
    """As many boards to a page as leave room to write, and then as large as they can be."""
    boxes = [extent(board.view()) for board in boards]
    wide, tall = max(box.width for box in boxes), max(box.height for box in boxes)
    least, most = (size / boxes[0].cell for size in cells)
    words = max(_height(board, 0) for board in boards) + GAP
    across = max(
        1, min(int((WIDTH + GAP) // (least * wide + GAP)), 4 if cells < PUZZLE_CELL else 2)
    )
    down = max(1, int((room + GAP) // (least * tall + words)))
    width = (WIDTH + GAP) / across
    scale = min(most, (width - GAP) / wide, ((room + GAP) / down - words) / tall)
    return _Slot(across, scale, width, scale * tall + words - 1e-6)


def _height(board: GeneratedBoard, scale: float) -> float:
    view = board.view()
    return CAPTION + scale * extent(view).height + LINE * len(_region_lines(board))


def _region_lines(board: GeneratedBoard) -> list[str]:
    return textwrap.wrap(region_counts(board.view()), 36)


def _caption(board: GeneratedBoard) -> str:
    total = [counted(len(board.layout.mines), "mine")] * board.total
    effort = [f"effort {board.grade.effort}"] if board.grade and board.grade.effort else []
    return "  ·  ".join([*total, f"level {board.level}", *effort])


def _place(
    axes: Any,
    board: GeneratedBoard,
    caption: str,
    at: tuple[float, float],
    scale: float,
    answer: bool = False,
    link: str | None = None,
) -> None:
    view, (x, y) = board.view(), at
    axes.text(x, y + CAPTION - 2, caption, size=TEXT_POINTS, weight="bold", url=link)
    draw(axes, view, (x, y + CAPTION), scale, board.layout.mines if answer else frozenset())
    if not answer:
        _write(axes, x, y + CAPTION + scale * extent(view).height + LINE, _region_lines(board))


def _wrapped(board: GeneratedBoard, width: float) -> list[str]:
    text = printable(" ".join(instructions(board.view())))
    return textwrap.wrap(text, int(CHARACTERS * width / WIDTH))


def _write(axes: Any, x: float, y: float, lines: Sequence[str]) -> None:
    for number, line in enumerate(lines):
        axes.text(x, y + number * LINE, line, size=TEXT_POINTS)


def _sheet(width: float, height: float) -> Any:
    figure = Figure(figsize=(width * POINTS / 72, height * POINTS / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    return axes
