"""Finding layouts that proved moves alone can clear."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from proofsweeper.errors import BadInput, BudgetExceeded
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.drawing import draw_mines
from proofsweeper.game.game import Game
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Move
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import Outcome
from proofsweeper.reasoning import backend
from proofsweeper.reasoning.analysis import Analysis, Reasoner
from proofsweeper.reasoning.proof import Proof

SEARCH_CELLS = 400_000
"""By default the search gives up once the layouts that it has tried cover this many cells."""


class NoGuess(NamedTuple):
    layout: Layout
    reveals: list[Cell]
    """Its certificate."""


def find_no_guess(rules: Rules, start: Cell, seed: int, attempts: int | None = None) -> NoGuess:
    """The seed's first layout with an opening at `start` that needs no guess from there."""
    rules = replace(rules, first_click="opening")
    room = rules.area - len(rules.spared(start))
    if rules.mines > room:
        raise BadInput(
            f"a no-guess board starts with an opening, and one at {start} leaves room for "
            f"{room} mines on {rules.width}x{rules.height}, not {rules.mines}"
        )
    attempts = attempts or max(4, SEARCH_CELLS // rules.area)
    in_kernel = backend.name() == "kernel" and rules.neighborhood == Rules.neighborhood
    if found := (_search_in_kernel if in_kernel else _search)(rules, start, seed, attempts):
        return found
    raise BudgetExceeded(
        f"no {rules.size} board that needs no guess was found in {attempts:,} attempts; "
        "use fewer mines"
    )


def _search(rules: Rules, start: Cell, seed: int, attempts: int) -> NoGuess | None:
    stream = Stream(seed, Purpose.BOARD)
    for _ in range(attempts):
        layout = Layout(
            rules.width, rules.height, draw_mines(rules, rules.spared(start), stream), start
        )
        if reveals := certificate(rules, layout):
            return NoGuess(layout, reveals)
    return None


def _search_in_kernel(rules: Rules, start: Cell, seed: int, attempts: int) -> NoGuess | None:
    """The same draws in the same order, so the same board."""
    import proofsweeper._kernel as _kernel  # noqa: PLC0415

    width, height, index = rules.width, rules.height, start.row * rules.width + start.col
    try:
        found = _kernel.find_no_guess(
            width, height, rules.mines, index, seed, min(attempts, 1 << 62)
        )
    except _kernel.Declined:
        return _search(rules, start, seed, attempts)
    if found is None:
        return None
    mines, reveals = ([rules.grid.cells[index] for index in indexes] for indexes in found)
    return NoGuess(Layout(width, height, frozenset(mines), start), reveals)


def certificate(rules: Rules, layout: Layout) -> list[Cell] | None:
    """Reveals that clear the layout from its start, each proved in its turn. None if it sticks."""
    game = _plain_game(rules, layout)
    with suppress(BudgetExceeded):
        reveals = [cell for cell, _ in _proved_reveals(game)]
        return reveals if game.outcome is Outcome.WON else None
    return None


def reasons(rules: Rules, layout: Layout) -> list[Proof]:
    """The proof of each reveal in the certificate."""
    proofs = (
        analysis.proof(cell) for cell, analysis in _proved_reveals(_plain_game(rules, layout))
    )
    return list(filter(None, proofs))


def _plain_game(rules: Rules, layout: Layout) -> Game:
    """It plays by cascade. The other built-in reveals only take more clicks to open as much."""
    return Game(Rules(neighborhood=rules.neighborhood), layout=layout)


def _proved_reveals(game: Game) -> Iterator[tuple[Cell, Analysis]]:
    reasoner = Reasoner(estimate=False)
    while not game.outcome and (safe := (analysis := reasoner.analyze(game.view())).next_safe()):
        yield safe, analysis
        game.apply(Move.reveal(safe))
