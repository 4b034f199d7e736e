"""MAP-Elites over rule sets (Mouret and Clune, 2015): each niche keeps its fittest."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from heapq import nlargest

from proofsweeper.agents.pafg.adapted import find_adapter
from proofsweeper.evolve import prompts
from proofsweeper.evolve.adapt import write_adapter
from proofsweeper.evolve.archive import Archive
from proofsweeper.evolve.author import Author
from proofsweeper.evolve.bench import Bench, Rejected
from proofsweeper.evolve.candidate import Attempt, Candidate
from proofsweeper.evolve.genome import Genome, Part
from proofsweeper.evolve.mutate import differences, mutate
from proofsweeper.evolve.score import Fitness, Games, Score
from proofsweeper.evolve.twins import THINKERS, designed_twin, fingerprint
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.plugins.members import members_of
from proofsweeper.game.rules import Rules
from proofsweeper.lab.spread import ADAPTED
from proofsweeper.models.client import NoReply, OutOfCalls

SHARED_SEEDS = 30
FIRST_LOOK = 8
"""So many of the shared seeds are enough to turn most candidates away."""
DOUBT = 0.3
"""How far towards the top of its interval a first look is given credit."""
FRESH_SEEDS = 100
FIRST_FRESH_SEED = 1_000_000
"""Each candidate has its own seeds from here on, beyond any that are shared."""
MOST_GUESSES = 4
"""With more forced guesses in a game, depth measures good guessing and not proof."""
MOST_KIN = 2
"""Left alone, the first strong idea takes over the whole map. Weaker kin bar nobody."""
FEWEST_PARENTS = 4
DRAWS = 20
"""How often a mutation is drawn again, if it gives a rule set that has been tried."""
SERVER_TRIES = 3
"""How many candidates in a row the model's server may fail, before the search stops."""


