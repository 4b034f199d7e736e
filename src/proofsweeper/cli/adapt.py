"""`adapt`: have a model fit `pafg-llm` to a rule set."""

from typing import Annotated

from rich.text import Text
from typer import Option

from proofsweeper.cli.options import AuthorOptions, GameOptions, Jobs, Json
from proofsweeper.cli.output import note, show, show_json
from proofsweeper.errors import BadInput, PluginError, Remedy
from proofsweeper.formats.files import check_writable, make_folder, read_bytes, write_atomically
from proofsweeper.text import counted, printable


def adapt(
    game: GameOptions,
    model: AuthorOptions,
    seeds: Annotated[int, Option(min=2, help="How many seeds measure the adapter.")] = 100,
    jobs: Jobs = None,
    json: Json = False,
) -> None:
    """Have a model write an adapter for these rules. pafg-llm uses it from then on."""
    from proofsweeper.agents.pafg.adapted import find_adapter
    from proofsweeper.evolve.adapt import measure_lift, write_adapter
    from proofsweeper.evolve.adapter_store import path_for
    from proofsweeper.evolve.bench import Bench, Rejected
    from proofsweeper.evolve.candidate import Attempt
    from proofsweeper.evolve.export import plugin_text
    from proofsweeper.lab.workers import cores
    from proofsweeper.terminal.spread import spread_lines

    game.check_archive()
    rules = game.rule_set()
    path = path_for(rules)
    had_one = find_adapter(rules)
    if not (author := model.author(game.trust_generated_code)):
        raise BadInput("adapt needs a model", Remedy.NAME_MODEL)
    if game.start or game.estimate or game.budget != GameOptions.budget:
        note("adapt plays as evolve does, so --start, --budget and --estimate change nothing")
    make_folder(path.parent)
    check_writable(path)

    failures: list[Attempt] = []
    try:
        with Bench(jobs or cores(), game.trust_generated_code, own_plugins=True) as bench:
            adapter = write_adapter(author, bench, rules, failures)
            lift = measure_lift(bench, rules, adapter, range(seeds))
    except Rejected as error:
        calls = counted(author.client.calls, "call")
        raise PluginError(f"no adapter was stored after {calls} to the model: {error}") from error
    finally:
        for number, failure in enumerate(failures, 1):
            note(f"attempt {number} failed: {failure.error}")
    if path.is_file():
        write_atomically(old := path.with_suffix(".old"), read_bytes(path))
        note(f"the adapter that was stored before is now {old}")
    elif had_one:
        note("it takes the place of the adapter that pafg-llm had; delete its file to go back")
    write_atomically(path, plugin_text([adapter]))

    if json:
        show_json(lift.to_json() | {"file": str(path)})
    else:
        show(Text(printable(f"{rules}; seeds 0 to {seeds - 1}"), "bold"), *spread_lines(lift), "")
        show(f"{adapter.name} is stored in {path}, and pafg-llm uses it from now on.")
