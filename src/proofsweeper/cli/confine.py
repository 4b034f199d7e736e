"""A command that is given model-written code is carried out in the sandbox.

There each folder that it names is an empty one, holding copies of just the files named. Only the
files that it was asked to write are copied back.
"""

import functools
import os
import re
import shutil
import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import is_dataclass, replace
from pathlib import Path
from typing import Any

from typer import Exit

from proofsweeper.cli.options import GameOptions, split
from proofsweeper.cli.output import note
from proofsweeper.cli.status import status_of
from proofsweeper.errors import BadInput
from proofsweeper.formats.files import check_writable, write_atomically

TRUST = "--trust-generated-code"
OUTPUTS = ("record", "games", "plot", "output")
"""The options that name a file to write."""
SECONDS, SECONDS_PER_GAME, MEGABYTES = 300, 10, 4096
_FORWARDED = ("SIGINT", "SIGTERM", "SIGHUP", "SIGWINCH")


def confining(command: Callable[..., None]) -> Callable[..., None]:
    """The same command, with stored adapters loaded and with model-written code confined."""

    @functools.wraps(command)
    def confined(**values: Any) -> None:
        if game := values.get("game"):
            game.check_archive()
            if _seats_adapter(command, values):
                game = values["game"] = _with_stored_adapters(game)
            if any(plugin.needs_sandbox for plugin in game.plugins()):
                values["game"] = replace(game, trust_generated_code=True)
                raise Exit(_in_sandbox(command, values))
        command(**values)

    return confined


def _seats_adapter(command: Callable[..., None], values: Mapping[str, Any]) -> bool:
    agents = values.get("agents") or values.get("agent")
    return "pafg-llm" in agents if agents else command.__name__ == "spread"


def _with_stored_adapters(game: GameOptions) -> GameOptions:
    """They come before the user's own plug-ins, so that an adapter in one of those wins."""
    from proofsweeper.evolve.adapter_store import stored_for

    names = split(game.rules, "--rules")
    stored = stored_for([replace(game, rules=name).named_rules() for name in names])
    return replace(game, plugin=[*stored, *(game.plugin or ())])


def _flattened(values: Mapping[str, Any]) -> dict[str, Any]:
    """Every option by name, whichever group it came in."""
    options = dict(values)
    for group in filter(is_dataclass, values.values()):
        options |= vars(group)
    return options


def _in_sandbox(command: Callable[..., None], values: Mapping[str, Any]) -> int:
    """Carry out the command there, and return its exit status."""
    from proofsweeper.integrations import sandbox
    from proofsweeper.integrations.child import Child, Limits

    options = _flattened(values)
    agents = str(options.get("agents") or options.get("agent"))
    if options.get("cluster") or options.get("llm_url") or ":" in agents:
        raise BadInput(
            "model-written code runs in a sandbox, which has no network and none of your modules; "
            f"--cluster, the player llm and your own agent need {TRUST} beside it"
        )
    sandbox.require()
    note("model-written code is in play, so this runs in a sandbox")

    games = options.get("seeds") or options.get("count") or 1
    limits = Limits(SECONDS + SECONDS_PER_GAME * games, MEGABYTES)
    outputs = [_absolute(options[name]) for name in OUTPUTS if options.get(name)]
    with (
        _staged([*_inputs(options)], outputs) as folders,
        Child(limits, confined=True, folders=folders, terminal=True) as child,
        _signals_to(child.send_signal),
    ):
        return int(child.call(status_of, functools.partial(command, **values)))


def _absolute(path: Path | str) -> Path:
    """With links left alone, since the child will use the name as it was given."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _inputs(options: Mapping[str, Any]) -> Iterator[Path]:
    paths = [value for value in options.values() if isinstance(value, Path)]
    texts = [options.get("file"), options.get("name"), *options.get("rules", "").split(",")]
    for name in filter(None, [*paths, *texts, *(options.get("plugin") or ())]):
        if os.path.isfile(path := _absolute(str(name).strip())):  # noqa: PTH113
            yield path


@contextmanager
def _staged(inputs: list[Path], outputs: list[Path]) -> Iterator[dict[Path, Path]]:
    """Yields a scratch folder for each real one, with the working folder first."""
    from tempfile import TemporaryDirectory

    for path in outputs:
        check_writable(path)
    outputs = [path for path in outputs if not path.is_relative_to("/dev")]
    with TemporaryDirectory(prefix="proofsweeper-") as scratch:
        places = dict.fromkeys([Path.cwd(), *(path.parent for path in (*inputs, *outputs))])
        folders = {place: Path(scratch, str(number)) for number, place in enumerate(places)}
        for folder in folders.values():
            folder.mkdir()
        for path in inputs:
            shutil.copyfile(path, folders[path.parent] / path.name)
        try:
            yield folders
        finally:
            for path in outputs:
                _copy_back(folders[path.parent], path)


def _copy_back(folder: Path, output: Path) -> None:
    """`generate` adds a seed to the name. A link is never followed: it would be read out here."""
    wanted = re.compile(f"{re.escape(output.stem)}(-[0-9]+)?{re.escape(output.suffix)}")
    for made in folder.iterdir():
        if wanted.fullmatch(made.name) and not made.is_symlink() and made.is_file():
            write_atomically(output.with_name(made.name), made.read_bytes())


@contextmanager
def _signals_to(receiver: Callable[[int], None]) -> Iterator[None]:
    numbers = [getattr(signal, name) for name in _FORWARDED]
    before = [signal.signal(number, lambda caught, _: receiver(caught)) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)
