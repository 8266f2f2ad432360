"""Money and units, said in full and in their right number."""

import re
from functools import cache

from voicegame.language.numbers import NUMBER_WORDS
from voicegame.words.tidying.figures import FIGURE, START, WHOLE, fitted, is_below_one, said
from voicegame.words.tidying.lexicon import DETERMINERS, usage
from voicegame.words.tidying.steps import Found, after, before, headed_list, rule, where
from voicegame.words.wordlists import items_of, word_set

_SPAN = rf"(?:{FIGURE} (?:to|or|by|and) )?"
_CURRENCIES = {
    "$": ("dollar", "dollars", "cent", "cents"),
    "£": ("pound", "pounds", "penny", "pence"),
    "€": ("euro", "euros", "cent", "cents"),
    "¥": ("yen", "yen", "sen", "sen"),
    "₹": ("rupee", "rupees", "paisa", "paise"),
}
CURRENCY = f"[{''.join(_CURRENCIES)}]"
_MAGNITUDES = {"k": "thousand", "m": "million", "mn": "million", "mil": "million", "b": "billion", "bn": "billion"}
_MAGNITUDE = rf"hundred|thousand|[mb]illion|trillion|{'|'.join(_MAGNITUDES)}"
RATE = r"(?:hour|day|night|week|month|year|minute|second|head|person|mile|gallon)\b"
_EXTENTS = word_set("long wide tall high deep thick across square of by")
_ALSO_WORDS = word_set("in ins ha st gal gals min sec cal mi ms")


@cache
def units() -> dict[str, tuple[str, str]]:
    """Singular and plural, by each way of writing them."""
    named = ((items_of(names), short) for names, short in headed_list("units").items())
    return {written: (one, many) for (one, many), short in named for written in (one, many, *short)}


_UNIT = "|".join(map(re.escape, sorted(units(), key=len, reverse=True)))
_COUNTED = rf"{FIGURE}|(?:{'|'.join(sorted(NUMBER_WORDS))}|few|several|many)(?= )"
_MEASURE = (
    rf"{START}(?P<span>{_SPAN})(?P<figure>{_COUNTED})(?P<gap>[ -]?)(?:(?P<shape>sq|cu(?=[. ]))\.? ?)?(?P<unit>{_UNIT})"
    r"(?:\^(?P<power>[23]))?(?![^\W_]|'|/o)(?P<dot>\.(?!\d)|)"
)


def _describes(found: Found) -> bool:
    """Whether the measure stands before its noun, where it is singular: "a 6 ft pole", "a $5 note"."""
    following = usage(after(found))
    if before(found) in ("a", "an") or found.string[found.end() :].startswith("-"):
        return True
    is_described = before(found) in DETERMINERS or usage(before(found)).adjective > 0.5
    is_a_noun = following.nominal > (0.4 if is_described else 0.7) and after(found) not in _EXTENTS
    return is_a_noun and (is_described or "count" in following.marks or following.plural > 0.5)


def _money(found: Found) -> str:
    one, many, small_one, small_many = _CURRENCIES[found["sign"]]
    amount = found["amount"].replace(found["sign"], "")
    if size := found["size"]:
        return f" {amount} {_MAGNITUDES.get(size, size)} {one if _describes(found) else many} "
    whole, cents = amount, 0
    if priced := re.fullmatch(rf"({WHOLE})?\.(\d\d)", amount):
        whole, cents = priced[1] or "0", int(priced[2])
    if whole == "0" and cents:
        return f" {cents} {small_one if cents == 1 else small_many} "
    return f" {whole} {one if whole == '1' or _describes(found) else many} {cents or ''} "


def _shillings(found: Found) -> str:
    number = found[1] or found[2]
    return f"{number} shilling{'' if number == '1' else 's'}"


