"""Paper puzzles and packs, as the page asks for them."""

from base64 import b64encode
from urllib.parse import parse_qsl

import pytest

MADE = ("generate", "--paper", "--size", "5x5", "--mines", 8, "--links", "--json")


def settings_in(link):
    return dict(parse_qsl(link.partition("?")[2]))


@pytest.mark.parametrize(
    "options",
    [
        ("--level", 3),
        ("--clue", "liar", "--seed", 4, "--no-total"),
        ("--clue", "ranked"),
        ("--shape", "hex", "--with", "rows,silent"),
    ],
)
def test_following_the_hints_solves_it_and_nothing_is_revealed(ask, cli, options):
    [board] = cli(*MADE, *options).json()["boards"]
    settings, marks = settings_in(board["link"]), {"mines": [], "safe": []}
    shown = ask("paper", settings=settings)
    assert list(filter(None, shown["board"]["labels"])) == list(board["clues"].values())
    assert (shown["board"]["mines"], shown["grade"]["effort"]) == ([], board["effort"])
    assert shown["shape"]["mines"] == (8 if board["total"] else None)
    while not (checked := ask("paper_check", settings=settings, **marks))["solved"]:
        assert checked["broken"] == []
        hint = ask("paper_hint", settings=settings, **marks)
        assert hint["cards"] and not hint["wrong"]
        marks["mines" if hint["mine"] else "safe"].append(hint["cell"])
    rows = enumerate(board["layout"], 1)
    mines = {f"{'ABCDE'[c]}{r}" for r, row in rows for c, s in enumerate(row) if s == "*"}
    assert set(marks["mines"]) == mines

    last = marks["mines"].pop()
    marks["safe"].append(last)
    hint = ask("paper_hint", settings=settings, **marks)
    assert (hint["cell"], hint["wrong"]) == (last, True)
    assert not ask("paper_check", settings=settings, **marks)["solved"]


def test_a_mark_is_blamed_only_where_it_breaks_a_clue(ask):
    # A 1 on A1 and the total settle it: the mine is on B1.
    settings = {"size": "4x1", "mines": 1, "board": "Bg"}
    assert ask("paper_check", settings=settings, safe=["B1"])["broken"] == ["A1"]
    assert ask("paper_check", settings=settings, mines=["D1"])["text"] == ""
    assert "total" in ask("paper_check", settings=settings, mines=["B1", "D1"])["text"]
    assert "no paper puzzle" in ask("paper", settings=settings | {"total": "no"})["error"]
    assert "takes no mark" in ask("paper_check", settings=settings, mines=["A1"])["error"]


def test_a_pack_opens_from_its_link_and_from_its_file(ask, cli):
    run = cli(*MADE, "--count", 3, "--level", "1,2", "--clue", "liar", "--with", "rows")
    made = run.json()
    pack = ask("pack", settings=settings_in(made["link"]))
    assert pack == ask("pack", base64=b64encode(run.out.encode()).decode())
    assert made["link"].endswith(pack["route"])
    for board, puzzle in zip(made["boards"], pack["puzzles"], strict=True):
        assert (puzzle["settings"], puzzle["level"]) == (settings_in(board["link"]), board["level"])
    assert "no board" in ask("pack", settings={"puzzles": "3"})["error"]


@pytest.mark.parametrize("options", [(), ("--puzzle", "--clue", "liar")])
def test_any_other_board_has_a_link_that_plays_it(ask, cli, options):
    [board] = cli("generate", *MADE[2:], "--seed", 2, *options).json()["boards"]
    game = ask("new", settings=settings_in(board["link"]))
    scene = game["scene"]
    while not scene["result"]:
        scene = ask("step", game=game["game"], agent="solver")
    assert scene["result"].startswith("Won") and "0 guesses" in scene["result"]
