"""Drawing a layout: each one that the rules allow is exactly as likely as any other.

Under a placement rule, layouts are proposed uniformly from a wider set until one obeys the rule.
The wider set is the placement's own, or else that of the layouts which obey the rule as far as
each tile of the board can tell by itself.

Layouts that hang together soon grow too rare for that. Those are shuffled, which `is_fair` tells.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import islice

from proofsweeper.errors import BadInput, BudgetExceeded
from proofsweeper.game.cells import Cell, in_words
from proofsweeper.game.chance import Purpose, Stream
from proofsweeper.game.connected import Connected
from proofsweeper.game.constraint import Condition, Constraint
from proofsweeper.game.patterns import Patterns
from proofsweeper.game.plugins.calling import build
from proofsweeper.game.rules import Rules
from proofsweeper.game.shuffling import shuffled

TILE_SIDE = 4
PROPOSED_CELLS = 20_000_000
"""The draw gives up once the layouts that were proposed cover this many cells."""
TRIAL_SHARE, TRIAL_FINDS = 25, 3
"""A draw is sure enough to succeed if one part in so many of that finds so many layouts."""
LARGEST_TRIED = 1024
UNFAIR = (
    "layouts that obey the rules are too rare on this board to draw fairly, so some come up more "
    "often than others, and a risk is only roughly a chance"
)


def draw_mines(
    rules: Rules, spared: Collection[Cell], stream: Stream, effort: int = PROPOSED_CELLS
) -> frozenset[Cell]:
    """A layout with no mine on the spared cells. It is uniform if the rules are `is_fair`."""
    conditions = [fact.constraint for fact in rules.conditions]
    eligible = [cell for cell in rules.grid.cells if cell not in spared]
    if not conditions:
        return frozenset(stream.sample(eligible, rules.mines))

    beside = f" that spares {in_words(spared)}" if spared else ""
    none_exists = BadInput(f"no {rules.size} layout{beside} obeys the {rules.placement} rule")
    if not all(c.given(dict.fromkeys(spared, False)).allowed for c in conditions):
        raise none_exists
    if not is_fair(rules):
        if (mines := shuffled(conditions, eligible, rules.mines, stream)) is None:
            raise BudgetExceeded(
                f"no {rules.size} layout{beside} was found that obeys the {rules.placement} rule; "
                "try another number of mines"
            )
        return mines
    tries, most = 0, effort // max(rules.area, 64)
    for mines in islice(_tries(rules, frozenset(spared), stream), most):
        tries += 1
        if mines is not None:
            return mines
    if not tries:
        raise none_exists
    raise BudgetExceeded(
        f"none of {most:,} layouts of {rules.size} obeyed the {rules.placement} rule, so such "
        "layouts are too rare to draw fairly, if there are any; try a smaller board, or another "
        "number of mines"
    )


def is_fair(rules: Rules) -> bool:
    """Whether each layout is as likely as any other. It goes by the rules, and never by a seed."""
    return not any(isinstance(f.constraint, Connected) for f in rules.conditions) or _trial(rules)


@lru_cache(maxsize=16)
def _trial(rules: Rules) -> bool:
    if rules.area > LARGEST_TRIED:
        return False
    most = PROPOSED_CELLS // TRIAL_SHARE // max(rules.area, 64)
    tries = islice(_tries(rules, frozenset(), Stream(0, Purpose.BOARD)), most)
    found = (mines for mines in tries if mines is not None)
    return len(list(islice(found, TRIAL_FINDS))) == TRIAL_FINDS


def _tries(
    rules: Rules, spared: frozenset[Cell], stream: Stream
) -> Iterator[frozenset[Cell] | None]:
    """Each layout that is proposed, or None if it breaks the rule."""
    conditions = [fact.constraint for fact in rules.conditions]
    placement = build(rules.mechanics.placement)
    proposals = placement.proposals(rules, spared, stream) if placement.built_in else None
    for proposal in proposals or _tiling(rules, spared).proposals(stream):
        if proposal is None or not spared.isdisjoint(mines := frozenset(proposal)):
            yield None
            continue
        broken = next((n for n, c in enumerate(conditions) if not c.weight(mines)), None)
        yield mines if broken is None else None
        # What failed once is likely to fail again, so it is tried first.
        conditions.insert(0, conditions.pop(broken or 0))


class _Tiling:
    """The layouts with the right total in which no tile by itself breaks a condition."""

    def __init__(self, rules: Rules, spared: frozenset[Cell], tall: int, wide: int) -> None:
        tiles: dict[tuple[int, int], list[Cell]] = defaultdict(list)
        for cell in rules.grid.cells:
            if cell not in spared:
                tiles[cell.row // tall, cell.col // wide].append(cell)
        clear = dict.fromkeys(spared, False)
        touching: dict[tuple[int, int], list[Condition]] = defaultdict(list)
        for fact in rules.conditions:
            condition = fact.constraint.given(clear)
            for key in {(row // tall, col // wide) for row, col in condition.cells}:
                touching[key].append(condition)

        self._mines, self._tiles = rules.mines, list(tiles.values())
        self._fillings = [_fillings(rules, cells, touching[key]) for key, cells in tiles.items()]
        self._ways = [[1] + [0] * rules.mines]
        """For the last so many tiles, the ways to fill them with each number of mines."""
        for fillings in reversed(self._fillings):
            self._ways.insert(
                0, [sum(_shares(fillings, self._ways[0], n)) for n in range(rules.mines + 1)]
            )

    @property
    def layouts(self) -> int:
        return self._ways[0][self._mines]

    def proposals(self, stream: Stream) -> Iterator[list[Cell]]:
        while self.layouts:
            # One number picks the whole layout: its digits pick each tile's filling in turn.
            ticket, mines = stream.below(self.layouts), list[Cell]()
            for cells, fillings, later in zip(
                self._tiles, self._fillings, self._ways[1:], strict=True
            ):
                left, own = self._mines - len(mines), 0
                while ticket >= (share := len(fillings[own]) * later[left - own]):
                    ticket, own = ticket - share, own + 1
                ticket, index = divmod(ticket, len(fillings[own]))
                pattern = fillings[own][index]
                mines += [cell for bit, cell in enumerate(cells) if pattern >> bit & 1]
            yield mines


def _shares(fillings: list[list[int]], later: list[int], mines: int) -> Iterator[int]:
    """The ways to place so many mines in a tile and those after it, by the tile's own number."""
    return (len(some) * later[mines - own] for own, some in enumerate(fillings[: mines + 1]))


