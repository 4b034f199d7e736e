"""Testing a mechanic's constraints, declared or derived, against what it really does.

A game's moves are played again on nearby layouts. The constraints must rule a layout out on the
very turn when it shows the player something else. Sooner is unsound, and later is incomplete.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import prod
from typing import NamedTuple

from proofsweeper.evolve.check.exploring import Heartbeat, Moment, explore
from proofsweeper.game.cells import Cell, in_words
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.constraint import Fact
from proofsweeper.game.evidence.gathering import Evidence
from proofsweeper.game.evidence.interpreter import Interpreter
from proofsweeper.game.game import Game
from proofsweeper.game.layout import Layout
from proofsweeper.game.mechanics.base import CHORD_GAP
from proofsweeper.game.rules import Rules

GAMES = 16
OTHER_LAYOUTS = 16


class _Turn(NamedTuple):
    moment: Moment
    facts: list[Fact]
    """Those that the turn added."""
    whole: bool
    """Whether the facts so far claim to be all that was seen."""


@dataclass
class Claims:
    """What the test found. Each fault is the first example of its kind."""

    unsound: str | None = None
    incomplete: str | None = None
    gaps: dict[str, None] = field(default_factory=dict)
    by_chance: bool = False
    """Whether one layout can show different things, so that completeness cannot be tested."""
    layouts: int = 0


def try_claims(rules: Rules, heartbeat: Heartbeat, until_gap: bool = False) -> Claims:
    claims = Claims()
    for seed in range(GAMES):
        turns = list(_follow(Game(rules, seed, explains=False), claims, heartbeat))
        if claims.unsound or (until_gap and claims.gaps):
            break
        if not turns or turns[-1].moment.view.mines_move:
            continue
        real = turns[0].moment.mines
        claims.by_chance |= not all(_replay(turns, seed + GAMES, real, heartbeat))
        for other in _nearby(turns[0].moment, Stream(seed, Purpose.WORLD)):
            claims.layouts += 1
            _compare(turns, seed, other, claims, heartbeat)
    if claims.by_chance:
        claims.incomplete = None
    return claims


def gaps_on(rules: Rules, heartbeat: Heartbeat) -> list[str]:
    """What the constraints leave out in a few games. It does not test that they are complete."""
    claims = Claims()
    for seed in range(max(1, GAMES // 4)):
        for _ in _follow(Game(rules, seed, explains=False), claims, heartbeat):
            if claims.gaps:
                return list(claims.gaps)
    return []


def _follow(game: Game, claims: Claims, heartbeat: Heartbeat) -> Iterator[_Turn]:
    """Play a game, and hold each new fact against the real layout."""
    evidence, interpreter = None, Interpreter(game.rules)
    for moment in explore(game, heartbeat):
        if moment.view.outcome:
            return
        if evidence and evidence.leads_to(moment.view):
            old = len(evidence.closure.facts)
            evidence.advance(moment.view)
        else:
            old, evidence = 0, Evidence(moment.view, interpreter)
        facts = evidence.closure.facts[old:]
        # No reveal can declare what a chord shows, so that gap is not held against it.
        claims.gaps |= {gap: None for gap in evidence.gaps if gap != CHORD_GAP.what}
        if broken := _broken(facts, moment.mines):
            claims.unsound = f"{_when(game.seed, moment)}, {broken} rules out the real layout"
            return
        yield _Turn(moment, facts, not evidence.gaps)


def _nearby(first: Moment, stream: Stream) -> Iterator[frozenset[Cell]]:
    """Layouts with a mine or two moved. Those that differ more are too easy to tell apart."""
    view, mines = first
    vacant = [cell for cell in view.closed if cell not in mines]
    for _ in range(OTHER_LAYOUTS):
        moved = min(1 + stream.below(2), len(vacant))
        yield mines.symmetric_difference(
            [*stream.sample(sorted(mines), moved), *stream.sample(vacant, moved)]
        )


def _replay(
    turns: list[_Turn], seed: int, mines: frozenset[Cell], heartbeat: Heartbeat
) -> Iterator[bool]:
    """Whether each turn shows the same on this layout, up to the first that does not."""
    rules = turns[0].moment.view.rules
    game = Game(rules, seed, Layout.of(rules, mines), explains=False)
    for turn in turns:
        heartbeat()
        game.apply(turn.moment.view.history[-1].move)
        yield (same := Moment(game.view(), mines).seen == turn.moment.seen)
        if not same:
            return


def _compare(
    turns: list[_Turn], seed: int, other: frozenset[Cell], claims: Claims, heartbeat: Heartbeat
) -> None:
    real = turns[0].moment.mines
    layout = f"the layout with {in_words(real - other)} moved to {in_words(other - real)}"
    weights = {real: 1, other: 1}
    for (moment, facts, whole), same in zip(
        turns, _replay(turns, seed, other, heartbeat), strict=False
    ):
        when, broken = _when(seed, moment), _broken(facts, other)
        for mines in weights:
            weights[mines] *= prod(fact.constraint.weight(mines) for fact in facts)
        if same and broken:
            fault = f"{when}, {broken} rules out {layout}, which shows just the same"
            claims.unsound = claims.unsound or fault
        elif same and weights[real] != weights[other]:
            fault = f"{when}, they give another weight to {layout}, which shows just the same"
            claims.incomplete = claims.incomplete or fault
        elif whole and not (same or broken or _opens_wrongly(moment, other)):
            fault = f"{when}, they allow {layout}, which shows something else"
            claims.incomplete = claims.incomplete or fault


def _opens_wrongly(moment: Moment, mines: frozenset[Cell]) -> bool:
    return mines.intersection(moment.view.labels) != moment.view.exploded


def _broken(facts: list[Fact], mines: frozenset[Cell]) -> Fact | None:
    return next((fact for fact in facts if not fact.constraint.weight(mines)), None)


def _when(seed: int, moment: Moment) -> str:
    return f"on seed {seed}, move {len(moment.view.history)}"
