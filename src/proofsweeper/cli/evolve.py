"""`evolve`: search for rule sets that separate skill from luck."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from proofsweeper.cli.options import AuthorOptions, Jobs, Json, Plot, TrustGeneratedCode
from proofsweeper.cli.output import note, show, show_json
from proofsweeper.errors import BadInput
from proofsweeper.formats.rule_file import load_rules
from proofsweeper.text import counted

if TYPE_CHECKING:
    from proofsweeper.evolve.search import Search

SEEDS = 30


def evolve(
    model: AuthorOptions,
    archive: Annotated[Path, Option(help="Where every candidate is kept.", metavar="FILE")],
    iterations: Annotated[int | None, Option(min=0, help="Try this many more candidates.")] = None,
    seed: Annotated[int, Option(help="The seed that fixes the search.")] = 0,
    seeds: Annotated[
        int, Option(min=2, max=10_000, help="How many shared seeds select a candidate.")
    ] = SEEDS,
    rules: Annotated[
        str, Option(help="The preset or TOML file that a new archive starts from.", metavar="NAME")
    ] = "classic",
    jobs: Jobs = None,
    trust_generated_code: TrustGeneratedCode = False,
    list_all: Annotated[bool, Option("--list", help="Show every candidate.")] = False,
    plot: Plot = None,
    export: Annotated[
        tuple[int, Path] | None,
        Option(help="Write an entry's rule file and plug-in.", metavar="ID DIR"),
    ] = None,
    json: Json = False,
) -> None:
    """Mutate rule sets, and keep the one that rewards skill most in each niche."""
    from proofsweeper.evolve.archive import Archive
    from proofsweeper.evolve.bench import Bench
    from proofsweeper.evolve.export import export_entry
    from proofsweeper.evolve.report import archive_to_json, plot_niches
    from proofsweeper.evolve.search import Search
    from proofsweeper.lab.plots import check_plot
    from proofsweeper.lab.workers import cores
    from proofsweeper.terminal.archive import archive_lines, verdict

    if iterations is None and not (list_all or plot or export or json):
        raise BadInput("say what to do: --iterations N, --list, --plot FILE or --export ID DIR")
    if plot:
        check_plot(plot)
    if iterations is None:
        kept = Archive(archive)
        if seed or seeds != SEEDS or rules != "classic" or jobs or model != AuthorOptions():
            note("without --iterations there is no search, so its options change nothing")
    else:
        start, author = load_rules(rules), model.author(trust_generated_code)
        start.check_room()
        kept = Archive(archive, create=True)
        search = Search(kept, Bench(jobs or cores(), trust_generated_code), seed, seeds, author)
        if not kept.candidates:
            note(f"1, the start: {verdict(search.plant(start))}")
        elif rules != "classic":
            note(f"{archive} has its start already, so --rules changes nothing")
        _run(search, iterations)

    if json:
        show_json(archive_to_json(kept))
    elif list_all or iterations is not None:
        show(*archive_lines(kept, everything=list_all))
    if plot:
        plot_niches(plot, kept)
    if export:
        rule_file, *plugins = export_entry(kept.find(export[0]), export[1])
        options = "".join(f" --plugin {path}" for path in plugins)
        note(f"exported; try proofsweeper play --rules {rule_file}{options}")


def _run(search: "Search", iterations: int) -> None:
    from proofsweeper.terminal.archive import verdict

    for _ in range(iterations):
        candidate = search.step()
        note(f"{candidate.id}, from {candidate.parent} by {candidate.change}: {verdict(candidate)}")
    if search.author:
        client = search.author.client
        rest = ", which is the cap; after that the search went on without it" * client.spent
        note(f"the model had {counted(client.calls, 'call')}{rest}")
