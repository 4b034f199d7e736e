"""Python source as pieces of text to colour. The page never receives markup."""

import io
import keyword
import tokenize
from itertools import accumulate

_KINDS = {tokenize.COMMENT: "comment", tokenize.STRING: "string", tokenize.NUMBER: "number"}


def highlight(source: str) -> list[tuple[str, str]]:
    """Pairs of a kind, empty for plain text, and a piece. The pieces add up to `source`."""
    starts = [0, *accumulate(map(len, io.StringIO(source)))]
    pieces, done, previous = [], 0, ""
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if kind := _kind(token, previous):
            start, end = (starts[line - 1] + column for line, column in (token.start, token.end))
            pieces += [("", source[done:start]), (kind, source[start:end])]
            done = end
        previous = token.string
    return [*pieces, ("", source[done:])]


def _kind(token: tokenize.TokenInfo, previous: str) -> str | None:
    if token.type != tokenize.NAME:
        return _KINDS.get(token.type)
    if keyword.iskeyword(token.string):
        return "keyword"
    return "name" if previous in ("def", "class") else None
