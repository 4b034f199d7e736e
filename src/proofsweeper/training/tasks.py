"""What each task asks, and its worked solution."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from proofsweeper.errors import unknown
from proofsweeper.game.cells import Cell, in_words, names
from proofsweeper.game.evidence.gathering import MOVED
from proofsweeper.models.prompt import POSITION_TEMPLATE, PREAMBLE
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.arguments.argument import Kind
from proofsweeper.reasoning.arguments.cards import cards
from proofsweeper.reasoning.arguments.proof import Proof
from proofsweeper.reasoning.notation import percent
from proofsweeper.reasoning.prove.levels import LEVELS
from proofsweeper.training.notation import LESSON, write_argument


class Task(NamedTuple):
    name: str
    template: str
    solve: Callable[[Analysis, Proof | None], str | None]
    """From the proof of an easiest safe cell, if there is one. None if it cannot be set here."""
    levels: frozenset[int | None] = frozenset([*LEVELS, None])
    """Those that it can be set at. None is a forced guess."""
    worst: float = 0.0
    """The score of a wrong answer, and of none."""


def _asking(*sentences: str) -> str:
    return PREAMBLE + "\n".join(sentences) + "\n\n{board}\n\nYour answer?"


def _move(analysis: Analysis, proof: Proof | None) -> str:
    if proof:
        return _text(*(card.text for card in cards(proof)), f"reveal {proof.cell}")
    return _text(*_no_safe_cell(analysis), f"reveal {analysis.best}")


def _forced(analysis: Analysis, proof: Proof | None) -> str | None:
    if proof:
        return _move(analysis, proof)
    return _text(*_no_safe_cell(analysis), "guess") if _misses_nothing(analysis) else None


def _argument(analysis: Analysis, proof: Proof | None) -> str | None:
    if not proof:
        return None
    steps = write_argument(proof.argument, analysis.view)
    return _text(*(card.text for card in cards(proof)), "", steps)


def _proved(analysis: Analysis, _: Proof | None) -> str | None:
    """With nothing proved, to write "none" every time would pay."""
    if not (_misses_nothing(analysis) and (reasons := _every_proof(analysis))):
        return None
    return _text(*reasons, _listing("safe", analysis.safe), _listing("mines", analysis.mines))


def _puzzle(analysis: Analysis, _: Proof | None) -> str | None:
    reasons = _every_proof(analysis)
    return _text(*reasons, _listing("mines", analysis.mines)) if reasons else None


def _misses_nothing(analysis: Analysis) -> bool:
    """Of what the prompt allows to be proved. Where mines move, it shows no earlier turn."""
    knowledge = analysis.knowledge
    return knowledge.forced.complete and knowledge.evidence.gaps.keys() <= {MOVED}


def _text(*lines: str) -> str:
    return "\n".join(lines)


def _listing(heading: str, cells: Iterable[Cell]) -> str:
    return f"{heading}: {' '.join(names(cells)) or 'none'}"


def _no_safe_cell(analysis: Analysis) -> Iterator[str]:
    if mines := analysis.mines:
        yield f"There must be a mine on {in_words(mines, len(mines))}."
    if _misses_nothing(analysis):
        yield "No cell is certainly safe: each closed cell is a mine in some layout that fits."
    else:
        yield "No cell has been proved safe."
    if best := analysis.best:
        about = "" if analysis.exact else "about "
        yield f"The least risk is on {best}, at {about}{percent(analysis.chances[best])}."


def _every_proof(analysis: Analysis) -> list[str] | None:
    """Each cell after those that it leans on, and no step twice. None if one has no argument."""
    closure, levels = analysis.knowledge.evidence.closure, analysis.levels
    apart = [cell for cell in levels if not closure.facts_on(cell)]
    alike = set(apart[1:])
    proofs = [analysis.proof(cell) for cell in levels if cell not in alike]
    if not all(proof and proof.argument for proof in proofs):
        return None
    lines: list[str] = []
    told: set[Cell] = set()
    for proof in sorted(filter(None, proofs), key=lambda proof: (proof.level, len(proof.argument))):
        if proof.cell not in told:
            lines += _untold(proof, told, set(lines))
        if alike and proof.cell == apart[0]:
            lines.append(
                f"No clue looks at {in_words(alike, len(alike))} either, so the same holds there."
            )
    return lines


def _untold(proof: Proof, told: set[Cell], said: set[str]) -> Iterator[str]:
    """The cards of a proof, but for those that settle only cells that are `told`, which grows."""
    inside: list[str] = []
    for card in cards(proof):
        inside.append(card.text)
        if card.depth:
            continue
        settles = not card.result or card.result.mines in ((0,), (len(card.result.cells),))
        cells = card.result.cells if card.result else card.settled.keys()
        if (
            not told.issuperset(cells)
            if settles
            else card.kind is Kind.REFUTE or card.text not in said
        ):
            yield from inside
        told.update(cells if settles else ())
        inside.clear()


MOVE = Task("move", POSITION_TEMPLATE, _move)
FORCED = Task(
    "forced",
    _asking(
        "Is a guess forced, or is some closed cell certainly safe?",
        'End your reply with a line of its own. If a cell is certainly safe, write "reveal" and '
        'that cell. If none is, write the one word "guess".',
    ),
    _forced,
    worst=-1.0,
)
PROVED = Task(
    "proved",
    _asking(
        "Find every closed cell that is certainly safe, and every one that is certainly a mine.",
        'End your reply with two lines. Start one with "safe:" and the other with "mines:", and '
        'list the cells, or write "none". One cell that is not certain makes the answer wrong.',
    ),
    _proved,
)
ARGUMENT = Task(
    "argument",
    _asking("Find a closed cell that is certainly safe, and prove it.", LESSON),
    _argument,
    frozenset(LEVELS),
)
PUZZLE = Task(
    "puzzle",
    _asking(
        "This is a puzzle on paper, so no more cells will open. Just one layout of mines fits.",
        'End your reply with a line that starts with "mines:" and lists every mine.',
    ),
    _puzzle,
    frozenset(LEVELS),
)
TASKS = {task.name: task for task in (MOVE, PROVED, FORCED, ARGUMENT, PUZZLE)}


def find_task(name: object) -> Task:
    if not isinstance(name, str) or name not in TASKS:
        raise unknown("task", name, TASKS)
    return TASKS[name]
