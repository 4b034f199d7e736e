"""An OpenAI-compatible server on loopback that answers from a script, and code for it to send."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from proofsweeper.game.plugins.source import MARK

SILENCE = object()
"""No answer, for as long as the server lasts."""


class Raw(NamedTuple):
    status: int
    body: str = "{}"
    retry_after: str | None = None


def completion(text, finish_reason="stop"):
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 7}
    return Raw(200, json.dumps({"model": "scripted-1", "choices": [choice], "usage": usage}))


def failure(status, message, **more):
    return Raw(status, json.dumps({"error": {"message": message, **more}}))


class ScriptedModel(ThreadingHTTPServer):
    """Each request takes the next of `script`, and then `otherwise`.

    A reply is text, a `Raw`, `SILENCE`, or a function from the first message to one of those.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.otherwise, self.requests, self.keys = [], "I would rather not.", [], []
        self.settings = []
        """Each request, without its messages."""
        self.waits = []
        """What the client would have slept, in seconds."""
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.options = ("--llm-url", self.url, "--model", "scripted")

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        messages = request.pop("messages")
        server.settings.append(request)
        server.requests.append([message["content"] for message in messages])
        server.keys.append(self.headers["Authorization"])
        reply = server.script.pop(0) if server.script else server.otherwise
        reply = reply(messages[0]["content"]) if callable(reply) else reply
        if reply is SILENCE:
            server.closing.wait()
            return
        status, body, retry_after = reply if isinstance(reply, Raw) else completion(reply)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        if retry_after:
            self.send_header("Retry-After", retry_after)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


def clue(*lines, name="Odd"):
    """A clue class with these lines as its `encode`."""
    body = "".join(f"        {line}\n" for line in lines)
    return f"class {name}(InfoStrategy):\n    def encode(self, board, r, c):\n{body}"


def marked(source):
    return f"{MARK}\n{source}"


def in_prose(source):
    return f"Here is my idea:\n\n```python\n{source}```\n\nI hope that it helps!"


CAPPED = clue("return min(2, board.grid[r][c].adjacent_mines)", name="Capped")
CAPPED_ADAPTER = """class ReadsCaps(Adapter):
    mechanics = {"clue": "Capped"}

    def counts(self, view, cell):
        shown = int(view.labels[cell])
        return shown if shown < 2 else range(2, 9)
"""
