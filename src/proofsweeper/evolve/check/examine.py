"""Everything that `rules check` has to say about a plug-in. This runs the plug-in's code."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from proofsweeper.errors import BadInput, BudgetExceeded, PluginError, ProofsweeperError
from proofsweeper.evolve.check.claims import gaps_on, try_claims
from proofsweeper.evolve.check.exploring import Heartbeat, Level, Remark, explore
from proofsweeper.game.board import Board
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.evidence.symbolic_board import Obstacle
from proofsweeper.game.game import Game
from proofsweeper.game.laying import draw_mines
from proofsweeper.game.mechanics.base import Mechanic, MineBehavior, Neighborhood, Placement
from proofsweeper.game.mechanics.families import family_of
from proofsweeper.game.plugins.calling import summary_of
from proofsweeper.game.plugins.library import Library
from proofsweeper.game.plugins.members import ADAPTER, members_of
from proofsweeper.game.plugins.source import Plugin
from proofsweeper.game.presets import adjust
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import BrokenInvariant
from proofsweeper.lab.batch import Entrant, play_seed
from proofsweeper.play.setup import Setup
from proofsweeper.text import listed

# Most are not square, so that rows and columns cannot be mixed up unnoticed.
SMALL = Rules(8, 6, 9, health=3, move_limit=20)
LARGE = Rules(16, 16, 40, "opening", health=2, move_limit=40)
BOARDS = (
    *[Rules(10, 7, 10, health=3, move_limit=80)] * 4,
    *[Rules(5, 8, 12, health=3, move_limit=80)] * 3,
    LARGE,
)
LARGEST_PLACED = 100
"""On more cells than this, the layouts that obey a placement may be too rare to draw."""
DRAW_EFFORT = 20_000
ADAPTER_GAMES = 4

COUNTS = "the true counts"
COSTS: dict[str, str] = {
    COUNTS: "no label proves anything",
    BrokenInvariant.TOTAL: "the mine total proves nothing",
    BrokenInvariant.PLACES: "proofs use the current labels only (a mine behaviour that moves mines "
    "should set moves_mines = True)",
    BrokenInvariant.OPEN: "proofs use the current labels only",
}

_Said = Iterator[tuple[Level, str]]


@dataclass(frozen=True)
class _Bench:
    library: Library
    board: Rules | None
    """The one that was asked for, if any."""
    heartbeat: Heartbeat

    def rules(self, board: Rules, mechanics: Mapping[str, str]) -> Rules:
        """A placement may allow only some numbers of mines, so the nearest that it does is used."""
        rules = adjust(replace(board, library=self.library), mechanics)
        if "placement" not in mechanics or self.board:
            return rules
        for mines in sorted(range(1, rules.area // 2 + 1), key=lambda n: abs(n - rules.mines)):
            self.heartbeat()
            with suppress(BadInput, BudgetExceeded):
                fitted = replace(rules, mines=mines, first_click="safe")
                for click in (fitted.grid.cells[0], fitted.grid.cells[rules.width + 1]):
                    draw_mines(fitted, [click], Stream(0, Purpose.BOARD), DRAW_EFFORT)
                return fitted
        size = f"{rules.width}x{rules.height}"
        raise PluginError(f"no {size} layout that obeys it was found, with any number of mines")

    @property
    def boards(self) -> Sequence[Rules]:
        return [_shortened(self.board)] * len(BOARDS) if self.board else BOARDS


def _shortened(board: Rules) -> Rules:
    return replace(board, health=max(board.health, 3), move_limit=max(20, board.area // 4))


def examine(
    plugin: Plugin,
    heartbeat: Heartbeat = lambda: None,
    beside: Library | None = None,
    board: Rules | None = None,
) -> Iterator[Remark]:
    """Try each class in a plug-in, on this `board` or on several. An error means it is unsound."""
    try:
        heartbeat()
        plugin.check_may_run()
        members = members_of(plugin)
    except ProofsweeperError as error:
        yield Remark(Level.ERROR, plugin.filename, str(error))
        return
    bench, together = _Bench((beside or Library()).with_members(members), board, heartbeat), {}
    for member in (member for member in members if member.family != ADAPTER):
        remarks = list(_about(member.name, partial(_try_mechanic, member.load(), bench)))
        yield from remarks
        if all(remark.level is not Level.ERROR for remark in remarks):
            together[member.family] = member.name
    if len(together) > 1:
        yield from _about(listed(together.values()), partial(_try_together, together, bench))
    for adapter in (member for member in members if member.family == ADAPTER):
        yield from _about(adapter.name, partial(_try_adapter, dict(adapter.adapts), bench))


def _about(subject: str, trial: Callable[[], _Said]) -> Iterator[Remark]:
    try:
        for level, text in trial():
            yield Remark(level, subject, text)
    except ProofsweeperError as error:
        yield Remark(Level.ERROR, subject, str(error))


class _Unrepeatable(PluginError):
    def __init__(self, seed: int) -> None:
        super().__init__(
            f"two games on seed {seed} differ; draw only from self._rng, after "
            "super().__init__(seed), and keep nothing from game to game (a reveal gets no seed)"
        )


def _play_twice(mechanics: Mapping[str, str], bench: _Bench) -> set[str]:
    """Returns the undeclared changes. Raises if the games crash, do not repeat or go nowhere."""
    broken: set[str] = set()
    opened = False
    for seed, board in enumerate(bench.boards):
        if "placement" in mechanics and board.area > LARGEST_PLACED and not bench.board:
            continue
        bench.heartbeat()
        rules, runs = bench.rules(board, mechanics), []
        for _ in range(2):
            game = Game(rules, seed, explains=False)
            runs.append([(moment.seen, moment.mines) for moment in explore(game, bench.heartbeat)])
        if runs[0] != runs[1]:
            raise _Unrepeatable(seed)
        broken |= game.view().broken | ({COUNTS} if _miscounted(game.board) else set())
        opened |= any(step.spread for step in game.view().history)
    if not opened:
        raise PluginError("no click ever opened a safe cell; a reveal must set is_revealed")
    return broken


def _miscounted(board: Board) -> bool:
    """Whether an open cell's count is wrong. In play, the first such label discredits the clue."""
    return any(
        square.adjacent_mines != sum(board.squares[other].is_mine for other in board.around[cell])
        for cell, square in board.squares.items()
        if square.is_revealed and not square.is_mine
    )


