"""Checking that a saved game's mines are where its seed and its world would have put them."""

from dataclasses import replace

from proofsweeper.agents.players import PLAYERS
from proofsweeper.errors import BadInput, BudgetExceeded
from proofsweeper.game.cells import Cell
from proofsweeper.game.game import Game
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Move
from proofsweeper.game.view import Outcome
from proofsweeper.play.record import Entry, Record
from proofsweeper.play.referee import Referee
from proofsweeper.play.setup import Setup
from proofsweeper.puzzles.no_guess import proving_rules
from proofsweeper.reasoning.analysis import Reasoner
from proofsweeper.review.objection import Objection


def origin_objections(record: Record) -> tuple[Objection, ...]:
    """Play the moves in the world that the record names. After one difference the games part."""
    referee, setup = Referee(record.setup, graded=False), record.setup
    for number, entry in enumerate(record.entries, 1):
        if referee.game.laid and not setup.world.is_lazy:
            break
        try:
            claim = _play(referee, entry, record)
        except BudgetExceeded as error:
            return (Objection(number, f"the mines could not be laid again: {error}", False),)
        except BadInput as error:
            claim = f"the {setup.world} world cannot lay these mines: {error}"
        if claim:
            return (Objection(number, claim, not _may_be_a_replay(setup, entry)),)
    return ()


def _play(referee: Referee, entry: Entry, record: Record) -> str | None:
    """Play a turn on the recorded mines, and say if the world would have done otherwise."""
    game, world, claim = referee.game, record.setup.world, None

    def recorded_world(clicks: tuple[Cell, ...]) -> frozenset[Cell] | None:
        nonlocal claim
        drawn = referee.consult_world(clicks)
        if not game.laid:
            if drawn != record.mines:
                claim = f"seed {game.seed} lays other mines in the {world} world"
            elif record.certificate and not referee.no_guess:
                claim = f"the board has a no-guess certificate, but the {world} world gives none"
            elif record.certificate and not _clears(record, clicks[0]):
                claim = "the no-guess certificate does not clear the board by proved reveals"
            return record.mines
        if bool(drawn) != bool(entry.redrawn):
            claim = f"the {world} world would {'' if drawn else 'not '}have moved the mines here"
        return entry.redrawn.apply(game.board.mines()) if entry.redrawn else None

    referee.carry_out(entry.proposal, entry.played, recorded_world)
    return claim


def _clears(record: Record, start: Cell) -> bool:
    rules, reasoner = proving_rules(record.setup.rules), Reasoner()
    layout = Layout.of(rules, record.mines or (), start)
    game = Game(rules, record.setup.seed, layout)
    for cell in record.certificate or ():
        view = game.view()
        if not view.can_reveal(cell) or reasoner.analyze(view).proved(cell) is not False:
            return False
        game.apply(Move.reveal(cell))
    return game.outcome is Outcome.WON


def _may_be_a_replay(setup: Setup, entry: Entry) -> bool:
    """Some saved games hold a person's replay, with the default set-up though no seed laid it."""
    usual = replace(Setup(setup.rules), budget=setup.budget, estimate=setup.estimate)
    return setup == usual and entry.player not in PLAYERS
