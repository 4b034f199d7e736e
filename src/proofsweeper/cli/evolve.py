"""`evolve`: search for rule sets that make a player think."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from proofsweeper.cli.options import AuthorOptions, Jobs, Json, Plot, TrustGeneratedCode
from proofsweeper.cli.output import note, show, show_json
from proofsweeper.errors import BadInput, unknown
from proofsweeper.formats.rule_file import load_rules
from proofsweeper.text import counted

if TYPE_CHECKING:
    from proofsweeper.evolve.search import Search


def evolve(
    model: AuthorOptions,
    archive: Annotated[Path, Option(help="Where every candidate is kept.", metavar="FILE")],
    iterations: Annotated[int | None, Option(min=0, help="Try this many more candidates.")] = None,
    fitness: Annotated[
        str | None,
        Option(
            help="What a new archive's search maximises: gain, depth, spread or lift.",
            metavar="NAME",
            show_default="gain",
        ),
    ] = None,
    seed: Annotated[int, Option(help="The seed that fixes the search.")] = 0,
    seeds: Annotated[
        int | None,
        Option(
            min=2,
            max=10_000,
            help="How many shared seeds select a candidate.",
            show_default="30, or as in the archive's last run",
            rich_help_panel="Long runs",
        ),
    ] = None,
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
    """Mutate rule sets, and keep of each kind the one that most rewards thought."""
    from proofsweeper.evolve.archive import Archive
    from proofsweeper.evolve.bench import Bench
    from proofsweeper.evolve.export import export_entry
    from proofsweeper.evolve.report import archive_to_json, plot_niches
    from proofsweeper.evolve.score import Fitness
    from proofsweeper.evolve.search import SHARED_SEEDS, Search
    from proofsweeper.lab.plots import check_plot
    from proofsweeper.lab.workers import cores
    from proofsweeper.terminal.archive import archive_lines, verdict

    if iterations is None and not (list_all or plot or export or json):
        raise BadInput("say what to do: --iterations N, --list, --plot FILE or --export ID DIR")
    if plot:
        check_plot(plot)
    if iterations is None:
        kept = Archive(archive)
        if seed or seeds or fitness or rules != "classic" or jobs or model != AuthorOptions():
            note("without --iterations there is no search, so its options change nothing")
    else:
        start, author = load_rules(rules), model.author(trust_generated_code)
        start.check_room()
        if fitness not in (None, *Fitness):
            raise unknown("fitness", fitness, Fitness)
        kept = Archive(archive, create=Fitness(fitness or Fitness.GAIN))
        if fitness not in (None, kept.fitness):
            raise BadInput(f"{archive} is a search by {kept.fitness}; name another for {fitness}")
        if seeds and (before := kept.shared_seeds) not in (None, seeds):
            note(f"{archive} was selected on {before} shared seeds so far, and from now on {seeds}")
        shared = seeds or kept.shared_seeds or SHARED_SEEDS
        with Bench(jobs or cores(), trust_generated_code) as bench:
            search = Search(kept, bench, seed, shared, author, note)
            if not kept.candidates:
                note(f"1, the start: {verdict(kept, search.plant(start))}")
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
        origin = f"from {candidate.parent} by {candidate.change}"
        note(f"{candidate.id}, {origin}: {verdict(search.archive, candidate)}")
    if search.author:
        client = search.author.client
        rest = ", which is the cap; after that the search went on alone" if client.spent else ""
        note(f"the model had {counted(client.calls, 'call')}{rest}")
