"""A search of 100 iterations with no model. Its target is ten minutes on two cores."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Figure, Peer, cpu_seconds
from proofsweeper import Rules
from proofsweeper.evolve.archive import Archive
from proofsweeper.evolve.bench import Bench
from proofsweeper.evolve.search import Search


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        archive = Archive(Path(folder, "found.db"), create=True)
        search, start = Search(archive, Bench(jobs=2), seed=0, shared_seeds=30), cpu_seconds()
        search.plant(Rules())
        for _ in range(100):
            search.step()
        ms = (cpu_seconds() - start) * 1000
    elites = archive.elites.values()
    composed = sum(bool(elite.genome.parts) for elite in elites)
    name = f"evolve: {len(elites)} niches, {composed} with new mechanics"
    yield Figure(name, ms, Peer("ten minutes of one core", 600_000), limit=1)
