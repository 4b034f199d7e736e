"""PAFG's four stages: first, primary, advanced, guess. A move's note names the one behind it."""

from types import MappingProxyType

from proofsweeper.agents.context import Agent, AgentContext, mark_time, open_cell
from proofsweeper.agents.pafg.clues import CountClue, make_clue
from proofsweeper.agents.pafg.deduce import (
    LARGEST_GROUP,
    by_enumeration,
    eliminate,
    single_numbers,
)
from proofsweeper.agents.pafg.estimate import estimate
from proofsweeper.agents.pafg.hooks import Adapter
from proofsweeper.game.cells import Cell
from proofsweeper.game.moves import Move, Step
from proofsweeper.game.view import View


def pafg_player(context: AgentContext) -> Agent:
    return Pafg(Adapter)


class Pafg:
    """The agent. It remembers what it has worked out for as long as the mines stay put."""

    def __init__(self, adapter: type[Adapter]) -> None:
        self._adapter = adapter
        self._past: tuple[Step, ...] = ()
        self._known: dict[Cell, bool] = {}
        self._unplayed: dict[Cell, str] = {}
        """Known cells that are still to be opened or flagged, each with the stage that found it."""
        self._unread: dict[Cell, None] = {}
        """The open cells whose labels may have more to give."""
        self._clues: list[CountClue] = []

    def __call__(self, view: View) -> Move:
        self._catch_up(view)
        return (
            self._first(view)
            or self._play_known(view)
            or self._primary(view)
            or self._advanced(view)
            or self._guess(view)
        )

    def _first(self, view: View) -> Move | None:
        if view.labels:
            return None
        cell = view.safe_start or self._opening(view)
        return None if cell in view.warnings else open_cell(view, cell, "first")

    def _opening(self, view: View) -> Cell:
        wanted, grid = Cell.of(self._hooks.opening(view)), view.rules.grid
        return grid.nearest(wanted) if wanted in grid.places else view.rules.cell(wanted)

    def _primary(self, view: View) -> Move | None:
        """The single-number rules, until they give nothing new."""
        while True:
            self._clues = self._read(view)
            if not self._learn(single_numbers(self._clues), "primary"):
                return self._play_known(view)

    def _advanced(self, view: View) -> Move | None:
        """Gaussian elimination, and if that finds nothing, enumeration of the small groups."""
        while self._learn(eliminate(self._clues), "advanced: elimination") or self._learn(
            by_enumeration(self._clues, self._odds(view)), "advanced: enumeration"
        ):
            if move := self._play_known(view) or self._primary(view):
                return move
        return None

    def _guess(self, view: View) -> Move:
        """The cell with the lowest score. Those that no clue touches share the other mines."""
        hooks, risks = self._hooks, estimate(self._clues, self._odds(view))
        unknown, mines = self._remaining(view)
        elsewhere = min(
            0.99, max(0.01, (mines - sum(risks.values())) / (unknown - len(risks) or 1))
        )
        choices = {
            cell: hooks.adjust_risk(view, cell, risks.get(cell, elsewhere))
            for cell in view.revealable
            if cell not in self._known
        }
        if not choices:
            return mark_time(view)
        best = min(choices, key=lambda cell: hooks.guess_score(view, cell, choices[cell]))
        return Move.reveal(best, f"guess: estimated risk {choices[best]:.1%}")

    def _catch_up(self, view: View) -> None:
        same_game = view.follows(self._past)
        if not same_game:
            self._hooks = self._adapter()
            self._hooks.known = MappingProxyType(self._known)
        if same_game and not view.broken:
            opened = [cell for step in view.history[len(self._past) :] for cell in step.opened]
        else:
            opened = sorted(view.labels)
            self._unread.clear()
        self._past = view.history
        self._unread.update((cell, None) for cell in opened if cell not in view.exploded)

        if view.mines_move or not same_game:
            opened = list(view.labels)
            self._known.clear()
            self._unplayed.clear()
        self._known.update(dict.fromkeys(opened, False) | dict.fromkeys(view.exploded, True))
        for cell in self._unplayed.keys() & opened:
            del self._unplayed[cell]
        if given := self._hooks.given(view):
            self._learn({view.rules.cell(c): bool(given[c]) for c in given}, "primary: given")

    def _learn(self, found: dict[Cell, bool], stage: str) -> bool:
        """Returns whether any of it is new."""
        new = {cell: found[cell] for cell in sorted(found) if cell not in self._known}
        self._known.update(new)
        self._unplayed.update(dict.fromkeys(new, stage))
        return bool(new)

    def _play_known(self, view: View) -> Move | None:
        known, flags = self._known, view.flags
        safe = (c for c in self._unplayed if not known[c] and c not in view.warnings)
        mines = (c for c in self._unplayed if known[c] and c not in flags and view.flags_left)
        if self._hooks.flag_first(view):
            cell = next(mines, None) or next(safe, None)
        else:
            cell = next(safe, None) or next(mines, None)
        if not cell:
            return None
        stage = self._unplayed[cell]
        return Move.flag(cell, stage) if known[cell] else open_cell(view, cell, stage)

    def _read(self, view: View) -> list[CountClue]:
        """What the labels say of the unknown cells, and the mine total once that is of use."""
        known, labels, hooks = self._known, view.labels, self._hooks
        on_board, clues = view.rules.grid.neighbors, []
        for cell in list(self._unread):
            around = hooks.neighbors(view, cell)
            if around is not on_board[cell]:
                around = [Cell(*other) for other in dict.fromkeys(around) if other in on_board]
            if unknown := tuple([other for other in around if other not in known]):
                found = sum([known.get(other, False) for other in around])
                clues.append(make_clue(unknown, found, hooks.counts(view, cell)))
            elif all(map(labels.__contains__, around)):
                del self._unread[cell]
        unknown_count, mines = self._remaining(view)
        if unknown_count and (unknown_count <= LARGEST_GROUP or mines in (0, unknown_count)):
            clues.append(make_clue(tuple(c for c in on_board if c not in known), 0, mines))
        return list(dict.fromkeys(filter(None, clues)))

    def _remaining(self, view: View) -> tuple[int, int]:
        """How many cells are unknown, and how many mines are among them."""
        return view.rules.area - len(self._known), view.rules.mines - sum(self._known.values())

    def _odds(self, view: View) -> float:
        """Of a mine on an unknown cell. They are rounded so that enumerations can be reused."""
        unknown, mines = self._remaining(view)
        return max(0.01, round(mines / max(1, unknown - mines), 2))
