"""What failures look like, and how the program ends when it is stopped from outside."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

PROGRAM = [sys.executable, "-m", "proofsweeper"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --size 0x5", "width must be a whole number from 1 to 256, not 0"),
        ("play --mines 81", "too many mines"),
        ("play --agents gatd", "unknown agent 'gatd'; did you mean 'gated'?"),
        ("play --agents mine.py", "say bots.mine:move"),
        ("play --explain=", "unknown agent ''"),
        ("play --rules 28", "needs --archive FILE"),
        ("compare --rules ripple,parity", "spread takes several"),
        ("play --start K3", "K3 is outside this 9x9 board"),
        ("play --seed -1", "seed"),
        ("compare --agents solver,gatd", "did you mean 'gated'?"),
        ("compare --agents you", "is a person"),
        ("compare --agents ,", "at least one"),
        ("compare --first-seed 18446744073709551615", "seed"),
        ("compare --rules riple", "did you mean 'ripple'?"),
        ("compare --games no/such/folder", "cannot write"),
        ("analyze missing.mine", "cannot read missing.mine: No such file"),
    ],
)
def test_bad_input_is_exit_2_with_its_cause(cli, arguments, cause):
    run = cli(*arguments.split())
    assert (run.code, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.parametrize("start", ["play --rules", "play --record", "evolve --list --archive"])
def test_a_name_that_the_system_refuses_is_exit_2(cli, start):
    run = cli(*start.split(), "a" * 300)
    assert (run.code, "too long" in run.err) == (2, True)


def test_an_exceeded_budget_is_exit_3(cli):
    run = cli("play", "--size", "expert", "--budget", 1, "--seed", 1)
    assert (run.code, "--budget" in run.err) == (3, True)


@pytest.mark.parametrize("name", ["python", "kernel"])
def test_the_version_names_the_back_end(cli, monkeypatch, name):
    monkeypatch.setenv("PROOFSWEEPER_BACKEND", name)
    assert f"({name} back end)" in cli("--version").out
    monkeypatch.setenv("PROOFSWEEPER_BACKEND", name[:-1])
    assert f"did you mean '{name}'" in cli("example").err


def test_analyze_starts_without_the_heavy_libraries():
    script = "import sys, proofsweeper.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"scipy", "numpy", "textual", "starlette", "openai", "dask"} & set(loaded)


@pytest.mark.parametrize("arguments", ["play --size expert", "generate --json"])
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*PROGRAM, *arguments.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert run.stderr == b""


@contextmanager
def long_comparison(path):
    """A run in a process group of its own, once it has written games. Yields it and its workers."""
    command = [*PROGRAM, "compare", "--agents", "rules", "--jobs", "2", "--seeds", "10000000"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen([*command, "--games", path], **options) as process:
        try:
            while process.poll() is None and not (path.exists() and path.stat().st_size):
                time.sleep(0.05)
            yield process, psutil.Process(process.pid).children(recursive=True)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def survivors(workers):
    """The workers hold the program's pipes, so reading those to their end has waited for them."""
    _, alive = psutil.wait_procs(workers, timeout=0.5)
    return [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.full
def test_ctrl_c_ends_quietly_and_leaves_no_workers(tmp_path):
    with long_comparison(tmp_path / "games") as (process, workers):
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=60) == (b"", b"")
        assert process.returncode == 130
        assert len(workers) >= 2
        assert not survivors(workers)


@pytest.mark.full
def test_a_killed_run_leaves_no_workers_and_a_second_run_is_kept_out(cli, tmp_path):
    with long_comparison(tmp_path / "games") as (process, workers):
        assert "another run is writing" in cli("compare", "--games", tmp_path / "games").err
        process.kill()
        process.communicate(timeout=60)
        assert not survivors(workers)


@pytest.mark.parametrize("command", ["", "play", "compare", "evolve", "web", "rules check"])
def test_help_shows_no_python_types(cli, command):
    shown = cli(*command.split(), "--help").out
    assert "--help" in shown
    assert not re.search(r"--[a-z-]+ +<", shown)


def test_help_puts_the_options_that_are_seldom_needed_last(cli):
    shown = cli("compare", "--help").out
    order = ["--agents", "--seeds", "--size", "--json", "--cluster", "--plugin", "--budget"]
    assert sorted(order, key=shown.index) == order
