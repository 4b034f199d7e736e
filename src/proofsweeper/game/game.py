"""The turn loop: move, end check, mine behaviour, end check."""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import Any

from proofsweeper.errors import BadInput, PluginError
from proofsweeper.game.board import Board
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.laying import draw_mines
from proofsweeper.game.layout import Layout
from proofsweeper.game.markings import SILENT_LABEL
from proofsweeper.game.mechanics.base import MINE_LABEL, Event, Health, Mechanic, label_each
from proofsweeper.game.monitor import PluginMonitor
from proofsweeper.game.moves import FLAG, UNFLAG, Move, Step, make_step
from proofsweeper.game.plugins.calling import build
from proofsweeper.game.rules import Rules
from proofsweeper.game.shown import with_labels
from proofsweeper.game.view import NO_LABELS, Outcome, View

_Seen = tuple[Mapping[Cell, str], dict[Cell, str], frozenset[Cell], frozenset[Cell]]
"""All labels, the changed ones, the flags and the exploded mines."""


class Game:
    """One game. Mines are laid at the first reveal, from `seed`, unless a `layout` is given.

    Under plug-ins each turn also works out what it showed, so as to check that against the mines.
    `explains=False` saves the time, and then nothing can be proved from the labels.
    """

    def __init__(
        self,
        rules: Rules | None = None,
        seed: int = 0,
        layout: Layout | None = None,
        *,
        explains: bool = True,
    ) -> None:
        rules = rules or Rules()
        if layout:
            rules = layout.fit(rules)
            layout.check(rules)
        else:
            rules.check_room()
        # The rules come first in a pickle, since they bring the plug-ins that the rest is made of.
        self.rules, self.seed, self.layout = rules, seed, layout
        self.board = Board(rules.grid, rules.mines, rules.health)
        self.player = Health(rules.health, rules.damage)
        self.reveals = 0

        kinds, seeds = rules.mechanics, Stream(seed, Purpose.MECHANICS)
        self.board.mines_count_zero = any(kind.mines_count_zero for kind in kinds)
        self._clue = build(kinds.clue, seeds.word())
        self._behavior = build(kinds.mine_behavior, seeds.word())
        self._win = build(kinds.win, seeds.word())
        self._reveal = build(kinds.reveal, seeds.word())
        self._monitor = PluginMonitor(rules, self.board, explains) if kinds.need_watching else None
        # Otherwise a turn need look only at the cells that it opened, and at their neighbours.
        self._anything_may_change = kinds.need_watching or kinds.mine_behavior.moves_mines
        self._heeds_flags = (
            kinds.need_watching or kinds.win.needs_flags or not self._behavior.is_idle
        )
        self._max_moves = rules.max_moves

        self._markings = layout.markings if layout and layout.markings else None

        self.laid = False
        self._safe_open = 0
        self._safe_total = rules.area - rules.mines
        start = layout.start if layout else None
        self._view = View(rules, health=rules.health, laid_late=not layout, safe_start=start)
        if layout:
            self.lay(layout.mines)
            self._open_given(layout)
        if self._monitor:
            self._view = self._monitor.vouch(self._view, self._view)

    @classmethod
    def resumed(cls, view: View, mines: Iterable[Cell], seed: int) -> "Game":
        """A game that goes on from a view, supposing that the mines are these. They must fit it."""
        game = cls(view.rules, seed)
        game.lay(mines)
        for cell, square in game.board.squares.items():
            square.is_revealed, square.is_flagged = cell in view.labels, cell in view.flags
        game.board.warnings, game.player.health = view.warnings, view.health
        game.reveals = sum(bool(step.clicks) for step in view.history)
        game._recount()
        game._view = game._monitor.vouch(view, view) if game._monitor else view
        return game

    def __copy__(self) -> "Game":
        return deepcopy(self)

    def view(self) -> View:
        """What the player sees now."""
        return self._view

    @property
    def outcome(self) -> Outcome | None:
        """None while the game goes on."""
        return self._view.outcome

    @property
    def progress(self) -> float:
        """The share of the safe cells that are open."""
        return self._safe_open / self._safe_total if self._safe_total else 1.0

    def deal(self, click: Cell) -> frozenset[Cell]:
        """The mines that the seed gives for this first click."""
        return draw_mines(self.rules, self.rules.spared(click), Stream(self.seed, Purpose.BOARD))

    def lay(self, mines: Iterable[Cell]) -> None:
        """Lay the mines, or lay them anew. The caller answers for the clues already shown."""
        self.board.lay(mines)
        self.laid = True
        if self._monitor:
            self._monitor.note_laid()

    def apply(self, move: Move) -> Step:
        """Play one turn. An illegal move raises `IllegalMove` and changes nothing."""
        self._view.check(move)
        return self.apply_legal(move)

    def apply_legal(self, move: Move) -> Step:
        """The same, for a move that has passed the present view's `check`."""
        before, action = self._view, move.action
        clicks = before.clicks(move)
        marking = action is FLAG or action is UNFLAG
        spread: list[Cell] = []
        hits: list[Cell] = []
        if clicks:
            if not self.laid:
                self.lay(self.deal(clicks[0]))
            spread, hits = self._click(clicks)
        elif marking and before.flags_bind and not self.board.squares[move.cell].is_mine:
            self.player.take_damage()
            spread, marking = self._click((move.cell,))[0], False
        elif marking:
            self.board.squares[move.cell].is_flagged = action is FLAG
        self.player.moves += not hits
        self.player.cells_revealed += len(spread)

        outcome, newly_revealed = None, spread + hits
        if self.laid and (clicks or spread or (marking and self._heeds_flags)):
            event: Event = {
                "action": str(action) if marking else "reveal",
                "coords": (hits or clicks or (move.cell,))[0],
                "hit_mine": bool(hits),
                "newly_revealed": newly_revealed,
            }
            outcome = self._judge(event)
            if not (outcome or self._behavior.is_idle):
                self._run(self._behavior, self._behavior.on_post_action, self.board, self, event)
                outcome = self._judge(event)
        if not outcome and len(before.history) + 1 >= self._max_moves:
            outcome = Outcome.CUT

        if self._anything_may_change:
            labels, changed, flags, exploded = self._observe_board()
            newly_revealed = [cell for cell in changed if cell not in before.labels]
        else:
            marked = [move.cell] if marking else []
            labels, changed, flags, exploded = self._observe_near(newly_revealed, marked)
        by_clicks, warnings = tuple(spread), frozenset(self.board.warnings)
        opened = by_clicks if newly_revealed == spread else tuple(sorted(newly_revealed))
        shown = MappingProxyType(changed) if changed else NO_LABELS
        step = make_step((move, clicks, by_clicks, opened, shown, flags, exploded, warnings))
        self._view = before.after(step, labels, self.player.health, outcome)
        if self._markings:
            self._view = self._view.marked(self._markings)
        if self._monitor:
            self._view = self._monitor.vouch(self._view, before)
        return step

    def _open_given(self, layout: Layout) -> None:
        """These open alone, whatever the reveal."""
        if layout.labels and (self._anything_may_change or not self._clue.fixed):
            raise BadInput("under these rules, a new game would not show the same labels")
        if layout.given or layout.markings.flagged:
            for cell in layout.given:
                self.board.squares[cell].is_revealed = True
            for cell in layout.markings.flagged:
                self.board.squares[cell].is_flagged = True
            shown, _, flags, exploded = self._observe_board()
            shown = MappingProxyType({**shown, **dict(layout.labels)})
            self._view = replace(
                self._view, labels=shown, given=shown, flags=flags, exploded=exploded
            )
        if self._markings:
            self._view = self._view.marked(self._markings)

    def _run(self, mechanic: Mechanic, method: Callable[..., Any], *arguments: object) -> Any:
        if self._monitor:
            return self._monitor.run(mechanic, partial(method, *arguments))
        return method(*arguments)

    def _click(self, clicks: tuple[Cell, ...]) -> tuple[list[Cell], list[Cell]]:
        """Open the clicked cells. Returns the safe cells that opened, and the mines hit."""
        board, reveal = self.board, self._reveal
        hits = []
        for cell in clicks:
            if board.squares[cell].is_mine:
                hits.append(cell)
                board.reveal_mine(*cell)
                self.player.take_damage()
        self.reveals += 1
        spread: list[Cell] = []
        for cell in clicks:
            if not board.squares[cell].is_revealed:
                spread += reveal.reveal(board, *cell) if reveal.built_in else self._watch(cell)
        self._safe_open += len(spread)
        spread.sort()
        return spread, hits

    def _watch(self, click: Cell) -> list[Cell]:
        """What a plug-in's reveal really opens."""
        before = set(self._open_safe_cells())
        self._run(self._reveal, self._reveal.reveal, self.board, *click)
        return [cell for cell in self._open_safe_cells() if cell not in before]

    def _open_safe_cells(self) -> list[Cell]:
        return [c for c, s in self.board.squares.items() if s.is_revealed and not s.is_mine]

    def _recount(self) -> None:
        self._safe_open = len(self._open_safe_cells())
        self._safe_total = self.rules.area - len(self.board.mines())

    def _judge(self, event: Event) -> Outcome | None:
        if self._monitor:
            self._recount()
        if self.player.health <= 0:
            return Outcome.LOST
        win = self._win
        if win.built_in:
            verdict = win.evaluate(self.board, self, event)
        else:
            verdict = self._run(win, win.evaluate, self.board, self, event)
            if verdict not in (None, "won", "lost"):
                raise PluginError(f'{win.name} must return "won", "lost" or None, not {verdict!r}')
            if self.player.health <= 0:
                return Outcome.LOST
        return Outcome(verdict) if verdict else None

    def _label(self, cells: list[Cell]) -> dict[Cell, str]:
        clue = self._clue
        if clue.built_in:
            labels = clue.label_all(self.board, cells)
        else:
            labels = self._run(clue, label_each, clue, self.board, cells)
        if self._markings:
            for cell in self._markings.silent.intersection(cells):
                labels[cell] = MINE_LABEL if self.board.squares[cell].is_mine else SILENT_LABEL
        return labels

    def _observe_near(self, opened: list[Cell], marked: list[Cell]) -> _Seen:
        """A built-in label that is not fixed depends on no more than its neighbours' state."""
        before = self._view
        flags = before.flags
        for cell in marked:
            flags = flags - {cell} if cell in flags else flags | {cell}
        changed = self._label(opened) if opened else {}
        exploded = before.exploded
        if MINE_LABEL in changed.values():
            exploded = exploded.union(cell for cell in opened if changed[cell] == MINE_LABEL)
        if not self._clue.fixed:
            seen_from = self.rules.grid.seen_from
            near = {other for cell in (*opened, *marked) for other in seen_from[cell]}
            again = self._label(sorted(filter(before.labels.__contains__, near)))
            changed |= {cell: text for cell, text in again.items() if before.labels[cell] != text}
        if not changed:
            return before.labels, changed, flags, exploded
        return with_labels(before.labels, changed, self._clue.fixed), changed, flags, exploded

    def _observe_board(self) -> _Seen:
        squares, before = self.board.squares, self._view
        labels = self._label([cell for cell, square in squares.items() if square.is_revealed])
        self._recount()
        changed = {cell: text for cell, text in labels.items() if before.labels.get(cell) != text}
        flags = frozenset(cell for cell, square in squares.items() if square.is_flagged)
        exploded = frozenset(cell for cell in labels if squares[cell].is_mine)
        return MappingProxyType(labels), changed, flags, exploded
