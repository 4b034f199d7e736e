"""An archive as JSON, and as a picture of its niches."""

from pathlib import Path
from typing import Any

from proofsweeper.errors import BadInput
from proofsweeper.evolve.archive import Archive
from proofsweeper.evolve.candidate import Candidate
from proofsweeper.lab.plots import figure_in


def archive_to_json(archive: Archive) -> dict[str, Any]:
    """`entries` were admitted, and those that still hold their niche are `elite`."""
    elites = {elite.id for elite in archive.highlights}
    entries, rejected = [], []
    for candidate in archive.candidates.values():
        if candidate.rejection:
            rejected.append(_to_json(archive, candidate) | {"reason": candidate.rejection})
        else:
            entries.append(_to_json(archive, candidate) | {"elite": candidate.id in elites})
    return {"entries": entries, "rejected": rejected}


def _to_json(archive: Archive, candidate: Candidate) -> dict[str, Any]:
    genome, score, selection = candidate.genome, candidate.score, candidate.selection
    return {
        "id": candidate.id,
        "name": genome.name,
        "sentence": genome.sentence,
        "parent": candidate.parent,
        "change": candidate.change,
        "fitness": None if archive.imported else archive.fitness,
        "spread": score and score.spread,
        "depth": score and score.depth,
        "gain": score and score.gain,
        "niche": score and list(archive.niches.place(score)),
        "score": score and score._asdict(),
        "selection": selection and selection._asdict(),
        "published": candidate.published and candidate.published._asdict(),
        "rules": genome.settings,
        "sources": {family: part.source for family, part in genome.parts.items()},
        "adapter": genome.adapter and genome.adapter.source,
        "model_written": genome.model_written,
        "attempts": [attempt._asdict() for attempt in candidate.attempts],
    }


def plot_niches(path: Path, archive: Archive) -> None:
    if archive.imported:
        raise BadInput(f"{archive.path} is RuleSweeper's, and has no map of niches to draw")
    (across, up), fitness = archive.niches, archive.fitness
    values = [[float("nan")] * len(across.bands) for _ in up.bands]
    with figure_in(path, f"The best rule set of each niche in {archive.path.name}", 6.5) as figure:
        axes = figure.subplots()
        for (column, row), elite in archive.elites.items():
            values[row][column] = value = fitness.of(elite.score)[0] if elite.score else 0
            lines = [f"{elite.id}: {fitness} {value:.2f}", *str(elite.genome).split(", ")]
            ink = "white" if value > 0.6 else "black"
            axes.text(column, row, "\n".join(lines), ha="center", va="center", size=8, color=ink)
        image = axes.imshow(values, "Blues", vmin=0, vmax=1, origin="lower", aspect="auto")
        axes.set_xticks(range(len(across.bands)), across.bands)
        axes.set_yticks(range(len(up.bands)), up.bands)
        axes.set(xlabel=across.meaning, ylabel=up.meaning)
        figure.colorbar(image, label=f"{fitness}, on fresh seeds")
