"""Measuring every preset, for the package's data file and the table in the docs.

`make figures` runs this from a checkout.
"""

import argparse
import json
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from proofsweeper.catalog import figures
from proofsweeper.errors import BadInput
from proofsweeper.formats.files import read_text, write_atomically
from proofsweeper.game.presets import PRESETS, preset
from proofsweeper.lab.spread import measure_spreads
from proofsweeper.play.setup import Setup

BEGIN, END = "<!-- make figures: begin -->\n", "<!-- make figures: end -->\n"
FIRST_FRESH_SEED = 500

Figures = Mapping[str, Mapping[str, Any]]


def measure_presets(seeds: range, jobs: int | None, names: Sequence[str] = ()) -> Figures:
    """A find of the search was chosen on the first seeds, so it gets later ones, and more."""
    fresh = range(FIRST_FRESH_SEED, FIRST_FRESH_SEED + 3 * len(seeds))
    measured: dict[str, Mapping[str, Any]] = {}
    for is_found, run in groupby(names or PRESETS, lambda name: bool(PRESETS[name].origin)):
        group, its_seeds = list(run), fresh if is_found else seeds
        spreads = measure_spreads([Setup(preset(name)) for name in group], its_seeds, jobs=jobs)
        for name, spread in zip(group, spreads, strict=True):
            measured[name] = {"first_seed": its_seeds.start, **spread.to_json()}
    return measured


def markdown(presets: Figures) -> str:
    rows = [["Preset", "Spread", "Depth", "Plain spread, depth"]]
    for name, row in presets.items():
        plain = "{spread:.2f}, {depth:.2f}".format_map(row["plain"])
        measures = _measure(row, "spread", "interval"), _measure(row, "depth", "depth_interval")
        rows.append([f"`{name}`", *measures, plain])
    header, *lines = (f"| {' | '.join(row)} |\n" for row in rows)
    return "".join([header, "|---" * len(rows[0]) + "|\n", *lines])


def _measure(row: Mapping[str, Any], key: str, interval: str) -> str:
    """With the longer arm of its interval."""
    return f"{row[key]:.2f}±{max(abs(end - row[key]) for end in row[interval]):.2f}"


def with_table(page: str, presets: Figures) -> str:
    """The page, with the presets' table in place of whatever is between its two markers."""
    before, _, rest = page.partition(BEGIN)
    _, marked, after = rest.partition(END)
    if not marked:
        raise BadInput(f"the page needs the lines {BEGIN.strip()} and {END.strip()}")
    return before + BEGIN + markdown(presets) + END + after


def write_figures(presets: Figures, data: Path, page: Path) -> None:
    text = with_table(read_text(page), presets)
    stored = {"version": figures.VERSION, "presets": presets}
    write_atomically(data, json.dumps(stored, indent=1) + "\n")
    write_atomically(page, text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path, help="the Markdown file that holds the table")
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--jobs", type=int)
    parser.add_argument(
        "--only", nargs="+", default=(), choices=PRESETS, help="keep the other presets' figures"
    )
    given = parser.parse_args()
    known = {
        **figures.preset_figures(),
        **measure_presets(range(given.seeds), given.jobs, given.only),
    }
    presets = {name: known[name] for name in PRESETS if name in known}
    write_figures(presets, Path(figures.__file__).with_name(figures.DATA), given.page)


if __name__ == "__main__":
    main()