def _try_together(mechanics: Mapping[str, str], bench: _Bench) -> _Said:
    _play_twice(mechanics, bench)
    yield Level.OK, "they play together"


def _try_mechanic(kind: type[Any], bench: _Bench) -> _Said:
    mechanics = {family_of(kind): kind.name}
    broken = _play_twice(mechanics, bench)
    summary_of(kind)
    yield Level.OK, "its games ran, and came out the same when played again"
    for invariant in sorted(broken):
        cost = f"from then on {COSTS[invariant]}, and risks are estimates"
        yield Level.WARNING, f"it changes {invariant} without declaring so: {cost}"
    if issubclass(kind, Neighborhood | Placement):
        return
    if getattr(kind, "moves_mines", False):
        yield Level.WARNING, "it moves mines: proofs use the current labels; risks are estimates"
    elif kind.declares or not issubclass(kind, MineBehavior):
        yield from _judge_claims(kind, bool(broken), bench)
    else:
        yield Level.WARNING, "it declares no constraints: proofs hold, but risks are estimates"


def _judge_claims(kind: type[Mechanic], doubted: bool, bench: _Bench) -> _Said:
    mechanics = {family_of(kind): kind.name}
    rules = bench.rules(_shortened(bench.board) if bench.board else SMALL, mechanics)
    # Derivation is slowest where it fails, and one failure answers the question.
    claims = try_claims(rules, bench.heartbeat, until_gap=not kind.declares)
    theirs = f"its {'declared' if kind.declares else 'derived'} constraints"
    where = f"on {rules.size}"
    obstacles = [o for o in Obstacle if any(gap.endswith(o) for gap in claims.gaps)]
    tested = f"the real layout and {claims.layouts} others"
    if claims.unsound:
        yield Level.ERROR, f"{theirs} are unsound, so proofs would be wrong: {claims.unsound}"
    elif claims.incomplete:
        yield (
            Level.ERROR,
            f"{theirs} are incomplete, so exact risks would be wrong: {claims.incomplete}; "
            'declare the rest, or add Gap("what is left out")',
        )
    elif obstacles and not kind.declares:
        yield (
            Level.WARNING,
            f"constraints cannot always be derived {where}, because {listed(obstacles)}: what it "
            "shows then proves nothing, and risks are estimates, unless it declares constraints",
        )
    elif claims.gaps or doubted:
        left_out = listed(claims.gaps) or "what it changes"
        yield Level.WARNING, f"{theirs} are sound {where}, but omit {left_out}; risks are estimates"
    elif claims.by_chance:
        yield Level.WARNING, f"{theirs} are sound {where}; it is random, so weights go untested"
    else:
        yield Level.OK, f"{theirs} are exact {where}: sound and complete on {tested}"
        if not bench.board and (gaps := gaps_on(bench.rules(LARGE, mechanics), bench.heartbeat)):
            yield Level.WARNING, f"on {LARGE.size} risks are estimates, for want of {listed(gaps)}"


def _try_adapter(mechanics: Mapping[str, str], bench: _Bench) -> _Said:
    entrant = Entrant("pafg-llm", Setup(bench.rules(bench.boards[0], mechanics)), graded=False)
    for seed in range(ADAPTER_GAMES):
        bench.heartbeat()
        if play_seed(entrant, seed) != play_seed(entrant, seed):
            raise _Unrepeatable(seed)
    yield Level.OK, f"pafg-llm played {ADAPTER_GAMES} games with it, the same twice over"
