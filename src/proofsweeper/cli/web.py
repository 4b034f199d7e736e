"""`web`: the page, served from this Python or exported as a static site."""

import sys
from contextlib import closing
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from proofsweeper.cli.options import ArchiveFile, Plugins, TrustGeneratedCode, note_clashes, split
from proofsweeper.cli.output import note, show
from proofsweeper.errors import BadInput
from proofsweeper.formats.files import read_bytes
from proofsweeper.formats.plugin_file import read_plugin
from proofsweeper.formats.rule_file import load_rules
from proofsweeper.game.plugins.library import Library
from proofsweeper.game.plugins.source import Plugin
from proofsweeper.game.presets import PRESETS, Preset

if TYPE_CHECKING:
    from proofsweeper.evolve.candidate import Candidate


def web(
    port: Annotated[
        int | None,
        Option(min=0, max=65535, help="Serve on this port.", show_default="8765, or a free one"),
    ] = None,
    open_browser: Annotated[
        bool | None,
        Option("--open/--no-open", help="Open your browser.", show_default="in a terminal"),
    ] = None,
    export: Annotated[
        Path | None, Option(help="Write a static site here instead.", metavar="DIR")
    ] = None,
    pyodide: Annotated[
        Path | None,
        Option(help="Bundle this copy of Pyodide with the site.", metavar="DIR"),
    ] = None,
    rules: Annotated[
        list[str] | None,
        Option(
            help="Add these rule files, or entries of --archive, to the gallery.", metavar="A,B"
        ),
    ] = None,
    packs: Annotated[
        list[Path] | None,
        Option("--pack", help="Offer this pack of paper puzzles.", metavar="FILE"),
    ] = None,
    plugin: Plugins = None,
    archive: ArchiveFile = None,
    trust: TrustGeneratedCode = False,
) -> None:
    """Play any mechanic, watch any agent and see every proof, in your browser."""
    from proofsweeper.web.api.extras import pack, unpack

    if pyodide and not export:
        raise BadInput("--pyodide is for --export; the server needs no Pyodide")
    if export and (port is not None or open_browser):
        raise BadInput("--export writes files and serves nothing, so it takes no --port or --open")
    names = split(",".join(rules), "--rules") if rules else []
    plugins, rule_sets, figures = _gallery(names, plugin or [], archive, adapters=not export)
    plugins = [each._replace(trusted=trust) for each in plugins]
    extras = pack(plugins, rule_sets, figures, _packs(packs or []))
    confined = not trust and any(each.model_written for each in plugins)
    if confined and export:
        raise BadInput(
            "an exported site would run model-written code in its visitors' browsers, outside "
            "the sandbox; read the code, then give --trust-generated-code"
        )
    if export:
        from proofsweeper.web.export import export_site

        export_site(export, unpack(extras), extras, pyodide, note)
        show(f"Wrote the site to {export}. Any static web server can serve it.")
        return

    import webbrowser

    from proofsweeper.web import server
    from proofsweeper.web.tabs import Tabs

    with server.listen(port) as listener, closing(Tabs(extras, confined)) as tabs:
        if confined:
            note("model-written code is in play, so games run in a sandbox")
        print(f"Proofsweeper is at {server.address(listener)}", flush=True)
        note("Ctrl+C stops it")
        if sys.stdout.isatty() if open_browser is None else open_browser:
            # Opening some browsers takes until they have the page.
            Thread(target=webbrowser.open, args=[server.address(listener)], daemon=True).start()
        server.serve(tabs.answer, listener)


def _gallery(
    names: list[str], files: list[Path], archive: Path | None, adapters: bool
) -> tuple[list[Plugin], dict[str, Preset], dict[str, dict[str, Any]]]:
    """The plug-ins, rule sets and figures to offer. No model-written code is run to find them."""
    from proofsweeper.evolve.adapter_store import stored_for

    numbers = [name for name in names if archive and name.isdecimal()]
    entries = _entries(archive, numbers) if archive else []
    evolved = list(dict.fromkeys(plugin for entry in entries for plugin in entry.genome.plugins))
    own = list(map(read_plugin, files))
    note_clashes(Library().with_plugins(*own))
    library = Library().with_plugins(*evolved, *own)

    found, figures = {}, {}
    for entry in entries:
        name = f"entry-{entry.id}"
        rules = entry.genome.rules(Library().with_plugins(*own))
        found[name] = Preset(f"{entry.id}: {entry.genome.name}", entry.genome.sentence, rules)
        if entry.score:
            figures[name] = entry.score._asdict() | {"games": entry.score.seeds}
    rule_sets: dict[str, Preset] = {}
    # All presets are offered anyway, so the name of one adds nothing.
    for path in (Path(name) for name in names if name not in numbers and name not in PRESETS):
        if path.stem in PRESETS | rule_sets | found:
            raise BadInput(f"there is already a rule set called {path.stem!r}; rename {path}")
        rule_sets[path.stem] = _rule_file(path, library)
    rule_sets |= found

    offered = (preset.rules for preset in (PRESETS | rule_sets).values())
    stored = stored_for(offered) if adapters else []
    return [*evolved, *map(read_plugin, stored), *own], rule_sets, figures


def _packs(files: list[Path]) -> dict[str, str]:
    """The route of each, by its file's name."""
    from proofsweeper.web.api.paper import route_of_pack, sheets_in

    routes: dict[str, str] = {}
    for path in files:
        if path.stem in routes:
            raise BadInput(f"there is already a pack called {path.stem!r}; rename {path}")
        content = read_bytes(path)
        try:
            sheets = sheets_in(content)
            _ = [sheet.level for sheet in sheets]  # Refuses a board that is no paper puzzle.
            routes[path.stem] = route_of_pack(sheets)
        except BadInput as error:
            raise BadInput(f"{path}: {error}") from error
    return routes


def _entries(path: Path, numbers: list[str]) -> "list[Candidate]":
    """Those that are named, or else its highlights. The best comes first."""
    from proofsweeper.evolve.archive import Archive

    archive = Archive(path)
    return archive.ranked([archive.find(number) for number in numbers] or archive.highlights)


def _rule_file(path: Path, library: Library) -> Preset:
    from proofsweeper.play.preflight import check_playable
    from proofsweeper.play.setup import Setup

    rules = load_rules(path, library)
    try:
        if not rules.needs_sandbox:
            check_playable(Setup(rules))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error
    return Preset(path.stem, f"{rules}.", rules)
