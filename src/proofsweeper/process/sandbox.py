"""The sandbox, built by bubblewrap: no network, no home folder, no inherited environment."""

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

import proofsweeper
from proofsweeper.errors import BadInput, Remedy, Unavailable

_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts")
_ISOLATION = ("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL")
PYTHON = os.path.normpath(sys.executable)
"""Started as `../.venv/bin/python`, it is named by way of a folder that the sandbox lacks."""
APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")


@cache
def obstacle() -> str | None:
    """Why there is no sandbox on this machine, or None if there is one."""
    if sys.platform != "linux":
        return "the sandbox needs Linux"
    if not shutil.which("bwrap"):
        return "bubblewrap (bwrap) is not installed"
    probe = [*bubblewrap({}), "--", PYTHON, "-c", ""]
    done = subprocess.run(probe, stdin=subprocess.DEVNULL, capture_output=True, env={})
    if not done.returncode:
        return None
    complaint = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    if _apparmor_blocks(complaint):
        return (
            f"AppArmor does not let bubblewrap make a user namespace ({complaint}); that is "
            "Ubuntu's default, and an AppArmor profile that grants bwrap `userns` lifts it"
        )
    return f"bubblewrap does not work here ({complaint})"


def _apparmor_blocks(complaint: str) -> bool:
    refused = complaint.endswith(("Permission denied", "Operation not permitted"))
    with suppress(OSError):
        return refused and APPARMOR_SWITCH.read_text().strip() == "1"
    return False


def require() -> None:
    if reason := obstacle():
        raise Unavailable(
            f"model-written code runs only in a sandbox, and {reason}", Remedy.TRUST_CODE
        )


def out_of_reach() -> BadInput:
    return BadInput(
        "model-written code runs in a sandbox, which has no network and none of your modules, so "
        "it cannot be used with a cluster, the player llm or your own agent",
        Remedy.TRUST_CODE,
    )


def bubblewrap(folders: Mapping[Path, Path]) -> list[str]:
    """The start of a command line that runs a program in the sandbox.

    Each of `folders` is a place in the sandbox, with the writable folder that appears there. The
    first is the working folder.
    """
    mounts = [("--tmpfs", "/tmp"), ("--dev", "/dev"), ("--proc", "/proc")]
    shared = [("--bind", str(folder), str(place)) for place, folder in folders.items()]
    runtime = [("--ro-bind-try", str(path), str(path)) for path in sorted(_runtime())]
    # Outer ones go first, so that none hides another.
    ordered = sorted([*mounts, *shared, *runtime], key=lambda mount: len(Path(mount[-1]).parts))
    return [
        shutil.which("bwrap") or "bwrap",
        *_ISOLATION,
        *(word for mount in ordered for word in mount),
        *("--chdir", str(next(iter(folders), "/"))),
    ]


def import_path() -> list[str]:
    """Where Python finds its packages in the sandbox."""
    return [*_site_folders(), str(_package().parent)]


def _package() -> Path:
    return Path(proofsweeper.__file__).parent


def _site_folders() -> list[str]:
    return [path for path in sys.path if path in (*site.getsitepackages(), site.USER_SITE)]


def _runtime() -> set[Path]:
    """What Python needs. Whole prefixes are left out, for one may be a home or a project folder."""
    prefixes = {Path(sys.prefix), Path(sys.base_prefix), Path(sys.base_prefix).resolve()}
    parts = {prefix / part for prefix in prefixes for part in ("bin", "lib", "lib64", "pyvenv.cfg")}
    link = Path(PYTHON)
    while link.is_symlink():
        link = Path(os.path.normpath(link.parent / link.readlink()))
        parts.add(link)
    wanted = {*parts, _package(), *map(Path, (*_SYSTEM, *_site_folders()))}
    return {path for path in wanted if wanted.isdisjoint(path.parents)}
