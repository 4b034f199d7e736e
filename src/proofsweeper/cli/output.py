"""Results go to stdout; progress and notes go to stderr. Nothing printed is read as markup."""

import json
import locale
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from proofsweeper.cli.advice import ADVICE
from proofsweeper.errors import Note, with_advice
from proofsweeper.terminal.board import Glyphs, glyphs_for
from proofsweeper.text import printable

_out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
_err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


def show(*lines: Text | str) -> None:
    for line in lines:
        _out.print(line if isinstance(line, Text) else printable(line))


def show_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def note(remark: Note | str) -> None:
    _err.print(printable(f"note: {with_advice(remark, ADVICE)}"), style="dim")


def glyphs() -> Glyphs:
    # In the C locale Python writes UTF-8 all the same, which the terminal may not read.
    encoding = locale.getencoding() if sys.flags.utf8_mode else sys.stdout.encoding
    return glyphs_for(encoding or "ascii")


@contextmanager
def progress(total: int | None, what: str = "games") -> Iterator[Callable[[], None]]:
    """A progress bar, on a terminal only. Yields the function that moves it on by one."""
    if not _err.is_terminal:
        yield lambda: None
        return
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=_err, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(what, total=total)
        yield lambda: bar.advance(task)
