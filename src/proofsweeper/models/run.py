"""One run of questions to a model: several at a time, each asked only once."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Mapping
from contextvars import copy_context
from multiprocessing.pool import AsyncResult, ThreadPool
from pathlib import Path
from typing import TypeVar

from proofsweeper.errors import BadInput, Note, ProofsweeperError
from proofsweeper.models.client import Client, Endpoint, Refused
from proofsweeper.models.response import Completion
from proofsweeper.models.transcript import Transcript
from proofsweeper.text import counted

Item = TypeVar("Item")
Result = TypeVar("Result")

AHEAD = 16
"""How many items each thread may get ahead of a slow one, whose result is due first."""
MOST_REFUSALS = 20
"""So many with no reply at all mean that a setting is at fault, and not the requests."""


class ModelRun:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self._client = Client(endpoint)
        self._transcript = Transcript(Path(endpoint.transcript)) if endpoint.transcript else None
        self._stopped_by: BaseException | None = None
        self._reused, self._lock = 0, threading.Lock()
        self._replies = 0
        self._refusals: list[Refused] = []

    @property
    def notes(self) -> list[Note]:
        answered = f"{counted(self._reused, 'request')} from {self.endpoint.transcript}"
        notes = [Note(f"answered {answered}, without asking the model")] if self._reused else []
        return notes + [Note(f"the first refusal: {refusal}") for refusal in self._refusals[:1]]

    def nothing_to_score(self) -> BadInput:
        cause = f": {self._refusals[0]}" if self._refusals else ""
        return BadInput(f"the server's refusals leave nothing to score{cause}")

    def __reduce__(self) -> tuple[object, ...]:
        """A worker on a cluster makes its own client, with its own key."""
        return ModelRun, (self.endpoint,)

    def reply(
        self, prompt: str, occasion: Mapping[str, object], told: str | None = None
    ) -> Completion:
        """`occasion` names the game and move, or the position. Each gets a reply of its own.

        In a game, `told` is what became of the last move. It goes before the prompt.
        """
        request = {
            "model": self.endpoint.model,
            **self.endpoint.sampling,
            **occasion,
            "prompt": prompt,
            **({} if told is None else {"told": told}),
        }
        if self._transcript and (kept := self._transcript.find(request)):
            with self._lock:
                self._reused += 1
            return kept
        if self._stopped_by:
            raise self._stopped_by
        try:
            content = f"{told}\n\n{prompt}" if told else prompt
            completion = self._client.complete([{"role": "user", "content": content}])
            if self._transcript:
                self._transcript.add(request, completion)
        except Refused as refusal:
            self._refusals.append(refusal)
            if len(self._refusals) >= MOST_REFUSALS and not (self._replies or self._reused):
                self._stopped_by = self.nothing_to_score()
            raise
        except ProofsweeperError as failure:
            self._stopped_by = failure
            raise
        self._replies += 1
        return completion

    def each(
        self, work: Callable[[Item], Result], items: Iterable[Item]
    ) -> Generator[Result, None, None]:
        """`map`, on as many threads as may ask at one time.

        After a failure, the requests that are under way are waited for, since they are paid for.
        After Ctrl-C they are not, which is why this is no `ThreadPoolExecutor`.
        """
        pool, pending = ThreadPool(self.endpoint.concurrency), deque[AsyncResult[Result]]()
        try:
            for item in items:
                pending.append(pool.apply_async(copy_context().run, (work, item)))
                while pending and (
                    pending[0].ready() or len(pending) > AHEAD * self.endpoint.concurrency
                ):
                    yield pending.popleft().get()
            while pending:
                yield pending.popleft().get()
        except BaseException as cause:
            self._stopped_by = self._stopped_by or ProofsweeperError("the run was stopped")
            if isinstance(cause, Exception):
                pool.close()
                pool.join()
            raise
        finally:
            pool.terminate()
