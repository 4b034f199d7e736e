"""Who is admitted, on a bench whose games are scripted."""

from itertools import count
from typing import NamedTuple

import psutil
import pytest

from proofsweeper import Outcome, Rules
from proofsweeper.evolve import search as searching
from proofsweeper.evolve.archive import Archive
from proofsweeper.evolve.bench import Bench, Rejected
from proofsweeper.evolve.genome import Part
from proofsweeper.evolve.score import Fitness
from proofsweeper.evolve.search import Search
from proofsweeper.lab.batch import Row
from proofsweeper.process import ChildKilled


class Result(NamedTuple):
    depth: float
    guesses: int = 1
    levels: tuple[int, ...] = (9, 1, 0, 0)


class ScriptedBench:
    """Gives one result on the shared seeds and another on fresh ones. No two games are twins."""

    def __init__(self):
        self.seeds, self._calls = [], count()

    def play(self, rules, seeds, agents):
        self.seeds.append(seeds)
        if isinstance(result := self.shared if seeds.start < 30 else self.fresh, Exception):
            raise result
        scores = {"random": 0.1, "rules": 0.2, "solver": 0.2 + result.depth}
        guesses = {"random": 0, "rules": next(self._calls), "solver": result.guesses}
        return {
            a: [
                Row(s, Outcome.LOST, 9, guesses[a], 0, scores[a], levels=result.levels)
                for s in seeds
            ]
            for a in agents
        }


@pytest.fixture
def search(tmp_path):
    search = Search(Archive(tmp_path / "a.db", Fitness.DEPTH), ScriptedBench())
    search.bench.shared, search.bench.fresh = Result(0.45), Result(0.4)
    search.plant(Rules())
    return search


def step(search, shared, fresh=None):
    search.bench.shared, search.bench.fresh, search.bench.seeds = shared, fresh, []
    candidate = search.step()
    assert Archive(search.archive.path).candidates == search.archive.candidates
    return candidate


def test_the_reported_score_and_niche_come_from_fresh_seeds(search):
    candidate = step(search, Result(0.7), Result(0.25, guesses=3, levels=(5, 1, 1, 1)))
    assert (candidate.selection.depth, candidate.score.depth) == pytest.approx((0.7, 0.25))
    assert candidate.score.within_reach == pytest.approx(1 / 3)
    assert {niche: c.id for niche, c in search.archive.elites.items()} == {(1, 3): 2, (3, 2): 1}
    assert (candidate.selection.first_seed, candidate.selection.seeds) == (0, 30)
    first, second = (c.score.first_seed for c in search.archive.candidates.values())
    assert 30 <= first <= second - 100


@pytest.mark.parametrize(
    ("results", "reason", "most_games"),
    [
        ([Result(0.04, 0)], "first 8 seeds, 0.040, is below 0.05", 8),
        ([Result(0.35)], "first 8 seeds, 0.350, does not beat 1's 0.400", 8),
        ([Result(0.7, 0), Result(0.04, 0)], "fresh seeds, 0.040, is below 0.05", 160),
        ([Result(0.7), Result(0.35)], "fresh seeds, 0.350, does not beat 1's 0.400", 160),
        ([Result(0.9, guesses=5)], "a guessing game, with 5.0 forced", 8),
        ([Result(0.7), Rejected("it crashed")], "it crashed", 160),
    ],
)
def test_rejections(search, results, reason, most_games):
    assert reason in step(search, *results).rejection
    assert [elite.id for elite in search.archive.elites.values()] == [1]
    assert sum(map(len, search.bench.seeds)) <= most_games


def test_no_idea_takes_over_the_map(search, monkeypatch):
    mines = count(20)

    def with_an_odd_tally(parent, *_):
        clue = Part.composed("tally", (number := next(mines)) % 4, 2)
        return parent.with_mechanic("clue", clue).with_settings(mines=number)

    monkeypatch.setattr(searching, "mutate", with_an_odd_tally)
    results = [Result(0.7, 0), Result(0.6, 2), Result(0.5, 1), Result(0.65, 1)]
    verdicts = [step(search, result, result).rejection for result in results]
    assert verdicts == [None, None, "the idea 'Odd' has 2 elites as good already", None]


def test_a_built_in_mechanic_is_not_found_again_under_another_name(search, monkeypatch):
    clue = Part.composed("balance", 0, 2)
    monkeypatch.setattr(searching, "mutate", lambda parent, *_: parent.with_mechanic("clue", clue))
    rejection = step(search, Result(0.9), Result(0.9)).rejection
    assert rejection == "CornersAgainstSides behaves just like the built-in negation"


def test_a_winner_displaces_the_holder_and_becomes_the_parent(search):
    winner = step(search, Result(0.5), Result(0.5))
    assert list(search.archive.elites.values()) == [winner]
    child = step(search, Result(0))
    assert [c.id for c in search.archive.lineage(child)] == [1, 2, 3]


def test_a_child_that_is_killed_from_outside_stops_the_run_and_rejects_nobody(tmp_path):
    archive = Archive(tmp_path / "a.db", Fitness.DEPTH)
    with Bench() as bench:
        bench.play(Rules(), range(1), ["random"])
        for child in psutil.Process().children():
            if "proofsweeper.process" in child.cmdline():
                child.kill()
        with pytest.raises(ChildKilled):
            Search(archive, bench).plant(Rules())
    assert not Archive(archive.path).candidates


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"reveal": "single"}, "to a thinking player it is just like 1"),
        ({"reveal": "single", "mines": 9}, "its reveal single changes nothing"),
    ],
)
def test_turning_the_cascade_off_is_turned_away_though_it_widens_the_spread(
    tmp_path, monkeypatch, changes, reason
):
    monkeypatch.setattr(searching, "FRESH_SEEDS", 10)
    monkeypatch.setattr(searching, "mutate", lambda parent, *_: parent.with_settings(**changes))
    with Bench() as bench:
        search = Search(Archive(tmp_path / "a.db", Fitness.SPREAD), bench, shared_seeds=8)
        parent, child = search.plant(Rules(8, 8, 8, "opening")), search.step()
    assert child.selection.spread > parent.selection.spread + 0.1
    assert reason in child.rejection
