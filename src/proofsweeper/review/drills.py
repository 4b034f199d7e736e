"""Positions to practise on: of one pattern, of one level, or from a player's own mistakes."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from proofsweeper.errors import BadInput, BudgetExceeded, ProofsweeperError, unknown
from proofsweeper.formats.known import read_position
from proofsweeper.formats.position import Context, Position
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.laying import draw_mines
from proofsweeper.game.layout import Layout
from proofsweeper.game.presets import adjust
from proofsweeper.game.rehearsal import rehearsed
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import View
from proofsweeper.play.hint import area_of
from proofsweeper.puzzles.maker import why_no_puzzle
from proofsweeper.puzzles.playthrough import GamePlaythrough, to_the_end
from proofsweeper.reasoning.analysis import Analysis, analyze
from proofsweeper.reasoning.arguments.patterns import COUNTING_MINES, may_show
from proofsweeper.reasoning.arguments.proof import Proof
from proofsweeper.reasoning.prove.levels import LEVELS
from proofsweeper.review.audit import Audit, frames
from proofsweeper.review.turning import symmetries

BOARD = Rules(9, 9, 19)
MOST_BOARDS = 400
MOST_INCOMPLETE = 60
INCOMPLETE = "under these rules some proofs are missed, so a right answer might be called wrong"
LONGEST = 6
"""The most steps of thought in a position that is dealt."""


class Topic(NamedTuple):
    level: int
    pattern: str | None
    lesson: str


_PAIRS = {
    "1-1": "If all of one 1's cells touch another 1, that one's further cells are safe.",
    "1-2": "If a 1 touches all but one of a 2's cells, it is a mine. The 1's own are safe.",
    "1-2-1": "Along a closed wall, the mines face the 1s, and the cell facing the 2 is safe.",
    "1-2-2-1": "Along a closed wall, the mines face the 2s, and the cells facing the 1s are safe.",
    "1-1 at a hole": "As 1-1, where one of the numbers sits in a gap between closed cells.",
    "1-2 at a hole": "As 1-2, where one of the numbers sits in a gap between closed cells.",
}
TOPICS = {
    **{
        name: Topic(2, name, f"{lesson} Read each number less its flags.")
        for name, lesson in _PAIRS.items()
    },
    COUNTING_MINES: Topic(4, COUNTING_MINES, "Set the mines left against what the numbers need."),
    **{f"level {n}": Topic(n, None, f"The next step takes {what}.") for n, what in LEVELS.items()},
}


@dataclass(frozen=True)
class Drill:
    """A position, and the proof to be found in it. Each of its flags is on a proved mine."""

    analysis: Analysis
    proof: Proof
    narrowed: bool = False
    """Whether the answer must lie in `area`, so that no other pattern will do."""

    @property
    def area(self) -> tuple[Cell, ...]:
        return area_of(self.proof, self.analysis.view.rules)

    @property
    def choices(self) -> frozenset[Cell]:
        """The cells that may be given as an answer."""
        view = self.analysis.view
        cells = frozenset(view.closed) - view.flags
        return cells.intersection(self.area) if self.narrowed else cells

    @property
    def answers(self) -> frozenset[Cell]:
        """Any cell that is proved to be as the proof's cell is."""
        return self.choices & (self.analysis.mines if self.proof.mine else self.analysis.safe)

    def turned(self, number: int) -> "Drill":
        """By that one of the eight turns and reflections, or else the next that the rules allow."""
        turn, analysis = next(symmetries(self.analysis, number))
        proof = analysis.proof(turn.of(self.proof.cell, self.analysis.view.rules.grid))
        assert proof
        return replace(self, analysis=analysis, proof=proof)


class Missed(NamedTuple):
    """A position in which a proof was missed, as text that can be kept."""

    text: str
    shape: str
    """Drawn cells, which the text cannot hold. Otherwise empty."""
    cell: str

    def drill(self) -> Drill:
        context = Context(rules=adjust(Rules(), {"shape": self.shape or None}))
        analysis = analyze(_as_given(read_position(self.text, context).view))
        # Were some proofs out of reach, a right answer might be called wrong.
        if not (analysis.complete and (proof := analysis.proof(self.cell))):
            raise BadInput(f"this position alone does not settle what can be proved of {self.cell}")
        return Drill(analysis, proof)


