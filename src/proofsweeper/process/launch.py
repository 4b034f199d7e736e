"""Starting a child's Python, in the sandbox or out of it."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import IO, Any, NamedTuple

from proofsweeper.process import sandbox
from proofsweeper.reasoning import backend

_ARGUMENTS = ("-P", "-m", str(__package__))
_PYTHON_NEEDS = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")
_DISPLAY = ("TERM", "COLORTERM", "COLUMNS", "LINES", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")


class Launched(NamedTuple):
    process: "subprocess.Popen[bytes]"
    group: int
    """The process group in which its Python runs."""
    requests: IO[bytes]
    replies: IO[bytes]


def plain(noise: IO[bytes] | None) -> Launched:
    """With a file for its `noise`, it gets neither this process's errors nor its environment."""
    path = [str(Path(folder).absolute()) for folder in sys.path]
    environment = (_bare(_PYTHON_NEEDS) if noise else dict(os.environ)) | _essentials(path)
    pipe = subprocess.PIPE
    process = _start(
        [sys.executable, *_ARGUMENTS], env=environment, stdin=pipe, stdout=pipe, stderr=noise
    )
    assert process.stdin and process.stdout
    return Launched(process, process.pid, process.stdin, process.stdout)


def confined(folders: Mapping[Path, Path], noise: IO[bytes] | None) -> Launched:
    """With no file for its `noise`, it has this process's standard streams."""
    sandbox.require()
    environment = _bare(() if noise else _DISPLAY) | _essentials(sandbox.import_path())
    streams = {"stdin": subprocess.DEVNULL, "stdout": noise, "stderr": noise} if noise else {}
    its_requests, requests = os.pipe()
    replies, its_replies = os.pipe()
    info, its_info = os.pipe()
    its_ends = (its_requests, its_replies, its_info)
    walls = [*sandbox.bubblewrap(folders), "--info-fd", str(its_info), "--"]
    command = [*walls, sandbox.PYTHON, *_ARGUMENTS, str(its_requests), str(its_replies)]
    try:
        starting = _starter().submit(_start, command, env=environment, pass_fds=its_ends, **streams)
        process = starting.result()
    finally:
        for end in its_ends:
            os.close(end)
    with os.fdopen(info) as report:
        group = json.loads(report.read() or "{}").get("child-pid", process.pid)
    return Launched(process, group, os.fdopen(requests, "wb"), os.fdopen(replies, "rb"))


def _start(command: Iterable[str], **options: Any) -> "subprocess.Popen[bytes]":
    """In a group of its own, the child gets Ctrl-C only if its parent passes that on."""
    own_group = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    return subprocess.Popen([*command], process_group=0, creationflags=own_group, **options)


@cache
def _starter() -> ThreadPoolExecutor:
    """A sandbox dies with the thread that started it, so one thread that lasts starts them all."""
    return ThreadPoolExecutor(1)


def _essentials(import_path: list[str]) -> dict[str, str]:
    return {"PYTHONPATH": os.pathsep.join(import_path), backend.VARIABLE: backend.name()}


def _bare(kept: Iterable[str]) -> dict[str, str]:
    return {
        "HOME": "/tmp",
        "LANG": "C.UTF-8",
        "OPENBLAS_NUM_THREADS": "1",  # Each thread would reserve memory against the limit.
        "MALLOC_ARENA_MAX": "1",
        "PYTHONHASHSEED": "0",
        **{name: os.environ[name] for name in kept if name in os.environ},
    }
