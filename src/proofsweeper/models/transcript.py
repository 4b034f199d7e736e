"""The record of a model's run: a line of JSON for each request, with its reply.

A request that the file holds is answered from it, so nothing is paid for twice. Lines are only ever
appended, so a kill leaves at worst half a line at the end.
"""

import hashlib
import json
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_type_hints

from proofsweeper.errors import BadInput
from proofsweeper.formats.files import check_writable
from proofsweeper.models.response import Completion
from proofsweeper.models.rewording import gist

VERSION = 1
_REPLY_TYPES = get_type_hints(Completion).values()
_LINE_START = json.dumps({"version": VERSION, "request": {}}).encode().removesuffix(b"}}")

Request = Mapping[str, Any]
"""The model, its settings, the prompt, and the game or position in which it was asked."""


class Transcript:
    def __init__(self, path: Path) -> None:
        check_writable(path)
        self.path = path
        self._offsets: dict[bytes, int] = {}
        """Where each request's line starts. Replies stay on disk, since they can be long."""
        self._lock = threading.Lock()
        if path.is_file():
            self._index()

    def find(self, request: Request) -> Completion | None:
        """A line from before models were told of their last move answers whatever is told."""
        untold = {key: value for key, value in request.items() if key != "told"}
        if (offset := self._offsets.get(_key(request), self._offsets.get(_key(untold)))) is None:
            return None
        with self._opened("rb") as file:
            file.seek(offset)
            return _parse(file.readline())[1]

    def add(self, request: Request, reply: Completion) -> None:
        line = json.dumps({"version": VERSION, "request": request, "reply": reply._asdict()})
        with self._lock, self._opened("ab") as file:
            file.write(line.encode() + b"\n")

    def _index(self) -> None:
        with self._opened("r+b") as file:
            offset = 0
            for number, line in enumerate(file, 1):
                try:
                    request, reply = _parse(line)
                except ValueError as error:
                    if _is_torn(line):
                        file.truncate(offset)
                        return
                    cause = f"{self.path}, line {number}: {error}"
                    raise BadInput(f"{cause}; the file is unchanged, so name another") from None
                if not reply.failure:  # Early files kept these too.
                    self._offsets.setdefault(_key(request), offset)
                offset += len(line)
            if offset and not line.endswith(b"\n"):
                file.write(b"\n")

    @contextmanager
    def _opened(self, mode: str) -> Iterator[Any]:
        try:
            with self.path.open(mode) as file:
                yield file
        except OSError as error:
            raise BadInput(f"cannot use {self.path}: {error.strerror}") from error


def _key(request: Request) -> bytes:
    request = {**request, "prompt": gist(str(request.get("prompt")))}
    return hashlib.sha256(json.dumps(request, sort_keys=True).encode()).digest()


def _is_torn(line: bytes) -> bool:
    return not line.endswith(b"\n") and _LINE_START.startswith(line[: len(_LINE_START)])


def _parse(line: bytes) -> tuple[Request, Completion]:
    try:
        fields = json.loads(line)
        version, request, reply = fields["version"], fields["request"], fields["reply"]
        request = dict(request)
        completion = Completion(**reply) if version == VERSION else None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError("it is not a line of a model's transcript") from None
    if not completion:
        raise ValueError(f"it has version {version!r:.20}, and only {VERSION} is known")
    if not all(map(isinstance, completion, _REPLY_TYPES)):
        raise ValueError("its reply is damaged")
    return request, completion
