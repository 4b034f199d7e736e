"""Where an argument is worked out: the cells settled so far, and what the premises still say."""

from collections import ChainMap, defaultdict, deque
from collections.abc import Iterable, Mapping, MutableMapping
from copy import copy

from proofsweeper.game.cells import Cell
from proofsweeper.game.connected import Connected
from proofsweeper.game.constraint import Condition, Constraint
from proofsweeper.game.evidence.closure import forced_by
from proofsweeper.reasoning.arguments.argument import Kind
from proofsweeper.reasoning.arguments.claims import Claim, Settled, from_one, settled_by


class Desk:
    def __init__(
        self, rests: Mapping[Claim, Condition], settled: MutableMapping[Cell, Settled]
    ) -> None:
        self.rests = dict(rests)
        """What is left of each premise that still says something."""
        self.settled = settled
        self.fresh: list[Cell] = []
        """The cells that were settled on this very desk."""
        self._on: dict[Cell, list[Claim]] = defaultdict(list)
        for source, rest in rests.items():
            for cell in rest.cells:
                self._on[cell].append(source)
        self.changed: deque[Claim] = deque()
        """The premises that may now settle more."""

    def part(self, rests: Mapping[Claim, Condition]) -> "Desk":
        """One for these premises alone. Nothing done there changes this one."""
        return Desk(rests, ChainMap({}, self.settled))

    def linked_to(self, cell: Cell) -> dict[Claim, Condition]:
        """The premises that shared cells link to this one, in the order that they were read."""
        linked, cells, seen = set[Claim](), [cell], {cell}
        for each in cells:
            for source in set(self._on[each]) - linked:
                linked.add(source)
                cells += set(self.rests[source].cells) - seen
                seen.update(self.rests[source].cells)
        return {source: rest for source, rest in self.rests.items() if source in linked}

    def fork(self) -> "Desk":
        forked = copy(self)
        forked.rests, forked.settled = dict(self.rests), ChainMap({}, self.settled)
        forked.fresh, forked.changed = [], deque()
        return forked

    def look_again(self) -> None:
        self.changed.extend(self.rests)

    def settle(self, claim: Claim) -> Claim | None:
        """Take in a claim that settles its cells. Returns a clash, if a premise then fails."""
        new = {cell: claim.mine for cell in claim.said.cells if cell not in self.settled}
        self.settled.update(dict.fromkeys(new, Settled(claim.mine, claim)))
        self.fresh += new
        for source in dict.fromkeys(source for cell in new for source in self._on[cell]):
            if source in self.rests:
                rest = self.rests[source] = self.rests[source].given(new)
                if not isinstance(rest, Connected) and forced_by(rest) is None:
                    return self._clash(source)
                self.changed.append(source)
        return None

    def follow_on(self) -> Claim | None:
        """Settle all that single premises do, nearest first. Returns a clash, if it meets one."""
        groups = dict[Claim, None]()
        while self.changed or groups:
            if not self.changed:
                clash = self._follow(groups.popitem()[0])
            elif isinstance((source := self.changed.popleft()).said, Connected):
                # What a whole group forces is harder to see, so it waits for the other premises.
                groups[source] = clash = None
            else:
                clash = self._follow(source)
            if clash:
                return clash
        return None

    def _follow(self, source: Claim) -> Claim | None:
        if (rest := self.rests.get(source)) is None:
            return None
        if (forced := forced_by(rest)) is None:
            return self._clash(source)
        if len(forced) == len(rest.cells) and not (forced and isinstance(rest, Connected)):
            del self.rests[source]
        return next(filter(None, map(self.settle, settled_by(source, forced, self.settled))), None)

    def _clash(self, source: Claim) -> Claim:
        return from_one(source, Constraint(source.said.cells, 0), self.settled)

    def leaning(self, source: Claim) -> int:
        """How many of a premise's cells it took more than single clues to settle."""
        left = self.rests[source].cells
        settled = (self.settled.get(cell) for cell in source.said.cells if cell not in left)
        return sum(bool(each and each.why) for each in settled)

    def derive(self, said: Constraint, uses: Iterable[Claim]) -> Claim:
        """A claim that follows from others, as they stand on this desk."""
        uses, settled = tuple(uses), self.settled
        cells = (cell for used in uses if used.fact for cell in used.said.cells)
        return Claim(Kind.DERIVE, said, uses, {c: settled[c] for c in cells if c in settled})
