"""Every error that Proofsweeper raises on purpose, and helpers for wording them."""

import difflib
import traceback
from collections.abc import Iterable


class ProofsweeperError(Exception):
    """The base of them all. Its message names the cause and is fit to show to a user."""


class BadInput(ProofsweeperError, ValueError):
    """A setting, a name or a file cannot be used."""


class IllegalMove(ProofsweeperError, ValueError):
    """The rules do not allow this move now. The game is unchanged."""


class ImpossiblePosition(ProofsweeperError, ValueError):
    """No layout of mines produces the position."""


class BudgetExceeded(ProofsweeperError):
    """A count or a search ran out of work. It says nothing about which cells are safe."""


class PluginError(ProofsweeperError):
    """A mechanic or an agent that the user supplied has failed."""


class Unconfined(ProofsweeperError):
    """Model-written code was about to run outside the sandbox, and has not."""


class Unavailable(ProofsweeperError):
    """A feature needs something that is not installed."""


def unknown(kind: str, name: object, choices: Iterable[str]) -> BadInput:
    """The error for a name that is not one of `choices`, with the nearest one if any is near."""
    known = list(choices)
    if near := difflib.get_close_matches(str(name).lower(), known, n=1):
        return BadInput(f"unknown {kind} {name!r}; did you mean {near[0]!r}?")
    return BadInput(f"unknown {kind} {name!r}; choose from {', '.join(known)}")


def missing_extra(feature: str, extra: str) -> Unavailable:
    """The error for an optional dependency that is absent."""
    return Unavailable(
        f"{feature} needs the '{extra}' extra: in the Proofsweeper folder, "
        f'run pip install ".[{extra}]"'
    )


def describe_crash(error: BaseException, filenames: Iterable[str]) -> str:
    """One line on an exception, with the last place in `filenames` that it passed through."""
    names = set(filenames)
    what = f"{type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.filename in names:
            return f"{frame.filename}, line {frame.lineno}, in {frame.name}: {what}"
    return what
