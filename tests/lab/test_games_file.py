import json
import re
import shutil
import sys
from pathlib import Path

import pytest

from proofsweeper import BadInput, Move, compare

RUN = ("compare", "--agents", "rules,solver", "--size", "5x5", "--seeds", 4, "--jobs", 1, "--json")


def test_each_game_gets_a_line(cli, tmp_path):
    results = cli(*RUN, "--games", tmp_path / "games").json()["results"]
    lines = [json.loads(line) for line in (tmp_path / "games").read_text().splitlines()]
    assert [(line["agent"], line["seed"]) for line in lines] == [
        (agent, seed) for agent in ("rules", "solver") for seed in range(4)
    ]
    assert {"world", "outcome", "moves", "guesses", "score"} <= lines[0].keys()
    assert results[0]["moves"] == sum(line["moves"] for line in lines[:4]) / 4


def test_a_run_resumes_from_wherever_it_was_cut(cli, tmp_path):
    path = tmp_path / "games"
    expected, whole = cli(*RUN, "--games", path).json(), path.read_bytes()
    line = whole.index(b"\n")
    for length in [0, 3, line, line + 1, len(whole) // 2, len(whole) - 1, len(whole)]:
        path.write_bytes(whole[:length])
        assert cli(*RUN, "--games", path).json() == expected
        assert path.read_bytes() == whole


def test_a_file_of_version_1_still_resumes(cli, tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[1] / "fixtures" / "games-v1.jsonl", tmp_path))
    stored = path.read_bytes()
    assert cli(*RUN, "--games", path).json() == cli(*RUN).json()
    assert path.read_bytes().startswith(stored)
    assert stored.count(b"\n") < path.read_bytes().count(b"\n") == 8


def test_games_of_an_earlier_lookahead_are_kept_and_pointed_out(cli, tmp_path, monkeypatch):
    pytest.importorskip("proofsweeper._kernel")
    monkeypatch.setenv("PROOFSWEEPER_BACKEND", "kernel")
    stored = (Path(__file__).parents[1] / "fixtures/games-lookahead-edition-1.jsonl").read_bytes()
    path, run = tmp_path / "games", (*RUN[:2], "solver,lookahead", *RUN[3:])
    path.write_bytes(stored)
    for _ in ("goes on", "is only read"):
        done = cli(*run, "--games", path)
        assert (done.code, path.read_bytes().count(b"\n")) == (0, 8)
        assert "2 of the 4 games of lookahead" in " ".join(done.err.split())
    assert path.read_bytes().startswith(stored)

    for _ in ("is new", "is only read"):
        assert "edition" not in cli(*run, "--games", tmp_path / "fresh").err


@pytest.mark.parametrize(
    "other",
    [("--mines", 3), ("--seeds", 5), ("--first-seed", 1), ("--guarded",), ("--world", "kind")],
)
def test_a_file_made_with_other_settings_is_refused_and_kept(cli, tmp_path, other):
    path = tmp_path / "games"
    cli(*RUN, "--games", path)
    before, run = path.read_bytes(), cli(*RUN, *other, "--games", path)
    assert (run.code, path.read_bytes()) == (2, before)
    assert "other settings" in run.err


@pytest.mark.parametrize("content", [b"my notes", b"my notes\n", b"[]\n", b"\xff\n"])
def test_some_other_file_is_refused_and_kept(cli, tmp_path, content):
    path = tmp_path / "games"
    path.write_bytes(content)
    run = cli(*RUN, "--games", path)
    assert (run.code, path.read_bytes()) == (2, content)
    assert "line 1" in run.err


def test_estimates_of_the_two_back_ends_are_never_mixed_in_silence(cli, tmp_path, monkeypatch):
    path, variant = tmp_path / "games", (*RUN, "--clue", "parity")

    def resume(run, backend, forget=b"-"):
        monkeypatch.setenv("PROOFSWEEPER_BACKEND", "kernel")
        path.unlink(missing_ok=True)
        cli(*run, "--games", path)
        start = b"".join(path.read_bytes().splitlines(keepends=True)[:3]).replace(forget, b"")
        path.write_bytes(start)
        monkeypatch.setenv("PROOFSWEEPER_BACKEND", backend)
        resumed = cli(*run, "--games", path)
        return resumed.code, resumed.err, path.read_bytes() != start

    assert resume(RUN, "python") == resume(variant, "kernel") == (0, "", True)
    code, message, grew = resume(variant, "python")
    assert (code, "PROOFSWEEPER_BACKEND=kernel" in message, grew) == (2, True, False)
    code, message, grew = resume(variant, "python", forget=b', "backend": "kernel"')
    assert (code, "does not say which back end" in message, grew) == (0, True, True)
    assert list(tmp_path.iterdir()) == [path]


BOT = """from proofsweeper import Move

def move(view):
    from . import choice
    return Move.reveal(view.closed[choice.PLACE])
"""


@pytest.mark.parametrize(
    ("file", "old", "new", "is_edit"),
    [
        ("bot.py", "[choice.PLACE]", "[-1]", True),
        ("choice.py", "0", "-1", True),
        ("bot.py", "def move", "# A comment.\ndef move", False),
        ("unused.py", "0", "-1", False),
    ],
)
def test_the_games_of_an_edited_agent_are_not_mixed(
    cli, tmp_path, monkeypatch, file, old, new, is_edit
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (folder := tmp_path / tmp_path.name).mkdir()
    for name, text in {"bot.py": BOT, "choice.py": "PLACE = 0", "unused.py": "X = 0"}.items():
        (folder / name).write_text(text)
    path, run = tmp_path / "games", (*RUN[:2], f"{folder.name}.bot:move", *RUN[3:])
    cli(*run, "--games", path)
    path.write_text(first := path.read_text().splitlines(keepends=True)[0])
    (folder / file).write_text((folder / file).read_text().replace(old, new))
    again = cli(*run, "--games", path)
    assert (again.code, "has been edited" in again.err) == (2 * is_edit, is_edit)
    assert (path.read_text() == first) == is_edit

    path.write_text(re.sub(r'"code": "\w+", ', "", first))
    assert "does not say which code" in cli(*run, "--games", path).err


def test_nor_are_those_of_an_agent_that_was_edited_in_a_notebook(tmp_path):
    def run(place):
        cells = {"__name__": "notebook", "Move": Move}
        exec(f"def pick(cells): return cells[{place}]", cells)
        exec("def move(view): return Move.reveal(pick(view.closed))", cells)
        return compare(cells["move"], seeds=2, games=tmp_path / "games")

    assert run(0) == run(0)
    with pytest.raises(BadInput, match="has been edited"):
        run(-1)
