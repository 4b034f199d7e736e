"""How a rule set differs from plain Minesweeper, in sentences that one could play from."""

from proofsweeper.errors import PluginError
from proofsweeper.game.laying import UNFAIR, is_fair
from proofsweeper.game.mechanics.base import Mechanic
from proofsweeper.game.plugins.calling import summary_of
from proofsweeper.game.rules import Rules
from proofsweeper.play.wording import word_limit_of_checks
from proofsweeper.text import counted

_LEAD_INS = {
    "clue": "",
    "placement": "",
    "neighborhood": "A cell has other neighbours than usual: ",
    "mine_behavior": "",
    "win": "How to win: ",
    "reveal": "",
}
"""In the order of telling. Most mechanics describe themselves in a full sentence."""


def explain_rules(rules: Rules) -> list[str]:
    sentences = [] if rules.shape.is_plain else [rules.shape.sentence]
    for family, lead_in in _LEAD_INS.items():
        if (kind := getattr(rules.mechanics, family)) in rules.mechanics.variants:
            first = summary(kind).partition("\n\n")[0]
            text = " ".join(first.split()) or f"See {kind.name}, below."
            sentences.append(lead_in + _lower_first(text) if lead_in else text)
    if rules.conditions and rules.mechanics.mine_behavior.moves_mines:
        sentences.append("The rule on where mines lie holds only until they first move.")
    if not is_fair(rules):
        sentences.append(f"{UNFAIR[0].upper()}{UNFAIR[1:]}.")
    if not rules.damage:
        sentences.append("A mine does no harm. One that you open stays open, and play goes on.")
    elif spare := (rules.health - 1) // rules.damage:
        sentences.append(
            f"You can open {counted(spare, 'mine')} and play on: you start with {rules.health} "
            f"health, each mine costs {rules.damage}, and you lose at 0. A mine that you have "
            "opened stays on the board, and clues take it for a mine like any other."
        )
    if rules.flag_limit is not None:
        sentences.append(f"You can have at most {counted(rules.flag_limit, 'flag')} down at once.")
    if rules.move_limit is not None:
        sentences.append(f"The game is cut off after {counted(rules.move_limit, 'move')}.")
    if limit := word_limit_of_checks(rules):
        sentences.append(limit)
    return sentences


def tips(rules: Rules) -> dict[str, str]:
    """By family, as the page spells it. Placements that are combined go by their names."""
    kinds = {family.replace("_", "-"): kind for family, kind in rules.mechanics._asdict().items()}
    if len(parts := rules.members["placement"].parts) > 1:
        kinds |= {part.name: part.load() for part in parts}
    return {key: rules.tips(kind) for key, kind in kinds.items()}


def summary(kind: type[Mechanic]) -> str:
    """A plug-in that cannot describe itself must not take the whole page down."""
    try:
        return summary_of(kind)
    except PluginError as error:
        return str(error)


def _lower_first(text: str) -> str:
    """Not a first word such as E, which may be a label."""
    is_plain_word = text[1:2].islower() or text.startswith("A ")
    return text[0].lower() + text[1:] if is_plain_word else text
