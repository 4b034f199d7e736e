"""`play` as a process on a pseudo-terminal: which view it picks, and how it ends."""

import json
import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

pty = pytest.importorskip("pty")

LEAVE_SCREEN = b"\x1b[?1049l"


class Terminal:
    def __init__(self, process, keyboard):
        self.process, self.keyboard, self.output = process, keyboard, b""

    def type(self, keys):
        os.write(self.keyboard, keys)

    def read(self):
        """False once the process has let go of the terminal."""
        assert select.select([self.keyboard], [], [], 60)[0], self.output
        try:
            data = os.read(self.keyboard, 1 << 16)
        except OSError:
            return False
        self.output += data
        return bool(data)

    def expect(self, text):
        while text not in self.output:
            assert self.read(), self.output

    def finish(self):
        """The exit code, and what was printed after the live view had gone."""
        while self.read():
            pass
        assert b"Traceback" not in self.output
        return self.process.wait(), self.output.partition(LEAVE_SCREEN)[2]


@contextmanager
def play(folder, *arguments, **variables):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "proofsweeper", "play", "--record", "game.json", *arguments]
    env = os.environ | {"TERM": "xterm", "COLUMNS": "100", "LINES": "30"} | variables
    process = subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, cwd=folder, env=env
    )
    os.close(theirs)
    try:
        yield Terminal(process, ours)
    finally:
        process.kill()
        process.wait()
        os.close(ours)


def proposals(folder):
    return [turn["proposal"] for turn in json.loads((folder / "game.json").read_text())["turns"]]


def test_a_person_plays_in_the_c_locale_and_a_stray_byte_does_no_harm(tmp_path):
    with play(tmp_path, "--you", "--seed", "0", LC_ALL="C") as terminal:
        terminal.expect(b"Click a cell")
        terminal.type(b"\xe9x\x15c5\r")
        terminal.expect(b"1 move")
        terminal.type(b"q\r")
        code, after = terminal.finish()
    assert code == 0
    assert b"Stopped after 1 move" in after
    assert terminal.output.replace("\ufffd".encode(), b"").isascii()
    assert proposals(tmp_path) == ["reveal C5"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP])
@pytest.mark.full
def test_a_signal_restores_the_screen_and_saves_the_game(tmp_path, number):
    with play(tmp_path, "--you", "--start", "c5", "--seed", "0") as terminal:
        terminal.expect(b"1 move")
        terminal.process.send_signal(number)
        assert terminal.finish()[0] == 130
    assert LEAVE_SCREEN in terminal.output
    assert proposals(tmp_path) == ["reveal C5"]


@pytest.mark.full
def test_an_error_is_printed_after_the_live_view_has_gone(tmp_path):
    (tmp_path / "bot.py").write_text("def move(view):\n    return 1 / 0\n")
    with play(tmp_path, "--agents", "bot:move", "--start", "c5") as terminal:
        code, after = terminal.finish()
    assert code == 2
    assert b"error: bot:move on seed 0" in after
    assert proposals(tmp_path) == ["reveal C5"]


def test_plain_prompts_on_lines(tmp_path):
    with play(tmp_path, "--you", "--plain") as terminal:
        terminal.expect(b"> ")
        terminal.type(b"f a1\n\x04")
        assert terminal.finish() == (0, b"")
    assert proposals(tmp_path) == ["flag A1"]
