"""The entry point: the commands, and what every failure looks like."""

import io
import os
import sys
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
    play,
    regimes,
    rules,
    spread,
    web,
)
from proofsweeper.cli.advice import ADVICE
from proofsweeper.cli.confine import confining
from proofsweeper.cli.options import expand
from proofsweeper.errors import BudgetExceeded, ProofsweeperError, with_advice
from proofsweeper.reasoning import backend
from proofsweeper.text import printable

BAD_INPUT = 2
OVER_BUDGET = 3
INTERRUPTED = 130
PIPE_CLOSED = 141

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (
    example.example,
    play.play,
    analyze.analyze,
    compare.compare,
    audit.audit,
    regimes.regimes,
    generate.generate,
    spread.spread,
    adapt.adapt,
    evolve.evolve,
):
    app.command()(expand(confining(command)))
app.command()(web.web)  # It keeps its port, and confines only its API.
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
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            app(prog_name="proofsweeper")
        finally:
            sys.stdout.flush()
    except ProofsweeperError as error:
        print(f"error: {printable(with_advice(error, ADVICE))}", file=sys.stderr)
        sys.exit(OVER_BUDGET if isinstance(error, BudgetExceeded) else BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # Python would complain when it flushes the same stream again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(PIPE_CLOSED)
    except OSError as error:
        # Even asking whether a file exists fails if its name is too long or its folder is locked.
        if error.filename is None:
            raise
        print(printable(f"error: cannot use {error.filename}: {error.strerror}"), file=sys.stderr)
        sys.exit(BAD_INPUT)
