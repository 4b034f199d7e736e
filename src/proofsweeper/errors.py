"""Every error that Proofsweeper raises on purpose, and helpers for wording them."""

import difflib
import traceback
from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from typing import Any, NamedTuple


class Remedy(StrEnum):
    """What a user could do about an error. Each front end says how, in its own words."""

    GIVE_MINE_TOTAL = auto()
    NAME_SYMBOLS = auto()
    NAME_RULES = auto()
    SAY_CROPPED = auto()
    CHECK_READING = auto()
    NAME_LOOKS = auto()
    PLACE_GRID = auto()
    PLAY_THE_LAYOUT = auto()
    AUDIT_THE_GAME = auto()
    ANALYZE_THE_POSITION = auto()
    USE_THE_RULES = auto()
    USE_ONE_BOARD = auto()
    RAISE_BUDGET = auto()
    LOAD_PLUGIN = auto()
    TRUST_CODE = auto()
    WRITE_ADAPTER = auto()
    NAME_MODEL = auto()
    CHECK_MODEL = auto()
    CHANGE_PORT = auto()
    START_ARCHIVE = auto()
    LIST_ARCHIVE = auto()


class Note(NamedTuple):
    """Something that a user should know, though nothing has failed."""

    text: str
    remedy: Remedy | None = None

    def __str__(self) -> str:
        return self.text


class ProofsweeperError(Exception):
    """The base of them all. Its message names the cause and is fit to show to a user."""

    def __init__(self, message: str = "", remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self._remedy = remedy

    @property
    def remedy(self) -> Remedy | None:
        """An error that was raised `from` another keeps that one's remedy."""
        if self._remedy is None and isinstance(self.__cause__, ProofsweeperError):
            return self.__cause__.remedy
        return self._remedy

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickle drops the cause, so the cause's remedy is written down first.
        return type(self), self.args, vars(self) | {"_remedy": self.remedy}


class BadInput(ProofsweeperError, ValueError):
    """A setting, a name or a file cannot be used."""


class IllegalMove(ProofsweeperError, ValueError):
    """The rules do not allow this move now. The game is unchanged."""


class ImpossiblePosition(ProofsweeperError, ValueError):
    """No layout of mines produces the position."""

    clues: tuple[tuple[int, int], ...] = ()
    """The open cells that contradict each other, as `(row, col)`, unless the total is at fault."""


class BudgetExceeded(ProofsweeperError):
    """A count or a search ran out of work. It says nothing about which cells are safe."""


class PluginError(ProofsweeperError):
    """A mechanic or an agent that the user supplied has failed."""


class Unconfined(ProofsweeperError):
    """Model-written code was about to run outside the sandbox, and has not."""


class Unavailable(ProofsweeperError):
    """A feature needs something that is not installed."""


def with_advice(trouble: ProofsweeperError | Note | str, advice: Mapping[Remedy, str]) -> str:
    """The message, and then a front end's words for its remedy, if it has any."""
    remedy = None if isinstance(trouble, str) else trouble.remedy
    return f"{trouble}; {advice[remedy]}" if remedy and remedy in advice else str(trouble)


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
