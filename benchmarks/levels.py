"""`solver` on Hexcells and Tametsi levels, beside a plain loop round the SAT solver CaDiCaL.

The loop encodes each clue once, and finds the backbone by assumptions after each batch of moves.
It is handed its constraints ready made, and plays no game. The levels are those in the folder
`levels` of the one that PROOFSWEEPER_SAMPLES names.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from pysat.card import CardEnc
from pysat.solvers import Solver

from benchmarks.measure import Figure, Peer, cpu_ms
from proofsweeper import Cell, Constraint, Layout, Outcome, read_layout
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup

Clues = dict[Cell | None, list[Constraint]]
"""What each cell says once it is settled, and under None what is known from the start."""


def play(layout: Layout) -> None:
    referee = Referee(Setup(layout=layout))
    for _ in referee.run(referee.seat("solver")):
        pass
    if (referee.result.outcome, referee.result.guesses) != (Outcome.WON, 0):
        raise RuntimeError("solver did not finish a level by proof")


def clues_of(layout: Layout) -> Clues:
    grid, mines, markings = layout.board.grid, layout.mines, layout.markings
    clues: Clues = defaultdict(list, {None: [Constraint.exactly(grid.cells, len(mines))]})
    for cell in set(grid.cells) - mines - markings.silent:
        around = grid.neighbors[cell]
        clues[cell].append(Constraint.exactly(around, len(mines.intersection(around))))
    for clue in markings.clues:
        clues[clue.at] += clue.constraints(grid)
    return clues


class Cadical:
    def __init__(self, cells: tuple[Cell, ...]) -> None:
        self.solver = Solver(name="cadical195")
        self.numbers = {cell: number for number, cell in enumerate(cells, 1)}
        self._top = len(cells)

    def add(self, constraint: Constraint) -> None:
        literals, allowed = [self.numbers[cell] for cell in constraint.cells], constraint.allowed
        worths = constraint.coefficients
        if not worths:
            encode = CardEnc.equals if allowed.bit_count() == 1 else CardEnc.atmost
            formula = encode(literals, allowed.bit_length() - 1, top_id=self._top)
            self._top = max(self._top, formula.nv)
            self.solver.append_formula(formula.clauses)
        elif worths[0] > 1:  # On a long line, a mine on the first cell rules out the others.
            self.solver.append_formula([[-literals[0], -other] for other in literals[1:]])
        else:
            for pattern, signs in enumerate(product((1, -1), repeat=len(literals))):
                if not allowed >> pattern & 1:
                    self.solver.add_clause(list(map(int.__mul__, signs, reversed(literals))))

    def backbone(self, unknown: set[Cell]) -> Iterator[Cell]:
        self.solver.solve()
        model = self.solver.get_model()
        candidates = {model[self.numbers[cell] - 1]: cell for cell in sorted(unknown)}
        while candidates:
            literal, cell = candidates.popitem()
            if self.solver.solve([-literal]):
                model = self.solver.get_model()
                candidates = {n: c for n, c in candidates.items() if model[abs(n) - 1] == n}
            else:
                self.solver.add_clause([literal])
                yield cell


def cadical_loop(layout: Layout, clues: Clues) -> None:
    cells = layout.board.grid.cells
    peer, unknown = Cadical(cells), set(cells)
    settled: list[Cell | None] = [None, *sorted(layout.given | layout.markings.flagged)]
    for cell in filter(None, settled):
        peer.add(Constraint.exactly([cell], cell in layout.mines))
    while unknown := unknown.difference(settled):
        for constraint in (each for cell in settled for each in clues[cell] if each.cells):
            peer.add(constraint)
        if not (settled := list(peer.backbone(unknown))):
            raise RuntimeError("CaDiCaL did not finish a level by proof")


def times(path: Path) -> tuple[float, float]:
    clues = clues_of(layout := read_layout(path))
    return cpu_ms(lambda _: play(layout), 1), cpu_ms(lambda _: cadical_loop(layout, clues), 1)


def run() -> Iterator[Figure]:
    if not (samples := os.environ.get("PROOFSWEEPER_SAMPLES")):
        print("  left out: PROOFSWEEPER_SAMPLES names no folder")
        return
    paths = sorted(
        p for p in Path(samples, "levels").iterdir() if p.suffix in (".hexcells", ".puz")
    )
    taken = {path.name: times(path) for path in paths}
    rows = {name: [taken[name]] for name in taken if "12x12" in name}
    rows["the Hexcells levels"] = [taken[name] for name in taken if name.endswith(".hexcells")]
    rows[f"all {len(taken)} levels"] = list(taken.values())
    for name, pairs in rows.items():
        ours, theirs = map(sum, zip(*pairs, strict=True))
        yield Figure(name, ours, Peer("a CaDiCaL loop", theirs), limit=1)
