"""`positions`: positions with exact answers, and how well agents answer them."""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated

from typer import Option

from proofsweeper.cli.options import GameOptions, split
from proofsweeper.cli.output import note, progress, show, show_json
from proofsweeper.errors import BudgetExceeded
from proofsweeper.formats.files import check_writable, write_atomically
from proofsweeper.models.client import Endpoint


def positions(
    game: GameOptions,
    count: Annotated[int, Option(min=1, help="How many positions.")] = 100,
    task: Annotated[
        str, Option(help="What is asked: move, proved, forced, argument or puzzle.", metavar="NAME")
    ] = "move",
    level: Annotated[
        str | None,
        Option(help="Only these levels: 1 to 4, or guess.", metavar="A,B", show_default="all"),
    ] = None,
    shortcuts: Annotated[
        bool, Option("--shortcuts", help="Keep all that rules of thumb answer. It is quicker.")
    ] = False,
    seed: Annotated[int, Option(help="The seed that fixes the positions.")] = 0,
    output: Annotated[
        Path | None, Option(help="Write them here instead of printing them.", metavar="FILE")
    ] = None,
) -> None:
    """Write positions for training and testing, with worked solutions, as JSON Lines."""
    from proofsweeper.training import positions as lab

    found = lab.positions(
        count,
        game.rule_set(),
        seed,
        task=task,
        shortcuts=shortcuts,
        level=None if level is None else split(level, "--level"),
        start=game.start,
        budget=game.budget,
        estimate=game.estimate or None,
    )
    lines = (f"{json.dumps(position)}\n" for position in found)
    if output:
        check_writable(output)
        _write(output, lines, count)
    else:
        for line in lines:
            print(line, end="", flush=True)


def _write(path: Path, lines: Iterator[str], count: int) -> None:
    """If the search ends early, what it has found is kept, but never in place of an old file."""
    found = 0
    with TemporaryFile() as spool:
        try:
            with progress(count, "positions") as tick:
                for line in lines:
                    spool.write(line.encode())
                    found += 1
                    tick()
        except (BudgetExceeded, KeyboardInterrupt):
            if found:
                kept = path.with_stem(f"{path.stem}-partial") if path.is_file() else path
                spool.seek(0)
                write_atomically(kept, spool)
                old = "" if kept == path else f", and left {path} as it was"
                note(f"wrote only {found:,} of the {count:,} positions to {kept}{old}")
            raise
        spool.seek(0)
        write_atomically(path, spool)
    note(f"wrote {path}")


def compare_on(path: Path, agents: list[str], model: Endpoint | None, as_json: bool) -> None:
    """`compare --positions`."""
    from proofsweeper.terminal.accuracy import accuracy_table, usage_line
    from proofsweeper.training.accuracy import compare_positions

    with progress(None, "answers") as tick:
        comparison = compare_positions(agents, path, model=model, on_answer=tick)
    for remark in comparison.notes:
        note(remark)
    if as_json:
        show_json(comparison.to_json())
    else:
        show(accuracy_table(comparison.results), *filter(None, map(usage_line, comparison.results)))
