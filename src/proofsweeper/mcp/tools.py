"""The tools. Their docstrings are what an agent reads.

Every answer is made from a view. The seeds stay here, since a seed gives away its layout, and no
argument is ever taken for a path.
"""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Any

from proofsweeper.agents.gate import Gate
from proofsweeper.errors import BadInput
from proofsweeper.formats.known import parse_position
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.moves import Move
from proofsweeper.game.presets import PRESETS, adjust, preset
from proofsweeper.game.tilings import TILINGS
from proofsweeper.game.view import View
from proofsweeper.models.prompt import prompt, rules_in_words
from proofsweeper.play.referee import Contestant, Referee
from proofsweeper.play.setup import Setup
from proofsweeper.reasoning.analysis import Analysis, analyze
from proofsweeper.reasoning.notation import risk_to_json
from proofsweeper.review.position_report import position_to_json

MOST_GAMES = 64
"""Past this, the game that was used longest ago is forgotten."""

Answer = dict[str, Any]


class Tools:
    """`setup` has the usual rules, and the seed from which each game's own is drawn."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._seeds = setup, Stream(setup.seed, Purpose.BOARD)
        self._games = OrderedDict[int, Referee]()
        self._numbers = count(1)

    @property
    def reading(self) -> list[Callable[..., Answer]]:
        """Those that change nothing."""
        return [self.list_rules, self.show_game, self.analyze, self.explain, self.check_move]

    @property
    def playing(self) -> list[Callable[..., Answer]]:
        return [self.new_game, self.move]

    def list_rules(self) -> Answer:
        """The rule sets and the shapes that new_game takes."""
        return {"rules": {name: each.idea for name, each in PRESETS.items()}, "shapes": [*TILINGS]}

    def new_game(
        self,
        rules: str | None = None,
        size: str | None = None,
        mines: int | None = None,
        shape: str | None = None,
    ) -> Answer:
        """Start a game of Minesweeper, and get its number, its rules and its board.

        rules and shape are names from list_rules. size is beginner, intermediate, expert or WxH.
        """
        usual = self._setup
        changes = {"size": size, "mines": mines, "shape": shape}
        chosen = adjust(usual.rules if rules is None else preset(rules), changes)
        start = usual.start if chosen == usual.rules else None
        referee = Referee(replace(usual, rules=chosen, seed=self._seeds.word(), start=start))
        if first := referee.fixed_move:
            referee.play(Contestant("mcp", None, None), first)
        self._games[number := next(self._numbers)] = referee
        if len(self._games) > MOST_GAMES:
            self._games.popitem(last=False)
        return self.show_game(number)

    def show_game(self, game: int) -> Answer:
        """A game's rules and board. Its outcome is null until it is won, lost or cut off."""
        rules = self._game(game).view.rules
        return self._state(game) | {"rules": "\n".join(rules_in_words(rules))}

    def move(self, game: int, move: str) -> Answer:
        """Propose a move, such as "reveal C5", "flag C5", "unflag C5" or "chord C5".

        It is played if it has a proof. If not, the gate plays a proved move, or else the safest
        guess, and the decision says why.
        """
        referee = self._game(game)
        gate = Gate(reasoner=referee.analysis.reasoner)
        decision = referee.play(Contestant("mcp", None, gate), Move.parse(move)).decision
        assert decision
        return self._state(game) | {"decision": decision.to_json()}

    def check_move(self, move: str, game: int | None = None, position: str | None = None) -> Answer:
        """What the gate would make of a move, in a game or in a position. Nothing is played."""
        analysis = self._analysis(game, position)
        if not analysis.view.total_known:
            raise BadInput("the gate prices guesses, so it needs the mine total, as in 9x9x10")
        return Gate(reasoner=analysis.reasoner).decide(analysis.view, Move.parse(move)).to_json()

    def analyze(self, game: int | None = None, position: str | None = None) -> Answer:
        """The proved cells, each closed cell's risk and the best move, in a game or a position.

        A position is text: a line of width, height and mines, such as 5x2x3, and then the rows,
        with H for a closed cell, F for a flag and a digit for an open cell.
        """
        return position_to_json(self._analysis(game, position))

    def explain(self, cell: str, game: int | None = None, position: str | None = None) -> Answer:
        """Why a closed cell is safe or a mine, step by step. The proof is null if there is none."""
        analysis = self._analysis(game, position)
        if (at := analysis.view.rules.cell(cell)) in analysis.view.labels:
            raise BadInput(f"{at} is already open")
        proof = analysis.proof(at)
        risk = risk_to_json(analysis.risk(at)) if proof or analysis.view.total_known else None
        return {"cell": str(at), "risk": risk, "proof": proof.to_json() if proof else None}

    def _game(self, number: int) -> Referee:
        if number not in self._games:
            raise BadInput(f"there is no game {number}; start one with new_game")
        self._games.move_to_end(number)
        return self._games[number]

    def _state(self, number: int) -> Answer:
        view = self._game(number).view
        return {"game": number, "board": prompt(view, "{board}"), "outcome": view.outcome}

    def _analysis(self, game: int | None, position: str | None) -> Analysis:
        view: View
        if position is not None and game is None:
            view = parse_position(position)
        elif game is not None and position is None:
            view = self._game(game).view
        else:
            raise BadInput("give either a game or a position")
        if view.outcome:
            raise BadInput(f"the game is over ({view.outcome})")
        return analyze(view, budget=self._setup.budget, estimate=self._setup.estimate)
