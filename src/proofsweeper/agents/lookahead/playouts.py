"""A win chance under any rules, from games that are played on over layouts that fit the position.

No guess is fatal in them. Where one would be, the layout is drawn again, given that the cell is
safe, and a game counts for the product of such guesses' chances of being safe. That has the mean
of wins and losses, with much less noise.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from statistics import fmean

from proofsweeper.agents.context import Agent, AgentContext, open_cell
from proofsweeper.agents.flag_trials import flag_trial
from proofsweeper.agents.recall import Recall
from proofsweeper.agents.solver import proved_flag, safest_guess
from proofsweeper.errors import BudgetExceeded, PluginError
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.game import Game
from proofsweeper.game.moves import REVEAL, Move
from proofsweeper.game.view import Outcome, View
from proofsweeper.reasoning.analysis import Analysis, Reasoner
from proofsweeper.reasoning.dealing import deal, mines_in
from proofsweeper.reasoning.problem import Work, over_budget

FEWEST, MOST = 6, 64
WORK = 700_000
"""For all the games together, in states of a count. It takes about half a second."""
MOVE, GUESS, REREAD = 120, 1200, 8
"""What each counts for. Where old labels are read again, a move counts so many times over."""
COUNTS = 5
"""Only a draw tells its states, and for each of them about this much goes on other counts."""


def played_out(analysis: Analysis, first: Cell, health: int | None = None) -> float | None:
    """For opening `first` and then the safest cells. None if too few games can be afforded."""
    view, work, chances = analysis.view, Work(WORK), []
    if not (dealt := deal(analysis, MOST)) or dealt.work * FEWEST > WORK:
        return None
    # A position has no past, so its cells are simply open at the start.
    given = view.given if view.history else view.labels
    start = replace(view, given=given, health=health or view.health)
    with suppress(BudgetExceeded, PluginError):
        for seed, layout in enumerate(dealt.layouts):
            work.spend(dealt.work)
            game = Game(view.rules, seed) if view.unlaid else _resumed(start, layout, seed)
            chances.append(survival(game, partial(_plain_player, first), work))
    return fmean(chances) if len(chances) >= FEWEST else None


def survival(game: Game, build: Callable[[AgentContext], Agent], work: Work) -> float:
    """What one game counts for. Raises `BudgetExceeded` if it or a draw runs out of work."""
    reasoner, recall, luck = Reasoner(estimate=True), Recall(), Stream(game.seed, Purpose.WORLD)
    agent = build(AgentContext(game.rules, Stream(game.seed, Purpose.AGENT), reasoner, recall))
    kinds, chance = game.rules.mechanics, 1.0
    per_move = MOVE * (REREAD if kinds.need_watching or not kinds.clue.fixed else 1)
    while not (view := game.view()).outcome:
        analysis, move = reasoner.analyze(view), agent(view)
        is_guess = move.action is REVEAL and recall.proved(analysis, move.cell) is None
        work.spend(per_move + GUESS * is_guess)
        if is_guess and view.lives == 1:
            chance *= 1 - analysis.chances[move.cell]
            if game.board.squares[move.cell].is_mine:
                if not (dealt := deal(analysis, 1, seed=luck.below(1 << 32), safe=move.cell)):
                    raise over_budget(reasoner.budget)
                work.spend(dealt.work * COUNTS)
                game = _resumed(view, dealt.layouts[0], luck.word())
        game.apply(move)
    return chance if view.outcome is Outcome.WON else 0


def _resumed(view: View, layout: int, seed: int) -> Game:
    return Game.resumed(view, mines_in(layout, view.rules.grid), seed)


def _plain_player(first: Cell, context: AgentContext) -> Agent:
    """As `solver`, but it saves the time of flags that change nothing."""
    kinds, recall = context.rules.mechanics, context.recall
    heeds_flags = kinds.win.needs_flags or not kinds.mine_behavior.is_idle

    def move(view: View) -> Move:
        analysis = context.reasoner.analyze(view)
        if cell := recall.next_safe(analysis) if first in view.labels else first:
            return open_cell(view, cell)
        flag = (proved_flag(analysis, recall) or flag_trial(analysis)) if heeds_flags else None
        return flag or safest_guess(analysis)

    return move
