"""Minesweeper that moves only on proof and puts an exact price on every guess."""

import importlib
from typing import TYPE_CHECKING

from proofsweeper.agents.gate import Decision, Gate, Verdict
from proofsweeper.agents.pafg.hooks import Adapter
from proofsweeper.errors import (
    BadInput,
    BudgetExceeded,
    IllegalMove,
    ImpossiblePosition,
    PluginError,
    ProofsweeperError,
    Remedy,
    Unavailable,
    Unconfined,
)
from proofsweeper.formats.known import parse_position, read_layout
from proofsweeper.formats.plugin_file import load_plugin, read_plugin
from proofsweeper.formats.position import Position
from proofsweeper.formats.rule_file import load_rules
from proofsweeper.game.board_clues import BoardClue
from proofsweeper.game.cells import Cell
from proofsweeper.game.connected import Connected
from proofsweeper.game.constraint import Constraint, Gap
from proofsweeper.game.game import Game
from proofsweeper.game.layout import Layout
from proofsweeper.game.markings import Markings
from proofsweeper.game.mechanics.base import (
    InfoStrategy,
    MineBehavior,
    Neighborhood,
    Placement,
    RevealStrategy,
    WinCondition,
)
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.plugins.library import Library
from proofsweeper.game.plugins.source import Plugin
from proofsweeper.game.rules import Rules
from proofsweeper.game.shape import Shape
from proofsweeper.game.view import Outcome, View
from proofsweeper.reasoning.analysis import Analysis, analyze
from proofsweeper.reasoning.arguments.argument import Statement
from proofsweeper.reasoning.arguments.proof import Proof
from proofsweeper.reasoning.checker import BadArgument, check_argument

if TYPE_CHECKING:
    from proofsweeper.agents.win_chances import WinChances, win_chances
    from proofsweeper.lab.audits import Audits, audit_all
    from proofsweeper.lab.compare import Comparison, compare
    from proofsweeper.lab.spread import Spread, spread
    from proofsweeper.lab.stats import Interval
    from proofsweeper.lab.summary import Summary
    from proofsweeper.models.client import Endpoint
    from proofsweeper.pictures.files import read_screenshot
    from proofsweeper.play.record import Record
    from proofsweeper.play.save_files import load_game, load_record, save_game
    from proofsweeper.play.whole_game import play_game, player
    from proofsweeper.printing.files import print_puzzles
    from proofsweeper.puzzles.generate import GeneratedBoard, generate
    from proofsweeper.puzzles.grading import LevelReport, check_layout, check_paper
    from proofsweeper.puzzles.pack import make_pack
    from proofsweeper.review.audit import Audit, AuditedMove, Grade
    from proofsweeper.review.files import audit
    from proofsweeper.review.guesses import Guess, Guesses, weigh_guesses
    from proofsweeper.training.accuracy import PositionsComparison, compare_positions
    from proofsweeper.training.positions import TrainingPosition, positions
    from proofsweeper.training.scoring import Score, grade_reply, score_reply, trl_reward
    from proofsweeper.training.text_env import TextEnv

__version__ = "0.1.0"

# These are imported when they are first used, so that `import proofsweeper` stays quick.
_LAZY = {
    "agents.win_chances": ("WinChances", "win_chances"),
    "review.files": ("audit",),
    "models.client": ("Endpoint",),
    "pictures.files": ("read_screenshot",),
    "training.accuracy": ("PositionsComparison", "compare_positions"),
    "lab.audits": ("Audits", "audit_all"),
    "lab.compare": ("Comparison", "compare"),
    "training.positions": ("TrainingPosition", "positions"),
    "training.scoring": ("Score", "grade_reply", "score_reply", "trl_reward"),
    "training.text_env": ("TextEnv",),
    "lab.spread": ("Spread", "spread"),
    "lab.stats": ("Interval",),
    "lab.summary": ("Summary",),
    "review.audit": ("Audit", "AuditedMove", "Grade"),
    "play.save_files": ("load_game", "load_record", "save_game"),
    "puzzles.generate": ("GeneratedBoard", "generate"),
    "puzzles.grading": ("LevelReport", "check_layout", "check_paper"),
    "puzzles.pack": ("make_pack",),
    "printing.files": ("print_puzzles",),
    "review.guesses": ("Guess", "Guesses", "weigh_guesses"),
    "play.whole_game": ("play_game", "player"),
    "play.record": ("Record",),
}

__all__ = [
    "Action",
    "Adapter",
    "Analysis",
    "Audit",
    "AuditedMove",
    "Audits",
    "BadArgument",
    "BadInput",
    "BoardClue",
    "BudgetExceeded",
    "Cell",
    "Comparison",
    "Connected",
    "Constraint",
    "Decision",
    "Endpoint",
    "Game",
    "Gap",
    "Gate",
    "GeneratedBoard",
    "Grade",
    "Guess",
    "Guesses",
    "IllegalMove",
    "ImpossiblePosition",
    "InfoStrategy",
    "Interval",
    "Layout",
    "LevelReport",
    "Library",
    "Markings",
    "MineBehavior",
    "Move",
    "Neighborhood",
    "Outcome",
    "Placement",
    "Plugin",
    "PluginError",
    "Position",
    "PositionsComparison",
    "Proof",
    "ProofsweeperError",
    "Record",
    "Remedy",
    "RevealStrategy",
    "Rules",
    "Score",
    "Shape",
    "Spread",
    "Statement",
    "Summary",
    "TextEnv",
    "TrainingPosition",
    "Unavailable",
    "Unconfined",
    "Verdict",
    "View",
    "WinChances",
    "WinCondition",
    "analyze",
    "audit",
    "audit_all",
    "check_argument",
    "check_layout",
    "check_paper",
    "compare",
    "compare_positions",
    "generate",
    "grade_reply",
    "load_game",
    "load_plugin",
    "load_record",
    "load_rules",
    "make_pack",
    "parse_position",
    "play_game",
    "player",
    "positions",
    "print_puzzles",
    "read_layout",
    "read_plugin",
    "read_screenshot",
    "save_game",
    "score_reply",
    "spread",
    "trl_reward",
    "weigh_guesses",
    "win_chances",
]

if not TYPE_CHECKING:  # A type checker would take this to mean that every name exists.

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(importlib.import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
