"""A hint in three steps, each giving away more: where to look, which clues, and the answer."""

from typing import NamedTuple

from proofsweeper.game.cells import Cell, column_name, in_words
from proofsweeper.game.rules import Rules
from proofsweeper.play.hint import hint
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.arguments.proof import Basis, Proof
from proofsweeper.reasoning.prove.levels import HARDEST, LEVELS

MOST_COMPARED = 40
"""How many of the easiest cells have their proofs worked out, in search of the shortest."""


class HintStep(NamedTuple):
    text: str
    area: tuple[Cell, ...] = ()
    clues: tuple[Cell, ...] = ()
    given: tuple[Cell, ...] = ()
    cell: Cell | None = None


def hint_steps(analysis: Analysis, assumption_met: bool = True) -> list[HintStep]:
    """Towards the easiest deduction that is left. If there is none, one step says what is."""
    if not (proof := _easiest(analysis)):
        advice = hint(analysis, assumption_met)
        return [HintStep(advice.text, clues=advice.clues, cell=advice.cell)]
    area = _box_around((proof.cell, *proof.clues), analysis.view.rules)
    first, last = area[0], area[-1]
    level = proof.level or HARDEST
    where = (
        f"Look at columns {column_name(first.col)} to {column_name(last.col)}, rows "
        f"{first.row + 1} to {last.row + 1}. A cell there follows from {LEVELS[level]} "
        f"(level {level})."
    )
    wrong_flag = " Take its flag off first." if proof.cell in analysis.view.flags else ""
    return [
        HintStep(where, area),
        HintStep(_which_clues(proof), area, proof.clues, proof.given),
        HintStep(f"{proof}.{wrong_flag}", (), proof.clues, proof.given, proof.cell),
    ]


def _easiest(analysis: Analysis) -> Proof | None:
    """Best is a proof that leans on no mine which the player has yet to find."""
    view = analysis.view
    if view.unlaid:
        return None
    unmarked = analysis.safe | (analysis.mines - view.flags if view.flags_left else frozenset())
    levels = {cell: analysis.level(cell) or HARDEST for cell in sorted(unmarked)}
    least = min(levels.values(), default=0)
    cells = [cell for cell, level in levels.items() if level == least][:MOST_COMPARED]

    def effort(proof: Proof) -> tuple[bool, int, int, bool]:
        unseen = len(unmarked.intersection(proof.given))
        return proof.basis is Basis.COUNT, unseen, len(proof.clues), proof.mine

    return min(filter(None, map(analysis.proof, cells)), key=effort, default=None)


def _box_around(cells: tuple[Cell, ...], rules: Rules) -> tuple[Cell, ...]:
    """With a margin, so that the box does not point at the answer."""
    rows, cols = [cell.row for cell in cells], [cell.col for cell in cells]
    return tuple(
        Cell(row, col)
        for row in range(max(0, min(rows) - 1), min(rules.height, max(rows) + 2))
        for col in range(max(0, min(cols) - 1), min(rules.width, max(cols) + 2))
    )


def _which_clues(proof: Proof) -> str:
    if proof.basis is Basis.COUNT:
        return "No few clues are enough. Suppose a cell there either way, and follow it through."
    parts = []
    if proof.clues:
        parts.append(
            f"the {'clues' if len(proof.clues) > 1 else 'clue'} on {in_words(proof.clues)}"
        )
    if proof.basis is Basis.TOTAL:
        parts.append("the number of mines that are left")
    return f"Use {', with '.join(parts) or 'the rule on where mines can lie'}."
