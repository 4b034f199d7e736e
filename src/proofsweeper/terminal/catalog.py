"""Drawing the list of rule sets, and the page on one."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich.text import Text

from proofsweeper.game.rules import Rules
from proofsweeper.lab.stats import Interval
from proofsweeper.terminal.tables import interval_text, table
from proofsweeper.text import counted, printable


def _option(family: str) -> str:
    return f"--{family.replace('_', '-')}"


def _beside_plain(figures: Mapping[str, Any], key: str) -> str:
    if figures.get(key) is None:
        return ""
    plain = f" ({figures['plain'][key]:.2f})" if figures.get("plain") else ""
    return f"{figures[key]:.2f}{plain}"


def catalog_lines(catalog: Mapping[str, Any]) -> list[Text | str]:
    presets = (
        (
            p["name"],
            Rules(**p["rules"]).size,
            *(_beside_plain(p, figure) for figure in ("spread", "depth")),
            p["summary"],
        )
        for p in catalog["presets"]
    )
    mechanics = (
        (_option(m["family"]), m["name"], m["summary"].partition("\n")[0])
        for m in catalog["mechanics"]
    )
    return [
        table(("--rules", "board", ">spread (plain)", ">depth (plain)", "idea"), presets),
        "",
        table(("option", "mechanic", "what it does"), mechanics),
    ]


def entry_lines(entry: Mapping[str, Any]) -> Iterator[Text | str]:
    if "rules" in entry:
        yield Text(printable(f"{entry['name']}: {Rules(**entry['rules'])}"), "bold")
        yield from entry["summary"].splitlines()
        yield from entry["origin"].splitlines()
        yield ""
        yield from _measured(entry["figures"])
        yield f"Adapter for pafg-llm: {entry['adapter'] or 'none'}."
    for place, mechanic in enumerate(entry["mechanics"]):
        if place or "rules" in entry:
            yield ""
        yield Text(printable(f"{_option(mechanic['family'])} {mechanic['name']}"), "bold")
        yield from mechanic["summary"].splitlines()
        if mechanic["tips"]:
            yield from f"Tips: {mechanic['tips']}".splitlines()
        yield ""
        yield from (f"    {line}".rstrip() for line in mechanic["source"].expandtabs().splitlines())


def _measured(figures: Mapping[str, Any] | None) -> Iterator[Text | str]:
    if not figures:
        yield "Its skill spread has not been measured; `proofsweeper spread` does that."
        return
    interval, seeds = interval_text(Interval(*figures["interval"])), figures["games"]
    yield f"Skill spread {figures['spread']:.3f} {interval}, over {counted(seeds, 'seed')}."
    if plain := figures.get("plain"):
        yield f"Depth {figures['depth']:.3f} {interval_text(Interval(*figures['depth_interval']))}."
        yield (
            f"Plain Minesweeper on the same board has a spread of {plain['spread']:.3f} "
            f"and a depth of {plain['depth']:.3f}."
        )
    rows = (
        (a, f"{p:.3f}", f"{figures['win_rate'][a]:.3f}") for a, p in figures["progress"].items()
    )
    yield table(("agent", ">progress", ">win rate"), rows)
