"""Small pieces of English, and keeping other people's text harmless."""

from collections.abc import Iterable


def printable(text: str) -> str:
    """Text from a file or a plug-in, with nothing left in it that could steer a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)


def counted(number: int, noun: str) -> str:
    """`1 move`, `2 guesses`."""
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"


def listed(items: Iterable[str], most: int = 8, joiner: str = "and") -> str:
    """`a, b and c`, cut short after `most` items."""
    words = list(items)
    if len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    return f" {joiner} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
