"""Tametsi levels, in the XML that puzzle_format.md of elendiastarman/Tametsi-level-generator
describes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import dist, isfinite
from xml.etree.ElementTree import Element, ParseError, fromstring

from proofsweeper.errors import BadInput
from proofsweeper.formats.placing import Placed, Point, place_tiles
from proofsweeper.game.board_clues import BoardClue, straight_lines
from proofsweeper.game.cells import Cell
from proofsweeper.game.layout import Layout
from proofsweeper.game.markings import Markings
from proofsweeper.game.tiles import FARTHEST

MOST_TILES = 4096
COLOURS = ("red", "orange", "yellow", "green", "blue", "indigo", "violet", "pink", "grey")
UNCOLOURED = "uncoloured"

_OPENING = re.compile(r"<PUZZLE[\s>]")


def is_tametsi(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(_OPENING.search(text))


def read_tametsi(text: str) -> Layout:
    puzzle = _parse(text)
    nodes = _nodes(puzzle)
    centres = {key: _point(node, "POS") for key, node in nodes.items()}
    placed = place_tiles(
        centres,
        {key: _polygon(node, centres[key]) for key, node in nodes.items()},
        {key: [k for k in _ids(node, "EDGES", nodes) if k != key] for key, node in nodes.items()},
    )

    def those(tag: str) -> frozenset[Cell]:
        return frozenset(placed.cells[key] for key, node in nodes.items() if _is(node, tag))

    mines, shown = those("HAS_MINE"), those("REVEALED")
    clues = [*_lines(puzzle, placed, centres), *_regions(puzzle, placed.cells)]
    # A mine that is revealed from the start is a region of one cell, which holds one.
    clues += [BoardClue("region", tuple(sorted(shown & mines)), colour="revealed")]
    true = dict.fromkeys(clue.true_of(mines, placed.rules.grid) for clue in clues if clue.cells)
    title, author = (puzzle.findtext(tag, "").strip() for tag in ("TITLE", "META/AUTHOR"))
    by = f"{title}, by {author}" if title and author else title or author
    caption = by, puzzle.findtext("TEXT", "")
    markings = Markings(tuple(true), those("SECRET") - mines, caption=caption)
    return Layout.of(placed.rules, mines, None, shown - mines, markings)


def _parse(text: str) -> Element:
    # Only a document type can declare an entity, or name something to fetch.
    if "<!DOCTYPE" in text:
        raise BadInput("a Tametsi level has no <!DOCTYPE>, and nothing is ever expanded or fetched")
    try:
        return fromstring(text.strip())
    except (ParseError, ValueError) as error:
        raise BadInput(f"this Tametsi level is not well-formed XML: {error}") from error


def _nodes(puzzle: Element) -> dict[str, Element]:
    listed, nodes = puzzle.findall("GRAPH/NODE"), dict[str, Element]()
    if not 0 < len(listed) <= MOST_TILES:
        raise BadInput(f"a Tametsi level has 1 to {MOST_TILES:,} of <NODE> in its <GRAPH>")
    for node in listed:
        key = node.findtext("ID", "").strip()
        if not key or nodes.setdefault(key, node) is not node:
            raise BadInput(f"each <NODE> needs an <ID> of its own, which {key!r:.20} is not")
    return nodes


def _items(element: Element, tag: str) -> list[str]:
    return element.findtext(tag, "").replace(",", " ").split()


def _is(element: Element, tag: str) -> bool:
    if (word := element.findtext(tag, "").strip().lower()) not in ("true", "false", ""):
        raise BadInput(f"<{tag}> should be true or false, not {word!r:.20}")
    return word == "true"


def _ids(element: Element, tag: str, known: Mapping[str, object]) -> list[str]:
    keys = list(dict.fromkeys(_items(element, tag)))
    if strays := [key for key in keys if key not in known]:
        raise BadInput(f"<{tag}> names the tile {strays[0]!r:.20}, which no <NODE> has as its <ID>")
    return keys


def _numbers(element: Element, tag: str) -> list[float]:
    try:
        numbers = list(map(float, _items(element, tag)))
        if all(isfinite(number) and abs(number) < FARTHEST for number in numbers):
            return numbers
    except ValueError:
        pass
    raise BadInput(f"<{tag}> should be numbers, not {element.findtext(tag)!r:.40}")


def _point(element: Element, tag: str) -> Point:
    if len(numbers := _numbers(element, tag)) != 2:
        raise BadInput(f"each <{element.tag}> needs a <{tag}> of two numbers, x,y")
    return numbers[0], numbers[1]


def _polygon(node: Element, centre: Point) -> list[Point]:
    numbers = _numbers(node, "POLY/POINTS")
    if len(numbers) < 6 or len(numbers) % 2:
        raise BadInput("each <NODE> needs a <POLY> whose <POINTS> are three or more pairs x,y")
    corners = zip(numbers[::2], numbers[1::2], strict=True)
    return [(centre[0] + x, centre[1] + y) for x, y in corners]


def _lines(puzzle: Element, placed: Placed, centres: Mapping[str, Point]) -> Iterator[BoardClue]:
    usual = {frozenset(line.cells): line for line in straight_lines(placed.rules.grid).values()}
    for hint in puzzle.iterfind("COLUMN_HINT_LIST/COLUMN_HINT"):
        keys, spot = _ids(hint, "IDS", centres), _point(hint, "TEXT_LOCATION")
        if not _is(hint, "BENT"):
            keys.sort(key=lambda key: dist(centres[key], spot))
        cells = tuple(placed.cells[key] for key in keys)
        turn, *_ = _numbers(hint, "TEXT_ROTATION") or [0.0]
        line = usual.get(frozenset(cells), BoardClue("line", cells))
        yield replace(line, place=(*placed.moved(spot), turn))


def _regions(puzzle: Element, cells: Mapping[str, Cell]) -> Iterator[BoardClue]:
    """The game counts the tiles of no colour too."""
    plain = set(cells.values())
    for hint in (hints := puzzle.findall("HINT_LIST/HINT")):
        colour = hint.findtext("COLOR", "").strip().lower().replace("gray", "grey")
        if colour not in COLOURS:
            raise BadInput(f"<COLOR> should be one of {', '.join(COLOURS)}, not {colour!r:.20}")
        region = tuple(sorted(cells[key] for key in _ids(hint, "IDS", cells)))
        plain.difference_update(region)
        yield BoardClue("region", region, colour="dark " * _is(hint, "IS_DARK") + colour)
    if hints:
        yield BoardClue("region", tuple(sorted(plain)), colour=UNCOLOURED)
