"""Drawing an archive of rule sets."""

from collections.abc import Iterator

from rich.text import Text

from proofsweeper.evolve.archive import Archive, Candidate
from proofsweeper.evolve.niches import GUESS_EDGES, LUCK_EDGES
from proofsweeper.lab.spread import LUCK
from proofsweeper.terminal.tables import interval_text, table
from proofsweeper.text import counted


def archive_lines(archive: Archive, everything: bool) -> Iterator[Text]:
    """The elites, and with `everything` the other candidates too."""
    elites = list(archive.elites.values())
    niches = (len(LUCK_EDGES) + 1) * (len(GUESS_EDGES) + 1)
    tried = counted(len(archive.candidates), "candidate")
    yield Text(f"{len(elites)} of {niches} niches filled, from {tried}", "bold")
    yield table(
        (">id", ">parent", "spread [95%]", ">random", ">guesses", "best", "rules"),
        (
            (
                c.id,
                c.parent or "",
                f"{score.spread:.3f} {interval_text(score.interval)}",
                f"{score.progress[LUCK]:.3f}",
                f"{score.guesses:.2f}",
                score.best,
                f"{c.genome}{' (model-written code)' * c.genome.model_written}",
            )
            for c in elites
            if (score := c.score)
        ),
    )
    others = [c for c in archive.candidates.values() if c not in elites]
    if everything and others:
        yield Text()
        rows = ((c.id, c.parent or "", c.change, verdict(c, displaced=True)) for c in others)
        yield table((">id", ">parent", "change", "what became of it"), rows)


def verdict(candidate: Candidate, displaced: bool = False) -> str:
    if candidate.rejection or not candidate.score:
        return f"rejected: {candidate.rejection}"
    place = ", then displaced" if displaced else f" at {candidate.score.niche}"
    return f"admitted with a spread of {candidate.score.spread:.3f}{place}"
