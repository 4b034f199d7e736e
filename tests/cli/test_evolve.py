import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from proofsweeper.evolve import search
from proofsweeper.process import sandbox

FIXTURE = Path(__file__).parents[1] / "fixtures" / "archive-v1.sql"


@pytest.fixture
def archive(tmp_path):
    """Entry 2 has a model's clue and adapter, and entry 3 is composed."""
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript(FIXTURE.read_text())
    return tmp_path / "old.db"


@pytest.fixture
def start(tmp_path):
    (tmp_path / "small.toml").write_text('size = "6x6"\nmines = 5\n')
    return ("--rules", tmp_path / "small.toml", "--seeds", 6)


@pytest.mark.full
def test_a_search_repeats_however_it_is_split_up(cli, tmp_path, start, monkeypatch):
    monkeypatch.setattr(search, "FRESH_SEEDS", 6)

    def run(name, iterations, jobs):
        options = ("--archive", tmp_path / name, "--iterations", iterations, "--jobs", jobs)
        return cli("evolve", *start, *options, "--json").json()

    whole = run("whole.db", 2, 1)
    run("parts.db", 1, 2)
    assert run("parts.db", 1, 1) == whole
    assert sorted(c["id"] for c in whole["entries"] + whole["rejected"]) == [1, 2, 3]


def test_an_old_archive_is_listed_and_drawn(cli, archive, tmp_path):
    listed = cli("evolve", "--archive", archive, "--list", "--json").json()
    assert [(e["id"], e["model_written"]) for e in listed["entries"]][:3] == [
        *((1, False), (2, True), (3, False))
    ]
    shown = cli("evolve", "--archive", archive, "--list", "--plot", tmp_path / "map.svg").out
    assert listed["rejected"][0]["reason"] in shown
    for elite in (entry for entry in listed["entries"] if entry["elite"]):
        assert f"{elite['spread']:.3f}" in shown
        assert f"{elite['id']}: spread {elite['spread']:.2f}" in (tmp_path / "map.svg").read_text()


@pytest.mark.full
def test_an_old_archive_goes_on_with_its_fitness_and_niches(cli, archive, monkeypatch):
    monkeypatch.setattr(search, "FRESH_SEEDS", 6)
    resume = ("evolve", "--archive", archive, "--jobs", 1, "--iterations")
    before = cli(*resume, 0, "--json").json()
    run = cli(*resume, 3, "--seeds", 5)
    assert "and from now on 5" in run.err
    assert ("spread [95%]" in run.out, "luck" in run.out) == (True, True)
    after = cli(*resume, 0, "--json").json()
    assert after["entries"][0] | {"elite": None} == before["entries"][0] | {"elite": None}
    for entry in after["entries"]:
        luck = sum(entry["score"]["progress"]["random"] >= edge for edge in (0.2, 0.35, 0.55))
        assert (entry["fitness"], entry["niche"][0]) == ("spread", luck)
    assert "is a search by spread" in cli(*resume, 1, "--fitness", "depth").err


@pytest.mark.full
@pytest.mark.parametrize("fitness", [None, "depth", "spread", "lift"])
def test_a_new_archive_keeps_the_fitness_that_it_was_given(cli, tmp_path, start, fitness):
    evolve = ("evolve", "--archive", tmp_path / "a.db", "--jobs", 1)
    cli(*evolve, *start, "--iterations", 0, *(("--fitness", fitness) if fitness else ()))
    found = cli(*evolve, "--json").json()
    (first,) = found["entries"] + found["rejected"]
    assert (first["fitness"], first["name"]) == (fitness or "gain", "Plain")
    seeds = ("--rules", start[1], "--seeds", 6, "--jobs", 1, "--json")
    assert first["selection"]["depth"] == pytest.approx(cli("spread", *seeds).json()["depth"])


def test_an_entry_and_its_export_are_the_game_that_was_scored(cli, archive, tmp_path):
    score = cli("evolve", "--archive", archive, "--json").json()["entries"][2]["selection"]
    seeds = ("--seeds", score["seeds"], "--jobs", 1, "--json")
    direct = cli("spread", "--archive", archive, "--rules", 3, *seeds).json()
    assert direct["progress"] == pytest.approx(score["progress"])

    assert cli("evolve", "--archive", archive, "--export", 3, tmp_path / "out").code == 0
    files = ("--rules", tmp_path / "out/entry-3.toml", "--plugin", tmp_path / "out/entry-3.py")
    assert cli("spread", *files, *seeds).json()["progress"] == direct["progress"]

    (tmp_path / "out/entry-3.py").write_text("# my changes")
    assert (
        "is different" in cli("evolve", "--archive", archive, "--export", 3, tmp_path / "out").err
    )
    assert (tmp_path / "out/entry-3.py").read_text() == "# my changes"


def test_an_entry_is_shown_with_the_source_that_was_stored(cli, archive):
    entry = cli("evolve", "--archive", archive, "--json").json()["entries"][2]
    shown = cli("rules", "show", 3, "--archive", archive, "--json").json()
    assert shown["rules"] == entry["rules"]
    (source,) = entry["sources"].values()
    assert source.strip() in [mechanic["source"].strip() for mechanic in shown["mechanics"]]


@pytest.mark.full
def test_the_page_takes_several_entries_as_spread_does(cli, archive, tmp_path):
    assert (
        cli("web", "--archive", archive, "--rules", "1,3", "--export", tmp_path / "site").code == 0
    )
    data = "".join(path.read_text() for path in (tmp_path / "site").rglob("*.json"))
    assert [number for number in (1, 2, 3) if f"entry-{number}" in data] == [1, 3]


