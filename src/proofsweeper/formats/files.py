"""Reading and writing files: within a size limit, in any usual encoding, and atomically."""

import os
import re
import secrets
import sys
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from pathlib import Path

from proofsweeper.errors import BadInput

MOST_BYTES = 16 * 1024 * 1024

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
"""A short board has no language to go by, so among all encodings it is often misjudged."""
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def read_bytes(path: Path | str, exempt: re.Pattern[bytes] | None = None) -> bytes:
    """A file's content. `-` is standard input. One that begins as `exempt` may be of any size."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else Path(path).open("rb") as file:
            data = file.read(MOST_BYTES + 1)
            if exempt and exempt.match(data):
                return data + file.read()
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error
    check_size(data, str(path))
    return data


def check_size(data: bytes | str, name: str) -> None:
    if len(data) > MOST_BYTES:
        raise BadInput(f"{name} is larger than the limit of {MOST_BYTES >> 20} MB")


def decode(data: bytes) -> str:
    """Bytes as text, with plain line ends and no byte-order mark."""
    if (text := _as_text(data)) is None:
        raise BadInput("this is not text in UTF-8, UTF-16 or Windows-1252")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def is_text(data: bytes) -> bool:
    return _as_text(data) is not None


def _as_text(data: bytes) -> str | None:
    import chardet  # noqa: PLC0415  It is slow to load, and most commands read no file.

    # It names none for a board with a terminal's colours, so what is text is judged afterwards.
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    try:
        text = data.decode(found["encoding"] or "utf-8-sig")
    except UnicodeDecodeError:
        return None
    return None if _CONTROL.search(text) else text


def read_text(path: Path | str) -> str:
    return decode(read_bytes(path))


def check_writable(path: Path) -> None:
    """Raise `BadInput` now, rather than after the work, if `path` cannot be written."""
    if str(path) == "-":
        raise BadInput("cannot write -: name a file, or /dev/stdout")
    if path.is_dir():
        raise BadInput(f"cannot write {path}: it is a folder")
    if path.exists() and not os.access(path, os.W_OK):
        raise BadInput(f"cannot write {path}: permission denied")
    if path.exists() and not path.is_file():
        return
    try:
        target = _behind_links(path)
        if not target.parent.is_dir():
            folder = target.parent if path.is_symlink() else path.parent
            raise BadInput(f"cannot write {path}: there is no folder {folder}")
        # Only trying tells: a folder may refuse new files, whatever its permissions say.
        (draft := _draft_for(target)).touch(exist_ok=False)
        draft.unlink()
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from error


def _behind_links(path: Path) -> Path:
    """Raises `OSError` if the links go round in a loop, or the name is too long."""
    with suppress(FileNotFoundError, NotADirectoryError):
        path.stat()
    return path.resolve()


def _draft_for(target: Path) -> Path:
    return target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.tmp")


def is_draft(path: Path) -> bool:
    """Whether this is what `write_atomically` leaves behind when it is killed."""
    return bool(re.fullmatch(r"\..*\.[0-9a-f]{8}\.tmp", path.name))


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"cannot make the folder {path}: {error.strerror}") from error


def write_atomically(path: Path, content: str | bytes | Iterable[bytes]) -> None:
    """Replace a file's content whole, or else leave it as it was."""
    data = content.encode() if isinstance(content, str) else content
    pieces = [data] if isinstance(data, bytes) else data
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as device:  # A device or a pipe must not be replaced.
                device.writelines(pieces)
            return
        draft = _draft_for(target := _behind_links(path))
        try:
            with draft.open("xb") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from error
