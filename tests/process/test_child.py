import os
import pickle
import signal
import subprocess
import threading
import time

import pytest

from proofsweeper import BadInput, Remedy
from proofsweeper.process import Child, ChildCrashed, ChildFailed, ChildKilled, Pool, messages


def test_values_errors_and_state_cross_over():
    def refuse():
        print("What a child prints is no part of its answer.")
        raise BadInput("no total", Remedy.GIVE_MINE_TOTAL)

    with Child() as child:
        assert child.call(divmod, 7, 2) == [3, 1]
        assert list(child.stream(lambda: (n * n for n in range(4)))) == [0, 1, 4, 9]
        with pytest.raises(BadInput, match="no total") as caught:
            child.call(refuse)
        assert caught.value.remedy is Remedy.GIVE_MINE_TOTAL
        with pytest.raises(ChildFailed, match="ZeroDivisionError"):
            child.call(divmod, 1, 0)
        with pytest.raises(BadInput, match="cannot be sent"):
            child.call(print, threading.Lock())
        letters = child.host(lambda: iter("ab").__next__)
        assert [letters(), letters()] == ["a", "b"]


def test_an_answer_is_never_unpickled(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    def answer_with(data):
        messages.reply = lambda *_: data

    with Child() as child, pytest.raises(ChildFailed, match="no answer"):
        child.call(answer_with, pickle.dumps(Trap()) + b"\n")
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize(
    ("work", "error", "words"),
    [
        (lambda: os.kill(os.getpid(), signal.SIGKILL), ChildKilled, "killed"),
        (lambda: os._exit(7), ChildFailed, "status 7"),
    ],
)
def test_a_kill_is_told_from_a_failure(work, error, words):
    with Child() as child, pytest.raises(error, match=words):
        child.call(work)


def test_a_call_ends_at_its_timeout_or_when_its_pool_is_closed():
    with Pool(2) as pool:
        endless, timed = pool.submit(time.sleep, 999), pool.submit(time.sleep, 999, timeout=0.1)
        with pytest.raises(ChildFailed, match=r"not finished after 0\.1 s"):
            timed.result()
    assert isinstance(endless.exception(), ChildKilled)


@pytest.mark.parametrize(
    ("status", "error"),
    [(0xC0000409, ChildCrashed), (0xC0000005, ChildCrashed), (0xC000013A, ChildKilled)],
)
def test_the_statuses_of_windows_are_read_as_signals(monkeypatch, status, error):
    with Child() as child, monkeypatch.context() as patch:
        patch.setattr(subprocess.Popen, "wait", lambda *_, **__: status)
        with pytest.raises(error):
            child.call(os._exit, 1)
