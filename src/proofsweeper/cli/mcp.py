"""`mcp`: games, analysis and the gate, for any agent that speaks the Model Context Protocol."""

import secrets
from typing import Annotated

from typer import Option

from proofsweeper.cli.options import GameOptions
from proofsweeper.game.chance import SEEDS


def mcp(
    game: GameOptions,
    seed: Annotated[
        int | None,
        Option(help="Fixes the series of games. No tool tells it.", show_default="a secret one"),
    ] = None,
) -> None:
    """Serve games, analysis and the guarded move over MCP, on standard input and output."""
    from proofsweeper.mcp.server import make_server

    make_server(game.setup(secrets.randbelow(SEEDS) if seed is None else seed)).run()
