"""Arguments as the page steps through them. static/js/why/ draws these cards."""

from collections.abc import Iterable, Iterator, Mapping

from proofsweeper.agents.gate import targets
from proofsweeper.game.cells import Cell, in_words, names
from proofsweeper.game.moves import Action, Move
from proofsweeper.play.wording import priced
from proofsweeper.play.worlds import World
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.arguments.cards import Card, Group, cards
from proofsweeper.reasoning.arguments.proof import Proof
from proofsweeper.web.api import board_json
from proofsweeper.web.api.board_json import Json


def of_hint(analysis: Analysis, cell: Cell, steps: Iterable[Card]) -> Json:
    title = _title([cell], cell in analysis.mines)
    return {"board": None, "cards": [_card(step, title, cell) for step in _slowly(steps)]}


def of_cell(analysis: Analysis, cell: Cell) -> Json:
    """With the proof in brief, which is what pointing at the cell shows."""
    if not (proof := analysis.proof(cell)):
        card = _card(Card(f"{cell} is not proved."), "No proof", cell)
        return {"board": None, "cards": [card], "reason": "", "spot": board_json.spot(cell)}
    return {
        "board": None,
        "cards": list(_of_proofs(analysis, [proof])),
        "reason": proof.reason,
        "spot": board_json.spot(cell, proof.clues, proof.given),
    }


def of_move(analysis: Analysis, move: Move, world: World, better: Cell | None = None) -> Json:
    """What proves a move right or wrong. After a guess comes a safe cell that it passed over."""
    view = analysis.view
    proofs = {cell: analysis.proof(cell) for cell in targets(view, move)}
    if view.unlaid and move.action is Action.FLAG:
        proofs = {}
    known = [proof for proof in proofs.values() if proof]
    unproved = [cell for cell, proof in proofs.items() if not proof]
    if mined := [proof for proof in known if proof.mine]:
        shown = list(_of_proofs(analysis, mined))
    elif unproved:
        shown = [_of_a_guess(analysis, unproved[0], move, world)]
        if move.action is not Action.FLAG and (missed := _missed(analysis, better)):
            shown += _of_proofs(analysis, [missed])
    elif known:
        shown = list(_of_proofs(analysis, known))
    else:
        text = "This move claims nothing about a cell that a proof could settle."
        shown = [_card(Card(text), "Nothing to prove", move.cell)]
    return {"board": board_json.board(view), "cards": shown}


def _missed(analysis: Analysis, better: Cell | None) -> Proof | None:
    if better in analysis.safe:
        return analysis.proof(better)
    easiest = min(analysis.safe, key=lambda cell: (analysis.level(cell), cell), default=None)
    return analysis.proof(easiest) if easiest else None


def _of_a_guess(analysis: Analysis, cell: Cell, move: Move, world: World) -> Json:
    text = f"{cell} had no proof. Its chance of a mine was {priced(analysis.risk(cell), world)}."
    if move.action is not Action.FLAG:
        text += " Another cell was proved safe." if analysis.safe else " No cell was proved safe."
    return _card(Card(text), f"Why {cell} was a guess", cell)


def _of_proofs(analysis: Analysis, proofs: Iterable[Proof]) -> Iterator[Json]:
    """Cells of a chord that are safe for one reason are argued once."""
    alike: dict[object, list[Proof]] = {}
    for proof in proofs:
        alike.setdefault(proof.reason if proof.length == 1 else proof.cell, []).append(proof)
    for first, *others in alike.values():
        *steps, last = _slowly(cards(first, analysis.view.flags))
        if also := [proof.cell for proof in others]:
            settled = {**last.settled, **dict.fromkeys(also, first.mine)}
            text = f"{last.text} The same goes for {in_words(also)}."
            last = last._replace(text=text, settled=settled)
        title = _title([first.cell, *also], first.mine)
        yield from (_card(step, title, first.cell) for step in (*steps, last))


def _slowly(steps: Iterable[Card]) -> list[Card]:
    return [beat for step in steps for beat in step.beats or [step]]


def _title(cells: list[Cell], mine: bool) -> str:
    state = ("are mines", "is a mine") if mine else ("are safe", "is safe")
    return f"Why {in_words(cells)} {state[len(cells) == 1]}"


def _card(card: Card, title: str, cell: Cell) -> Json:
    """Cells that are all settled need no outline, for they have their marks."""
    result, marked = card.result, card.settled.keys() | card.supposed.keys()
    clash = bool(result and not result.mines)
    outlined = result and not clash and not marked.issuperset(result.cells)
    return {
        "title": title,
        "cell": str(cell),
        "text": card.text,
        "clues": names(card.clues),
        "named": card.named,
        "groups": [_group(g) for g in card.groups if g.mines and not marked.issuperset(g.cells)],
        "result": _group(result) if result and outlined else None,
        "found": names(result.cells) if result and not clash else [],
        "clash": _at_fault(card) if clash else None,
        "settled": _marks(card.settled),
        "supposed": _marks(card.supposed),
        "depth": card.depth,
    }


def _at_fault(card: Card) -> list[str]:
    """The clues that cannot be met, or else the cells of the rule that cannot."""
    return names(card.clues or (card.result.cells if card.result else ()))


def _group(group: Group) -> Json:
    return {"cells": names(group.cells), "tag": group.tag}


def _marks(known: Mapping[Cell, bool]) -> dict[str, str]:
    return {str(cell): "mine" if mine else "safe" for cell, mine in known.items()}
