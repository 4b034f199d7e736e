import io
import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from proofsweeper.cli.main import main
from proofsweeper.game.mechanics import plugins, registry
from proofsweeper.reasoning import backend

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _restore_mechanics():
    members = {key: dict(family.members) for key, family in registry.FAMILIES.items()}
    yield
    for key, family in registry.FAMILIES.items():
        family.members.clear()
        family.members.update(members[key])
    plugins.ORIGINS.clear()
    plugins.COMPANIONS.clear()


@pytest.fixture(params=["python", "kernel"])
def each_backend(request):
    with backend.using(request.param):
        yield request.param


@pytest.fixture
def public():
    """Test files of ms-toollib. They are other people's, so they lie outside the project."""
    folder = Path(__file__).parents[2] / "shared" / "public"
    if not folder.is_dir():
        pytest.skip("the public sample files are not beside this checkout")
    return folder


class Run(NamedTuple):
    code: int
    out: str
    err: str

    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command line in this process: cli("play", "--seed", 3, stdin="c5")."""

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        monkeypatch.setattr(sys, "argv", ["proofsweeper", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Run(stop.value.code or 0, *capsys.readouterr())

    return run
