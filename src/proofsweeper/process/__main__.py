"""The child's side: call each function that arrives, and send back what came of it.

The arguments are the descriptors of its two pipes. With none, the pipes are its standard streams.
"""

import inspect
import os
import pickle
import sys
import threading
import traceback
from collections.abc import Iterator
from queue import SimpleQueue
from typing import Any, BinaryIO, NoReturn

from proofsweeper.errors import ProofsweeperError
from proofsweeper.process import messages


def _take_pipes() -> tuple[int, int]:
    if descriptors := sys.argv[1:]:
        return int(descriptors[0]), int(descriptors[1])
    pipes = os.dup(0), os.dup(1)
    # A plug-in may print, or read, and must not get in the way of the messages.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def _listen(pipe: BinaryIO, requests: SimpleQueue[bytes]) -> NoReturn:
    """End this process as soon as the parent lets go of the pipe, even by being killed."""
    while request := messages.read_request(pipe):
        requests.put(request)
    os._exit(0)


def _replies(request: bytes) -> Iterator[bytes]:
    try:
        function, arguments = pickle.loads(request)
        value: Any = function(*arguments)
        if inspect.isgenerator(value):
            yield from (messages.reply("item", item) for item in value)
            value = None
        yield messages.reply("value", value)
    except ProofsweeperError as error:
        yield messages.reply("error", messages.error_to_json(error))
    except Exception:
        yield messages.reply("crash", traceback.format_exc())


def main() -> NoReturn:
    reading, writing = _take_pipes()
    requests, output = SimpleQueue[bytes](), os.fdopen(writing, "wb")
    threading.Thread(target=_listen, args=(os.fdopen(reading, "rb"), requests), daemon=True).start()
    try:
        while True:
            for reply in _replies(requests.get()):
                sys.stdout.flush()
                output.write(reply)
                output.flush()
    finally:
        # Python's usual exit would wait for the pipe that the other thread is reading.
        os._exit(1)


if __name__ == "__main__":
    main()
