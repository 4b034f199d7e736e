"""What the mines do after each move.

They draw only through `random()`, the one method whose results Python keeps across versions.
"""

from collections.abc import Iterable
from math import comb, lcm

from proofsweeper.game.board import Board
from proofsweeper.game.constraint import Constraint, Finding
from proofsweeper.game.mechanics.base import Event, GameInPlay, MineBehavior
from proofsweeper.game.moves import Step
from proofsweeper.game.visible import BoardRules, VisibleBoard


class Static(MineBehavior, built_in="static"):
    """Mines stay where they were laid."""

    tips = "What you have proved stays true."
    is_idle = True

    def on_post_action(self, board: Board, game: GameInPlay, action: Event) -> None:
        pass


class Drifting(MineBehavior, built_in="drifting"):
    """Each turn, each closed unflagged mine has three chances in ten of moving to a neighbour.

    It picks one that is closed, unflagged and empty, and the labels follow.
    """

    moves_mines = True
    tips = "A proof lasts one turn. Flag a mine as soon as you find it: the flag pins it."

    def on_post_action(self, board: Board, game: GameInPlay, action: Event) -> None:
        for mine in board.loose_mines():
            if self._rng.random() < 0.3:
                vacant = list(filter(board.is_vacant, board.around[mine]))
                if vacant:
                    board.move_mine(mine, vacant[int(self._rng.random() * len(vacant))])

    @classmethod
    def redraw_obstacle(cls, rules: BoardRules) -> str | None:
        return "the mines move"

    def constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        return ()


class Telegraphed(MineBehavior, built_in="telegraphed"):
    """Each turn, a fresh fifth of the closed unflagged mines (at least one) shows a warning.

    A cell with a warning can be flagged, but not revealed.
    """

    tells = "only a mine shows a warning, and a fifth of the closed unflagged mines do"
    assumes = ("flag_limit",)
    tips = (
        "Flag every warning. A flag takes a turn, and each turn brings new warnings, "
        "so you need never guess while one is showing."
    )

    def on_post_action(self, board: Board, game: GameInPlay, action: Event) -> None:
        shuffled = sorted(board.loose_mines(), key=lambda mine: self._rng.random())
        board.warnings = frozenset(shuffled[: self.shown(len(shuffled))])

    def shown(self, loose: int) -> int:
        return min(loose, max(1, loose // 5))

    def constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        warned = len(step.warnings)
        yield Constraint.exactly(sorted(step.warnings), warned)

        # The chance of just these warnings depends on how many of the flags are on mines.
        unproved = sorted(cell for cell in sight.flags if cell not in sight.known)
        if unproved:
            proved = sum(sight.known.get(cell, False) for cell in sight.flags)
            most = sight.rules.mines - len(sight.exploded) - proved
            loose = range(most, max(-1, most - len(unproved) - 1), -1)
            draws = [comb(n, warned) if self.shown(n) == warned else 0 for n in loose]
            whole = lcm(*filter(None, draws))
            yield Constraint.weighted(unproved, [ways and whole // ways for ways in draws])


class ChainReaction(MineBehavior, built_in="chain-reaction"):
    """A mine that is hit sets off its unflagged neighbouring mines, and they theirs. Each hurts."""

    acts_only_on_hits = True
    tells = "a blast sets off every unflagged mine among its neighbours"
    tips = (
        "Flag known mines before you guess, since a flag stops the chain. "
        "After a blast, every closed unflagged neighbour of it is safe."
    )

    def on_post_action(self, board: Board, game: GameInPlay, action: Event) -> None:
        blast = [cell for cell in action["newly_revealed"] if board.squares[cell].is_mine]
        for mine in blast:
            for cell in board.around[mine]:
                square = board.squares[cell]
                if square.is_mine and not (square.is_revealed or square.is_flagged):
                    board.reveal_mine(*cell)
                    game.player.take_damage()
                    action["newly_revealed"].append(cell)
                    blast.append(cell)

    def constraints(self, sight: VisibleBoard, step: Step) -> Iterable[Finding]:
        around = sight.rules.grid.neighbors
        for mine in filter(sight.exploded.__contains__, step.opened):
            yield Constraint.exactly(filter(sight.could_open, around[mine]), 0)
