"""What was seen, in the words of the rule that showed it."""

from collections.abc import Mapping
from itertools import combinations, islice

from proofsweeper.game.board_clues import LARGEST_TABLE, BoardClue, facts_of
from proofsweeper.game.cells import Cell, in_words, span
from proofsweeper.game.connected import Connected
from proofsweeper.game.constraint import Condition, Constraint, Fact, Gap, Origin, Source
from proofsweeper.game.evidence.closure import forced_by
from proofsweeper.game.mechanics.base import as_label
from proofsweeper.game.plugins.calling import build, call
from proofsweeper.game.view import View
from proofsweeper.game.visible import Clue, VisibleBoard
from proofsweeper.reasoning.arguments.words import mines, named, number
from proofsweeper.text import counted, listed, printable

MOST_WAYS = 3
MOST_CELLS_IN_WAYS = 8
MOST_LABELS = 5


def premise_in_words(fact: Fact, view: View) -> str:
    origin, kinds = fact.origin, view.rules.mechanics
    match origin.source:
        case Source.LABEL:
            meaning = call(kinds.clue, lambda: build(kinds.clue).meaning(origin.what))
            return f"{showing(origin, view)}: {printable(str(meaning))}"
        case Source.TOTAL:
            return f"the board has {counted(view.rules.mines, 'mine')}"
        case Source.RULE:
            return f"by the rules, {_instance(fact, view)}"
        case Source.GROUP:
            return _group(fact, view)
        case Source.FLAG:
            return f"{origin.cell} has a binding flag, which stays only on a mine"
        case Source.SAFE_START:
            return "the board promises a safe start"
        case Source.FIRST_CLICK:
            spared = named(fact.constraint.cells)
            return f"the first click, on {origin.cell}, kept the mines off {spared}"
        case Source.SPREAD | Source.RIM:
            return _spread(fact, view)
    kind = kinds.win if origin.what == kinds.win.name else kinds.mine_behavior
    return f"{kind.tells} (see move {origin.turn})" if origin.turn else kind.tells


def _clue_behind(fact: Fact, view: View) -> BoardClue:
    return next(clue for clue in view.clues if fact in facts_of(clue, view.rules.grid))


def is_whole_count(fact: Fact, view: View) -> bool:
    """Whether a fact from one of the board's clues gives its number of mines, and no more."""
    clue = _clue_behind(fact, view)
    return fact.constraint == Constraint.exactly(clue.cells, clue.mines)


def _group(fact: Fact, view: View) -> str:
    """Whether the mines are together is left out where only their number is used."""
    said, clue = fact.constraint, _clue_behind(fact, view)
    holds = f"{clue.subject} holds {mines(clue.mines)}"
    if is_whole_count(fact, view):
        return holds
    if len(said.cells) == len(clue.cells) <= LARGEST_TABLE:
        return f"{holds}, {'all' if clue.together else 'not all'} next to each other"
    if clue.together:
        first, far = said.cells[:2]
        return f"{holds} in one run, which cannot reach from {first} as far as {far}"
    return f"{holds}, not in one run, so not just {named(said.cells)}"


def _instance(fact: Fact, view: View) -> str:
    said, rule = fact.constraint, view.rules.library.find("placement", fact.origin.what).load()
    if isinstance(said, Connected):
        return f"{said}, {rule.linked}" if rule.linked else str(said)
    instance = str(rule.instance).replace("{}", span(said.cells))
    instance = instance.replace("{first}", span(said.cells[:1]))
    return instance.replace("{mines}", mines(said.allowed.bit_length() - 1))


def _spread(fact: Fact, view: View) -> str:
    said, grid, reveal = fact.constraint, view.rules.grid, view.rules.mechanics.reveal
    near = grid.seen_from[said.cells[0]] if said.cells and reveal.built_in else ()
    centre = next((c for c in near if c in view.labels and grid.neighbors[c] == said.cells), None)
    if centre and said == Constraint.at_least(said.cells, 1):
        return f"the opening stopped at {centre}, so one of its neighbours is a mine"
    if centre and said.allowed == 1:
        return f"the opening spread on from {centre}, so none of its neighbours is a mine"
    return f"see {fact.origin}: {reveal.tells}"


def showing(origin: Origin, view: View) -> str:
    label = origin.what or "a blank"
    if is_past(origin, view):
        when = f"after move {origin.turn}" if origin.turn else "at the start"
        return f"{when}, {origin.cell} showed {label}"
    return f"{origin.cell} shows {label}"


def is_past(origin: Origin, view: View) -> bool:
    """Whether a label has changed since it was read, or may now mean something else."""
    if not origin.cell or origin.turn is None or view.mines_move:
        return False
    near, later = set(view.neighbors(origin.cell)), view.history[origin.turn :]
    return any(origin.cell in step.labels or near.intersection(step.opened) for step in later)


def ways_to_meet(rest: Condition) -> str | None:
    """Each way, if there are few."""
    if len(rest.cells) > MOST_CELLS_IN_WAYS:
        return None
    cells = sorted(rest.cells)
    every = (mined for size in range(len(cells) + 1) for mined in combinations(cells, size))
    ways = list(islice((mined for mined in every if rest.weight(frozenset(mined))), MOST_WAYS + 1))
    if not 0 < len(ways) <= MOST_WAYS:
        return None
    options = [
        f"{'mines' if len(mined) > 1 else 'a mine'} on {in_words(mined)}" if mined else "no mine"
        for mined in reversed(ways)
    ]
    if len(ways) > 1:
        return f"that leaves {number(len(ways))} ways for {named(cells)}: {', or '.join(options)}"
    safe = listed(map(str, (cell for cell in cells if cell not in ways[0])), len(cells), "or")
    if not ways[0]:
        return f"that can be met only with no mine on {safe}"
    return f"that can be met only with {options[0]}" + f", and none on {safe}" * bool(safe)


def labels_left(fact: Fact, view: View, known: Mapping[Cell, bool]) -> str | None:
    """`could show only 3 or 5`: why a clue's own label does not fit with these cells."""
    origin, kind = fact.origin, view.rules.mechanics.clue
    if origin.source is not Source.LABEL or not origin.cell or not kind.built_in:
        return None
    if is_past(origin, view):
        return None
    filled = {cell: cell in view.exploded for cell in view.labels} | dict(fact.leans) | dict(known)
    clue, sight = build(kind), VisibleBoard(view.rules, filled, dict(view.labels))
    every, left = list(map(as_label, clue.labels(view.rules))), []
    for label in every:
        sight.labels[origin.cell] = label
        said = list(clue.constraints(Clue(sight, origin.cell)))
        if any(isinstance(each, Gap) for each in said):
            return None
        if all(forced_by(s.given(filled)) is not None for s in said if isinstance(s, Constraint)):
            left.append(label)
    if not left or origin.what in left:
        return None
    if len(left) <= MOST_LABELS:
        return f"could show only {listed((label or 'a blank' for label in left), joiner='or')}"
    if kind.drawn_as in ("digits", "arrow") or not origin.what.lstrip("-").isdigit():
        return None
    if every.index(left[-1]) < every.index(origin.what):
        return f"could show {left[-1]} at most"
    return (
        f"would show {left[0]} at least"
        if every.index(left[0]) > every.index(origin.what)
        else None
    )