def _is_a_unit(found: Found) -> bool:
    """Not so in "1 in 10", "2 v 2" or "3 gals"."""
    unit, is_attached = found["unit"], found["gap"] != " "
    if found["figure"].isalpha():
        return len(unit) > 1 and unit not in _ALSO_WORDS
    if unit == "st":
        return not found["figure"].endswith("1") if is_attached else not after(found).isalpha()
    if unit in ("in", "ins", "ha"):
        is_an_extent = (
            after(found) in _EXTENTS
            or (not found["figure"].isdigit() and not after(found))
            or before(found) in ("foot", "feet", "ft")
        )
        return (is_attached and not re.match(r"-?\d", after(found))) or bool(found["dot"]) or is_an_extent
    if unit == "gals":
        return is_attached or after(found) == "of" or bool(found["dot"])
    return is_attached or unit not in ("v", "w", "p", "h")


def _measure(found: Found) -> str:
    figure, unit = found["figure"], found["unit"]
    if not _is_a_unit(found):
        return found[0]
    one, many = units()[unit]
    if unit == "m" and found["gap"] == "" and usage(after(found)).plural > 0.5 and before(found) not in DETERMINERS:
        return f"{figure} million "
    shape = {"sq": "square ", "cu": "cubic ", "2": "square ", "3": "cubic "}.get(found["shape"] or found["power"], "")
    describes = found["gap"] == "-" or _describes(found)
    stop = found["dot"] if after(found) in ("a", "an", "the") or unit in (one, many) else ""
    if is_below_one(figure) and unit != many:
        words = said(figure, describing=describes)
        joiner = "" if describes else " a" if words == "one half" else " of a"
        return f"{fitted(words, before(found))}{joiner} {shape}{one}{stop}"
    if unit in (one, many) and not shape:
        return found[0]
    name = one if figure in ("1", "one") or describes else many
    return f"{found['span']}{figure}{found['gap'] or ' '}{shape}{name}{stop}"


def _feet(found: Found) -> str:
    if found.string.count("'", 0, found.start()) % 2 and not found[2]:
        return found[0]  # it closes a quotation
    return f"{found[1]} foot {found[2]}" if found[2] else f"{found[1]}ft"


FEET_AND_INCHES = rule(
    "measure",
    (rf"{START}(\d+)' ?(?:(\d+)(?:\"|'')?|(?![\w']))", _feet),
    (rf"{START}({FIGURE})(?:\"|'')", where(lambda found: found.string.count('"', 0, found.start()) % 2 == 0, r"\1in")),
    only_with=r"\d",
)
MONEY = rule(
    "money",
    (r"\bu-?s ?(?=\$)", ""),
    (rf"{START}(\d\d?)s\.?(?= \d\d?d\b)|(?<=£\d )(\d\d?)s\b", _shillings),
    (rf"{START}(\d\d?)d\b", where(lambda found: found[1] not in "234" or "shilling" in found.string, r"\1p")),
    (
        rf"(?P<sign>{CURRENCY}) ?(?P<amount>{FIGURE}(?: to {CURRENCY}?{FIGURE})?)(?:[ -]?(?P<size>{_MAGNITUDE})\b)?",
        _money,
    ),
    (rf"{START}(?P<amount>{FIGURE})(?P<size>{_MAGNITUDE})? ?(?P<sign>{CURRENCY})", _money),
    (rf"{START}({FIGURE})(bn|mn)\b", lambda found: f"{found[1]} {_MAGNITUDES[found[2]]}"),
    (rf"{START}({FIGURE})k(?= (\w+))", where(lambda found: usage(found[2]).plural > 0.5, r"\1 thousand")),
    only_with=r"\d",
)
UNITS = rule(
    "measure",
    (r"(?<=\d)(ft|lbs?|st|hrs?|h)(?=\d)", r"\1 "),
    (_MEASURE, _measure),
    (rf"(?<=\d) ?/ ?(?={RATE})", " per "),
    (r"(?<=[a-z\d]) ?/ ?(hr?|min|sec|yr|wk|lb|kg|oz)\b", lambda found: f" per {units()[found[1]][0]}"),
    only_with=r"\d|\b(?:ft|lbs?|oz|[kcm]m|kg|mph|[hy]rs?|mins|yds?)\b",
)
