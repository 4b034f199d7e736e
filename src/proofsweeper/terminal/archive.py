"""Drawing an archive of rule sets."""

from collections.abc import Iterator

from rich.text import Text

from proofsweeper.evolve.archive import Archive
from proofsweeper.evolve.candidate import Candidate
from proofsweeper.evolve.score import Fitness
from proofsweeper.terminal.tables import interval_text, table
from proofsweeper.text import counted, printable

_BESIDE = {
    Fitness.GAIN: {"thought": "thought", "plain": "plain_thought"},
    Fitness.SPREAD: {"depth": "depth"},
}
"""The figures that stand beside each fitness, by their headings."""
_GAIN = (
    "gain = thought - plain: what short arguments add here, and in plain Minesweeper on that board"
)


def _figure(value: float | None) -> str:
    return "" if value is None else f"{value:.3f}"


def archive_lines(archive: Archive, everything: bool) -> Iterator[Text]:
    """The elites, and with `everything` the other candidates too."""
    if archive.imported:
        yield from _imported_lines(archive)
        return
    fitness, niches = archive.fitness, archive.niches
    ranked = [(c, c.score) for c in archive.ranked(archive.elites.values()) if c.score]
    elites = {c.id for c, _ in ranked}
    tried = counted(len(archive.candidates), "candidate")
    yield Text(f"{len(elites)} of {niches.size} niches filled, from {tried}", "bold")
    beside = _BESIDE.get(fitness, {"spread": "spread"})
    yield table(
        (
            ">id",
            ">parent",
            f"{fitness} [95%]",
            *(f">{heading}" for heading in beside),
            *(f">{a.name}" for a in niches),
            "rules",
        ),
        (
            (
                c.id,
                c.parent or "",
                f"{fitness.of(score)[0]:.3f} {interval_text(fitness.of(score)[1])}",
                *(_figure(getattr(score, key)) for key in beside.values()),
                *(f"{axis.measure(score):.2f}" for axis in niches),
                f"{c.genome} (model-written code)" if c.genome.model_written else c.genome,
            )
            for c, score in ranked
        ),
    )
    if fitness is Fitness.GAIN:
        yield Text(_GAIN, "dim")
    yield Text()
    for name, sentence in dict.fromkeys((c.genome.name, c.genome.sentence) for c, _ in ranked):
        yield Text.assemble((printable(f"{name}. "), "bold"), printable(sentence))
    others = [c for c in archive.candidates.values() if c.id not in elites]
    if everything and others:
        yield Text()
        rows = ((c.id, c.parent or "", c.change, verdict(archive, c)) for c in others)
        yield table((">id", ">parent", "change", "what became of it"), rows)


def _imported_lines(archive: Archive) -> Iterator[Text]:
    yield Text(f"{counted(len(archive.candidates), 'rule set')} of RuleSweeper's", "bold")
    rows = (
        (
            c.id,
            c.parent or "",
            f"{c.published.spread:.3f}" if c.published else "",
            f"cannot be played: {c.rejection}" if c.rejection else c.genome,
        )
        for c in archive.candidates.values()
    )
    yield table((">id", ">parent", ">their spread", "rules"), rows)


def verdict(archive: Archive, candidate: Candidate) -> str:
    if candidate.rejection or not (score := candidate.score):
        return f"rejected: {candidate.rejection}"
    holds = archive.elites[archive.niches.place(score)] is candidate
    place = f" at {archive.niches.describe(score)}" if holds else ", then displaced"
    return f"admitted with a {archive.fitness} of {archive.fitness.of(score)[0]:.3f}{place}"
