"""Minesweeper that moves only on proof and puts an exact price on every guess."""

from proofsweeper.agents.gate import Decision, Gate, Verdict
from proofsweeper.agents.pafg.hooks import Adapter
from proofsweeper.errors import (
    BadInput,
    BudgetExceeded,
    IllegalMove,
    ImpossiblePosition,
    PluginError,
    ProofsweeperError,
    Unavailable,
)
from proofsweeper.formats.plugin_file import load_plugin
from proofsweeper.formats.position import parse_position
from proofsweeper.formats.rule_file import load_rules
from proofsweeper.game.cells import Cell
from proofsweeper.game.game import Game
from proofsweeper.game.layout import Layout
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.rules import Rules
from proofsweeper.game.view import Outcome, View
from proofsweeper.reasoning.analysis import Analysis, analyze
from proofsweeper.reasoning.proof import Proof

__version__ = "0.1.0"

__all__ = [
    "Action",
    "Adapter",
    "Analysis",
    "BadInput",
    "BudgetExceeded",
    "Cell",
    "Decision",
    "Game",
    "Gate",
    "IllegalMove",
    "ImpossiblePosition",
    "Layout",
    "Move",
    "Outcome",
    "PluginError",
    "Proof",
    "ProofsweeperError",
    "Rules",
    "Unavailable",
    "Verdict",
    "View",
    "analyze",
    "load_plugin",
    "load_rules",
    "parse_position",
]
