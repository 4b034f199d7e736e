"""Drawing the record of a game."""

from rich.text import Text

from proofsweeper.play.record import Entry, Undo
from proofsweeper.play.setup import Setup
from proofsweeper.play.wording import word_entry, word_limit_of_checks
from proofsweeper.play.worlds import World
from proofsweeper.text import printable

LABEL_STYLES = {
    "ACT": "bold green",
    "PROVED": "bold green",
    "OVERRIDE": "bold orange1",
    "ABSTAIN": "bold cyan",
    "GUESS": "bold yellow",
    "MOVE": "bold",
}


def draw_heading(player: str, setup: Setup) -> Text:
    board = "a given layout" if setup.layout else f"seed {setup.seed}"
    title = Text(printable(f"{player} on {setup.rules}; {setup.world} world, {board}"), "bold")
    limit = word_limit_of_checks(setup.rules)
    caption = map(Text, setup.layout.markings.caption if setup.layout else ())
    caveats = [Text(printable(limit), "yellow")] if limit else []
    return Text("\n").join([*caption, title, *caveats])


def draw_entry(number: int, entry: Entry, world: World) -> Text:
    """One turn on one line."""
    return Text("  ").join(filter(None, draw_entry_parts(number, entry, world)))


def draw_undo(mark: Undo) -> Text:
    return Text(f"    UNDONE   {mark.move}{', which hit a mine' if mark.hit else ''}", "dim")


def draw_entry_parts(number: int, entry: Entry, world: World) -> tuple[Text, Text]:
    """A turn's verdict and move, and then its fields and effect."""
    label, move, fields, effect = word_entry(entry, world)
    head = Text.assemble((f"{number:>3} ", "dim"), (f"{label:<8}", LABEL_STYLES[label]))
    details = [Text.assemble((f"{name}=", "dim"), value) for name, value in fields.items()]
    if effect:
        details.append(Text(f"-> {effect}", "bold red" if entry.hit else "dim"))
    return head.append(f" {move:<10}", "bold"), Text("  ").join(details)
