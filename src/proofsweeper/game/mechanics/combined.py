"""Several placements as one."""

import inspect
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from typing import ClassVar

from proofsweeper.game.cells import Cell
from proofsweeper.game.chance import Stream
from proofsweeper.game.constraint import Condition
from proofsweeper.game.mechanics.base import Placement
from proofsweeper.game.shape import Shape
from proofsweeper.game.visible import BoardRules

AND = "+"


def names_in(text: str) -> list[str]:
    """Those of `quad+connected`. The command line lists them with commas, and a URL with spaces."""
    return re.findall(r"[^+,\s]+", text)


class _AllOf(Placement):
    parts: ClassVar[tuple[type[Placement], ...]]

    def conditions(self, rules: BoardRules) -> Iterable[Condition]:
        return (each for part in self.parts for each in part().conditions(rules))

    def proposals(
        self, rules: BoardRules, spared: Collection[Cell], stream: Stream
    ) -> Iterator[list[Cell] | None] | None:
        """What is fair to all the layouts of one part is fair to those that obey the rest too."""
        offered = (part().proposals(rules, spared, stream) for part in self.parts)
        return next(filter(None, offered), None)

    @classmethod
    def lacks(cls, shape: Shape) -> str | None:
        return next(filter(None, (part.lacks(shape) for part in cls.parts)), None)

    @classmethod
    def redraw_obstacle(cls, rules: BoardRules) -> str | None:
        return next(filter(None, (part.redraw_obstacle(rules) for part in cls.parts)), None)


def _all_of(*parts: type[Placement]) -> type[Placement]:
    name = AND.join(part.name for part in parts)
    sentences = (inspect.cleandoc(part.__doc__ or "").partition("\n\n")[0] for part in parts)
    traits = {
        "parts": parts,
        "__doc__": " ".join(filter(None, sentences)),
        "tips": " ".join(str(part.tips) for part in parts if part.tips),
        "assumes": {setting for part in parts for setting in part.assumes},
        "chequered": any(part.chequered for part in parts),
    }
    built_in = name if all(part.built_in for part in parts) else None
    return type(name, (_AllOf,), traits, built_in=built_in)


all_of: Callable[..., type[Placement]] = cache(_all_of)