@dataclass(frozen=True)
class Search:
    """A step depends only on the archive and `seed`, so a run that resumes goes on as it would."""

    archive: Archive
    bench: Bench
    seed: int = 0
    shared_seeds: int = SHARED_SEEDS
    author: Author | None = None
    note: Callable[[str], None] = lambda _: None
    """Is told of each failure of the model's server."""

    def plant(self, rules: Rules) -> Candidate:
        """Give an empty archive its first candidate."""
        return self._judge(Candidate(1, None, "the start", Genome(rules.settings())))

    def step(self) -> Candidate:
        """Make one candidate, judge it and add it to the archive.

        One that the model's server fails is not judged at all, and a mutation takes its place.
        """
        number = self.archive.next_id
        digest = hashlib.sha256(f"{self.seed}/{number}".encode()).digest()
        stream = Stream(int.from_bytes(digest[:8]), Purpose.MECHANICS)
        for tries in range(1, SERVER_TRIES):
            try:
                return self._judge(self._propose(number, stream, tries == 1 and number % 2 == 0))
            except (NoReply, OutOfCalls) as failure:
                self.note(f"{failure}; trying a mutation instead")
        return self._judge(self._propose(number, stream, by_model=False))

    def _propose(self, number: int, stream: Stream, by_model: bool) -> Candidate:
        elites = list(self.archive.elites.values())
        parent = stream.choice(self._parents(elites) or list(self.archive.candidates.values())[:1])
        if self.author and not self.author.client.spent and by_model:
            family = stream.choice(list(FAMILIES))
            return self._commission(self.author, number, parent, family)
        tried = [candidate.genome.settings for candidate in self.archive.candidates.values()]
        for _ in range(DRAWS):
            genome = mutate(parent.genome, [elite.genome for elite in elites], stream)
            if genome.settings not in tried:
                break
        return Candidate(number, parent.id, differences(parent.genome, genome), genome)

    def _parents(self, elites: list[Candidate]) -> list[Candidate]:
        """Few single changes beat plain rules, so a search by gain builds on near misses too."""
        if self.archive.fitness is not Fitness.GAIN:
            return elites
        misses = [
            (score.gain or 0, candidate.id)
            for candidate in self.archive.candidates.values()
            if (score := candidate.score or candidate.selection)
            and (score.gain or 0) < Fitness.GAIN.least
            and (score.forced_guesses or 0) <= MOST_GUESSES
        ]
        nearest = nlargest(FEWEST_PARENTS - len(elites), misses)
        return elites + [self.archive.candidates[number] for _, number in nearest]

    def _commission(self, author: Author, number: int, parent: Candidate, asked: str) -> Candidate:
        """The parent with a model-written mechanic, checked."""
        failures: list[Attempt] = []
        change = f"model-written {asked.replace('_', ' ')}"
        candidate = Candidate(number, parent.id, change, parent.genome, attempts=failures)

        def accept(written: Part) -> Candidate:
            part = self._named_apart(written, number)
            if (family := members_of(part.plugin)[0].family) not in FAMILIES:
                raise Rejected(f"the class must derive from {FAMILIES[asked].base.__name__}")
            genome = parent.genome.with_mechanic(family, part)
            self.bench.check(genome.rules(), family)
            change = f"model-written {differences(parent.genome, genome)}"
            return replace(candidate, change=change, genome=genome)

        try:
            return author.write(prompts.for_mechanic(self.archive, parent, asked), accept, failures)
        except Rejected as error:
            return replace(candidate, rejection=str(error))

    def _named_apart(self, part: Part, number: int) -> Part:
        """In one archive a name means one class, so that its entries can be loaded together."""
        taken = {p.name for c in self.archive.candidates.values() for p in c.genome.parts.values()}
        taken.update(name for family in FAMILIES.values() for name in family.built_ins)
        if part.name not in taken:
            return part
        return Part(re.sub(rf"\b{part.name}\b", f"{part.name}_{number}", part.source))

    def _judge(self, candidate: Candidate) -> Candidate:
        """Each stage costs more than the last, and most candidates never reach the later ones."""
        shared = range(self.shared_seeds)
        first_fresh = FIRST_FRESH_SEED + FRESH_SEEDS * candidate.id
        try:
            if candidate.rejection:
                raise Rejected(candidate.rejection)
            candidate = self._adapted(candidate)
            genome = candidate.genome

            games = self._play(genome, shared[:FIRST_LOOK])
            habits, selection = fingerprint(genome, games), Score.of(games)
            candidate = replace(candidate, fingerprint=habits, selection=selection)
            self._check_is_new(habits)
            if rest := shared[FIRST_LOOK:]:
                self._contest(
                    genome, selection, f"the first {FIRST_LOOK} seeds", benefit_of_doubt=True
                )
                more = self._play(genome, rest)
                selection = Score.of({agent: [*games[agent], *more[agent]] for agent in games})
                candidate = replace(candidate, selection=selection)
            self._contest(genome, selection, "shared seeds")
            if candidate.parent:
                self._check_every_twist_counts(candidate)
                _check_nothing_is_built_in(genome)

            score = Score.of(self._play(genome, range(first_fresh, first_fresh + FRESH_SEEDS)))
            candidate = replace(candidate, score=score)
            self._contest(genome, score, "fresh seeds")
        except Rejected as error:
            candidate = replace(candidate, rejection=str(error))
        self.archive.add(candidate)
        return candidate

    def _adapted(self, candidate: Candidate) -> Candidate:
        """With a model-written adapter, if one would play, it has none and the model can."""
        genome, failures = candidate.genome, list(candidate.attempts)
        rules, wanted = genome.rules(), ADAPTED in self.archive.fitness.agents
        if wanted and self.author and not (self.author.client.spent or find_adapter(rules)):
            with suppress(Rejected):
                adapter = write_adapter(self.author, self.bench, rules, failures)
                genome = replace(genome, adapter=adapter)
        return replace(candidate, genome=genome, attempts=failures)

    def _play(self, genome: Genome, seeds: range) -> Games:
        rules, fitness = genome.rules(), self.archive.fitness
        has_adapter = find_adapter(rules)
        if fitness is Fitness.LIFT and not has_adapter:
            raise Rejected(f"it has no lift, for {ADAPTED} has no adapter for it")
        agents = [agent for agent in fitness.agents if has_adapter or agent != ADAPTED]
        return self.bench.play(rules, seeds, agents)

    def _check_is_new(self, fingerprint: str) -> None:
        """Turning twins away also denies a rule set a second lucky draw."""
        for other in self.archive.candidates.values():
            if other.fingerprint == fingerprint:
                raise Rejected(f"to a thinking player it is just like {other.id}")

    def _check_every_twist_counts(self, candidate: Candidate) -> None:
        """A change that does nothing must not ride along with one that does."""
        seeds = range(min(FIRST_LOOK, self.shared_seeds))
        for key, simpler in candidate.genome.simpler().items():
            games = None
            with suppress(Rejected):  # If it cannot be played without, the twist does count.
                games = self.bench.play(simpler.rules(), seeds, THINKERS)
            if games and fingerprint(simpler, games) == candidate.fingerprint:
                twist = f"{key.replace('_', ' ')} {candidate.genome.settings[key]}"
                raise Rejected(f"its {twist} changes nothing for a thinking player")

    def _contest(
        self, genome: Genome, score: Score, seeds: str, benefit_of_doubt: bool = False
    ) -> None:
        """Raise `Rejected` unless this score earns a place, or with the benefit of doubt may."""
        fitness = self.archive.fitness
        value, interval = fitness.of(score)
        measured = f"its {fitness} on {seeds}, {value:.3f},"
        if benefit_of_doubt:
            value += DOUBT * (interval.high - value)
        if value < fitness.least:
            raise Rejected(f"{measured} is below {fitness.least:.2f}")
        holder = self.archive.elites.get(self.archive.niches.place(score))
        if holder and holder.score and value <= (held := fitness.of(holder.score)[0]):
            raise Rejected(f"{measured} does not beat {holder.id}'s {held:.3f}")
        if fitness.is_of_proof:
            self._check_is_not_dull(genome, score, holder)

    def _check_is_not_dull(self, genome: Genome, score: Score, holder: Candidate | None) -> None:
        if (guesses := score.forced_guesses or 0) > MOST_GUESSES:
            raise Rejected(f"it is a guessing game, with {guesses:.1f} forced guesses")
        fitness = self.archive.fitness
        value = fitness.of(score)[0]
        as_fit = [
            elite.genome
            for elite in self.archive.elites.values()
            if elite is not holder and elite.score and fitness.of(elite.score)[0] >= value
        ]
        for idea in genome.ideas:
            if sum(idea in other.ideas for other in as_fit) >= MOST_KIN:
                raise Rejected(f"the idea {idea[1]!r} has {MOST_KIN} elites as good already")


def _check_nothing_is_built_in(genome: Genome) -> None:
    """A model's class has been through this already, in the sandbox."""
    for family in ("clue", "neighborhood"):
        part = genome.parts.get(family)
        if part and not part.model_written and (twin := designed_twin(family, part)):
            raise Rejected(f"{part.name} behaves just like the built-in {twin}")
