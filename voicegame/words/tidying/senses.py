"""The numbered senses of a dictionary entry: "1. a row of guns. 2. a row of rooms"."""

import re
from collections.abc import Sequence

from voicegame.plain import folded

_NUMBERINGS = (
    [str(number) for number in range(1, 21)],
    ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"],
    list("abcdefgh"),
    list("①②③④⑤⑥⑦⑧"),
)
_MARKS = (
    r"[(\[]{0}[)\]]\.?",
    r"{0}(?:\.?\)|[.:](?![\d.]|[a-z]\.)| [-–—](?= \D))",
    r"{0}(?:(?<=[①-⑧])|(?<=\d)(?= (?:an?|the|to) (?!\d|day|week|month|year|hour|minute|penny)))",
)
_MAY_BE_NUMBERED = re.compile(r"[2②]|\b(?:b|ii)[.:)\] ]", re.IGNORECASE)
# What may stand before the first number: labels, the word itself, how it is said.
_HEADING = re.compile(r"(?:\s|[(\[/][^()\[\]/]*[)\]/][.:,]?|[\w'-]+ ?(?:[.:,–—]|- |(?=[(\[/]))){0,8}")


def senses_of(text: str) -> list[str]:
    """Each sense without its number, and with any heading that they share. A text with one sense gives `[text]`."""
    return _senses(text, _NUMBERINGS)


def _senses(text: str, numberings: Sequence[list[str]]) -> list[str]:
    for numbering in numberings if _MAY_BE_NUMBERED.search(text) else ():
        for mark in _MARKS:
            if senses := _split(text, [rf"(?<![^\s;,])(?:{mark.format(number)})" for number in numbering]):
                within = [other for other in numberings if other != numbering]  # "1. (a) ... (b) ... 2. ..."
                return [each for sense in senses for each in _senses(sense, within)]
    return [text]


def _split(text: str, marks: Sequence[str]) -> list[str]:
    first = re.search(marks[0], text, re.IGNORECASE)
    if first and not _HEADING.fullmatch(text[: first.start()]):
        return []  # a list within one sense: "a tool for (1) cutting and (2) sewing"
    if not first and not re.search(rf"(?:;|\w\w\.)\s+(?={marks[1]})\W?2\S", text):
        return []  # some dictionaries give the first sense no number
    heading, rest = (text[: first.start()], text[first.end() :]) if first else ("", text)
    senses = []
    for mark in marks[1:]:
        found = [each for each in re.finditer(mark, rest, re.IGNORECASE) if _opens_a_sense(each)]
        if not found:
            break
        cut = next((each for each in found if rest[: each.start()].rstrip().endswith((".", ";", ","))), found[0])
        senses.append(rest[: cut.start()])
        rest = rest[cut.end() :]
    trimmed = [re.sub(r"(?:[\s;,]+(?:or|and))?[\s.;,]*$", "", sense).strip() for sense in (*senses, rest)]
    return [heading.lstrip() + sense for sense in trimmed] if senses and all(map(folded, trimmed)) else []


def _opens_a_sense(mark: re.Match[str]) -> bool:
    """Not so the first 2 of "1. a team of 2. 2. a pair"."""
    before, after = mark.string[: mark.start()], mark.string[mark.end() :]
    is_doubled = after.lstrip().startswith(mark[0])
    return bool(folded(before) and folded(after)) and not is_doubled
