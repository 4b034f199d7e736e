"""Getting a working class out of a model: find the code in its reply, try it, send errors back."""

import ast
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from proofsweeper.errors import PluginError
from proofsweeper.evolve import prompts
from proofsweeper.evolve.bench import Rejected
from proofsweeper.evolve.candidate import Attempt
from proofsweeper.evolve.genome import Part
from proofsweeper.game.plugins.screen import LONGEST_SOURCE, parse
from proofsweeper.game.plugins.source import names_for
from proofsweeper.models.answer import UnusableReply
from proofsweeper.models.client import Client, OutOfCalls, Refused

T = TypeVar("T")

LONGEST_REPLY = LONGEST_SOURCE // 6
"""So that a class of each family fits in one exported file."""

_FENCED = re.compile(r"^[ \t]*```.*\n((?s:.*?))(?:^[ \t]*```|\Z)", re.MULTILINE)
_BARE = re.compile(r"^class \w+\(.*\n(?:[ \t].*\n|\n)*", re.MULTILINE)
_IN_SCOPE = re.compile(r"^(import random|from collections import deque)[ \t]*\n", re.MULTILINE)


@dataclass(frozen=True)
class Author:
    client: Client
    repairs: int

    def write(self, prompt: str, accept: Callable[[Part], T], failures: list[Attempt]) -> T:
        """What `accept` makes of the first class that it does not reject. Raises `Rejected`.

        Each failed attempt is added to `failures`. A failure that is the server's alone is no
        attempt, and raises `NoReply` or `OutOfCalls`.
        """
        task = {"role": "user", "content": prompt}
        messages, error = [task], ""
        for _ in range(1 + self.repairs):
            reply = ""
            try:
                reply = self.client.ask(messages)
                return accept(read_class(reply))
            except (OutOfCalls, Refused) as stop:
                if not error:
                    raise
                raise Rejected(f"{error}; then {stop}") from stop
            except (UnusableReply, PluginError, Rejected) as failure:
                error = str(failure)
                failures.append(Attempt(reply[:LONGEST_SOURCE], error))
            # Only the last attempt is shown, so that a small context is not outgrown.
            attempt = {"role": "assistant", "content": reply[:LONGEST_REPLY] or "(no usable reply)"}
            messages = [task, attempt, {"role": "user", "content": prompts.for_repair(error)}]
        raise Rejected(error)


def read_class(reply: str) -> Part:
    """The last class in a reply, screened but not run. There may be prose around it."""
    text = reply.replace("\r\n", "\n") + "\n"
    blocks = [textwrap.dedent(block) for block in _FENCED.findall(text)]
    classes = [block for block in blocks if _BARE.search(block)] or _BARE.findall(text)
    if not classes:
        raise UnusableReply("the reply holds no class that derives from a base class")
    part = Part(_IN_SCOPE.sub("", classes[-1]).strip() + "\n")
    if len(part.source) > LONGEST_REPLY:
        raise UnusableReply(f"the class is longer than {LONGEST_REPLY:,} characters")
    names_for(part.plugin)
    match parse(part.plugin.filename, part.source).body:
        case [ast.ClassDef(name=name)] if name == part.name:
            return part
    raise UnusableReply("the code must be one class, with any helpers and constants inside it")
