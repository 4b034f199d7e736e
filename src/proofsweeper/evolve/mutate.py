"""Changing a rule set without a model."""

from collections.abc import Callable, Sequence
from itertools import chain

from proofsweeper.evolve.genome import Genome, Part
from proofsweeper.evolve.recipes import RECIPES
from proofsweeper.game.chance import Stream
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.plugins.members import members_of

SIDES = range(6, 11)
"""Larger boards cost much more to measure, and show the same things."""
DENSITIES = (0.15, 0.4)
"""On an emptier board almost any guess is safe, and a good guesser looks like a deep thinker."""
MOST_TWISTS = 2
"""How many mechanics may differ from the usual ones. With more, nobody could keep them in mind."""
RECIPE_SHARES = {
    "tally": 5,
    "balance": 4,
    "spacing": 4,
    "pieces": 3,
    "function": 2,
    "spread": 1,
    "quota": 1,
}

Mutation = Callable[[Genome, Sequence[Genome], Stream], Genome]


def mutate(parent: Genome, others: Sequence[Genome], stream: Stream) -> Genome:
    """One or two changes. `others` are the rule sets from which it may borrow a mechanic."""
    child = parent
    while child.settings == parent.settings or not _suits_its_shape(child):
        child = parent
        for _ in range(1 + stream.toss(0.4)):
            child = stream.choice(_MUTATIONS)(child, others, stream)
        while len(child.mechanics) > MOST_TWISTS:
            inherited = [
                key for key in child.mechanics if child.settings[key] == parent.settings[key]
            ]
            child = child.simpler()[stream.choice(inherited or list(child.mechanics))]
        if "neighborhood" in child.mechanics and not _goes_by_the_count(child):
            # The neighbourhood would then only steer openings, which nobody can see or learn.
            is_new = child.settings["neighborhood"] != parent.settings["neighborhood"]
            child = child.simpler()["clue" if is_new else "neighborhood"]
    return _with_mines(child, child.settings["mines"])


def _suits_its_shape(genome: Genome) -> bool:
    """What a model wrote is not run here, and so is judged when it is played."""
    members = (
        members_of(part.plugin)[0] for part in genome.parts.values() if not part.model_written
    )
    built_in = (FAMILIES[key].built_ins.get(name) for key, name in genome.mechanics.items())
    kinds = chain(filter(None, built_in), (member.load() for member in members))
    return genome.shape.is_plain or not any(kind.lacks(genome.shape) for kind in kinds)


def _with_mines(genome: Genome, wanted: int) -> Genome:
    area = genome.shape.area(genome.settings["width"], genome.settings["height"])
    fewest, most = (round(share * area) for share in DENSITIES)
    return genome.with_settings(mines=max(1, fewest, min(most, wanted)))


def _goes_by_the_count(genome: Genome) -> bool:
    """Whether its clue speaks of a cell's neighbours, whichever those are."""
    if part := genome.parts.get("clue"):
        return part.model_written or members_of(part.plugin)[0].load().reads_neighbors
    kind = FAMILIES["clue"].built_ins.get(genome.settings["clue"])
    return bool(kind and kind.reads_neighbors)


def differences(parent: Genome, child: Genome) -> str:
    """`mines 12, clue parity`."""
    changed = (item for item in child.settings.items() if item not in parent.settings.items())
    return ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in changed)


def _resize(genome: Genome, others: Sequence[Genome], stream: Stream) -> Genome:
    if genome.shape.holes or genome.shape.tiles:
        return genome
    old, width, height = genome.settings, stream.choice(SIDES), stream.choice(SIDES)
    mines = max(1, old["mines"] * width * height // (old["width"] * old["height"]))
    return genome.with_settings(width=width, height=height, mines=mines)


def _remine(genome: Genome, others: Sequence[Genome], stream: Stream) -> Genome:
    return _with_mines(genome, genome.settings["mines"] * stream.choice([60, 80, 125, 150]) // 100)


def _retune(genome: Genome, others: Sequence[Genome], stream: Stream) -> Genome:
    if stream.toss(0.5):
        return genome.with_settings(health=1 + stream.below(3))
    opening = genome.settings["first_click"] == "opening"
    return genome.with_settings(first_click="safe" if opening else "opening")


def _swap(genome: Genome, others: Sequence[Genome], stream: Stream) -> Genome:
    family = stream.choice(list(FAMILIES))
    return genome.with_mechanic(family, stream.choice(designed(family)))


def designed(family: str) -> list[str]:
    """The built-ins, less what a search found, so that the same command finds that again."""
    kinds = FAMILIES[family].built_ins.values()
    return [kind.name for kind in kinds if not kind.found]


def _borrow(genome: Genome, others: Sequence[Genome], stream: Stream) -> Genome:
    offers = [
        (family, other.parts.get(family, name))
        for other in others
        for family, name in other.mechanics.items()
        if name != genome.settings[family]
    ]
    return genome.with_mechanic(*stream.choice(offers)) if offers else genome


def _compose(genome: Genome, others: Sequence[Genome], stream: Stream) -> Genome:
    name = list(RECIPE_SHARES)[stream.weighted(list(RECIPE_SHARES.values()))]
    family, _, draw = RECIPES[name]
    assert draw
    return genome.with_mechanic(family, Part.composed(name, *draw(stream)))


_MUTATIONS: list[Mutation] = [_resize, _remine, _remine, _retune, _swap, _borrow, *[_compose] * 4]
