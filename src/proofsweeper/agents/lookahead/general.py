"""The search under any rules whose mines stay put. It goes by a table of what cells would show."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from proofsweeper.agents.flag_trials import flag_trial
from proofsweeper.agents.lookahead.endgame import IN_PLAY, PATIENT, Endgame
from proofsweeper.agents.lookahead.playouts import played_out
from proofsweeper.agents.lookahead.search import PROVED, Advice, WinChance, perfect_play
from proofsweeper.agents.lookahead.weighing import Scales, table_size
from proofsweeper.errors import PluginError
from proofsweeper.game.cells import Cell
from proofsweeper.reasoning.analysis import Analysis
from proofsweeper.reasoning.dealing import deal

LARGEST = 2500
"""Cells of a board."""


class TableSearch:
    def __init__(self, analysis: Analysis, safest: Cell, endgame: Endgame | None, scales: Scales):
        self._analysis, self._endgame, self._scales = analysis, endgame, scales
        self._exact: Fraction | None = None
        self.ran_out = False
        if endgame and endgame.is_faithful:
            self._exact = Fraction(endgame.best[1], endgame.layouts) if endgame.best else None
            self.ran_out = not endgame.best
        if analysis.safe:
            self.advice = Advice(safest, PROVED, self._exact)
        else:
            self.advice = self._by_endgame(safest) or self._by_promise(safest)

    @classmethod
    def of(cls, analysis: Analysis, safest: Cell, patient: bool) -> "TableSearch | None":
        view, reach = analysis.view, PATIENT if patient else IN_PLAY
        is_disbelieved = view.checked and view.checked.discredited
        if view.rules.area > LARGEST or is_disbelieved or analysis.knowledge.prices.margin != 0:
            return None
        if not analysis.safe and flag_trial(analysis):
            return None  # The game is as good as won, and no cell is to be opened.
        drawn = 1 if analysis.safe else table_size(view.rules).layouts
        if dealt := deal(analysis, drawn, reach.layouts):
            with suppress(PluginError):  # It may fail on a layout that this game does not have.
                endgame = Endgame.of(analysis, dealt, reach)
                return cls(analysis, safest, endgame, Scales(analysis, dealt.layouts))
        return None

    @property
    def contenders(self) -> list[Cell]:
        return self._scales.shortlist

    def chance(self, plays_out: bool) -> WinChance | None:
        return self._estimate if plays_out and self._exact is None else self._exact

    def chances(self, cells: Sequence[Cell]) -> list[WinChance | None]:
        with suppress(PluginError):
            return list(map(self._chance_of, cells))
        return [None] * len(cells)

    def _by_endgame(self, safest: Cell) -> Advice | None:
        if not (self._endgame and self._endgame.best):
            return None
        (cell, wins), layouts = self._endgame.best, self._endgame.layouts
        rival_wins = self._endgame.wins(safest)
        cell, rival = (safest, None) if rival_wins == wins else (cell, safest)
        if self._exact is not None:
            return Advice(cell, perfect_play(wins, layouts, rival, rival_wins), self._exact)
        verdict = f"it looks better than the safest cell, {rival}" if rival else "none looks better"
        return Advice(cell, f"over the {layouts:,} layouts, {verdict}", None)

    def _by_promise(self, safest: Cell) -> Advice:
        if self._is_negligible(safest):
            return Advice(safest, "it is the safest, and risks too little to be bettered", None)
        promise = self._scales.promise
        cell = max(self.contenders, key=lambda cell: promise(cell).worth)
        ours, theirs = promise(cell).progress, promise(safest).progress
        claim = f"yields a safe cell about {ours:.0%} of the time"
        if cell == safest:
            reason = f"the safest cell also looks best: it {claim}"
        elif round(ours, 2) > round(theirs, 2):
            reason = f"it {claim}, against {theirs:.0%} for the safest cell, {safest}"
        else:
            reason = f"it looks to leave better moves than the safest cell, {safest}, and {claim}"
        return Advice(cell, reason, None)

    def _is_negligible(self, cell: Cell) -> bool:
        return self._analysis.chances[cell] < table_size(self._analysis.view.rules).negligible

    def _chance_of(self, cell: Cell) -> WinChance | None:
        analysis, position = self._analysis, self.chance(plays_out=True)
        risks, best = analysis.chances, self.advice.cell
        if position is None or cell in analysis.safe:
            return position
        if cell in analysis.mines:
            return Fraction(0) if analysis.view.lives == 1 else self._after_a_hit
        if self._endgame and self._exact is not None:
            if (wins := self._endgame.wins(cell)) is not None:
                return Fraction(wins, self._endgame.layouts)
            self.ran_out = True
        if_safe = max(0.0, position - risks[best] * self._after_a_hit)
        return risks[cell] * self._after_a_hit + if_safe * min(1.0, self._share(cell, best))

    def _share(self, cell: Cell, best: Cell) -> float:
        """Its chance of being safe and then winning, as a share of the best cell's."""
        risks, endgame = self._analysis.chances, self._endgame
        if endgame and endgame.best and (wins := endgame.wins(cell)) is not None:
            return wins / endgame.best[1]
        if self._is_negligible(best):
            return (1 - risks[cell]) / (1 - risks[best])
        return self._scales.promise(cell).worth / (self._scales.promise(best).worth or 1)

    @cached_property
    def _estimate(self) -> float | None:
        return played_out(self._analysis, self.advice.cell)

    @cached_property
    def _after_a_hit(self) -> float:
        """The win chance with a life less, were nothing else changed."""
        view = self._analysis.view
        if view.lives == 1:
            return 0.0
        return played_out(self._analysis, self.advice.cell, view.health - view.rules.damage) or 0.0