def test_with_no_sandbox_model_written_code_is_refused(cli, archive, tmp_path, model, monkeypatch):
    monkeypatch.setattr(sandbox, "obstacle", lambda: "bubblewrap is not installed")
    cli("evolve", "--archive", archive, "--export", 2, tmp_path)
    plugin, entry = ("--plugin", tmp_path / "entry-2.py"), ("--archive", archive, "--rules", 2)
    for arguments in [
        *((name, *plugin) for name in ("play", "compare", "audit", "regimes", "generate", "web")),
        *((name, *entry) for name in ("play", "spread", "web")),
        ("play", "--plugin", tmp_path / "entry-2-adapter.py"),
        ("rules", "list", *plugin),
        ("rules", "show", 2, "--archive", archive),
        ("rules", "check", plugin[1]),
        ("web", *plugin, "--export", tmp_path / "site"),
        ("adapt", *model.options),
        ("evolve", "--archive", tmp_path / "new.db", "--iterations", 1, *model.options),
    ]:
        run = cli(*arguments)
        assert (run.code, run.out) == (2, ""), arguments
        assert "--trust-generated-code" in run.err
    assert not model.requests
    assert "clue Capped" in cli("play", *entry, "--trust-generated-code").out


def test_an_archive_of_version_2_opens_and_its_recipes_need_no_sandbox(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "obstacle", lambda: "bubblewrap is not installed")
    with closing(sqlite3.connect(path := tmp_path / "old.db")) as database:
        database.executescript(FIXTURE.with_name("archive-v2.sql").read_text())
    listed = cli("evolve", "--archive", path, "--iterations", 0, "--json").json()
    assert [entry["id"] for entry in listed["entries"]] == [1, 2, 3, 4, 6, 9, 10, 11]
    assert not any(entry["model_written"] for entry in listed["entries"])
    assert "AtLeast2" in cli("play", "--archive", path, "--rules", 6).out


def test_source_that_is_put_into_an_archive_is_not_trusted(cli, archive, monkeypatch):
    monkeypatch.setattr(sandbox, "obstacle", lambda: "bubblewrap is not installed")
    assert cli("play", "--archive", archive, "--rules", 3).code == 0
    with closing(sqlite3.connect(archive)) as database, database:
        database.execute("UPDATE candidates SET genome = replace(genome, 'def ', '1 / 0; def ')")
    assert cli("play", "--archive", archive, "--rules", 3).code == 0
    with closing(sqlite3.connect(archive)) as database, database:
        database.execute("""UPDATE candidates SET genome = replace(genome, '1 / 0; ', '')""")
        database.execute("""UPDATE candidates SET genome = replace(genome, '["spread"', '["x"')""")
    assert "sandbox" in cli("play", "--archive", archive, "--rules", 3).err


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("PRAGMA user_version = 3", "has version 3"),
        ("PRAGMA application_id = 0", "some other program's"),
        ("UPDATE candidates SET genome = '{}'", "damaged"),
        ("DROP TABLE candidates", "no such table"),
    ],
)
def test_a_file_that_is_no_archive_is_left_alone(cli, archive, damage, cause):
    with closing(sqlite3.connect(archive)) as database, database:
        database.execute(damage)
    before = archive.read_bytes()
    run = cli("evolve", "--archive", archive, "--iterations", 1)
    assert (run.code, archive.read_bytes()) == (2, before)
    assert cause in run.err


def test_listing_says_that_it_ignores_the_options_of_a_search(cli, archive):
    assert not cli("evolve", "--archive", archive, "--list").err
    assert "--iterations" in cli("evolve", "--archive", archive, "--list", "--seed", 4).err


def test_bad_input(cli, archive, tmp_path):
    (text := tmp_path / "notes.txt").write_text("Not a database, but somebody's notes.\n" * 9)
    for arguments, cause in [
        (("evolve", "--archive", text, "--iterations", 1), "not a database"),
        (("evolve", "--archive", tmp_path / "none.db", "--list"), "there is no archive"),
        (("evolve", "--archive", archive), "say what to do"),
        (("evolve", "--archive", archive, "--export", 99, tmp_path), "no entry 99"),
        (("play", "--archive", archive), "needs --rules ID"),
        (("play", "--archive", archive, "--rules", 4), "never played: the reply holds no class"),
        (("rules", "show", "ripple", "--archive", archive), "by its number"),
        (("adapt",), "needs a model"),
    ]:
        run = cli(*arguments)
        assert run.code == 2
        assert cause in run.err
    assert not (tmp_path / "none.db").exists()


@pytest.mark.full
def test_a_killed_search_resumes_as_if_it_had_not_been(command, tmp_path, start):
    evolve = ("evolve", *start, "--jobs", 1, "--json", "--archive")
    words = [sys.executable, "-m", "proofsweeper", *evolve, "killed.db", "--iterations", 99]
    with subprocess.Popen(map(str, words), stderr=subprocess.PIPE, cwd=tmp_path) as run:
        run.stderr.readline()
        run.kill()
    kept = sum(map(len, command(*evolve, "killed.db").json().values()))
    resumed = command(*evolve, "killed.db", "--iterations", 1).json()
    assert resumed == command(*evolve, "whole.db", "--iterations", kept).json()
