"""Why each derived step holds, in a sentence or two that can be followed without the others."""

from collections.abc import Mapping

from proofsweeper.game.cells import Cell
from proofsweeper.game.connected import Connected
from proofsweeper.game.constraint import Condition, Fact, Source
from proofsweeper.game.view import View
from proofsweeper.reasoning.arguments import joining
from proofsweeper.reasoning.arguments.argument import Kind
from proofsweeper.reasoning.arguments.bounds import any_count, counts_on
from proofsweeper.reasoning.arguments.claims import Claim, values
from proofsweeper.reasoning.arguments.cuts import breach_in_words
from proofsweeper.reasoning.arguments.premises import (
    is_whole_count,
    labels_left,
    premise_in_words,
    showing,
    ways_to_meet,
)
from proofsweeper.reasoning.arguments.words import (
    MOST_NAMED,
    amount,
    holding,
    mines,
    named,
    number,
    sentences,
    settled_as,
)
from proofsweeper.text import counted

Known = Mapping[Cell, bool]
Piece = tuple[Claim | None, str]
"""Some words, and the claim that they tell of, if it is just one."""


class Narrator:
    """For one argument. It spells out what a variant's clue means once, and then only names it."""

    def __init__(self, view: View) -> None:
        self._view = view
        self.introduced: set[object] = set()

    def because(self, claim: Claim, said: Condition) -> list[Piece]:
        """Why the claim holds, or the part of it that is `said`. It reads on into `, so`."""
        known, uses = values(claim.given), claim.uses
        rests = [used.said.given(known) for used in uses]
        if len(uses) == 1:
            return [(uses[0], self._of_one(uses[0], known, said))]
        if len(uses) > 2 or (
            uses[0].kind is Kind.TOTAL and set(rests[1].cells) <= set(rests[0].cells)
        ):
            return self._of_parts(uses, known, rests, said)
        shared = [cell for cell in rests[0].cells if cell in rests[1].cells]
        pieces: list[Piece] = []
        for used, rest in reversed(list(zip(uses, rests, strict=True))):
            words = self._group(used, known)
            receives = said.cells[0] in rest.cells and set(said.cells).isdisjoint(shared)
            counts = counts_on(rest, shared)
            if not receives and len(shared) < len(rest.cells) and counts != any_count(len(shared)):
                words += f", so {holding(shared, counts)}"
            # The group whose other cells are concluded on comes last, next to that conclusion.
            pieces.insert(len(pieces) if receives else 0, (used, words))
        return [*pieces, (None, joining.of_two(rests[0], rests[1], said))]

    def _seen(self, fact: Fact, kind: Kind) -> str:
        if kind is Kind.CLUE and fact.origin in self.introduced:
            return showing(fact.origin, self._view)
        self.introduced.add(fact.origin)
        return premise_in_words(fact, self._view)

    def _is_number(self, source: Claim) -> bool:
        """A plain count: of a cell's neighbours, or of a group such as a row."""
        if (fact := source.fact) and fact.origin.source is Source.GROUP:
            return is_whole_count(fact, self._view)
        return source.kind is Kind.CLUE and self._view.counts_mines

    def _mines_of(self, fact: Fact, known: Known) -> list[Cell]:
        return [c for c in fact.constraint.cells if known.get(c) or c in self._view.exploded]

    def _group(self, source: Claim, known: Known) -> str:
        """What a claim says of its unsettled cells."""
        rest = source.said.given(known)
        counts, size = counts_on(rest, rest.cells), len(rest.cells)
        if not (fact := source.fact):
            return holding(rest.cells, counts)
        if source.kind is Kind.TOTAL:
            return f"{self._mines_left(known)} for {_cells(rest)}"
        if self._is_number(source):
            need, found = counts.bit_length() - 1, self._mines_of(fact, known)
            has = f"{_on(found)}, and needs {number(need)} more" if found else mines(need)
            return f"{_name(fact)} has {has} among {named(rest.cells)}"
        left = ways_to_meet(rest) if rest.coefficients else None
        if not left and counts != any_count(size):
            left = _leaves(rest)
        left = left or f"that is up to {named(rest.cells)}"
        return sentences(self._seen(fact, source.kind), _as(source, known) + left)

    def _of_one(self, source: Claim, known: Known, said: Condition) -> str:
        fact, rest = source.fact, source.said.given(known)
        if not fact or said.allowed not in (0, 1, 1 << len(said.cells)):
            return self._group(source, known)
        if source.kind is Kind.TOTAL:
            room = (
                ""
                if said.allowed == 1 or (not rest.allowed and _too_many(source, known))
                else f" for {_cells(rest)}"
            )
            safe = {cell: False for cell in known if not known[cell]}
            lead = f"as {settled_as(safe)}, " if safe and room else ""
            return lead + self._mines_left(known) + room
        if self._is_number(source):
            return self._of_a_number(fact, known, rest, said)
        seen, lead = self._seen(fact, source.kind), _as(source, known)
        if isinstance(source.said, Connected):
            return sentences(seen, lead + breach_in_words(source.said, known, said))
        if not said.allowed:
            labels = labels_left(fact, self._view, known)
            return sentences(
                seen, f"{lead}it {labels}" if labels else f"but {_state(source, known)}"
            )
        if not rest.coefficients:
            if fact.origin.source not in (Source.LABEL, Source.RULE):
                return sentences(seen, _state(source, known))
            return sentences(seen, lead + _leaves(rest))
        if ways := ways_to_meet(rest):
            return sentences(seen, lead + ways)
        return sentences(
            seen,
            lead
            + "; ".join(
                self._otherwise(fact, known, cell, said.allowed > 1) for cell in said.cells
            ),
        )

    def _otherwise(self, fact: Fact, known: Known, cell: Cell, mine: bool) -> str:
        opposite = f"{cell} {'safe' if mine else 'a mine'}"
        labels = labels_left(fact, self._view, {**known, cell: not mine})
        return f"with {opposite} it {labels}" if labels else f"that cannot be met with {opposite}"

    def _of_a_number(self, fact: Fact, known: Known, rest: Condition, said: Condition) -> str:
        name, found = _name(fact), self._mines_of(fact, known)
        places = [*found, *rest.cells]
        if fact.origin.source is Source.GROUP:
            # Unlike a cell's, its name does not give its number.
            name = premise_in_words(fact, self._view)
            if said.allowed == 1:
                return f"{name}, on {named(found)}" if found else name
            name += ", and" if said.allowed else ", but"
        if not said.allowed and len(found) > _need(fact):
            return f"{name} would have {mines(len(found))}, on {named(found)}"
        if not said.allowed:
            return f"{name} would have {f'room only on {named(places)}' if places else 'no room'}"
        if said.allowed > 1:
            return f"{name} has room only on {named(places)}"
        if not found:
            return f"{fact.origin.cell} shows 0"
        return f"{name} has its {'mines' if len(found) > 1 else 'mine'} on {named(found)}"

    def _of_parts(
        self, uses: tuple[Claim, ...], known: Known, rests: list[Condition], said: Condition
    ) -> list[Piece]:
        """Groups that share no cell, taken from one that holds them all."""
        whole, *parts = uses
        in_all, left = joining.of_parts(rests[0], rests[1:], said)
        pieces: list[Piece] = [(part, self._group(part, known)) for part in parts]
        return [*pieces, (whole, sentences(in_all, self._group(whole, known))), (None, left)]

    def _mines_left(self, known: Known) -> str:
        """In step with the player's counter, which goes by flags."""
        view, found = self._view, {cell for cell in known if known[cell]}
        hidden = view.rules.mines - len(view.exploded)
        left = hidden - len(found)
        if found == view.flags and left >= 0:
            return f"{mines(left)} {'are' if left > 1 else 'is'} still to place"
        if not found:
            return f"{mines(hidden)}, flagged or not, {'are' if hidden > 1 else 'is'} left"
        leaves = f"leaves {number(left) if left else 'none'}" if left >= 0 else "is too many"
        if view.flags <= found:
            unflagged = holding(found - view.flags, 1 << len(found - view.flags))
            counter = f"the counter shows {hidden - len(view.flags)}"
            return f"{counter}, and {unflagged} with no flag yet, which {leaves}"
        where = f" ({named(found)})" if len(found) <= MOST_NAMED else ""
        share = f"{len(found)} of {counted(hidden, 'hidden mine')}"
        return f"whatever the flags say, the proof has found {share}{where}, which {leaves}"


def _need(fact: Fact) -> int:
    return fact.constraint.allowed.bit_length() - 1


def _name(fact: Fact) -> str:
    if fact.origin.source is Source.GROUP:
        return fact.origin.what
    return f"the {fact.origin.what} on {fact.origin.cell}"


def _on(found: list[Cell]) -> str:
    return f"{'mines' if len(found) > 1 else 'a mine'} on {named(found)}"


def _leaves(rest: Condition) -> str:
    counts, size = counts_on(rest, rest.cells), len(rest.cells)
    if counts == 1 << size:
        return f"that leaves {mines(size)} to place, with room only on {named(rest.cells)}"
    return f"that leaves {amount(counts, size)} for {named(rest.cells)}"


def _cells(rest: Condition) -> str:
    return (
        named(rest.cells) if 0 < len(rest.cells) <= MOST_NAMED else counted(len(rest.cells), "cell")
    )


def _too_many(total: Claim, known: Known) -> bool:
    return not total.said.allowed >> sum(known.values())


def _state(source: Claim, known: Known) -> str:
    return settled_as({cell: known[cell] for cell in source.said.cells if cell in known})


def _as(source: Claim, known: Known) -> str:
    return f"as {state}, " if (state := _state(source, known)) else ""