def missed_positions(audit: Audit) -> list[Missed]:
    """Before each mistake that a proof would have prevented, if the board alone shows it."""
    found = []
    for move, frame in zip(audit.moves, frames(audit.record), strict=True):
        if move.missed:
            view = replace(frame.before.view, flags=_fair_flags(frame.before, move.missed))
            text, shape = Position(view, (), stated=view.rules.mines).as_file(), view.rules.shape
            position = Missed(text, str(shape) if shape.tiles else "", str(move.missed.cell))
            with suppress(ProofsweeperError):
                position.drill()
                found.append(position)
    return found


def _fair_flags(analysis: Analysis, proof: Proof) -> frozenset[Cell]:
    """No wrong flag misleads, and no mine that is easier to find passes for the answer."""
    view = analysis.view
    if view.flags_bind:
        return view.flags
    is_routine = proof.level == 1 and not proof.mine
    routine = () if is_routine else analysis.by_single_numbers[1]
    return (view.flags & analysis.mines).union(routine) - {proof.cell}


def _as_given(view: View) -> View:
    """How its cells came to be open is not shown, so nothing may be read from that."""
    return replace(view, given=view.labels) if view.rules.mechanics.mine_behavior.is_idle else view


def deal(name: str, seed: int, rules: Rules = BOARD) -> Drill:
    """A position from a real game, in which nothing easier than one of `TOPICS` is left to do."""
    if name not in TOPICS:
        raise unknown("topic", name, TOPICS)
    if obstacle := why_no_puzzle(rules):
        raise BadInput(f"there is nothing to practise under these rules: {obstacle}")
    topic, stream = TOPICS[name], Stream(seed, Purpose.BOARD)
    # Topics that shared their games would give each other's answers away.
    stream = Stream(stream.word() ^ list(TOPICS).index(name), Purpose.BOARD)
    incomplete = 0
    for _ in range(MOST_BOARDS):
        for view in _positions(to_the_end(rules), topic.level, seed, stream):
            if not may_show(topic.pattern, view, dict.fromkeys(view.flags, True)):
                continue
            if (analysis := analyze(view)).complete:
                if drill := _drill_in(analysis, topic, stream):
                    return drill
            elif (incomplete := incomplete + 1) > MOST_INCOMPLETE:
                raise BadInput(INCOMPLETE)
    raise BudgetExceeded(f"none of {MOST_BOARDS} games under these rules came to {name}")


def _positions(rules: Rules, level: int, seed: int, stream: Stream) -> Iterator[View]:
    """Each point of one game at which the levels below this one have no more to give."""
    layout = Layout.of(rules, draw_mines(rules, (), stream))
    playthrough = GamePlaythrough(rules, layout, seed, max(1, level - 1))
    game, closure = playthrough.game, playthrough.prover.closure
    while not (playthrough.run() or playthrough.stopped):
        stuck, flags = game.view(), frozenset(closure.mines)
        playthrough.reveal(stream.choice([c for c in stuck.closed if c not in layout.mines]))
        labels = (stuck if level > 1 else game.view()).labels
        if rules.area <= 4 * len(labels) and not game.outcome:
            yield rehearsed(View(rules, labels, flags, given=labels))


def _drill_in(analysis: Analysis, topic: Topic, stream: Stream) -> Drill | None:
    view = analysis.view
    cells = sorted((analysis.safe | analysis.mines) - view.flags)
    if not (cells and view.flags <= analysis.mines):
        return None
    narrowed = topic.pattern is not None and topic.level == 2
    for cell in stream.sample(cells, len(cells)):
        if analysis.level(cell) != topic.level or not (proof := analysis.proof(cell)):
            continue
        is_brief = (proof.length or LONGEST + 1) <= (1 if narrowed else LONGEST)
        if is_brief and topic.pattern in (None, proof.pattern):
            drill = Drill(analysis, proof, narrowed)
            # A blind tap should be wrong more often than not.
            if 2 * len(drill.answers) < len(drill.choices):
                return drill
    return None