@lru_cache(maxsize=8)
def _tiling(rules: Rules, spared: frozenset[Cell]) -> _Tiling:
    """Of square tiles, rows and columns, those that let the fewest layouts through."""
    shapes = [(TILE_SIDE, TILE_SIDE)]
    if rows := TILE_SIDE**2 // rules.width:
        shapes.append((rows, rules.width))
    if cols := TILE_SIDE**2 // rules.height:
        shapes.append((rules.height, cols))
    return min((_Tiling(rules, spared, *shape) for shape in shapes), key=lambda t: t.layouts)


def _fillings(rules: Rules, cells: list[Cell], conditions: list[Condition]) -> list[list[int]]:
    """By number of mines, the patterns of a tile that leave each condition able to hold."""
    patterns = Patterns(cells, {})
    allowed = patterns.every
    for each in conditions:
        if isinstance(each, Constraint):
            allowed &= _within_reach(patterns, each)
        elif each.anchors or _fewest_members(rules, each) > len(cells):
            allowed &= _not_shut_in(patterns, each)
    return _listed(allowed, len(cells))


def _within_reach(patterns: Patterns, condition: Constraint) -> int:
    """The patterns from which the cells outside the tile can still make an allowed sum."""
    by_sum, outside = {0: patterns.every}, condition.allowed
    for cell, coefficient in condition.terms:
        if cell not in patterns.cells:
            outside |= outside >> coefficient
            continue
        mine, before, by_sum = patterns.with_mine(cell), by_sum, defaultdict(int)
        for total, where in before.items():
            by_sum[total] |= where & ~mine
            by_sum[total + coefficient] |= where & mine
    return sum(where for total, where in by_sum.items() if outside >> total & 1)


def _fewest_members(rules: Rules, group: Connected) -> int:
    return len(group.cells) - (rules.area - rules.mines if group.mine else rules.mines)


def _not_shut_in(patterns: Patterns, group: Connected) -> int:
    """The patterns in which each member of the group has a way out of the tile."""
    every, beyond = patterns.every, group.anchors.union(group.cells).difference(patterns.cells)
    flip = 0 if group.mine else every
    member = {c: patterns.with_mine(c) ^ flip for c in patterns.cells if c in group.links}
    out, before = dict.fromkeys(member, 0), None
    while out != before:
        before = out.copy()
        for cell in member:
            for other in group.links[cell]:
                out[cell] |= member[cell] & (every if other in beyond else out.get(other, 0))
    for cell in member:
        every &= ~member[cell] | out[cell]
    return every


@lru_cache(maxsize=64)
def _listed(allowed: int, size: int) -> list[list[int]]:
    by_mines: list[list[int]] = [[] for _ in range(size + 1)]
    for pattern, bit in enumerate(reversed(bin(allowed))):
        if bit == "1":
            by_mines[pattern.bit_count()].append(pattern)
    return by_mines
