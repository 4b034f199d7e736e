"""Child processes under bubblewrap: no network, no home folder, no inherited environment."""

import json
import os
import shutil
import signal
import site
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import proofsweeper
from proofsweeper.errors import Unavailable
from proofsweeper.reasoning import backend

_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts")
_PYTHON_NEEDS = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")
_WALLS = ("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL")


class Limits(NamedTuple):
    seconds: int
    """Of CPU time."""
    megabytes: int = 1024


class Child(NamedTuple):
    process: "subprocess.Popen[bytes]"
    group: int
    """The process group in which its Python runs."""

    def send_signal(self, number: int) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.group, number)


@cache
def obstacle() -> str | None:
    """Why there is no sandbox on this machine, or None if there is one."""
    if not shutil.which("bwrap"):
        return "bubblewrap (bwrap) is not installed"
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with spawn(["proofsweeper.errors"], Limits(30), **quiet) as child:  # type: ignore[arg-type]
        complaint = child.process.communicate()[1].decode(errors="replace").strip()
    if child.process.returncode:
        return f"bubblewrap does not work here ({complaint.rpartition(os.linesep)[2]})"
    return None


def require() -> None:
    if reason := obstacle():
        raise Unavailable(
            f"model-written code runs only in a sandbox, and {reason}; "
            "--trust-generated-code runs it with all your powers instead"
        )


@contextmanager
def spawn(
    module: Sequence[str],
    limits: Limits,
    *,
    confined: bool = True,
    folders: Mapping[Path, Path] | None = None,
    variables: Mapping[str, str] | None = None,
    **streams: Any,
) -> Iterator[Child]:
    """Run a module, with its arguments, in a Python that ends when the block does.

    Each of `folders` is a place in the sandbox, with the writable folder that appears there. The
    first is the working folder. A child that is not `confined` has only the limits.
    """
    python = [sys.executable, "-P", "-m", "proofsweeper.integrations.limited"]
    command = [*python, *map(str, limits), *module]
    needed = {} if confined else inherited(_PYTHON_NEEDS)
    environment = {**needed, **_environment(), **(variables or {})}
    with ExitStack() as stack:
        if confined:
            reading, writing = os.pipe()
            info = stack.enter_context(os.fdopen(reading))
            walls = [*_WALLS, *_mounts(folders or {}), "--info-fd", str(writing)]
            command = [shutil.which("bwrap") or "bwrap", *walls, "--", *command]
            streams["pass_fds"] = [writing]
        # In a session of its own, it gets Ctrl-C only from its parent.
        process = subprocess.Popen(command, env=environment, start_new_session=True, **streams)
        stack.enter_context(process)
        stack.callback(process.kill)
        group = process.pid
        if confined:
            os.close(writing)
            group = json.loads(info.read() or "{}").get("child-pid", group)
        yield Child(process, group)


def cause_of_death(status: int) -> str:
    """Words for a child's exit status. Bubblewrap reports a signal as 128 more than its number."""
    if status < 0 or status > 128:
        number = -status if status < 0 else status - 128
        if number == signal.SIGXCPU:
            return "it ran past its limit of CPU time"
        return f"it was ended by signal {number}"
    return f"it stopped with status {status}"


def inherited(names: Sequence[str]) -> dict[str, str]:
    """Those of these environment variables that are set."""
    return {name: os.environ[name] for name in names if name in os.environ}


def _environment() -> dict[str, str]:
    return {
        "HOME": "/tmp",
        "LANG": "C.UTF-8",
        "OPENBLAS_NUM_THREADS": "1",  # Each thread would reserve memory against the limit.
        "MALLOC_ARENA_MAX": "1",
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join([*_site_folders(), str(_package().parent)]),
        backend.VARIABLE: backend.name(),
    }


def _package() -> Path:
    return Path(proofsweeper.__file__).parent


def _site_folders() -> list[str]:
    return [path for path in sys.path if path in (*site.getsitepackages(), site.USER_SITE)]


def _runtime() -> set[Path]:
    """What Python needs. Whole prefixes are left out, for one may be a home or a project folder."""
    prefixes = {Path(sys.prefix), Path(sys.base_prefix), Path(sys.base_prefix).resolve()}
    parts = {prefix / part for prefix in prefixes for part in ("bin", "lib", "lib64", "pyvenv.cfg")}
    link = Path(sys.executable)
    while link.is_symlink():
        link = Path(os.path.normpath(link.parent / link.readlink()))
        parts.add(link)
    wanted = {*parts, _package(), *map(Path, (*_SYSTEM, *_site_folders()))}
    return {path for path in wanted if wanted.isdisjoint(path.parents)}


def _mounts(folders: Mapping[Path, Path]) -> list[str]:
    mounts = [("--tmpfs", "/tmp"), ("--dev", "/dev"), ("--proc", "/proc")]
    shared = [("--bind", str(folder), str(place)) for place, folder in folders.items()]
    runtime = [("--ro-bind-try", str(path), str(path)) for path in sorted(_runtime())]
    # Outer ones go first, so that none hides another.
    ordered = sorted([*mounts, *shared, *runtime], key=lambda mount: len(Path(mount[-1]).parts))
    return [
        *(word for mount in ordered for word in mount),
        "--chdir",
        str(next(iter(folders), "/")),
    ]
