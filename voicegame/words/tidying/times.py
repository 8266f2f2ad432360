"""Times of day, dates, years and decades."""

import re

from voicegame.words.tidying.figures import START, STOP, WHOLE, nth, plural, said, year
from voicegame.words.tidying.lexicon import DETERMINERS, usage
from voicegame.words.tidying.measures import units
from voicegame.words.tidying.steps import Found, after, before, rule
from voicegame.words.wordlists import word_set

_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
_BEFORE_A_YEAR = word_set("in since until till before after circa year from the a an") | set(_MONTH.split("|"))
_BEFORE_A_TIME = word_set("at by until till before after from past around about")
_OF_PROPORTION = re.compile(r"\b(?:ratio|odds|scale|proportion|mix|chance|dilut|blend|split|gear|margin|majority|map)")


def _time_or_ratio(found: Found) -> str:
    numbers, half_of_day = re.split(r" ?[:.] ?", found["figures"]), found["half"]
    hour, minutes = numbers[0], numbers[1] if numbers[1:] else "00"
    could_be = len(hour) < 3 and int(hour) <= 24 and re.fullmatch(r"[0-5]\d", minutes) and not numbers[2:]
    if half_of_day and could_be:
        return f" {_clock(int(hour), minutes)} {half_of_day}-m "
    if half_of_day or not (":" in found[0] or (could_be and "." in found[0] and _ends_a_time(found))):
        return found[0]
    is_a_scale = _OF_PROPORTION.search(found.string) or (hour == "1" and minutes in ("10", "20", "25", "50"))
    if not could_be or (is_a_scale and before(found) not in _BEFORE_A_TIME and minutes[0] != "0"):
        return " ".join(numbers) if numbers == ["50", "50"] else " to ".join(numbers)
    if minutes != "00":
        return _clock(int(hour), minutes)
    if int(hour) % 24 == 0:
        return "midnight"
    says_so = after(found) in ("o'clock", "hours", "noon", "midnight")
    return f"{int(hour)}{' hundred' if int(hour) > 12 else ''}" + (
        "" if says_so else " hours" if int(hour) > 12 else " o'clock"
    )


def _ends_a_time(found: Found) -> bool:
    """As in "at 9.30", and not in "at 9.30 metres"."""
    return before(found) in ("at", "until", "till") and after(found) not in units()


def _clock(hour: int, minutes: str) -> str:
    return said(str(hour)) + (
        "" if minutes == "00" else f" {'oh ' if minutes[0] == '0' else ''}{said(str(int(minutes)))}"
    )


def _is_a_date(found: Found) -> bool:
    """Not so in "to march 5 miles" or "a game that 2 may play"."""
    if found["month"] in ("march", "may"):
        return before(found) in ("on", "every") or (before(found) != "to" and not after(found).isalnum())
    return usage(after(found)).plural < 0.5


def _date(found: Found) -> str:
    if not _is_a_date(found) or not 0 < int(found["day"]) <= 31:
        return found[0]
    if found[0][0].isalpha():
        return f"{found['month']} the {nth(found['day'])}"
    return f"{'' if before(found) in DETERMINERS else 'the '}{nth(found['day'])} of {found['month']}"


def _is_a_year(found: Found) -> bool:
    """Not so in "1760 yards" or "an army of 1250 men", whatever stands before them."""
    if after(found) in units() and before(found) not in ("the", "a", "an"):
        return False
    counts = usage(after(found)).plural > 0.5 or after(found) in ("square", "cubic")
    return before(found) in _BEFORE_A_YEAR or not counts


def _several(found: Found) -> str:
    words = year(found[1]) if len(found[1]) == 4 else said(found[1].lstrip("0") or "0")
    return plural(words.removeprefix("one ") if found[1].endswith("00") else words)


CLOCK = rule(
    "time or ratio",
    (rf"{START}(\d{{1,2}}(?:[:.]\d\d)?(?: ?[ap]\.?m\.?)?) ?[-–] ?(?=\d{{1,2}}(?::\d\d| ?[ap]\.?m\b))", r"\1 to "),
    (
        rf"{START}(?P<figures>\d{{1,2}}\.\d\d(?![\d%]|\.\d)|\d+(?:(?::| : ){WHOLE})*)"
        r"(?: ?(?P<half>[ap])\.?m\b(?:\.(?! (?:an?|the) ))?)?",
        _time_or_ratio,
    ),
    only_with=r"\d",
)
DATES = rule(
    "date",
    (r"(\d(?:st|nd|rd|th)[ -])c(?:ent)?(?:\.|(?![\w-]))", r"\1century "),
    (r"\bc(?=1\d{3}\b)", "about "),
    (
        rf"{START}(\d{{1,4}}) ?(b\.?c\.?e|b\.?c|a\.?d|c\.?e)\b\.?",
        lambda found: f"{year(found[1])} {'-'.join(found[2].replace('.', ''))}",
    ),
    (r"\ba\.?d\.? (\d{1,4})\b", lambda found: f"a-d {year(found[1])}"),
    (r"(?:(?<=century )|(?<=centuries ))(bc|ad)\b", lambda found: "-".join(found[1])),
    (rf"\b(?P<month>{_MONTH}) (?P<day>\d\d?)(?:st|nd|rd|th)?{STOP}", _date),
    (rf"{START}(?P<day>\d\d?)(?:st|nd|rd|th)? (?P<month>{_MONTH})\b", _date),
    (rf"(?:(?<!\w)')?{START}(\d{{1,4}})'?s\b", _several),
    (
        rf"{START}(?<!\d,)(?:1\d|20)\d\d{STOP}(?!,\d{{3}})",
        lambda found: year(found[0]) if _is_a_year(found) and found[0] != "1000" else found[0],
    ),
    only_with=r"\d|centur",
)
