"""What the turns of a game have left on a board that comes without them.

A position does not say which cells were clicked, nor where flags stood for a while. So much that
its player learnt from the turns is a gap here, and much of the rest is likely but not proved.
"""

from collections import ChainMap
from collections.abc import Iterator

from proofsweeper.game.cells import Cell
from proofsweeper.game.constraint import Constraint, Finding, Gap, Origin, Source
from proofsweeper.game.evidence.closure import Closure
from proofsweeper.game.evidence.interpreter import Interpreter
from proofsweeper.game.mechanics.base import Mechanic
from proofsweeper.game.moves import Move, Step
from proofsweeper.game.view import NO_LABELS, View
from proofsweeper.game.visible import VisibleBoard

ODDS = 1000
"""The odds that are assumed for a spread having stopped of itself, and not at a flag since gone."""

_Traces = Iterator[tuple[list[Finding], Origin]]


def read_traces(view: View, closure: Closure, interpreter: Interpreter) -> _Traces:
    """`closure` has been told all that the labels say."""
    kinds = view.rules.mechanics
    if not view.mines_move:
        yield from _of_reveals(view, closure)
    for mechanic in interpreter.after_each_turn:
        kind = type(mechanic)
        if kind is kinds.mine_behavior and kind.built_in:
            yield from _of_mines(view, closure, interpreter, mechanic)
        elif kind.declares:
            yield _gap(f"what {kind.name} showed on earlier moves", kind)


def _gap(what: str, kind: type[Mechanic]) -> tuple[list[Finding], Origin]:
    return [Gap(what)], Origin(Source.BOARD, what=kind.name)


def _of_reveals(view: View, closure: Closure) -> _Traces:
    """A built-in reveal goes by zeros, so it tells nothing if the labels show which those are."""
    reveal = view.rules.mechanics.reveal
    if reveal.declares and not reveal.built_in:
        yield _gap(f"how far each click spread under {reveal.name}", reveal)
    if view.counts_mines or not reveal.built_in:
        return
    opened = view.labels.keys() - view.given.keys() - view.exploded
    doubtful = [cell for cell in sorted(opened) if _may_hide_a_zero(view, closure, cell)]
    if doubtful and reveal.spreads:
        yield _gap("how far each click spread", reveal)
    elif doubtful and view.rules.first_click == "opening":
        yield _gap("which cell was clicked first", reveal)
    for cell in doubtful if reveal.follows_every_zero else ():
        if any(map(view.can_reveal, around := view.neighbors(cell))):
            yield [_likely(Constraint.at_least(around, 1))], Origin(Source.RIM, cell)


def _may_hide_a_zero(view: View, closure: Closure, cell: Cell) -> bool:
    """Whether its label leaves it open whether a mine is beside it."""
    known, around = closure.known, view.neighbors(cell)
    unknown = [other for other in around if other not in known]
    if not unknown or any(map(known.get, around)):
        return False
    as_a_zero = ChainMap(dict.fromkeys(unknown, False), known)
    own = {
        fact for other in unknown for fact in closure.facts_on(other) if fact.origin.cell == cell
    }
    return all(fact.constraint.given(as_a_zero).allowed for fact in own)


def _of_mines(view: View, closure: Closure, interpreter: Interpreter, mines: Mechanic) -> _Traces:
    """The mine behaviour is asked about a turn that shows the warnings, or all that was hit."""
    kind, origin = view.rules.mechanics.mine_behavior, Origin(Source.BOARD, what=mines.name)
    if kind.moves_mines or (kind.acts_only_on_hits and not view.exploded):
        return
    yield _gap(f"what {kind.name} showed on earlier moves", kind)
    sight = VisibleBoard(view.rules, closure.known, dict(view.labels), exploded=view.exploded)
    none = frozenset[Cell]()
    turn = Step(Move.flag(Cell(0, 0)), (), (), (), NO_LABELS, none, view.exploded, none)
    if view.warnings:
        warned = turn._replace(warnings=view.warnings)
        yield interpreter.about_turn(mines, sight, warned, False), origin
    if kind.acts_only_on_hits:
        sight.flags, blast = view.flags, turn._replace(opened=tuple(sorted(view.exploded)))
        said = interpreter.about_turn(mines, sight, blast, False)
        yield [_likely(each) for each in said if isinstance(each, Constraint)], origin


def _likely(count: Constraint) -> Constraint:
    """It weighs on the risks, and rules no layout out."""
    sums = range(len(count.cells) + 1)
    return Constraint.weighted(count.cells, [ODDS if count.allowed >> n & 1 else 1 for n in sums])
