"""One figure in words, given what stands around it."""

import re

from voicegame.language.numbers import written_out
from voicegame.words.tidying.lexicon import DETERMINERS, usage

START = r"(?<![^\W_])(?<!\d[./])"  # not within "mp3"
STOP = r"(?![^\W_]|[./]\d)"
WHOLE = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)"
FIGURE = rf"(?:(?:{WHOLE}[ -](?=\d{{1,2}}/))?\d+/{WHOLE}|{WHOLE}(?:\.\d+)*|\.\d+)"

_MOST_DIGITS = 15  # a longer number is a code, and is read digit by digit
_PARTS = {2: ("half", "halves"), 4: ("quarter", "quarters")}


def said(figure: str, *, describing: bool = False) -> str:
    """`describing` is for a figure before a noun, as in "a three quarter inch nail"."""
    figure = figure.replace(",", "")
    if "/" in figure:
        return _fraction(figure, describing)
    whole, *decimals = figure.split(".")
    return " point ".join([_whole(whole), *map(_digit_by_digit, decimals)]).strip()


def nth(digits: str) -> str:
    digits = digits.replace(",", "")
    return written_out(int(digits), "ordinal") if len(digits) <= _MOST_DIGITS else _digit_by_digit(digits)


def year(digits: str) -> str:
    return written_out(int(digits), "year")


def plural(words: str) -> str:
    return re.sub("y$", "ie", words) + ("es" if words.endswith("x") else "s")


def is_below_one(figure: str) -> bool:
    found = re.fullmatch(r"(\d{1,9})/(\d{1,9})", figure.replace(",", ""))
    return found is not None and 0 < int(found[1]) < int(found[2])


def fitted(words: str, previous: str) -> str:
    """People say "a hundred" and "a third", and after "the" or "every" just "hundred"."""
    rest = words.removeprefix("one ")
    if words == "one half":
        return "a half" if previous in ("minus", "plus") else "half"
    is_round = re.fullmatch(r"hundred(?: and .*)?|thousand|[mb]illion|quarter|third|\w+th", rest)
    if rest == words or not is_round or "point" in rest:
        return words
    if previous in DETERMINERS or previous == "one":
        return rest
    follows = usage(previous)
    is_described = previous in ("year", "number") or follows.adjective + follows.superlative >= 0.5
    return words if is_described and previous not in ("minus", "worth") else f"a {rest}"


def _whole(digits: str) -> str:
    is_a_code = len(digits) > _MOST_DIGITS or (len(digits) > 1 and digits.startswith("0"))
    return _digit_by_digit(digits) if is_a_code or not digits else written_out(int(digits))


def _digit_by_digit(digits: str) -> str:
    return " ".join(written_out(int(digit)) for digit in digits)


def _fraction(figure: str, describing: bool) -> str:
    *whole, top, bottom = re.split("[ /-]", figure)
    if not is_below_one(f"{top}/{bottom}"):
        is_a_saying = top == bottom or (top, bottom) == ("24", "7") or _is_a_split(top, bottom)
        return " ".join([*map(_whole, whole), _whole(top), *([] if is_a_saying else ["over"]), _whole(bottom)])
    if not whole and _is_a_split(top, bottom):
        return f"{_whole(top)} {_whole(bottom)}"
    name = re.sub(r"^one (?=\w+$)", "", nth(bottom))
    one, many = _PARTS.get(int(bottom), (name, f"{name}s"))
    several = one if describing and one == "quarter" else many  # "a three quarter turn", but "a two thirds share"
    if whole:
        return f"{_whole(whole[0])} and " + (f"a {one}" if int(top) == 1 else f"{_whole(top)} {several}")
    return f"{_whole(top)} {one if int(top) == 1 else several}"


def _is_a_split(top: str, bottom: str) -> bool:
    """As in "a 60/40 split"."""
    return len(top) == len(bottom) == 2 and int(top) + int(bottom) == 100
