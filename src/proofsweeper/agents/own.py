"""A user's own agent, named as `package.module:function`. Naming one runs its module."""

import importlib
import operator
import random
import reprlib
import sys
import sysconfig
import traceback
from collections.abc import Callable
from pathlib import Path

from proofsweeper.agents.context import Agent, AgentContext
from proofsweeper.errors import BadInput, BudgetExceeded, PluginError, describe_crash, unknown
from proofsweeper.game.cells import Cell
from proofsweeper.game.moves import Action, Move
from proofsweeper.game.view import View

_LIBRARIES = (str(Path(__file__).parents[1]), *map(sysconfig.get_path, ("stdlib", "purelib")))


def import_agent(name: str) -> Callable[[View], object]:
    """The function that `name` stands for. Its module may be installed or in the current folder."""
    path, _, attribute = name.partition(":")
    if path.endswith(".py") or not all(map(str.isidentifier, [*path.split("."), attribute])):
        raise BadInput(f"{name!r} is not an agent; for move() in bots/mine.py, say bots.mine:move")
    if path not in sys.modules and (folder := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, folder)
    try:
        module = importlib.import_module(path)
    except SyntaxError as error:
        raise PluginError(f"{error.filename}, line {error.lineno}: {error.msg}") from error
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{path}.".startswith(f"{error.name}."):
            raise BadInput(f"no module {path!r} is installed or in the current folder") from error
        raise _crash(error) from error

    functions = {key: value for key, value in vars(module).items() if callable(value)}
    if attribute not in functions:
        raise unknown(f"function of {module.__file__ or path}", attribute, functions or ["none"])
    function: Callable[[View], object] = functions[attribute]
    return function


def own_player(function: Callable[[View], object], context: AgentContext) -> Agent:
    """`function`, with whatever goes wrong in it turned into a `PluginError`."""
    # So that the seed in an error report plays the same game again, in any process.
    random.seed(context.stream.word())

    def move(view: View) -> Move:
        try:
            returned = function(view)
        except BudgetExceeded:
            raise
        except (Exception, SystemExit) as error:
            raise _crash(error) from error
        return _as_move(returned)

    return move


def _as_move(returned: object) -> Move:
    """A move made of plain values, though the agent's may hold NumPy's integers, say."""
    if not isinstance(returned, Move):
        raise PluginError(
            f'it returned {reprlib.repr(returned)}, not a Move such as Move.reveal("C5")'
        )
    try:
        row, col = map(operator.index, Cell.of(returned.cell))
        return Move(Action(returned.action), Cell(row, col), str(returned.note))
    except (TypeError, ValueError) as error:
        raise PluginError(f"it returned a malformed Move: {error}") from error


def _crash(error: BaseException) -> PluginError:
    """Points at the last line of the user's own code, rather than into a library that it called."""
    stack = [frame.filename for frame in traceback.extract_tb(error.__traceback__)[1:]]
    files = [file for file in stack if not file.startswith("<")]
    own = [file for file in files if not file.startswith(_LIBRARIES)]
    return PluginError(describe_crash(error, own or files))
