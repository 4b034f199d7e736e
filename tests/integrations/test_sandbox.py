"""The walls themselves, tried with code that the screen would never let through."""

import json
import socket
import subprocess

import pytest

from proofsweeper.integrations import sandbox

pytestmark = [pytest.mark.full, pytest.mark.usefixtures("bubblewrap")]


@pytest.fixture
def python(tmp_path):
    """Runs a script in a child, and returns its status and output."""
    (folder := tmp_path / "shared").mkdir()

    def run(script, confined=True, seconds=30):
        (folder / "probe.py").write_text(script)
        with sandbox.spawn(
            ["probe"],
            sandbox.Limits(seconds, 256),
            confined=confined,
            folders={folder: folder},
            variables={"PYTHONPATH": f"{folder}:{sandbox.proofsweeper.__path__[0]}/.."},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as child:
            output = child.process.communicate()[0].decode()
        return child.process.returncode, output

    return run


def test_a_file_outside_cannot_be_read_or_written(python, tmp_path):
    (file := tmp_path / "private").write_text("mine")
    read = f"print(open({str(file)!r}).read())"
    assert python(read, confined=False) == (0, "mine\n")
    assert "FileNotFoundError" in python(read)[1]
    python(f"open({str(file)!r}, 'w').write('theirs')")
    assert file.read_text() == "mine"


def test_a_listener_on_loopback_cannot_be_reached(python):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        connect = f"import socket; socket.create_connection({listener.getsockname()})"
        assert "ConnectionRefusedError" in python(connect)[1]
        with pytest.raises(BlockingIOError):
            listener.accept()
        assert python(connect, confined=False) == (0, "")
        listener.accept()[0].close()


@pytest.mark.parametrize("confined", [True, False])
def test_the_environment_is_not_inherited(python, monkeypatch, confined):
    monkeypatch.setenv("MADE_UP_SECRET", "1")
    seen = json.loads(python("import os, json; print(json.dumps(dict(os.environ)))", confined)[1])
    assert "MADE_UP_SECRET" not in seen
    assert seen["HOME"] == "/tmp"


def test_limits(python):
    status, _ = python("while True: pass", seconds=2)
    assert sandbox.cause_of_death(status) == "it ran past its limit of CPU time"
    assert "MemoryError" in python("bytearray(300 << 20)")[1]
