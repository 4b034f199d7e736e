"""Keeping a second run away from a file that a long run is adding to."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from proofsweeper.errors import BadInput


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The system lets go of the lock when its process ends, so a kill leaves nothing locked."""
    from filelock import FileLock, Timeout  # noqa: PLC0415

    target = path.resolve()
    marker = target.with_name(f".{target.name[:200]}.lock")
    lock = FileLock(marker, timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise BadInput(f"another run is writing {path}") from None
    try:
        yield
    finally:
        with suppress(OSError):  # Windows refuses, but there releasing it removes it.
            marker.unlink()
        lock.release()
