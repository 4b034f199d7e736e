"""An archive as JSON, and as a picture of its niches."""

from pathlib import Path
from typing import Any

from proofsweeper.evolve.archive import Archive, Candidate
from proofsweeper.evolve.niches import GUESS_EDGES, LUCK_EDGES, bands
from proofsweeper.lab.plots import figure_in


def archive_to_json(archive: Archive) -> dict[str, Any]:
    """`entries` were admitted, and those that still hold their niche are `elite`."""
    elites, candidates = archive.elites.values(), archive.candidates.values()
    return {
        "entries": [_to_json(c) | {"elite": c in elites} for c in candidates if not c.rejection],
        "rejected": [_to_json(c) | {"reason": c.rejection} for c in candidates if c.rejection],
    }


def _to_json(candidate: Candidate) -> dict[str, Any]:
    genome, score, selection = candidate.genome, candidate.score, candidate.selection
    return {
        "id": candidate.id,
        "parent": candidate.parent,
        "change": candidate.change,
        "spread": candidate.spread,
        "niche": score and list(score.niche),
        "score": score and score._asdict(),
        "selection": selection and selection._asdict(),
        "rules": genome.settings,
        "sources": {family: part.source for family, part in genome.parts.items()},
        "adapter": genome.adapter and genome.adapter.source,
        "model_written": genome.model_written,
        "attempts": [attempt._asdict() for attempt in candidate.attempts],
    }


def plot_niches(path: Path, archive: Archive) -> None:
    columns, rows = bands(LUCK_EDGES), bands(GUESS_EDGES)
    spreads = [[float("nan")] * len(columns) for _ in rows]
    with figure_in(path, f"The best rule set of each niche in {archive.path.name}", 6.5) as figure:
        axes = figure.subplots()
        for (column, row), elite in archive.elites.items():
            spreads[row][column] = spread = elite.spread or 0
            lines = [f"{elite.id}: spread {spread:.2f}", *str(elite.genome).split(", ")]
            ink = "white" if spread > 0.6 else "black"
            axes.text(column, row, "\n".join(lines), ha="center", va="center", size=8, color=ink)
        image = axes.imshow(spreads, "Blues", vmin=0, vmax=1, origin="lower", aspect="auto")
        axes.set_xticks(range(len(columns)), columns)
        axes.set_yticks(range(len(rows)), rows)
        axes.set(xlabel="random's progress", ylabel="the best agent's guesses a game")
        figure.colorbar(image, label="skill spread, on fresh seeds")
