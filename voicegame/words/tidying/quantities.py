"""Figures as a person says them. They are written out for screens too, as a figure would show who had typed.

Each rule puts its own signs into words and leaves the figures, until the last writes those out.
"""

import re

from voicegame.words.tidying.figures import FIGURE, START, STOP, WHOLE, fitted, is_below_one, nth, said
from voicegame.words.tidying.lexicon import DETERMINERS, FUNCTION_WORDS, usage
from voicegame.words.tidying.measures import CURRENCY, FEET_AND_INCHES, MONEY, UNITS
from voicegame.words.tidying.steps import Found, after, before, rule
from voicegame.words.tidying.times import CLOCK, DATES

_END_OF_A_RANGE = rf"{CURRENCY}?{FIGURE}(?:st|nd|rd|th|'?s|%|°| o'clock|(?:[km]|bn|ft|in|[ck]?m|lbs?|oz|kg)\b)?"


def _range(found: Found) -> str:
    if found[2] == "-" and re.fullmatch(r"\d+", found[1]) and is_below_one(found[3]):
        return found[0]  # 1-1/2
    if found[1] == found[3] or after(found) in ("win", "defeat", "victory", "lead", "loss"):
        return f"{found[1]} {found[3]}"
    return f"{found[1]} {'and' if before(found) == 'between' else 'to'} {found[3]}"


def _in_words(found: Found) -> str:
    figure = found["figure"]
    if "/" in figure and after(found) == "time":
        return " ".join(map(said, figure.split("/")))
    is_mixed = re.search("[ -]", figure) and usage(after(found)).nominal > 0.5
    describes = bool(is_mixed) or before(found) in ("a", "an")
    is_a_rank = found["nth"] and re.fullmatch(WHOLE, figure)
    words = nth(figure) if is_a_rank else said(figure, describing=describes)
    if is_a_rank and before(found) not in DETERMINERS:
        return words.removeprefix("one ") if figure.endswith("00") else words
    stands_alone = after(found) in {"", ",", ".", ";"} and before(found) in FUNCTION_WORDS - DETERMINERS - {"in"}
    return "a half" if words == "one half" and stands_alone else fitted(words, before(found))


_GROUPING = rule(
    "number",
    (r"(?<=\d) / (?=\d)", "/"),
    (r"(?<![\d.,])(\d{1,3})((?: 000)+)\b", lambda found: found[0].replace(" ", ",")),
    (r"(?<![\w./-])\d+(?:([/-])\d+)(?:\1\d+)+(?![\w/])", lambda found: ", ".join(re.split("[/-]", found[0]))),
    (r"(?<![\w'\"%°)?-])(?<!\d )[-–](?=[$£€]?\.?\d)", " minus "),
    only_with=r"\d",
)
_RANGE = rule(
    "range",
    (rf"{START}({_END_OF_A_RANGE})( ?[-–] ?|—)({_END_OF_A_RANGE})", _range),
    only_with=r"\d",
)
_ARITHMETIC = rule(
    "arithmetic",
    (r"(?:(?<!\w)#|\bno\. ?)(?=\d)", " number "),
    (r"\b(?:ca?\. ?|ca )(?=\d)", " about "),
    (r"(?:\+/?-|±) ?(?=\d)|\+/ minus", " plus or minus "),
    (r"(?<=\d) ?\+ ?(?!\w*[a-z])|(?<=\d)\+|(?<!\w)\+(?=\d)", " plus "),
    (r"(?<=\d) ?= ?(?=\d| minus)", " equals "),
    (r"(?<=\d) ?÷ ?", " divided by "),
    (r"(?:<=|≤) ?(?=[$£€]?\d)", " at most "),
    (r"(?:>=|≥) ?(?=[$£€]?\d)", " at least "),
    (r"< ?(?=[$£€]?\d)", " less than "),
    (r"(?<=[\w ])> ?(?=[$£€]?\d)|^>(?=\d)", " more than "),
    (r"≈ ?", " about "),
    (
        r"(\d(?: ?(?:in|ft|cm|mm|m))?) ?[x×] ?(?=\d)",
        lambda found: found[1] + (" times " if "equals" in found.string else " by "),
    ),
    (r"(?<=\d)(?:x| ?×)(?!\w)", " times "),
    (r"(?<=\d)\^([23])\b", lambda found: " squared" if found[1] == "2" else " cubed"),
    (r"(?<=\d)\^(-?)(?=\d)", lambda found: f" to the power of {'minus ' if found[1] else ''}"),
    only_with=r"[\d≈]",
)
_NUMBERS = rule(
    "number",
    (rf"{START}(?P<figure>{FIGURE})(?P<nth>(?:st|nd|rd|th)s?)?{STOP}", _in_words),
    # What is left of "2.5k" or "3/4x" must not lose its point or its stroke.
    (rf"{START}(?P<figure>(?=\d*[./]\d){FIGURE})(?P<nth>)(?=[^\W\d]|[./])", lambda found: f"{_in_words(found)} "),
    (r"(?<=\d)\.(?=\d)", " point "),
    only_with=r"\d",
)
QUANTITIES = (_GROUPING, CLOCK, _RANGE, FEET_AND_INCHES, _ARITHMETIC, MONEY, UNITS, DATES, _NUMBERS)
