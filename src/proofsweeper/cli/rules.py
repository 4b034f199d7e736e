"""`rules`: list the rule sets and mechanics, explain one, or check a plug-in."""

from pathlib import Path
from typing import Annotated

from rich.text import Text
from typer import Argument, Option, Typer

from proofsweeper.cli.confine import confining
from proofsweeper.cli.options import (
    ArchiveFile,
    FirstClick,
    GameOptions,
    Json,
    Mines,
    Plugins,
    Size,
    TrustGeneratedCode,
    note_clashes,
)
from proofsweeper.cli.output import show, show_json
from proofsweeper.errors import BadInput, PluginError
from proofsweeper.game.presets import adjust
from proofsweeper.game.rules import Rules
from proofsweeper.text import counted, printable

app = Typer(no_args_is_help=True, help="List rule sets, explain one, or check a plug-in.")

_STYLES = {"ok": "green", "warning": "yellow", "error": "bold red"}


@app.command("list")
def list_rules(
    plugin: Plugins = None, trust: TrustGeneratedCode = False, json: Json = False
) -> None:
    """List the presets, with their skill spread, and the mechanics of each family."""
    confining(_list)(game=GameOptions(plugin=plugin, trust_generated_code=trust), json=json)


def _list(game: GameOptions, json: bool) -> None:
    from proofsweeper.catalog.entries import catalog
    from proofsweeper.terminal.catalog import catalog_lines

    note_clashes(library := game.library())
    if json:
        show_json(catalog(library))
    else:
        show(*catalog_lines(catalog(library)))


@app.command("show")
def show_rules(
    name: Annotated[
        str, Argument(help="A preset, a TOML file, a mechanic or an entry of --archive.")
    ],
    plugin: Plugins = None,
    archive: ArchiveFile = None,
    trust: TrustGeneratedCode = False,
    json: Json = False,
) -> None:
    """Say what a rule set or a mechanic does, how to play it, and show the source that runs."""
    game = GameOptions(rules=name, plugin=plugin, archive=archive, trust_generated_code=trust)
    if archive and not game.entries():
        raise BadInput(f"with --archive, name an entry by its number, not {name!r}")
    confining(_show)(game=game, json=json)


def _show(game: GameOptions, json: bool) -> None:
    from proofsweeper.catalog.entries import describe, look_up
    from proofsweeper.terminal.catalog import entry_lines

    note_clashes(library := game.library())
    name = game.rules
    found = (
        describe(f"entry-{name}", game.named_rules()) if game.archive else look_up(name, library)
    )
    if json:
        show_json(found)
    else:
        show(*entry_lines(found))


@app.command()
def check(
    file: Annotated[Path, Argument(help="The plug-in. It is run.", metavar="FILE.py")],
    size: Size = None,
    mines: Mines = None,
    first_click: FirstClick = None,
    plugin: Plugins = None,
    trust: TrustGeneratedCode = False,
    timeout: Annotated[
        float, Option(help="Seconds after which a turn counts as hung.", metavar="SECONDS")
    ] = 10,
    json: Json = False,
) -> None:
    """Play a plug-in's classes, and report what fails or costs proofs. Exits 2 on an error."""
    from proofsweeper.evolve.check.child import check_plugin
    from proofsweeper.evolve.check.exploring import Level

    if not 0.001 <= timeout <= 86_400:
        raise BadInput(f"--timeout must be from 0.001 to 86400 seconds, not {timeout:g}")
    plugins = GameOptions(plugin=[file, *(plugin or ())], trust_generated_code=trust).plugins()
    asked = {"size": size, "mines": mines, "first_click": first_click}
    board = adjust(Rules(), asked) if any(value is not None for value in asked.values()) else None
    if board:
        board.check_room()
    remarks = check_plugin(plugins[0], plugins[1:], timeout, board)
    errors = [remark for remark in remarks if remark.level is Level.ERROR]
    if json:
        show_json({"sound": not errors, "remarks": [remark._asdict() for remark in remarks]})
    else:
        for level, subject, text in remarks:
            show(Text.assemble((f"{level:9}", _STYLES[level]), printable(f"{subject}: {text}")))
        if not errors:
            warnings = sum(remark.level is Level.WARNING for remark in remarks)
            show(f"{file} is sound, with {counted(warnings, 'warning')}.")
    if errors:
        raise PluginError(f"{file} has {counted(len(errors), 'error')}: {errors[0].text}")
