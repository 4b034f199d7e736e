"""The walls themselves, tried with code that the screen would never let through."""

import os
import socket
import subprocess
import sys

import pytest

from proofsweeper import Unavailable
from proofsweeper.process import Child, ChildFailed, Limits, sandbox


@pytest.fixture
def python(bubblewrap):
    """Evaluates an expression in a child."""

    def run(expression, confined=True, seconds=30):
        with Child(Limits(seconds, 256), confined=confined) as child:
            return child.call(eval, expression, {"os": os, "socket": socket})

    return run


@pytest.mark.full
def test_a_file_outside_cannot_be_read_or_written(python, tmp_path):
    (file := tmp_path / "private").write_text("mine")
    read = f"open({str(file)!r}).read()"
    assert python(read, confined=False) == "mine"
    for expression in (read, f"open({str(file)!r}, 'w').write('theirs')"):
        with pytest.raises(ChildFailed, match="FileNotFoundError"):
            python(expression)
    assert file.read_text() == "mine"


@pytest.mark.full
def test_a_listener_on_loopback_cannot_be_reached(python):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        connect = f"bool(socket.create_connection({listener.getsockname()}))"
        with pytest.raises(ChildFailed, match="ConnectionRefusedError"):
            python(connect)
        with pytest.raises(BlockingIOError):
            listener.accept()
        assert python(connect, confined=False)
        listener.accept()[0].close()


@pytest.mark.full
@pytest.mark.parametrize("confined", [True, False])
def test_the_environment_is_not_inherited(python, monkeypatch, confined):
    monkeypatch.setenv("MADE_UP_SECRET", "1")
    seen = python("dict(os.environ)", confined)
    assert "MADE_UP_SECRET" not in seen
    assert seen["HOME"] == "/tmp"


@pytest.mark.full
def test_limits(python):
    with pytest.raises(ChildFailed, match="limit of CPU time"):
        python("any(iter(int, 1)) or all(iter(int, 1))", seconds=2)
    with pytest.raises(ChildFailed, match="MemoryError"):
        python("len(bytearray(300 << 20))")


def test_python_may_be_started_by_a_path_that_goes_up(bubblewrap, tmp_path):
    script = "from proofsweeper.process import Child; print(Child(confined=True).call(abs, -7))"
    command = [os.path.relpath(sys.executable, tmp_path), "-c", script]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).stdout == b"7\n"


@pytest.mark.parametrize(("switch", "cause"), [("1", "AppArmor"), ("0", "does not work here")])
def test_apparmor_is_named_where_it_is_the_cause(tmp_path, monkeypatch, switch, cause):
    stand_in = tmp_path / "bwrap"
    stand_in.write_text(
        "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1"
    )
    stand_in.chmod(0o755)
    (tmp_path / "switch").write_text(f"{switch}\n")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sandbox, "APPARMOR_SWITCH", tmp_path / "switch")
    monkeypatch.setattr(sandbox, "obstacle", sandbox.obstacle.__wrapped__)
    with pytest.raises(Unavailable, match=cause):
        sandbox.require()
