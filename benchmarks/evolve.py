"""A search of 100 iterations with no model. Its target is ten minutes on two cores."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Figure, Peer, cpu_seconds
from proofsweeper import Rules
from proofsweeper.evolve.archive import Archive
from proofsweeper.evolve.bench import Bench
from proofsweeper.evolve.score import Fitness
from proofsweeper.evolve.search import Search


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        archive, start = Archive(Path(folder, "found.db"), Fitness.GAIN), cpu_seconds()
        with Bench(jobs=2) as bench:
            search = Search(archive, bench)
            search.plant(Rules())
            for _ in range(100):
                search.step()
        ms = (cpu_seconds() - start) * 1000
    elites = archive.elites.values()
    composed = sum(bool(elite.genome.parts) for elite in elites)
    name = f"evolve: {len(elites)} niches, {composed} with new mechanics"
    yield Figure(name, ms, Peer("ten minutes of one core", 600_000), limit=1)
