"""The one loop that every front end drives: view, proposal, gate, move."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from proofsweeper.agents.context import Agent, AgentContext
from proofsweeper.agents.gate import ACT, Decision, Gate
from proofsweeper.agents.players import PLAYERS, Player, find_player
from proofsweeper.agents.recall import Recall
from proofsweeper.agents.solver import safest_guess
from proofsweeper.errors import BadInput, BudgetExceeded, IllegalMove, PluginError
from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.game import Game
from proofsweeper.game.moves import FLAG, Move, Step
from proofsweeper.game.view import Outcome, View
from proofsweeper.play.setup import Setup
from proofsweeper.play.worlds import redraw
from proofsweeper.puzzles.no_guess import find_no_guess
from proofsweeper.reasoning.analysis import Analysis, Reasoner


class Contestant(NamedTuple):
    """A player that has been seated at one game."""

    name: str
    agent: Agent | None
    gate: Gate | None


class Turn(NamedTuple):
    """One proposal, and what came of it."""

    player: str
    analysis: Analysis
    """Of the view in which it was made."""
    proposal: Move
    decision: Decision | None
    """None if the player was not guarded."""
    steps: tuple[Step, ...]
    guess: bool
    """Whether it clicked a cell, or bound a flag, with no proof. A chord is one guess at most."""
    layout: frozenset[Cell] | None
    """The mines, if the world laid them or drew them again for this turn."""


_make_turn: Callable[[tuple[Any, ...]], Turn] = partial(tuple.__new__, Turn)
"""As `make_step`."""


class Result(NamedTuple):
    outcome: Outcome | None
    moves: int
    guesses: int
    overrides: int
    score: float
    """The share of the safe cells that are open."""


class Referee:
    """Runs one game. Any number of players may be seated, and may take turns in any order.

    Telling guesses from proved moves takes a count. Without `graded`, no guess is tallied.
    `explains` is as in `Game`.
    """

    def __init__(
        self, setup: Setup | None = None, graded: bool = True, explains: bool = True
    ) -> None:
        self._graded = graded
        self.setup = setup = setup or Setup()
        self.game = Game(setup.rules, setup.seed, setup.layout, explains=explains)
        self._reasoner = Reasoner(setup.budget, setup.estimate)
        self.recall = Recall()
        self._agent_stream = Stream(setup.seed, Purpose.AGENT)
        self._world_stream = Stream(setup.seed, Purpose.WORLD)
        self._guesses = self._overrides = 0
        self._last_laid = setup.layout.mines if setup.layout else None
        self._layout_is_final = False
        world = setup.world
        self.no_guess = world.mode == "no_guess" and self._world_stream.toss(world.p)
        """Whether the board is drawn so as to need no guess."""

    @property
    def view(self) -> View:
        return self.game.view()

    @property
    def analysis(self) -> Analysis:
        return self._reasoner.analyze(self.game.view())

    @property
    def result(self) -> Result:
        view = self.view
        return Result(
            view.outcome, len(view.history), self._guesses, self._overrides, self.game.progress
        )

    @property
    def fixed_move(self) -> Move | None:
        """The first click, if the set-up fixes it and it is still to be made."""
        start = self.setup.start
        return Move.reveal(start) if start and not self.view.history else None

    def seat(self, player: Player | str, guarded: bool = False) -> Contestant:
        found = find_player(player) if isinstance(player, str) else player
        peek = self.game.board.mines if found.sees_layout else None
        context = AgentContext(
            self.setup.rules, self._agent_stream, self._reasoner, self.recall, peek
        )
        agent = found.build(context) if found.build else None
        if not (guarded or found.guarded):
            return Contestant(found.name, agent, None)
        own_guess = (lambda analysis: agent(analysis.view)) if agent and found.keeps_guess else None
        recall = self.recall if not agent or found is PLAYERS.get(found.name) else None
        gate = Gate(
            own_guess or safest_guess,
            person=not agent,
            reasoner=self._reasoner,
            recall=recall,
            listener=found.listener,
        )
        return Contestant(found.name, agent, gate)

    def run(self, contestant: Contestant) -> Iterator[Turn]:
        """Let an agent play to the end."""
        while not self.game.view().outcome:
            yield self.step(contestant)
        self._reasoner.let_go()

    def step(self, contestant: Contestant) -> Turn:
        """Let an agent take one turn. If that fails, the error names the agent and the seed."""
        view = self.game.view()
        if view.outcome:
            raise IllegalMove(f"the game is over ({view.outcome})")
        try:
            if not view.history and (fixed := self.fixed_move):
                return self.play(contestant, fixed)
            if not contestant.agent:
                raise BadInput(f"{contestant.name!r} is a person, and cannot be run as an agent")
            return self.play(contestant, contestant.agent(view))
        except (IllegalMove, PluginError) as error:
            cause = f"illegal move: {error}" if isinstance(error, IllegalMove) else error
            raise type(error)(f"{contestant.name} on seed {self.setup.seed}: {cause}") from error

    def play(self, contestant: Contestant, proposal: Move) -> Turn:
        """Take a proposal through the contestant's gate and play the result.

        An illegal one raises `IllegalMove` and changes nothing.
        """
        view = self.game.view()
        analysis, decision = self._reasoner.analyze(view), None
        steps: tuple[Step, ...]
        if contestant.gate:
            decision = contestant.gate.decide(view, proposal)
        else:
            view.check(proposal)
        if decision and decision.verdict is ACT and self._layout_is_final:
            # Most turns: nothing is to be tallied, and the world has no say.
            steps, guess, layout = (self.game.apply_legal(proposal),), False, None
        else:
            moves = decision.moves if decision else (proposal,)
            steps, guess, layout = self.carry_out(proposal, moves, self.consult_world)
            self._layout_is_final = self.game.laid and not self.setup.world.is_lazy
        return _make_turn((contestant.name, analysis, proposal, decision, steps, guess, layout))

    def carry_out(
        self,
        proposal: Move,
        moves: tuple[Move, ...],
        world: Callable[[tuple[Cell, ...]], frozenset[Cell] | None],
    ) -> tuple[tuple[Step, ...], bool, frozenset[Cell] | None]:
        """Play moves that are decided. Returns the steps, whether one guessed, and any new layout.

        `world` is shown the cells that are about to be clicked, and may answer with a layout.
        """
        steps, guess, layout = list[Step](), False, None
        analysis = self.analysis
        for move in moves:
            # The turn of the unflag can end the game, bring a warning, or set the mines moving.
            view = self.game.view()
            if steps and (view.outcome or view.mines_move or not view.can_reveal(move.cell)):
                break
            if clicks := view.clicks(move):
                guess = self._graded and self._is_guess(analysis, clicks)
                if (layout := world(clicks)) is not None:
                    self.game.lay(layout)
                    self._last_laid = layout
            elif view.flags_bind and move.action is FLAG:
                guess = self._graded and not self.recall.proved(analysis, move.cell)
            steps.append(self.game.apply(move))
        self._guesses += guess
        self._overrides += moves[-1] is not proposal and moves[-1] != proposal
        return tuple(steps), guess, layout

    def _is_guess(self, analysis: Analysis, clicks: tuple[Cell, ...]) -> bool:
        """A player who asked for no count is not stopped by one: its move is just not proved."""
        try:
            return bool(self.recall.unproved(analysis, clicks))
        except BudgetExceeded:
            return True

    def consult_world(self, clicks: tuple[Cell, ...]) -> frozenset[Cell] | None:
        """The layout that these clicks are to meet, if the world lays one or draws it again."""
        setup, game, stream = self.setup, self.game, self._world_stream
        if not game.laid:
            if self.no_guess:
                found = find_no_guess(setup.rules, clicks[0], setup.seed, level=setup.world.level)
                return found.layout.mines
            return game.deal(clicks[0])
        if setup.world.is_lazy and stream.toss(setup.world.p):
            # A lazy world's mines move only when it lays them, and finding them takes a scan.
            old = self._last_laid or game.board.mines()
            new = redraw(setup.world.mode, self.analysis, old, clicks, stream)
            return None if new == old else new
        return None
