"""What every failure looks like: one line on standard error, and an exit status."""

import io
import os
import sys
from collections.abc import Callable

from typer import Exit

from proofsweeper.cli.advice import ADVICE
from proofsweeper.errors import BudgetExceeded, ProofsweeperError, with_advice
from proofsweeper.text import printable

BAD_INPUT = 2
OVER_BUDGET = 3
INTERRUPTED = 130
PIPE_CLOSED = 141


def status_of(command: Callable[[], object]) -> int:
    """Carry out a command, and return its exit status."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            command()
        finally:
            sys.stdout.flush()
    except Exit as stop:
        return stop.exit_code
    except ProofsweeperError as error:
        _complain(with_advice(error, ADVICE))
        return OVER_BUDGET if isinstance(error, BudgetExceeded) else BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python would complain when it flushes the same stream again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        # Even asking whether a file exists fails if its name is too long or its folder is locked.
        if error.filename is None:
            raise
        _complain(f"cannot use {error.filename}: {error.strerror}")
        return BAD_INPUT
    return 0


def _complain(cause: str) -> None:
    print(printable(f"error: {cause}"), file=sys.stderr)
