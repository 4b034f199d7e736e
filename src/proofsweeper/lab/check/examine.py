"""Everything that `rules check` has to say about a plug-in. This runs the plug-in's code."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from proofsweeper.errors import PluginError, ProofsweeperError
from proofsweeper.game.board import Board
from proofsweeper.game.evidence.symbolic_board import Obstacle
from proofsweeper.game.game import Game
from proofsweeper.game.library import install
from proofsweeper.game.mechanics.base import InfoStrategy, Mechanic, Neighborhood
from proofsweeper.game.mechanics.calling import summary_of
from proofsweeper.game.mechanics.families import family_of
from proofsweeper.game.mechanics.members import ADAPTER, members_of
from proofsweeper.game.mechanics.plugins import Plugin
from proofsweeper.game.presets import adjust
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import BrokenInvariant
from proofsweeper.lab.batch import Entrant, play_seed
from proofsweeper.lab.check.claims import try_claims
from proofsweeper.lab.check.exploring import Heartbeat, Level, Remark, explore
from proofsweeper.play.setup import Setup
from proofsweeper.text import listed

# Most are not square, so that rows and columns cannot be mixed up unnoticed.
SMALL = Rules(8, 6, 9, health=3, move_limit=20)
BOARDS = (
    *[Rules(10, 7, 10, health=3, move_limit=80)] * 4,
    *[Rules(5, 8, 12, health=3, move_limit=80)] * 3,
    Rules(16, 16, 40, "opening", health=2, move_limit=40),
)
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


def examine(plugin: Plugin, heartbeat: Heartbeat = lambda: None) -> Iterator[Remark]:
    """Install a plug-in and try each class in it. It is sound if no remark is an error."""
    try:
        heartbeat()
        kinds = install(plugin)
    except ProofsweeperError as error:
        yield Remark(Level.ERROR, plugin.filename, str(error))
        return
    working = []
    for kind in kinds:
        remarks = list(_about(kind.name, partial(_try_mechanic, kind, heartbeat)))
        yield from remarks
        working += [kind] * all(remark.level is not Level.ERROR for remark in remarks)
    together = {family_of(kind): kind.name for kind in working}
    if len(together) > 1:
        yield from _about(listed(together.values()), partial(_try_together, together, heartbeat))
    for adapter in [member for member in members_of(plugin) if member.family == ADAPTER]:
        yield from _about(adapter.name, partial(_try_adapter, dict(adapter.adapts), heartbeat))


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


def _play_twice(mechanics: Mapping[str, str], heartbeat: Heartbeat) -> set[str]:
    """Returns the undeclared changes. Raises if the games crash, do not repeat or go nowhere."""
    broken: set[str] = set()
    opened = False
    for seed, board in enumerate(BOARDS):
        heartbeat()
        runs = []
        for _ in range(2):
            game = Game(adjust(board, mechanics), seed, explains=False)
            runs.append([(moment.seen, moment.mines) for moment in explore(game, heartbeat)])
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


def _try_together(mechanics: Mapping[str, str], heartbeat: Heartbeat) -> _Said:
    _play_twice(mechanics, heartbeat)
    yield Level.OK, "they play together"


def _try_mechanic(kind: type[Any], heartbeat: Heartbeat) -> _Said:
    mechanics = {family_of(kind): kind.name}
    broken = _play_twice(mechanics, heartbeat)
    summary_of(kind)
    yield Level.OK, f"{len(BOARDS)} games ran, and came out the same when played again"
    for invariant in sorted(broken):
        cost = f"from then on {COSTS[invariant]}, and risks are estimates"
        yield Level.WARNING, f"it changes {invariant} without declaring so: {cost}"
    if issubclass(kind, Neighborhood):
        return
    if getattr(kind, "moves_mines", False):
        yield Level.WARNING, "it moves mines: proofs use the current labels; risks are estimates"
    elif kind.declares or issubclass(kind, InfoStrategy):
        yield from _judge_claims(kind, adjust(SMALL, mechanics), bool(broken), heartbeat)
    else:
        yield Level.WARNING, "it declares no constraints: proofs hold, but risks are estimates"


def _judge_claims(kind: type[Mechanic], rules: Rules, doubted: bool, heartbeat: Heartbeat) -> _Said:
    # Derivation is slowest where it fails, and one failure answers the question.
    claims = try_claims(rules, heartbeat, until_gap=not kind.declares)
    theirs = f"its {'declared' if kind.declares else 'derived'} constraints"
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
            f"constraints cannot always be derived from encode, because {listed(obstacles)}: "
            "such labels prove nothing, and risks are estimates, unless it declares constraints",
        )
    elif claims.gaps or doubted:
        left_out = listed(claims.gaps) or "what it changes"
        yield Level.WARNING, f"{theirs} are sound, but risks are estimates: they omit {left_out}"
    elif claims.by_chance:
        yield Level.WARNING, f"{theirs} are sound on {tested}; it is random, so weights go untested"
    else:
        yield Level.OK, f"{theirs} are exact: sound and complete on {tested}"


def _try_adapter(mechanics: Mapping[str, str], heartbeat: Heartbeat) -> _Said:
    entrant = Entrant("pafg-llm", Setup(adjust(BOARDS[0], mechanics)), graded=False)
    for seed in range(ADAPTER_GAMES):
        heartbeat()
        if play_seed(entrant, seed) != play_seed(entrant, seed):
            raise _Unrepeatable(seed)
    yield Level.OK, f"pafg-llm played {ADAPTER_GAMES} games with it, the same twice over"
