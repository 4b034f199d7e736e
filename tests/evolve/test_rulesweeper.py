"""Archives in RuleSweeper's format. The classes in them here are this project's own."""

import json

import pytest

from proofsweeper import Cell, Game, Layout, Move, analyze
from proofsweeper.evolve.archive import Archive
from proofsweeper.process import sandbox


def clue(expression):
    return f"class Twin(InfoStrategy):\n def encode(self, board, r, c): return {expression}"


def entry(key=None, source=None, **config):
    return {
        "config_snapshot": {"rows": 3, "cols": 5, "mine_count": 3, **config},
        "fitness": {"skill_spread": 0.25, "n_games": 20},
        "code_key": key,
        "code_source": source,
        "pafg_llm_agent": {"code": "this is never read"},
    }


ENTRIES = [
    entry(neighborhood="radius-2-moore", safe_first_click=False, starting_health=4, mine_damage=2),
    entry("gen-aa", clue("'first'"), info_strategy="gen-aa"),
    entry("gen-bb", clue("board.grid[0][0].adjacent_mines"), info_strategy="gen-bb"),
    entry(info_strategy="gen-aa", mine_behavior="chain-reaction", starting_health=9),
    entry(win_condition="gen-cc"),
]
LAYOUT = Layout.from_rows(["**...", "..*..", "....."])


@pytest.fixture
def path(tmp_path):
    (tmp_path / "theirs.json").write_text(json.dumps(ENTRIES))
    return tmp_path / "theirs.json"


def game_of(path, number):
    return Game(Archive(path).find(number).genome.rules().trusting(), layout=LAYOUT)


def test_entries_count_from_one_and_a_key_finds_its_class_whatever_its_name(cli, path):
    assert str(Archive(path).find(1).genome) == "5x3/3, radius-2, health 4, damage 2"
    labels = [game_of(path, n).apply(Move.reveal("A2")).labels[1, 0] for n in (2, 3, 4)]
    assert labels == ["first", "0", "first"]
    listed = cli("evolve", "--archive", path, "--json").json()
    assert [(e["id"], e["model_written"]) for e in listed["entries"]] == [
        *((1, False), (2, True), (3, True), (4, True))
    ]
    assert listed["entries"][0]["published"] == {"spread": 0.25, "games": 20}
    assert "never read" not in json.dumps(listed)


def test_their_chain_reaction_goes_through_flags(path):
    game = game_of(path, 4)
    for move in ("f b1", "f d1", "a1"):
        game.apply(Move.parse(move))
    assert (game.view().exploded, game.view().health) == (LAYOUT.mines, 6)
    assert analyze(game.view()).proved(Cell.of("D1")) is False


def test_their_code_is_confined_and_their_file_is_never_written(cli, path, monkeypatch):
    monkeypatch.setattr(sandbox, "obstacle", lambda: "bubblewrap is not installed")
    assert cli("play", "--archive", path, "--rules", 1).code == 0
    for arguments, cause in [
        (("play", "--rules", 2), "only in a sandbox"),
        (("spread", "--rules", "1,3"), "only in a sandbox"),
        (("play", "--rules", 5), "does not hold the code of its win_condition gen-cc"),
        (("evolve", "--iterations", 1), "cannot add to it"),
    ]:
        run = cli(*arguments, "--archive", path)
        assert (run.code, cause in run.err) == (2, True)
    assert json.loads(path.read_text()) == ENTRIES


@pytest.mark.parametrize("text", ["{}", "[1]", "[{}]", "[", '[{"code_key": "gen-a"}]'])
def test_other_json_is_refused(cli, path, text):
    path.write_text(text)
    run = cli("evolve", "--archive", path, "--list")
    assert (run.code, "is not an archive of RuleSweeper's" in run.err) == (2, True)
