"""Who is admitted, on a bench whose games are scripted."""

import pytest

from proofsweeper import Outcome, Rules
from proofsweeper.evolve.archive import Archive
from proofsweeper.evolve.bench import Rejected, tally
from proofsweeper.evolve.search import Search
from proofsweeper.lab.batch import Row


class ScriptedBench:
    def __init__(self):
        self.results, self.seeds, self.fingerprints = [], [], iter(range(1, 100))

    def check(self, genome, new=None):
        return str(next(self.fingerprints))

    def measure(self, genome, seeds):
        self.seeds.append(seeds)
        if isinstance(result := self.results.pop(0), Rejected):
            raise result
        luck, skill, guesses = result
        scores = {"random": luck, "solver": skill, "rules": luck}
        return tally(
            {
                agent: [Row(seed, Outcome.LOST, 9, guesses, 0, score) for seed in seeds]
                for agent, score in scores.items()
            }
        )


@pytest.fixture
def search(tmp_path):
    search = Search(Archive(tmp_path / "a.db", create=True), ScriptedBench(), 0, 30)
    search.bench.results = [(0.5, 0.95, 1), (0.5, 0.9, 1)]
    search.plant(Rules())
    return search


def step(search, *results):
    search.bench.results = list(results)
    candidate = search.step()
    assert not search.bench.results
    assert Archive(search.archive.path).candidates == search.archive.candidates
    return candidate


def test_the_reported_score_and_niche_come_from_fresh_seeds(search):
    candidate = step(search, (0.1, 1.0, 0), (0.25, 0.5, 4))
    assert candidate.selection.spread == pytest.approx(0.9)
    assert candidate.spread == pytest.approx(0.25)
    assert {niche: c.id for niche, c in search.archive.elites.items()} == {(1, 3): 2, (2, 1): 1}
    shared, fresh, shared_again, other_fresh = search.bench.seeds
    assert shared == shared_again == range(30)
    assert len({*shared, *fresh, *other_fresh}) == 230


@pytest.mark.parametrize(
    ("results", "reason"),
    [
        ([(0.1, 0.19, 0)], "shared seeds, 0.090, is below 0.10"),
        ([(0.1, 0.9, 0), (0.1, 0.19, 0)], "fresh seeds, 0.090, is below 0.10"),
        ([(0.5, 0.85, 1)], "shared seeds, 0.350, does not beat 1's 0.400"),
        ([(0.5, 1.0, 1), (0.5, 0.85, 1)], "fresh seeds, 0.350, does not beat 1's 0.400"),
        ([(0.5, 1.0, 1), Rejected("it crashed")], "it crashed"),
    ],
)
def test_rejections(search, results, reason):
    assert reason in step(search, *results).rejection
    assert [elite.id for elite in search.archive.elites.values()] == [1]


def test_a_winner_displaces_the_holder_and_becomes_the_parent(search):
    winner = step(search, (0.4, 0.9, 1), (0.4, 0.9, 1))
    assert list(search.archive.elites.values()) == [winner]
    child = step(search, (0.0, 0.0, 0))
    assert [c.id for c in search.archive.lineage(child)] == [1, 2, 3]


def test_a_twin_gets_no_second_draw(search):
    search.bench.fingerprints = iter([1])
    assert step(search).rejection == "it behaves just like 1"
