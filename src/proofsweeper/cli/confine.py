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

from proofsweeper.agents.players import PLAYERS
from proofsweeper.cli.options import GameOptions, split
from proofsweeper.cli.output import note
from proofsweeper.cli.status import status_of
from proofsweeper.formats.files import check_writable, write_atomically

OUTPUTS = ("record", "output", "plot")
"""The options that name a file to write."""
_FORWARDED = ("SIGINT", "SIGTERM", "SIGHUP", "SIGWINCH")


def confining(command: Callable[..., None]) -> Callable[..., None]:
    """For a command that plays in its own process. If need be, that is one in the sandbox."""

    @functools.wraps(command)
    def confined(**values: Any) -> None:
        if _prepare(command, values):
            values["game"] = replace(values["game"], trust_generated_code=True)
            raise Exit(_in_sandbox(command, values))
        command(**values)

    return confined


def delegating(command: Callable[..., None]) -> Callable[..., None]:
    """For a command that hands its games to the library, which confines them if need be."""

    @functools.wraps(command)
    def prepared(**values: Any) -> None:
        if values.get("positions"):  # Those are answered in the command's own process.
            return confining(command)(**values)
        _prepare(command, values)
        return command(**values)

    return prepared


def _prepare(command: Callable[..., None], values: dict[str, Any]) -> bool:
    """Add any stored adapters to the plug-ins, and say whether one of them needs the sandbox."""
    if not (game := values.get("game")):
        return False
    game.check_archive()
    if _seats_adapter(command, values):
        game = values["game"] = _with_stored_adapters(game)
    if not any(plugin.needs_sandbox for plugin in game.plugins()):
        return False
    from proofsweeper.process import sandbox

    sandbox.require()
    note("model-written code is in play, so it runs in a sandbox")
    return True


def _agents(values: Mapping[str, Any]) -> list[str]:
    return [name.strip() for name in (values.get("agents") or values.get("agent") or "").split(",")]


def _seats_adapter(command: Callable[..., None], values: Mapping[str, Any]) -> bool:
    if not any(names := _agents(values)):
        return command.__name__ == "spread"
    return any(PLAYERS[name].needs_adapter for name in names if name in PLAYERS)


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
    from proofsweeper.lab.workers import limits_for
    from proofsweeper.process import Child, sandbox

    options = _flattened(values)
    if options.get("llm_url") or any(":" in name for name in _agents(values)):
        raise sandbox.out_of_reach()
    limits = limits_for(games=options.get("count") or 1)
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
    """Every file that an option names, and those in a folder that the command is to go through."""
    paths = [value for value in options.values() if isinstance(value, Path)]
    texts = [options.get("file"), options.get("shape"), *options.get("rules", "").split(",")]
    files = [_absolute(name) for name in options.get("files") or ()]
    inside = [path for folder in files if folder.is_dir() for path in folder.rglob("*")]
    for name in filter(None, [*paths, *texts, *files, *inside, *(options.get("plugin") or ())]):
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
    """`generate` and `positions` add to the name. A link is never followed out of the sandbox."""
    wanted = re.compile(f"{re.escape(output.stem)}(-[0-9]+|-partial)?{re.escape(output.suffix)}")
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
