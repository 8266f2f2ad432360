"""Whole numbers as words."""

import re
from typing import Literal

from num2words import num2words

_ROUND = {"100": "hundred", "1000": "thousand", "1000000": "million"}
_FIGURE = re.compile(r"(?<![\w.])(a |the |every )?(\d{1,2}|100|1000|1000000)(st|nd|rd|th)?(?!\w|\.\d)", re.ASCII)


def written_out(number: int, form: Literal["cardinal", "ordinal", "year"] = "cardinal") -> str:
    """As in print: "twenty-one", "twenty-first", "seventeen ninety-seven"."""
    return str(num2words(number, to=form)).replace(",", "")


def cardinal(number: int) -> str:
    """As a recogniser has it, with no hyphen."""
    return written_out(number).replace("-", " ")


def ordinal(number: int) -> str:
    return written_out(number, "ordinal").replace("-", " ")


def in_words(text: str) -> str:
    """Numbers up to a hundred, and the round ones, so that what was heard can be compared with what was written."""
    return _FIGURE.sub(_said, text)


def _said(figure: re.Match[str]) -> str:
    article, digits, nth = figure[1] or "", figure[2], figure[3]
    if digits in _ROUND:
        return f"{article}{_ROUND[digits]}th" if nth else f"{article or 'a '}{_ROUND[digits]}"
    return article + (ordinal if nth else cardinal)(int(digits))


_ONE_WORD_EACH = (*range(20), *range(20, 101, 10), 10**3, 10**6, 10**9)
NUMBER_WORDS = frozenset(say(number).split()[-1] for number in _ONE_WORD_EACH for say in (cardinal, ordinal))
