"""The tools, handed to the protocol's official SDK."""

import functools
import inspect
import sys
import threading
from collections.abc import Callable
from typing import Any

import proofsweeper
from proofsweeper.errors import PluginError, ProofsweeperError, missing_extra
from proofsweeper.mcp.tools import Answer, Tools
from proofsweeper.play.setup import Setup

try:
    from mcp.server.mcpserver import MCPServer
    from mcp.server.mcpserver.exceptions import ToolError
    from mcp.types import ToolAnnotations
except ImportError:
    raise missing_extra("the MCP server", "mcp") from None

INSTRUCTIONS = (
    "Minesweeper with proofs and exact risks. Start with new_game and play with move, or give "
    "analyze a position of your own. A cell is named by column and row, like C5. A risk is a "
    "fraction, or an estimate if it starts with ~. No tool knows more than the board shows."
)


def make_server(setup: Setup) -> MCPServer[Any]:
    server = MCPServer[Any](
        "proofsweeper",
        instructions=INSTRUCTIONS,
        version=proofsweeper.__version__,
        log_level="WARNING",
    )
    tools, turn = Tools(setup), threading.Lock()
    for tool in (*tools.playing, *tools.reading):
        hints = ToolAnnotations(read_only_hint=tool in tools.reading, open_world_hint=False)
        server.add_tool(_served(tool, turn), description=inspect.getdoc(tool), annotations=hints)
    return server


def _served(tool: Callable[..., Answer], turn: threading.Lock) -> Callable[..., Answer]:
    """The SDK runs calls on threads, and a game takes one at a time."""

    @functools.wraps(tool)
    def served(**arguments: Any) -> Answer:
        try:
            with turn:
                return tool(**arguments)
        except PluginError as error:
            # Its message names the plug-in's file, and may quote the mines.
            print(f"error: {error}", file=sys.stderr)
            raise ToolError("a plug-in of these rules has failed; see the server's log") from None
        except ProofsweeperError as error:
            raise ToolError(str(error)) from None

    return served
