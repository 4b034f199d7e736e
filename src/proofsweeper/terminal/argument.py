"""Drawing an argument, with what each supposition leads to set in."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from proofsweeper.reasoning.arguments.argument import Kind
from proofsweeper.reasoning.arguments.cards import Card
from proofsweeper.text import printable


def draw_argument(cards: Sequence[Card]) -> Iterator[Text]:
    for number, card in enumerate(cards, 1):
        inset = "  " * (card.depth - (card.kind is Kind.SUPPOSE))
        yield Text.assemble((f"{number:>3}. {inset}", "dim"), draw_card(card))


def draw_card(card: Card) -> Text:
    return Text(printable(card.text), "magenta" if card.depth else "")
