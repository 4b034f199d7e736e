"""The turn loop: move, end check, mine behaviour, end check."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import chain
from types import MappingProxyType
from typing import Any, TypeVar

from proofsweeper.errors import PluginError
from proofsweeper.game.board import Board
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.integrity import Watch
from proofsweeper.game.layout import Layout, draw_mines
from proofsweeper.game.mechanics.base import Event, Mechanic, as_label
from proofsweeper.game.mechanics.memory import Memory
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import MINE_LABEL, Outcome, Step, View

M = TypeVar("M", bound=Mechanic)

_Seen = tuple[dict[Cell, str], dict[Cell, str], frozenset[Cell], frozenset[Cell]]
"""All labels, the changed ones, the flags and the exploded mines."""


@dataclass
class Health:
    """What mechanics know as `game.player`."""

    health: int
    damage: int

    def take_damage(self, amount: int | None = None) -> None:
        self.health = max(0, self.health - (self.damage if amount is None else amount))

    def is_alive(self) -> bool:
        return self.health > 0


class Game:
    """One game. Mines are laid at the first reveal, from `seed`, unless a `layout` is given."""

    def __init__(
        self, rules: Rules | None = None, seed: int = 0, layout: Layout | None = None
    ) -> None:
        rules = rules or Rules()
        if layout:
            rules = layout.fit(rules)
        else:
            rules.check_room()
        self.rules, self.seed = rules, seed
        self.board = Board(rules)
        self.player = Health(rules.health, rules.damage)
        self.reveals = 0
        self.watch = Watch(self.board)

        kinds, seeds = rules.mechanics, Stream(seed, Purpose.MECHANICS)
        self._reveal = self._build(kinds.reveal)
        self._clue = self._build(kinds.clue, seed=seeds.word())
        self._behavior = self._build(kinds.mine_behavior, seed=seeds.word())
        self._win = self._build(kinds.win, seed=seeds.word())
        # A reveal is built with no arguments, but its `_rng` should repeat for a seed too.
        vars(self._reveal)["_seed"] = seeds.word()
        self._memory = None if kinds.clue.declares else Memory(self._clue)
        self._is_tainted = False
        # Then only clicks change the board, and a turn need not look at the rest of it.
        self._quiet = kinds.all_built_in and kinds.clue.fixed and rules.mine_behavior == "static"

        self.laid = False
        self._safe_open = 0
        self._safe_total = rules.area - rules.mines
        start = layout.start if layout else None
        self._view = View(rules, health=rules.health, laid_late=not layout, safe_start=start)
        if layout:
            self.lay(layout.mines)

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
        return draw_mines(self.rules, click, Stream(self.seed, Purpose.BOARD))

    def lay(self, mines: Iterable[Cell]) -> None:
        """Lay the mines, or lay them anew. The caller answers for the clues already shown."""
        self.board.lay(mines)
        self.laid = True

    def apply(self, move: Move) -> Step:
        """Play one turn. An illegal move raises `IllegalMove` and changes nothing."""
        before = self._view
        before.check(move)
        clicks = before.clicks(move)
        if clicks and not self.laid:
            self.lay(self.deal(clicks[0]))

        spreads, hits = self._click(clicks)
        clicked_open = [*chain.from_iterable(spreads.values()), *hits]
        marking = move.action in (Action.FLAG, Action.UNFLAG)
        if marking:
            self.board.squares[move.cell].is_flagged = move.action is Action.FLAG

        outcome = None
        if self.laid and (clicks or marking):
            event = Event(
                action=move.action.value if marking else Action.REVEAL.value,
                coords=[*hits, *clicks, move.cell][0],
                hit_mine=bool(hits),
                newly_revealed=list(clicked_open),
            )
            outcome = self._judge(event) or self._let_mines_act(event)
        if not outcome and len(before.history) + 1 >= self.rules.max_moves:
            outcome = Outcome.CUT

        labels, changed, flags, exploded = (
            self._observe_clicks(move, clicked_open, hits) if self._quiet else self._observe_board()
        )
        opened = tuple(sorted(cell for cell in changed if cell not in before.labels))
        warnings = frozenset(self.board.warnings)
        meddled, self.watch.meddled = self.watch.meddled, False
        step = Step(
            move,
            clicks,
            tuple(spreads.items()),
            opened,
            MappingProxyType(changed),
            meddled,
            self._is_tainted,
            flags,
            exploded,
            warnings,
        )
        self._view = View(
            self.rules,
            MappingProxyType(labels),
            flags,
            exploded,
            warnings,
            self.player.health,
            outcome,
            (*before.history, step),
            before.laid_late,
            before.safe_start,
            frozenset(self.watch.culprits),
        )
        return step

    def _build(self, kind: type[M], **arguments: Any) -> M:
        return self.watch.run(kind, partial(kind, **arguments))

    def _click(self, clicks: tuple[Cell, ...]) -> tuple[dict[Cell, tuple[Cell, ...]], list[Cell]]:
        """Open the clicked cells. Returns what each safe click opened, and the mines hit."""
        squares = self.board.squares
        hits = [cell for cell in clicks if squares[cell].is_mine]
        for cell in hits:
            self.board.reveal_mine(*cell)
            self.player.take_damage()
        self.reveals += bool(clicks)
        return {cell: self._spread(cell) for cell in clicks if not squares[cell].is_revealed}, hits

    def _spread(self, click: Cell) -> tuple[Cell, ...]:
        reveal = self._reveal
        if reveal.built_in:
            opened = reveal.reveal(self.board, *click)
        else:
            before = set(self._open_safe_cells())
            self.watch.run(type(reveal), partial(reveal.reveal, self.board, *click))
            opened = [cell for cell in self._open_safe_cells() if cell not in before]
        self._safe_open += len(opened)
        return tuple(sorted(opened))

    def _open_safe_cells(self) -> list[Cell]:
        return [c for c, s in self.board.squares.items() if s.is_revealed and not s.is_mine]

    def _recount(self) -> None:
        self._safe_open = len(self._open_safe_cells())
        self._safe_total = self.rules.area - len(self.board.mines())

    def _judge(self, event: Event) -> Outcome | None:
        if not self._quiet:
            self._recount()
        if not self.player.is_alive():
            return Outcome.LOST
        win = self._win
        verdict = self.watch.run(type(win), partial(win.evaluate, self.board, self, event))
        if verdict not in (None, "won", "lost"):
            raise PluginError(f'{win.name} must return "won", "lost" or None, not {verdict!r}')
        if not self.player.is_alive():
            return Outcome.LOST
        return Outcome(verdict) if verdict else None

    def _let_mines_act(self, event: Event) -> Outcome | None:
        if self.rules.mine_behavior == "static":
            return None
        behavior = self._behavior
        self.watch.run(type(behavior), partial(behavior.on_post_action, self.board, self, event))
        return self._judge(event)

    def _check_memory(self) -> None:
        if self._memory and not self._is_tainted:
            self._is_tainted = self._memory.has_changed()

    def _label(self, cells: Iterable[Cell]) -> dict[Cell, str]:
        board, encode = self.board, self._clue.encode
        return {
            cell: MINE_LABEL if board.squares[cell].is_mine else as_label(encode(board, *cell))
            for cell in cells
        }

    def _observe_clicks(self, move: Move, opened: list[Cell], hits: list[Cell]) -> _Seen:
        before = self._view
        changed = self._label(opened)
        marking = move.action in (Action.FLAG, Action.UNFLAG)
        flags = before.flags ^ {move.cell} if marking else before.flags
        labels: dict[Cell, str] = before.labels | changed  # type: ignore[operator]
        return labels, changed, flags, before.exploded.union(hits) if hits else before.exploded

    def _observe_board(self) -> _Seen:
        squares, before = self.board.squares, self._view
        shown = [cell for cell, square in squares.items() if square.is_revealed]
        self._check_memory()
        labels = self.watch.run(type(self._clue), partial(self._label, shown))
        self._check_memory()
        self._recount()
        changed = {cell: text for cell, text in labels.items() if before.labels.get(cell) != text}
        flags = frozenset(cell for cell, square in squares.items() if square.is_flagged)
        return labels, changed, flags, frozenset(c for c in labels if squares[c].is_mine)
