"""Independent sampled sweeps, for where one sweep of every state would be too wide."""

import sys
from operator import add

from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.reasoning.count.beliefs import Beliefs, believe
from proofsweeper.reasoning.count.counter import combine, dot, fails_outright, parts
from proofsweeper.reasoning.count.course import Course, lay_course
from proofsweeper.reasoning.count.plan import best_plan
from proofsweeper.reasoning.count.sampler import Sampler
from proofsweeper.reasoning.count.sweep import ComponentCount, Sweep
from proofsweeper.reasoning.problem import Problem, Runs, Work


def run(problem: Problem, states: int, runs: int, seed: int) -> Runs:
    """Sweep each component `runs` times, keeping about `states` states in all.

    With no runs, it gives the hunch that would have steered them.
    """
    courses = [lay_course(part, best_plan(part)) for part in parts(problem)]
    # Short ones go first, since what they do not need is left for the rest.
    courses.sort(key=lambda course: len(course.groups))
    beliefs, free_risk = believe(problem, courses)
    if not runs:
        return _unsampled(courses, beliefs, free_risk)
    stream, unlimited = Stream(seed, Purpose.AGENT), Work(sys.maxsize)
    steps = sum(len(course.groups) for course in courses)
    found = []
    for course, own in zip(courses, beliefs, strict=True):
        share, tallies = states // runs // steps * len(course.groups), []
        for _ in range(runs):
            sampler = Sampler(own, share, stream)
            tallies.append(Sweep(course, unlimited, sampler).tally())
            states -= share - sampler.left
            if not sampler.dropped_any:
                break
        found.append(tallies)
        steps -= len(course.groups)

    pooled = list(map(_pooled, found))
    possible = all(tally.layouts for tally in pooled) and not fails_outright(problem)
    if not (combined := possible and combine(problem, pooled, unlimited)):
        return _unsampled(courses, beliefs, free_risk)
    whole, outsides = combined
    weights, mined = dict[Cell, list[float]](), dict[Cell, list[float]]()
    for course, tallies, pool, outside in zip(courses, found, pooled, outsides, strict=True):
        beyond = [outside[max(0, tally.fewest - pool.fewest) :] for tally in tallies]
        pairs = list(zip(tallies, beyond, strict=True))
        shares = [dot(tally.layouts, rest) / whole.total for tally, rest in pairs]
        for step, group in enumerate(course.groups):
            hit = [dot(t.mined[step][1], rest) / whole.total if t.mined else 0 for t, rest in pairs]
            weights.update(dict.fromkeys(group.cells, shares))
            mined.update(dict.fromkeys(group.cells, hit))
    return Runs(weights, mined, float(whole.free_risk), found=True)


def _pooled(tallies: list[ComponentCount]) -> ComponentCount:
    """The layouts of all the runs, added up."""
    found = [tally for tally in tallies if tally.layouts]
    fewest = min((tally.fewest for tally in found), default=0)
    layouts = [0] * max((t.fewest - fewest + len(t.layouts) for t in found), default=0)
    for tally in found:
        own = slice(tally.fewest - fewest, tally.fewest - fewest + len(tally.layouts))
        layouts[own] = map(add, layouts[own], tally.layouts)
    return ComponentCount(fewest, layouts, [], 0)


def _unsampled(courses: list[Course], beliefs: list[Beliefs], free_risk: float) -> Runs:
    mined = {
        cell: [mines / len(group.cells)]
        for course, own in zip(courses, beliefs, strict=True)
        for group, mines in zip(course.groups, own.expected_mines(), strict=True)
        for cell in group.cells
    }
    return Runs(dict.fromkeys(mined, (1.0,)), mined, free_risk, found=False)
