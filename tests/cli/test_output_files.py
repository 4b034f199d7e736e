"""A file that cannot be written is found out before the work, and none is spoilt."""

import sys

import pytest

from proofsweeper import Rules
from proofsweeper.evolve import adapter_store


@pytest.mark.parametrize("command", ["play --record", "compare --games", "generate --output"])
@pytest.mark.parametrize("target", ["link.board", "absent/a.board", "/proc/a.board"])
def test_a_link_that_leads_nowhere_stops_the_command_first(cli, tmp_path, command, target):
    (link := tmp_path / "link.board").symlink_to(target)
    run = cli(*command.split(), link)
    assert (run.code, run.out, f"cannot write {link}" in run.err) == (2, "", True)


def test_an_agent_that_fails_at_once_leaves_the_saved_game_alone(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "hopeless.py").write_text("def move(view): return 1 / 0")
    cli("play", "--record", "game.json")
    before = (tmp_path / "game.json").read_text()
    assert cli("play", "--agents", "hopeless:move", "--record", "game.json").code == 2
    assert (tmp_path / "game.json").read_text() == before


def test_an_export_that_was_killed_can_be_made_again(cli, tmp_path):
    (draft := tmp_path / ".proofsweeper.zip.0badcafe.tmp").write_bytes(b"PK")
    assert cli("web", "--export", tmp_path).code == 0
    assert not draft.exists()


def test_an_adapter_is_still_found_where_the_first_release_put_it(tmp_path, monkeypatch):
    rules = Rules(clue="distance")
    old = adapter_store.path_for(rules)
    assert old.parent == tmp_path / "data" / "proofsweeper" / "adapters"
    monkeypatch.setattr(adapter_store, "user_data_path", lambda *_, **__: tmp_path / "AppData")
    assert adapter_store.path_for(rules) == tmp_path / "AppData" / "adapters" / old.name
    old.parent.mkdir(parents=True)
    old.touch()
    assert adapter_store.path_for(rules) == old
