"""From a claim and all that it rests on to an argument, in order and in words."""

from collections import ChainMap, defaultdict
from collections.abc import Iterator

from proofsweeper.game.cells import Cell
from proofsweeper.game.connected import Connected
from proofsweeper.game.constraint import CLUES, Condition
from proofsweeper.game.view import View
from proofsweeper.reasoning.arguments.argument import Kind, Statement
from proofsweeper.reasoning.arguments.bounds import counts_on, each_of
from proofsweeper.reasoning.arguments.claims import Claim, settling
from proofsweeper.reasoning.arguments.narrator import Narrator, Piece
from proofsweeper.reasoning.arguments.patterns import COUNTING_MINES, pattern_of
from proofsweeper.reasoning.arguments.premises import premise_in_words
from proofsweeper.reasoning.arguments.single_clues import SingleClues
from proofsweeper.reasoning.arguments.words import capital, holding, sentences


class Telling:
    """The argument that ends with `claim` settling `cell`. A step settles only what is used."""

    def __init__(self, claim: Claim, cell: Cell, view: View, single_clues: SingleClues) -> None:
        self._view, self._single_clues, self._narrator = view, single_clues, Narrator(view)
        self._needed: dict[Claim, set[Cell]] = defaultdict(set, {claim: {cell}})
        self._places: dict[Claim, int] = {}
        self._known = ChainMap[Cell, bool]({}, single_clues.known)
        self.steps: list[Statement] = []
        self.last_reason = ""
        """Why the last step holds, without its conclusion."""
        self._supposing = 0
        own = claim.ancestors()
        for each in self._in_order(sorted(own, key=lambda each: each.serial)):
            self._places[each] = len(self.steps)
            self.steps.append(self._statement(each))
            if each not in own:
                # A routine step may be folded away, so a reader has not met its clue.
                self._narrator.introduced.clear()

    def _sources(self, claim: Claim) -> list[Claim]:
        sources = list(claim.uses)
        for cell, settled in claim.given.items():
            sources.append(settled.why or self._single_clues.claim(cell))
            self._needed[sources[-1]].add(cell)
        return list(dict.fromkeys(sources))

    def _in_order(self, own: list[Claim]) -> Iterator[Claim]:
        """First what single clues settle, so that none of that breaks into a supposition."""
        routine = [
            self._single_clues.claim(cell)
            for claim in own
            for cell, settled in claim.given.items()
            if not settled.why
        ]
        order: dict[Claim, None] = {}
        waiting = [claim for claim in (*routine, *own) if not claim.fact][::-1]
        while waiting:
            if untold := [each for each in self._sources(waiting[-1]) if each not in order]:
                waiting += reversed(untold)
            else:
                order[waiting.pop()] = None
        return iter(order)

    def _statement(self, claim: Claim) -> Statement:
        said = claim.said
        sources = tuple(self._places[source] for source in self._sources(claim))
        if fact := claim.fact:
            return Statement(
                claim.kind,
                tuple(sorted(said.cells)),
                each_of(counts_on(said, said.cells)),
                f"{capital(premise_in_words(fact, self._view))}.",
                sources,
                fact.origin.cell,
                fact.origin.what if fact.origin.source in CLUES else None,
                bool(said.coefficients) or isinstance(said, Connected),
            )
        if claim.kind is Kind.DERIVE and claim in self._needed:
            said = settling(tuple(sorted(self._needed[claim])), claim.mine)
        pattern = pattern_of(claim, self._view, self._known)
        pieces = self._pieces(claim, said, pattern)
        text = f"{capital(sentences(*(words for _, words in pieces)))}."
        beats = tuple(
            (self._places[of] if of else None, f"{capital(words)}.") for of, words in pieces
        )
        self._supposing += (claim.kind is Kind.SUPPOSE) - (claim.kind is Kind.REFUTE)
        if not self._supposing:
            self._known.update(dict.fromkeys(self._needed.get(claim, ()), claim.mine))
        cells, mines = tuple(sorted(said.cells)), each_of(said.allowed)
        return Statement(claim.kind, cells, mines, text, sources, pattern=pattern, beats=beats)

    def _pieces(self, claim: Claim, said: Condition, pattern: str | None) -> list[Piece]:
        conclusion = holding(said.cells, said.allowed) if said.allowed else ""
        if claim.kind is Kind.SUPPOSE:
            return [
                (None, f"{'now suppose too' if self._supposing else 'suppose'} that {conclusion}")
            ]
        if claim.kind is Kind.GIVEN:
            return [(None, f"{conclusion}, and has its flag")]
        if claim.kind is Kind.REFUTE:
            self.last_reason = f"so {said.cells[0]} cannot be {'safe' if claim.mine else 'a mine'}"
            return [(None, f"{self.last_reason}: it is {'a mine' if claim.mine else 'safe'}")]
        *pieces, (source, last) = self._narrator.because(claim, said)
        called = pattern if pattern == COUNTING_MINES else f"the pattern {pattern}"
        name = f" ({called})" if pattern else ""
        self.last_reason = sentences(*(words for _, words in pieces), last) + name
        ending = f", so {conclusion}{name}" if conclusion else ": a clash"
        return [*pieces, (source, last + ending)]
