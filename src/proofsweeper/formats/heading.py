"""The line above a grid that gives its size: `9x9x10`, or `9x9/10, clue liar` as we print it."""

import re
from collections import deque
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from proofsweeper.formats.grid import SymbolGrid
from proofsweeper.game.mechanics.families import FAMILIES
from proofsweeper.game.rules import SETTINGS, Rules
from proofsweeper.game.shape import SQUARE
from proofsweeper.game.view import Side

SHOWN_SETTINGS = ("first_click", *FAMILIES, "health", "damage")
"""Those that bear on what a position means."""

_NUMBER = "([0-9]{1,9})"
_NO_TOTAL = ", (?:no mine total|a part of a board|cropped)"
_HEADING = re.compile(
    rf"(?<![0-9]){_NUMBER} ?[x×] ?{_NUMBER}"
    rf"(?:(?: ?[x×] ?|(/)){_NUMBER}(?![0-9])|(?={_NO_TOTAL}))(.{{0,500}})",
    re.IGNORECASE,
)
_KEYS = "|".join(key.replace("_", " ") for key in SETTINGS)
_SETTING = re.compile(rf", ({_KEYS}|cropped) ([^\s,]+)(?=,| *$)")


class Heading(NamedTuple):
    """What a file says of its board, beside the cells."""

    size: tuple[int, int] | None = None
    mines: int | None = None
    settings: Mapping[str, object] = MappingProxyType({})
    whole_rules: bool = False
    """Whether the settings that it leaves out are known to be classic."""
    cropped: frozenset[Side] = frozenset()
    lacks_total: bool = False
    """Whether it says that the total is not known."""
    seed: int | None = None
    is_puzzle: bool = False
    """Whether every open cell was open before the first move."""
    ours: bool = False


def read_heading(grid: SymbolGrid) -> Heading:
    """The last heading above the grid, which must agree with it. Empty if there is none."""
    heading = _last_heading(grid.above)
    grid.check_size(*heading.size or (None, None))
    if grid.margin and not heading.size:
        raise grid.margin.refused(
            "this column is empty; delete it, or write a symbol in each of its cells"
        )
    return heading


def find_heading(text: str) -> Heading:
    """The last heading of our own form. Unlike `1x2x1`, it cannot be a row of the grid."""
    lines = deque(re.finditer(rf"(?<![0-9]){_NUMBER}x{_NUMBER}(/[0-9]|{_NO_TOTAL}).*", text), 1)
    return _last_heading(lines[0][0]) if lines else Heading()


def _last_heading(text: str) -> Heading:
    for match in deque(_HEADING.finditer(re.sub("[ \t]+", " ", text)), maxlen=1):
        width, height, slash, mines, rest = match.groups()
        rules = re.split("[;:]", rest)[0]
        settings: dict[str, object] = {
            key.replace(" ", "_"): int(value) if re.fullmatch(_NUMBER, value) else value
            for key, value in _SETTING.findall(rules)
        }
        sides = str(settings.pop("cropped", "")).split("-")
        of_a_game = bool(slash and re.search(r"; (\S+ world|seed)", rest))
        seed = re.search(r"[;,] seed ([0-9]{1,20})\b", rest)
        return Heading(
            (int(width), int(height)),
            int(mines) if mines else None,
            settings,
            whole_rules=of_a_game,
            cropped=frozenset(s for s in Side if s in sides or "a part of a board" in rules),
            lacks_total=not mines,
            seed=int(seed[1]) if seed else None,
            is_puzzle=of_a_game and bool(re.search("cells? given", rest)),
            ours=of_a_game or bool((slash or not mines) and rest.startswith(f"{rules}: ")),
        )
    return Heading()


def write_heading(rules: Rules, mines: int | None, cropped: frozenset[Side] = frozenset()) -> str:
    """That of a `.mine` file, if it can say all. Other programs read those."""
    size, settings = f"{rules.width}x{rules.height}", write_settings(rules)
    if cropped:
        return f"{size}, cropped {'-'.join(side for side in Side if side in cropped)}{settings}"
    if mines is None:
        return f"{size}, no mine total{settings}"
    return f"{size}/{mines}{settings}" if settings else f"{size}x{mines}"


def write_settings(rules: Rules) -> str:
    """Such as `, reveal single, clue liar`."""
    shown = {key: value for key, value in rules.changes().items() if key in SHOWN_SETTINGS}
    shown |= {} if rules.shape.tiling == SQUARE else {"shape": rules.shape.tiling}
    return "".join(f", {key.replace('_', ' ')} {value}" for key, value in shown.items())
