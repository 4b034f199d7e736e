"""Programs and files from each release still work. Its own code is taken from git and run."""

import io
import json
import os
import subprocess
import sys
import sysconfig
import tarfile
from pathlib import Path

import pytest

from examples import run_examples

pytestmark = pytest.mark.full

RELEASES = ("bd9378e", "0c00064")
FREE = ("deduction", "sources")
"""A board has many proved orders, and a recipe's code is written afresh from its numbers."""
ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module", params=RELEASES)
def release(request, tmp_path_factory):
    made = subprocess.run(["git", "archive", request.param], cwd=ROOT, capture_output=True)
    if made.returncode:
        pytest.skip(f"this copy of the repository does not have {request.param}")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(made.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture
def old(release, tmp_path, monkeypatch):
    """Runs the release's command line, on its Python back end, and returns what it printed."""
    monkeypatch.chdir(tmp_path)
    paths = os.pathsep.join([str(release / "src"), sysconfig.get_path("purelib")])

    def run(*words):
        # Without -S, the editable install would supply the present code.
        command = [sys.executable, "-S", "-m", "proofsweeper", *map(str, words)]
        return subprocess.check_output(command, env=os.environ | {"PYTHONPATH": paths}, text=True)

    return run


def test_its_documented_examples_run(release, cli, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "path", list(sys.path))
    for page in [release / "README.md", *sorted((release / "docs").glob("*.md"))]:
        (tmp_path / page.stem).mkdir()
        monkeypatch.chdir(tmp_path / page.stem)
        run_examples(page, cli, capsys, wording=False)


def within(old, new):
    """Whether every key of the old JSON is still there, with the same value."""
    if isinstance(old, dict):
        return all(
            key in new and (key in FREE or within(value, new[key])) for key, value in old.items()
        )
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return new == (pytest.approx(old) if isinstance(old, float) else old)


@pytest.mark.parametrize(
    "command",
    [
        "generate --size intermediate --count 3",
        "compare --agents random,rules,solver,gated,pafg --seeds 20 --jobs 1 --world random,kind",
        "spread --rules ripple --seeds 4 --jobs 1",
    ],
)
def test_a_command_keeps_its_keys_and_its_results(old, cli, command):
    words = [*command.split(), "--json"]
    assert within(json.loads(old(*words)), cli(*words).json())


@pytest.mark.parametrize(
    "options", ["--size expert --agents random --guarded", "--rules ranked --size 8x8 --world kind"]
)
def test_its_saved_games_open_and_pass_their_audit(old, cli, options):
    old("play", *options.split(), "--plain", "--record", "old.json")
    assert cli("audit", "old.json").code == 0
    assert cli("play", "--replay", "old.json", "--plain").code == 0


def test_a_seed_keeps_its_moves(old, cli):
    options = (
        "play",
        "--size",
        "expert",
        "--agents",
        "random",
        "--guarded",
        "--seed",
        3,
        "--plain",
    )
    old(*options, "--record", "old.json")
    cli(*options, "--record", "new.json")
    before, after = (json.loads(Path(name).read_text()) for name in ("old.json", "new.json"))
    assert [turn["played"] for turn in before["turns"]] == [t["played"] for t in after["turns"]]


def test_its_games_file_is_resumed(old, cli):
    options = ("compare", "--agents", "solver", "--jobs", 1, "--json", "--seeds", 12)
    old(*options, "--games", "old.jsonl")
    lines = Path("old.jsonl").read_text().splitlines(keepends=True)
    Path("old.jsonl").write_text("".join(lines[:-5]))
    assert cli(*options, "--games", "old.jsonl").json() == cli(*options).json()
    assert Path("old.jsonl").read_text().startswith("".join(lines[:-5]))


def test_its_archive_opens_whole_and_goes_on(old, cli):
    Path("small.toml").write_text('size = "6x6"\nmines = 5\n')
    options = ("evolve", "--archive", "old.db", "--seeds", 4, "--jobs", 1, "--json")
    found = json.loads(old(*options, "--rules", "small.toml", "--iterations", 1))
    assert within(found, cli("evolve", "--archive", "old.db", "--list", "--json").json())
    assert cli(*options, "--iterations", 2).code == 0
