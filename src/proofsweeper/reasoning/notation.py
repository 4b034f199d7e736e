"""Writing counts and risks. Python refuses `str` on the longest counts, but `Decimal` does not."""

import re
from decimal import Decimal
from fractions import Fraction
from math import ceil

Risk = Fraction | float
"""A `Fraction` is exact. A `float` is an estimate."""

LONGEST = 24


def whole(number: int) -> str:
    """Every digit."""
    return format(Decimal(number), "f")


def short(number: int) -> str:
    """`483,967,678,425`, or `about 1.23e491 (492 digits)`."""
    digits = whole(number)
    if len(digits) <= LONGEST:
        return f"{number:,}"
    return f"about {Decimal(number):.2e} ({len(digits):,} digits)".replace("e+", "e")


def percent(risk: Risk) -> str:
    """Rounded, but never to a certainty that is not there."""
    if risk in (0, 1):
        return f"{int(risk) * 100}%"
    text = f"{float(risk):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)


def risk_text(risk: Risk) -> str:
    """`9/77 (11.7%)`, just the percentage if the fraction is long, or `~11.7% (estimate)`."""
    if isinstance(risk, float):
        return f"~{percent(risk)} (estimate)"
    if risk.denominator == 1:
        return str(risk)
    return f"{risk} ({percent(risk)})" if risk.denominator < 10**8 else percent(risk)


def good_to(margin: float | None) -> str:
    """`, good to 1.3 points`, rounded up, to follow the word "estimates". Empty with no margin."""
    return f", good to {ceil(margin * 1000) / 10} points" if margin else ""


def risk_to_json(risk: Risk) -> str:
    """`"9/77"`, `"0"` or `"1"`. An estimate starts with a tilde: `"~0.1169"`."""
    if isinstance(risk, float):
        return f"~{risk:.6g}"
    below = "" if risk.denominator == 1 else f"/{whole(risk.denominator)}"
    return whole(risk.numerator) + below


def risk_from_json(text: str) -> Risk:
    """The reverse of `risk_to_json`. Raises `ValueError` for anything else."""
    risk: Risk = -1.0
    if text.startswith("~"):
        risk = float(text[1:])
    elif match := re.fullmatch(r"([0-9]{1,99999})(?:/([1-9][0-9]{0,99999}))?", text):
        risk = Fraction(int(Decimal(match[1])), int(Decimal(match[2] or 1)))
    if not 0 <= risk <= 1:
        raise ValueError(f"{text!r:.40} is not a risk")
    return risk
