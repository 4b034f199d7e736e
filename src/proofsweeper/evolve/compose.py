"""New mechanics without a model: recipes that write a class as readable plug-in source.

A recipe's arguments are all whole numbers, so no archive can make one write anything else.
"""

import hashlib
import textwrap
from collections.abc import Callable, Iterable
from typing import NamedTuple

from proofsweeper.game.chance import Stream

Step = tuple[int, int]


class Recipe(NamedTuple):
    family: str
    draw: Callable[[Stream], Iterable[int]]
    write: Callable[..., str]


def _class(name: str, base: str, summary: str, body: str) -> str:
    docstring = textwrap.fill(f'"""{summary}"""', 96)
    members = f"{docstring}\n\n{textwrap.dedent(body).strip()}\n"
    return f"class {name}({base}):\n{textwrap.indent(members, '    ')}"


def _images(step: Step) -> list[Step]:
    """The step under each symmetry of a square. The first two are a half turn apart."""
    r, c = step
    return [(r, c), (-r, -c), (c, -r), (-c, r), (r, -c), (-r, c), (c, r), (-c, -r)]


def _draw_offsets(stream: Stream) -> list[int]:
    near = [(r, c) for r in range(-2, 3) for c in range(-2, 3) if r or c]
    copies, size = stream.choice([1, 2, 2, 4, 8]), 4 + stream.below(6)
    steps: set[Step] = set()
    while len(steps) < size:
        steps.update(_images(stream.choice(near))[:copies])
    # A set and its mirror image make the same game, so both are written as one.
    first = min(sorted(image) for image in zip(*map(_images, steps), strict=True))
    return [number for step in first for number in step]


def _offsets(*numbers: int) -> str:
    steps = list(zip(numbers[::2], numbers[1::2], strict=True))
    tag = hashlib.sha256(repr(steps).encode()).hexdigest()[:4].upper()
    picture = [
        " ".join("x" if (r, c) in steps else "." if r or c else "o" for c in range(-2, 3))
        for r in range(-2, 3)
    ]
    lines = ["def offsets(self):", *(f"    # {row}" for row in picture), f"    return {steps}"]
    summary = f"A cell has {len(steps)} neighbours, up to two steps away."
    return _class(f"Reach{len(steps)}x{tag}", "Neighborhood", summary, "\n".join(lines))


_PATHS = (
    ("Wave", "its neighbours", "board.neighbors(y, x)"),
    (
        "Cross",
        "the cells that share its sides",
        "[(y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)]",
    ),
    (
        "Saltire",
        "the cells at its corners",
        "[(y - 1, x - 1), (y - 1, x + 1), (y + 1, x - 1), (y + 1, x + 1)]",
    ),
    ("Row", "the cells to its left and right", "[(y, x - 1), (y, x + 1)]"),
)
_STOPS = (
    ("Rings", "that is {} from the click", "depth >= {}"),
    ("Cells", "that brings the cells opened to {}", "len(opened) >= {}"),
    (
        "Until",
        "that holds a count of {} or more",
        "any(board.grid[y][x].adjacent_mines >= {} for y, x in ring)",
    ),
)


def _draw_spread(stream: Stream) -> list[int]:
    path, passes, stop = (
        stream.choice([0, 0, 0, 1, 2, 3]),
        stream.choice([0, 0, 1]),
        stream.below(3),
    )
    limit = (1 + stream.below(3), 5 * (1 + stream.below(5)), 1 + passes + stream.below(2))[stop]
    return [path, passes, stop, limit]


def _spread(path: int, passes: int, stop: int, limit: int) -> str:
    (shape, whither, steps), (ending, when, test) = _PATHS[path], _STOPS[stop]
    summary = (
        f"A {f'count up to {passes}' if passes else 'zero'} opens {whither}, if they are safe, "
        f"ring after ring. The ring {when.format(limit)} is the last."
    )
    body = f"""
        def reveal(self, board, r, c):
            board.grid[r][c].is_revealed = True
            opened, ring, depth = [(r, c)], [(r, c)], 0
            while ring and not {test.format(limit)}:
                spreading = [(y, x) for y, x in ring if board.grid[y][x].adjacent_mines <= {passes}]
                ring, depth = [], depth + 1
                for y, x in spreading:
                    for row, col in {steps}:
                        if board.in_bounds(row, col):
                            cell = board.grid[row][col]
                            if not (cell.is_revealed or cell.is_flagged or cell.is_mine):
                                cell.is_revealed = True
                                ring.append((row, col))
                opened += ring
            return opened
    """
    name = f"{'Bold' * bool(passes)}{shape}{ending}{limit}"
    return _class(name, "RevealStrategy", summary, body)


_FUNCTIONS = (
    ("CappedAt", "its count, but {0}+ for {0} or more", 'count if count < {0} else "{0}+"'),
    ("Modulo", "the remainder of its count on division by {0}", "count % {0}"),
    ("GroupsOf", "its count divided by {0}, rounded up", "(count + {0} - 1) // {0}"),
    ("AtLeast", "H if its count is {0} or more, and else L", '"H" if count >= {0} else "L"'),
    ("Only", "its count if that is 0 or {0}, and else ?", 'count if count in (0, {0}) else "?"'),
    ("FoldedAt", "how far its count is from {0}", "abs(count - {0})"),
)


def _draw_function(stream: Stream) -> list[int]:
    function = stream.below(len(_FUNCTIONS))
    least = 2 if _FUNCTIONS[function][0] in ("Modulo", "GroupsOf") else 1
    return [function, least + stream.below(2)]


def _function(function: int, number: int) -> str:
    name, shows, label = _FUNCTIONS[function]
    body = f"""
        def label(self, count):
            return str({label.format(number)})

        def encode(self, board, r, c):
            return self.label(board.grid[r][c].adjacent_mines)

        def constraints(self, clue):
            counts = [n for n in range(len(clue.neighbors) + 1) if self.label(n) == clue.label]
            return [Constraint.one_of(clue.neighbors, counts)]
    """
    return _class(f"{name}{number}", "InfoStrategy", f"A cell shows {shows.format(number)}.", body)


def _quota(percent: int) -> str:
    body = f"""
        def evaluate(self, board, game, action):
            safe = [cell for row in board.grid for cell in row if not cell.is_mine]
            opened = sum(cell.is_revealed for cell in safe)
            return "won" if 100 * opened >= {percent} * len(safe) else None
    """
    return _class(f"Quota{percent}", "WinCondition", f"Open {percent}% of the safe cells.", body)


RECIPES = {
    "offsets": Recipe("neighborhood", _draw_offsets, _offsets),
    "spread": Recipe("reveal", _draw_spread, _spread),
    "function": Recipe("clue", _draw_function, _function),
    "quota": Recipe("win", lambda stream: [60 + 10 * stream.below(4)], _quota),
}
