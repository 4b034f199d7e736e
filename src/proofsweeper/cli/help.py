"""How `--help` lays out a command's options."""

from typing import Any

from typer import Typer
from typer.core import TyperCommand, TyperGroup, TyperOption

PANELS = ("Board and rules", "Output", "Mechanics", "Long runs", "Model", "Plug-ins", "Counting")
"""After a command's own options come these, the most often needed first."""


def tidy_help(app: Typer) -> None:
    """Use the layout for every command that `app` has by now."""
    app.info.cls = _Group
    for command in app.registered_commands:
        command.cls = _Command
    for group in app.registered_groups:
        if group.typer_instance:
            tidy_help(group.typer_instance)


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _laid_out(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _laid_out(super().get_params(ctx))


def _laid_out(parameters: list[Any]) -> list[Any]:
    """Left alone, Typer shows a Python type after each option, even after a switch."""
    for option in parameters:
        if isinstance(option, TyperOption) and option.metavar is None:
            option.metavar = "" if option.is_flag else "N"
    return sorted(parameters, key=_place)


def _place(parameter: Any) -> int:
    panel = getattr(parameter, "rich_help_panel", None)
    return PANELS.index(panel) if panel in PANELS else -1
