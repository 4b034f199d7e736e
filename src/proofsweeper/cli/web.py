"""`web`: the page, served from this Python or exported as a static site."""

from pathlib import Path
from typing import Annotated

from typer import Option

from proofsweeper.cli.options import Plugins
from proofsweeper.cli.output import note, show
from proofsweeper.errors import BadInput
from proofsweeper.formats.plugin_file import read_plugin
from proofsweeper.formats.rule_file import load_rules
from proofsweeper.game.mechanics.plugins import install
from proofsweeper.game.presets import PRESETS, Preset


def web(
    port: Annotated[
        int | None,
        Option(min=0, max=65535, help="Serve on this port.", show_default="8765, or a free one"),
    ] = None,
    open_browser: Annotated[bool, Option("--open", help="Open the page in your browser.")] = False,
    export: Annotated[
        Path | None, Option(help="Write a static site here instead.", metavar="DIR")
    ] = None,
    pyodide: Annotated[
        Path | None,
        Option(help="Bundle this copy of Pyodide with the site.", metavar="DIR"),
    ] = None,
    rules: Annotated[
        list[Path] | None,
        Option(help="Add this rule set to the gallery.", metavar="FILE.toml"),
    ] = None,
    plugin: Plugins = None,
) -> None:
    """Play any mechanic, watch any agent and see every proof, in your browser."""
    from proofsweeper.web.api.entry import Api

    if pyodide and not export:
        raise BadInput("--pyodide is for --export; the server needs no Pyodide")
    if export and (port is not None or open_browser):
        raise BadInput("--export writes files and serves nothing, so it takes no --port or --open")
    plugins = [read_plugin(path) for path in plugin or ()]
    for each in plugins:
        install(each)
    rule_sets = _rule_sets(rules or [])
    entry = Api(rule_sets)

    if export:
        from proofsweeper.web.api.extras import pack
        from proofsweeper.web.export import export_site

        export_site(export, entry, pack(plugins, rule_sets), pyodide)
        show(f"Wrote the site to {export}. Any static web server can serve it.")
        return

    import webbrowser

    from proofsweeper.web import server

    with server.listen(port) as listener:
        print(f"Proofsweeper is at {server.address(listener)}", flush=True)
        note("Ctrl+C stops it")
        if open_browser:
            webbrowser.open(server.address(listener))
        server.serve(entry, listener)


def _rule_sets(paths: list[Path]) -> dict[str, Preset]:
    """Each under its file's name. A preset's name adds nothing, for all presets are offered."""
    found: dict[str, Preset] = {}
    for path in paths:
        if str(path) in PRESETS:
            continue
        rules = load_rules(path)
        if path.stem in PRESETS or path.stem in found:
            raise BadInput(f"there is already a rule set called {path.stem!r}; rename {path}")
        found[path.stem] = Preset(path.stem, f"{rules}.", rules)
    return found
