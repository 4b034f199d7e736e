"""The entry point: the commands, and what every failure looks like."""

import sys
from functools import partial
from typing import Annotated

import typer

import proofsweeper
from proofsweeper.cli import (
    adapt,
    analyze,
    audit,
    compare,
    evolve,
    example,
    generate,
    mcp,
    play,
    positions,
    regimes,
    rules,
    spread,
    web,
)
from proofsweeper.cli.confine import confining, delegating
from proofsweeper.cli.help import tidy_help
from proofsweeper.cli.options import expand
from proofsweeper.cli.status import status_of
from proofsweeper.reasoning import backend

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (
    example.example,
    confining(play.play),
    confining(analyze.analyze),
    delegating(compare.compare),
    confining(audit.audit),
    delegating(regimes.regimes),
    confining(generate.generate),
    confining(positions.positions),
    confining(mcp.mcp),
    delegating(spread.spread),
    adapt.adapt,
    evolve.evolve,
):
    app.command()(expand(command))
app.command()(web.web)
app.add_typer(rules.app, name="rules")


def _show_version(wanted: bool) -> None:
    if wanted:
        absent = "" if backend.HAS_KERNEL else "; the kernel was not built, so it is slower"
        print(f"proofsweeper {proofsweeper.__version__} ({backend.name()} back end{absent})")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_show_version,
            is_eager=True,
            help="Name the version and back end.",
        ),
    ] = False,
) -> None:
    """Minesweeper that moves only on proof and puts an exact price on every guess."""
    backend.name()


def main() -> None:
    tidy_help(app)
    sys.exit(status_of(partial(app, prog_name="proofsweeper")))
