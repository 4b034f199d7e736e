"""A position under plug-ins has no real mines to check them by, so they play some games first."""

from dataclasses import replace
from functools import lru_cache

from proofsweeper.errors import ProofsweeperError
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.game import Game
from proofsweeper.game.moves import Move
from proofsweeper.game.rules import Rules
from proofsweeper.game.shape import Shape
from proofsweeper.game.view import BrokenInvariant, Checked, View

GAMES, SIDE, MINES, HEALTH = 4, 7, 9, 3


def rehearsed(view: View) -> View:
    """The position, with what its plug-ins broke in those games, and with no facts if one lied."""
    if not view.rules.mechanics.need_watching:
        return view
    rules = replace(view.rules, first_click="safe", placement=Rules.placement, move_limit=None)
    shape = rules.shape if rules.shape.tiles else Shape(rules.shape.tiling)
    mines = min(MINES, shape.area(SIDE, SIDE) // 5)
    rules = replace(rules, width=SIDE, height=SIDE, mines=mines, shape=shape)
    rules = replace(rules, health=HEALTH, damage=1)
    broken, gaps = _rehearse(rules)
    return view.vouched(broken, Checked((), (0,), gaps) if gaps else None)


@lru_cache(maxsize=16)
def _rehearse(rules: Rules) -> tuple[frozenset[BrokenInvariant], tuple[str, ...]]:
    broken, gaps = set[BrokenInvariant](), dict[str, None]()
    for seed in range(GAMES):
        try:
            game = _played(rules, seed)
        except ProofsweeperError as error:
            return frozenset(BrokenInvariant), (f"all that the board shows, since {error}",)
        broken |= game.view().broken
        gaps |= dict.fromkeys(checked.discredited if (checked := game.view().checked) else ())
    return frozenset(broken), tuple(gaps)


def _played(rules: Rules, seed: int) -> Game:
    """Mostly safe clicks, with some flags and hits, since a plug-in may act on any of them."""
    game, stream = Game(rules, seed), Stream(seed, Purpose.AGENT)
    while not game.outcome and (cells := game.view().revealable):
        cell = stream.choice(cells)
        is_avoided = cell in game.board.mines() and stream.below(4)
        may_flag = is_avoided and game.view().flags_left
        game.apply(Move.flag(cell) if may_flag else Move.reveal(cell))
    return game
