"""Examining a plug-in in a child process, so that a hang or a hard crash can be reported."""

import faulthandler
import multiprocessing
import os
import re
import signal
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from proofsweeper.errors import ProofsweeperError
from proofsweeper.game.mechanics.plugins import Plugin, install
from proofsweeper.lab.check.examine import examine
from proofsweeper.lab.check.trial import Level, Remark

PATIENCE = 10.0
MOST_MEMORY = 2 << 30


def check_plugin(
    plugin: Plugin, beside: Sequence[Plugin] = (), patience: float = PATIENCE
) -> list[Remark]:
    """The remarks on a plug-in, loaded after those `beside` it. A turn has `patience` seconds."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    with tempfile.TemporaryDirectory() as folder, receiver:
        trace = Path(folder, "trace")
        trace.touch()
        child = context.Process(target=_work, args=(plugin, beside, patience, trace, sender))
        with sender:
            child.start()
        remarks = []
        try:
            while remark := receiver.recv():
                remarks.append(remark)
        except EOFError:
            end = _explain_end(trace.read_text(errors="replace"), plugin.filename, patience)
            remarks.append(Remark(Level.ERROR, plugin.filename, f"{end}; the check stopped there"))
        finally:
            child.kill()
            child.join()
    return remarks


def _work(
    plugin: Plugin, beside: Sequence[Plugin], patience: float, trace: Path, sender: Connection
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # What a plug-in prints is no part of the report.
    if sys.platform == "linux":
        import resource  # noqa: PLC0415

        with suppress(ValueError):  # The limit may be lower already.
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    with trace.open("w") as file:
        faulthandler.enable(file)

        # This timer fires even while the plug-in is deep in one long operation of Python's own.
        def beat() -> None:
            faulthandler.dump_traceback_later(patience, file=file, exit=True)

        beat()
        try:
            for other in beside:
                install(other)
        except ProofsweeperError as error:
            sender.send(Remark(Level.ERROR, other.filename, str(error)))
        else:
            for remark in examine(plugin, beat):
                sender.send(remark)
        sender.send(None)


def _explain_end(trace: str, filename: str, patience: float) -> str:
    """Word the stack that the child left behind, in which the latest call comes first."""
    what = "ended the process"
    if trace.startswith("Timeout"):
        what = f"hangs: a turn took more than {patience:g} s"
    written = re.escape(filename.encode("ascii", "backslashreplace").decode())
    frames = re.findall(rf'File "{written}", line (\d+) in (\S+)', trace)
    if not frames:
        return f"the plug-in {what}"
    (line, inner), (_, method) = frames[0], frames[-1]
    place = f"line {line}" if inner == method else f"line {line}, in {inner}"
    return f"{'loading it' if method == '<module>' else method} {what}, at {place}"
