"""The built package, installed into a clean environment outside the checkout."""

import json
import os
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

pytestmark = pytest.mark.full

ROOT = Path(__file__).parents[1]
USER = {key: value for key, value in os.environ.items() if not key.startswith("PROOFSWEEPER")}
NO_COMPILER = USER | {"CC": "/no/compiler", "CXX": "/no/compiler"}


def run(*command, env=USER, **options):
    done = subprocess.run(command, env=env, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("kind", "env", "back_end"),
    [("wheel", USER, "kernel back end"), ("sdist", NO_COMPILER, "the kernel was not built")],
    ids=["wheel", "sdist with no compiler"],
)
def test_an_installed_package_works(kind, env, back_end, tmp_path):
    # With no option, the wheel is built from the sdist, which shows that nothing is left out of it.
    only = ["--sdist"] if kind == "sdist" else []
    run(sys.executable, "-m", "build", *only, "--outdir", tmp_path, ROOT)
    (built,) = tmp_path.glob("*.whl" if kind == "wheel" else "*.tar.gz")
    run(sys.executable, "-m", "venv", tmp_path / "env")
    pip, program = (tmp_path / "env" / "bin" / name for name in ("pip", "proofsweeper"))
    run(pip, "install", "--no-cache-dir", "-c", ROOT / "constraints.txt", built, env=env)

    assert back_end in run(program, "--version", cwd=tmp_path)
    assert "clairvoyant" in run(program, "example", cwd=tmp_path)
    answer = run(program, "analyze", "-", "--json", input="4x1x1\nH1HH", cwd=tmp_path)
    assert json.loads(answer)["safe"] == ["D1"]

    command = [program, "web", "--port", "0", "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=tmp_path, env=USER, text=True, **pipes) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"Proofsweeper" in direct.open(address, timeout=60).read()
        finally:
            server.terminate()


@pytest.mark.parametrize("made_without_pip", [False, True], ids=["no .venv", ".venv without pip"])
def test_make_ends_up_with_a_working_pip(made_without_pip, tmp_path):
    if made_without_pip:
        run(sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv")
    run("make", "-f", ROOT / "Makefile", f"PYTHON={sys.executable}", ".venv/bin/pip", cwd=tmp_path)
    assert str(tmp_path) in run(tmp_path / ".venv/bin/python", "-m", "pip", "--version")
