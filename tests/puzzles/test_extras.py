"""Puzzles with clues on lines and regions, and with cells that show `?`."""

from dataclasses import replace
from itertools import combinations

import pytest

from proofsweeper import BadInput, Rules, check_layout, generate, read_layout

EVERY = ("rows", "columns", "diagonals", "regions", "silent")


def is_solvable(layout):
    """By brute force: open whatever is safe in every layout that fits."""
    grid, mines, markings = layout.board.grid, layout.mines, layout.markings

    def agree(other, cells):
        return len(other.intersection(cells)) == len(mines.intersection(cells))

    fitting = [
        other
        for other in map(frozenset, combinations(set(grid.cells) - layout.given, len(mines)))
        if all(agree(other, clue.cells) for clue in markings.clues)
    ]
    opened = set()
    while fresh := set(grid.cells).difference(opened, *fitting):
        opened |= fresh
        speaking = [grid.neighbors[cell] for cell in fresh - markings.silent]
        fitting = [other for other in fitting if all(agree(other, cells) for cells in speaking)]
    return len(fitting) == 1


def with_one_less(layout):
    markings = layout.markings
    yield from (replace(layout, given=layout.given - {cell}) for cell in layout.given)
    for clue in markings.clues:
        others = tuple(other for other in markings.clues if other != clue)
        yield replace(layout, markings=replace(markings, clues=others))
    if markings.silent:
        for cell in set(layout.board.grid.cells) - layout.mines - markings.silent:
            yield replace(layout, markings=replace(markings, silent=markings.silent | {cell}))


@pytest.mark.parametrize(
    ("shape", "extras"),
    [
        *(("square", [extra]) for extra in EVERY),
        ("square", ["rows", "regions", "silent"]),
        *((shape, ["lines", "silent"]) for shape in ("hex", "triangle", "torus")),
    ],
)
def test_a_puzzle_needs_all_that_it_has(shape, extras):
    layout = generate(Rules(4, 4, 4, shape=shape), 1, puzzle=True, extras=extras).layout
    assert is_solvable(layout)
    assert not any(map(is_solvable, with_one_less(layout)))
    kinds = {f"{clue.kind}s" for clue in layout.markings.clues}
    assert kinds >= set(extras) - {"lines", "silent"}
    assert bool(layout.markings.silent) == ("silent" in extras)


@pytest.mark.parametrize("clue", ["liar", "ranked"])
def test_extras_go_with_other_clues_and_a_level(clue):
    rules = Rules(5, 5, 7, clue=clue)
    board = generate(rules, 2, puzzle=True, level=2, extras=["columns", "silent"])
    report = check_layout(board.layout, board.rules, board.seed)
    assert (report.solvable, report.level) == (True, 2)


def test_the_command_writes_a_puzzle_that_plays(cli, tmp_path):
    path, options = tmp_path / "a.board", ("--size", "5x5", "--mines", 6, "--json")
    made = cli("generate", *options, "--with", "rows,silent", "--with", "regions", "--output", path)
    (listing := tmp_path / "a.json").write_text(made.out)
    assert read_layout(path) == read_layout(listing) and read_layout(path).markings.clues
    assert "0 guesses" in cli("play", "--board", path, "--agents", "solver").out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"extras": "rows"}, "only a puzzle"),
        ({"extras": "rose", "puzzle": True}, "rows"),
        ({"extras": "columns", "puzzle": True, "rules": Rules(shape="hex")}, "has no columns"),
    ],
)
def test_an_extra_that_cannot_be_had_is_refused(options, cause):
    with pytest.raises(BadInput, match=cause):
        generate(**options)
