"""MAP-Elites over rule sets (Mouret and Clune, 2015): each niche keeps its highest skill spread."""

import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass, replace

from proofsweeper.agents.pafg.adapted import find_adapter
from proofsweeper.evolve import prompts
from proofsweeper.evolve.adapt import sources, write_adapter
from proofsweeper.evolve.archive import Archive, Attempt, Candidate
from proofsweeper.evolve.author import Author
from proofsweeper.evolve.bench import Bench, Rejected
from proofsweeper.evolve.genome import Genome, Part
from proofsweeper.evolve.mutate import differences, mutate
from proofsweeper.evolve.niches import Score
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.library import loaded
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.mechanics.members import ADAPTER, members_read
from proofsweeper.game.rules import Rules

LEAST_SPREAD = 0.10
FRESH_SEEDS = 100
FIRST_FRESH_SEED = 1_000_000
"""Each candidate has its own seeds from here on, beyond any that are shared."""


@dataclass(frozen=True)
class Search:
    """A step depends only on the archive and `seed`, so a run that resumes goes on as it would."""

    archive: Archive
    bench: Bench
    seed: int
    shared_seeds: int
    author: Author | None = None

    def plant(self, rules: Rules) -> Candidate:
        """Give an empty archive its first candidate."""
        return self._judge(Candidate(1, None, "the start", Genome(rules.settings())))

    def step(self) -> Candidate:
        """Make one candidate, judge it and add it to the archive."""
        number = self.archive.next_id
        digest = hashlib.sha256(f"{self.seed}/{number}".encode()).digest()
        stream = Stream(int.from_bytes(digest[:8]), Purpose.MECHANICS)
        elites = list(self.archive.elites.values())
        parent = stream.choice(elites or list(self.archive.candidates.values())[:1])
        if self.author and not self.author.client.spent and number % 2 == 0:
            family = stream.choice(list(FAMILIES))
            return self._judge(self._commission(self.author, number, parent, family))
        genome = mutate(parent.genome, [elite.genome for elite in elites], stream)
        return self._judge(Candidate(number, parent.id, differences(parent.genome, genome), genome))

    def _commission(self, author: Author, number: int, parent: Candidate, asked: str) -> Candidate:
        """The parent with a model-written mechanic, checked."""
        failures: list[Attempt] = []
        change = f"model-written {asked.replace('_', ' ')}"
        candidate = Candidate(number, parent.id, change, parent.genome, attempts=failures)

        def accept(written: Part) -> Candidate:
            part = self._named_apart(written, number)
            families = {member.name: member.family for member in members_read(part.plugin)}
            if (family := families.get(part.name, ADAPTER)) == ADAPTER:
                raise Rejected(f"the class must derive from {FAMILIES[asked].base.__name__}")
            genome = parent.genome.with_mechanic(family, part)
            change = f"model-written {differences(parent.genome, genome)}"
            return self._checked(replace(candidate, change=change, genome=genome), family)

        try:
            return author.write(prompts.for_mechanic(self.archive, parent, asked), accept, failures)
        except Rejected as error:
            return replace(candidate, rejection=str(error))

    def _named_apart(self, part: Part, number: int) -> Part:
        """In one archive a name means one class, so that its entries can be loaded together."""
        taken = {p.name for c in self.archive.candidates.values() for p in c.genome.parts.values()}
        taken.update(member.name for member in loaded().mechanics())
        if part.name not in taken:
            return part
        return Part(re.sub(rf"\b{part.name}\b", f"{part.name}_{number}", part.source))

    def _checked(self, candidate: Candidate, new: str | None = None) -> Candidate:
        """With its fingerprint. Turning twins away also denies a rule set a second lucky draw."""
        fingerprint = self.bench.check(candidate.genome, new)
        for other in self.archive.candidates.values():
            if other.fingerprint == fingerprint:
                raise Rejected(f"it behaves just like {other.id}")
        return replace(candidate, fingerprint=fingerprint)

    def _judge(self, candidate: Candidate) -> Candidate:
        if not candidate.rejection:
            try:
                if not candidate.fingerprint:
                    candidate = self._checked(candidate, self._new_family(candidate.genome))
                candidate = self._adapted(candidate)
                selection = self._score(candidate, range(self.shared_seeds))
                candidate = replace(candidate, selection=selection)
                self._contest(selection, "shared")
                first = FIRST_FRESH_SEED + FRESH_SEEDS * candidate.id
                score = self._score(candidate, range(first, first + FRESH_SEEDS))
                candidate = replace(candidate, score=score)
                self._contest(score, "fresh")
            except Rejected as error:
                candidate = replace(candidate, rejection=str(error))
        self.archive.add(candidate)
        return candidate

    def _new_family(self, genome: Genome) -> str | None:
        """The family, if any, whose class no admitted candidate has."""
        proven = [c.genome.parts for c in self.archive.candidates.values() if not c.rejection]
        new = (k for k, part in genome.parts.items() if all(p.get(k) != part for p in proven))
        return next(new, None)

    def _adapted(self, candidate: Candidate) -> Candidate:
        """With a model-written adapter, if it has none and the model can write one."""
        genome, failures = candidate.genome, list(candidate.attempts)
        if self.author and not self.author.client.spent:
            rules = genome.rules()
            shown, needed = sources(rules), not (genome.adapter or find_adapter(rules))
            if needed:
                with suppress(Rejected):
                    adapter = write_adapter(self.author, self.bench, genome, shown, failures)
                    genome = replace(genome, adapter=adapter)
        return replace(candidate, genome=genome, attempts=failures)

    def _score(self, candidate: Candidate, seeds: range) -> Score:
        return Score.of(self.bench.measure(candidate.genome, seeds), seeds)

    def _contest(self, score: Score, seeds: str) -> None:
        """Raise `Rejected` unless this score earns a place."""
        measured = f"its spread on {seeds} seeds, {score.spread:.3f},"
        if score.spread < LEAST_SPREAD:
            raise Rejected(f"{measured} is below {LEAST_SPREAD:.2f}")
        holder = self.archive.elites.get(score.niche)
        if holder and holder.score and score.spread <= holder.score.spread:
            raise Rejected(f"{measured} does not beat {holder.id}'s {holder.score.spread:.3f}")
