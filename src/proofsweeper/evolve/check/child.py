"""Examining a plug-in in a child process, so that a hang or a hard crash can be reported."""

import faulthandler
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from proofsweeper.errors import ProofsweeperError
from proofsweeper.evolve.check.examine import examine
from proofsweeper.evolve.check.exploring import Level, Remark
from proofsweeper.game.plugins.library import Library
from proofsweeper.game.plugins.source import Plugin
from proofsweeper.game.rules import Rules
from proofsweeper.process import Child, ChildFailed, Limits

TIMEOUT_SECONDS = 10.0
LIMITS = Limits(seconds=3600, megabytes=2048)


def check_plugin(
    plugin: Plugin,
    beside: Sequence[Plugin] = (),
    timeout: float = TIMEOUT_SECONDS,
    board: Rules | None = None,
) -> list[Remark]:
    """The remarks on a plug-in, loaded after those `beside` it. A turn has `timeout` seconds."""
    confined = any(each.needs_sandbox for each in (plugin, *beside))
    remarks = []
    with TemporaryDirectory() as name:
        folder, trace = Path(name), Path(name, "trace")
        with (
            trace.open("w+", errors="replace") as stack,
            Child(LIMITS, confined=confined, folders={folder: folder}) as child,
        ):
            try:
                for level, subject, text in child.stream(
                    _work, plugin, beside, board, timeout, trace
                ):
                    remarks.append(Remark(Level(level), str(subject), str(text)))
            except ChildFailed:
                end = _explain_end(stack.read(), plugin.filename, timeout)
                stopped = f"{end}; the check stopped there"
                remarks.append(Remark(Level.ERROR, plugin.filename, stopped))
    return remarks


def _work(
    plugin: Plugin, beside: Sequence[Plugin], board: Rules | None, timeout: float, trace: Path
) -> Iterator[Remark]:
    with trace.open("w") as file:
        faulthandler.enable(file)

        # This timer fires even while the plug-in is deep in one long operation of Python's own.
        def heartbeat() -> None:
            faulthandler.dump_traceback_later(timeout, file=file, exit=True)

        heartbeat()
        library = Library()
        try:
            for other in beside:
                library = library.with_plugins(other._replace(trusted=True))
        except ProofsweeperError as error:
            yield Remark(Level.ERROR, other.filename, str(error))
        else:
            yield from examine(plugin._replace(trusted=True), heartbeat, library, board)


def _explain_end(trace: str, filename: str, timeout: float) -> str:
    """Word the stack that the child left behind, in which the latest call comes first."""
    what = "ended the process"
    if trace.startswith("Timeout"):
        what = f"hangs: a turn took more than {timeout:g} s"
    written = re.escape(filename.encode("ascii", "backslashreplace").decode())
    frames = re.findall(rf'File "{written}", line (\d+) in (\S+)', trace)
    if not frames:
        return f"the plug-in {what}"
    (line, inner), (_, method) = frames[0], frames[-1]
    place = f"line {line}" if inner == method else f"line {line}, in {inner}"
    return f"{'loading it' if method == '<module>' else method} {what}, at {place}"
