"""Packs: puzzles in rising order, no two of which share a solution."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from proofsweeper.errors import BadInput, BudgetExceeded
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import SEEDS, check_seed
from proofsweeper.game.rules import Rules
from proofsweeper.puzzles.generate import GeneratedBoard, generate
from proofsweeper.reasoning.prove.levels import check_level
from proofsweeper.text import counted

MOST_REPEATS = 20
"""A board that gives a known solution so many times running has no more to give."""


def shared_out(levels: Iterable[int], count: int) -> list[int | None]:
    """A level for each of `count` boards, in equal shares. Easier ones get any left over."""
    for level in (levels := list(levels)):
        check_level(level)
    if len(rising := sorted(set(levels))) > count:
        raise BadInput(f"{counted(len(rising), 'level')} need as many boards, not {count}")
    return [rising[n * len(rising) // count] if rising else None for n in range(count)]


def in_turn(
    rules: Rules, seed: int, levels: Sequence[int | None], effort: int | None = None, **options: Any
) -> Iterator[tuple[int, GeneratedBoard | BudgetExceeded]]:
    """For each level a seed, from this one on, with its board or the reason why it has none.

    A paper puzzle whose solution has come before is passed over, with its seed. Among other levels,
    the first is not held to the `effort`, for it never has any.
    """
    check_seed(seed)
    seeds, solutions = iter(range(seed, SEEDS)), set[frozenset[Cell]]()
    for level in levels:
        least = 0 if effort and level == 1 and set(levels) != {1} else effort
        try:
            for seed in islice(seeds, MOST_REPEATS):
                board = generate(rules, seed, level=level, effort=least, **options)
                if not (board.paper and board.layout.mines in solutions):
                    break
            else:
                raise BudgetExceeded(f"{rules.size} gave no puzzle with a new solution")
        except BudgetExceeded as error:
            yield seed, error
        else:
            solutions.add(board.layout.mines)
            yield seed, board


def in_rising_order(boards: Iterable[GeneratedBoard]) -> list[GeneratedBoard]:
    def difficulty(board: GeneratedBoard) -> tuple[int, ...]:
        grade = board.grade
        work = (grade.effort, grade.hardest or 0) if grade else ()
        return board.level, *work, -len(board.layout.given)

    return sorted(boards, key=difficulty)


def make_pack(
    rules: Rules | None = None,
    seed: int = 0,
    *,
    count: int = 12,
    levels: Iterable[int] = (),
    **options: Any,
) -> list[GeneratedBoard]:
    """Paper puzzles, shared out among the `levels`. The other options are those of `generate`."""
    boards = []
    for _, made in in_turn(
        rules or Rules(), seed, shared_out(levels, count), paper=True, **options
    ):
        if isinstance(made, BudgetExceeded):
            raise made
        boards.append(made)
    return in_rising_order(boards)
