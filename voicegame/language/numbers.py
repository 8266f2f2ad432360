"""Numbers as words."""

import re

_DOZEN = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_SMALL = (*_DOZEN, "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ODD_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth",
    "twelve": "twelfth",
}  # fmt: skip
_ROUND = {"100": "hundred", "1000": "thousand", "1000000": "million"}
_FIGURE = re.compile(r"(?<![\w.])(a |the |every )?(\d{1,2}|100|1000|1000000)(st|nd|rd|th)?(?!\w|\.\d)", re.ASCII)


def cardinal(number: int) -> str:
    """From 0 to 99."""
    tens, units = divmod(number, 10)
    return _SMALL[number] if tens < 2 else " ".join([_TENS[tens - 2], *([_SMALL[units]] if units else [])])


def ordinal(number: int) -> str:
    *tens, last = cardinal(number).split()
    return " ".join([*tens, _nth(last)])


def in_words(text: str) -> str:
    """Numbers up to a hundred, and the round ones. Years and decimals stay in figures."""
    return _FIGURE.sub(_said, text)


def _said(figure: re.Match[str]) -> str:
    article, digits, nth = figure[1] or "", figure[2], figure[3]
    if digits in _ROUND:
        return f"{article}{_ROUND[digits]}th" if nth else f"{article or 'a '}{_ROUND[digits]}"
    return article + (ordinal if nth else cardinal)(int(digits))


def _nth(word: str) -> str:
    return _ODD_ORDINALS.get(word) or re.sub("y$", "ie", word) + "th"


_CARDINALS = (*_SMALL, *_TENS, *_ROUND.values())
NUMBER_WORDS = frozenset({*_CARDINALS, *map(_nth, _CARDINALS)})
