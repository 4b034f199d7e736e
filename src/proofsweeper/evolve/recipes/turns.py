"""Recipes for what a click opens, and for when a game is won."""

from proofsweeper.evolve.recipes.writing import Recipe, write_class
from proofsweeper.game.chance import Stream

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
        f"A cell whose neighbours hold {f'up to {passes}' if passes else 'no'} mine opens "
        f"{whither}, if they are safe, "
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
    name = f"{'Bold' if passes else ''}{shape}{ending}{limit}"
    return write_class(name, "RevealStrategy", summary, body)


def _quota(percent: int) -> str:
    body = f"""
        def evaluate(self, board, game, action):
            safe = [cell for row in board.grid for cell in row if not cell.is_mine]
            opened = sum(cell.is_revealed for cell in safe)
            return "won" if 100 * opened >= {percent} * len(safe) else None
    """
    return write_class(
        f"Quota{percent}", "WinCondition", f"Open {percent}% of the safe cells.", body
    )


RECIPES = {
    "spread": Recipe("reveal", _spread, _draw_spread),
    "quota": Recipe("win", _quota, lambda stream: [60 + 10 * stream.below(4)]),
}
