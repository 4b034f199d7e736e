"""Pictures of results. Matplotlib is an extra, and is imported only when one is asked for."""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from proofsweeper.errors import BadInput, missing_extra
from proofsweeper.formats.files import check_writable, write_atomically
from proofsweeper.lab.compare import Comparison
from proofsweeper.lab.spread import Spread
from proofsweeper.lab.stats import Interval
from proofsweeper.text import counted, listed, printable

FORMATS = (".png", ".svg", ".pdf")
_COLOURS = ("#999999", "#E69F00", "#009E73", "#0072B2", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442")
"""Grey, then Okabe and Ito's colours, which readers with colour blindness can tell apart."""


class _Bar(NamedTuple):
    group: str
    series: str
    value: float
    interval: Interval | None = None


def check_plot(path: Path) -> None:
    """Raise now, rather than after the games, if no picture can be written to `path`."""
    if path.suffix.lower() not in FORMATS:
        raise BadInput(
            f"cannot plot to {path}: the name must end in {listed(FORMATS, joiner='or')}"
        )
    check_writable(path)
    try:
        import matplotlib.figure  # noqa: F401, PLC0415
    except ImportError:
        raise missing_extra("plotting", "plot") from None


def plot_comparison(path: Path, comparison: Comparison) -> None:
    wins, progress = [], []
    for s in comparison.results:
        wins.append(_Bar(f"{s.world} world", s.label, s.win_rate, s.interval))
        progress.append(_Bar(f"{s.world} world", s.label, s.progress, s.progress_interval))
    title = f"{comparison.rules}; {counted(len(comparison.seeds), 'seed')}, with 95% intervals"
    _draw(path, title, {"win rate": wins, "mean progress": progress})


def plot_spreads(path: Path, spreads: Mapping[str, Spread]) -> None:
    progress, gaps, depths = [], [], []
    for name, spread in spreads.items():
        for agent, result in spread.results.items():
            progress.append(_Bar(name, agent, result.progress, result.progress_interval))
        for series, each in (("these rules", spread), ("plain rules", spread.plain or spread)):
            gaps.append(_Bar(name, series, each.spread, each.interval))
            depths.append(_Bar(name, series, each.depth, each.depth_interval))
    title = f"Skill and depth over {counted(len(spread.seeds), 'seed')}, with 95% intervals"
    _draw(path, title, {"mean progress": progress, "skill spread": gaps, "depth": depths})


@contextmanager
def figure_in(path: Path, title: str, height: float) -> Iterator[Any]:
    """A Matplotlib figure, which is written to `path` when the block ends."""
    from matplotlib import rc_context  # noqa: PLC0415
    from matplotlib.figure import Figure  # noqa: PLC0415

    picture = io.BytesIO()
    # A name is the user's text: it is no formula, and may have letters that the font lacks.
    with rc_context({"text.parse_math": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure(figsize=(9, height), dpi=120, layout="constrained")
        figure.suptitle(printable(title), wrap=True)
        yield figure
        figure.savefig(picture, format=path.suffix[1:].lower())
    write_atomically(path, picture.getvalue())


def _draw(path: Path, title: str, panels: Mapping[str, Sequence[_Bar]]) -> None:
    """Panels of bars side by side: a row for each group, and a colour for each series."""
    from matplotlib.patches import Patch  # noqa: PLC0415

    first = next(iter(panels.values()))
    groups = list(dict.fromkeys(bar.group for bar in first))
    series = list(dict.fromkeys(bar.series for bars in panels.values() for bar in bars))
    colours = {name: _COLOURS[n % len(_COLOURS)] for n, name in enumerate(series)}
    with figure_in(path, title, 1.6 + 0.2 * len(groups) * (len(series) + 1)) as figure:
        all_axes = figure.subplots(1, len(panels), sharey=True)
        for axes, (label, bars) in zip(all_axes, panels.items(), strict=True):
            _draw_panel(axes, label, bars, groups, colours)
        all_axes[0].invert_yaxis()
        keys = [Patch(color=colour, label=printable(name)) for name, colour in colours.items()]
        figure.legend(handles=keys, loc="outside lower center", ncols=5, frameon=False)


def _draw_panel(
    axes: Any, label: str, bars: Sequence[_Bar], groups: list[str], colours: Mapping[str, str]
) -> None:
    thickness = 1 / (len(colours) + 1)
    for row, group in enumerate(groups):
        members = [bar for bar in bars if bar.group == group]
        for place, bar in enumerate(members):
            y = row + (place - (len(members) - 1) / 2) * thickness
            axes.barh(y, bar.value, 0.9 * thickness, color=colours[bar.series])
            if bar.interval:
                axes.hlines(y, *bar.interval, color="black", linewidth=1)
            end = max(0, bar.interval.high if bar.interval else bar.value)
            axes.text(end + 0.015, y, f"{bar.value:.2f}", va="center", size=8)
    axes.set_yticks(range(len(groups)), map(printable, groups))
    axes.set_xticks([n / 4 for n in range(5)])
    axes.set(xlabel=label, xlim=(min(0, *(bar.value for bar in bars)), 1.12))
    axes.spines[["top", "right"]].set_visible(False)
