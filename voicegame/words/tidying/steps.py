"""Tidying is a series of named rules, so that each change to a definition can be put down to one."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from voicegame.words.wordlists import items_of, lines_of

Found = re.Match[str]
Replacement = str | Callable[[Found], str]

LONE = r"(?<![\w'-])"  # with END, makes a word of what stands between them; a word in quotes is not one
END = r"(?![\w'-])"
OPENER = r"(?:an?|the|to|someone|somebody|something|when|having|being|one who)\b(?!['-])"

_TOKEN = re.compile(r"[\w'-]+|\S")
_NEARBY = 80  # characters


class Rule(NamedTuple):
    name: str
    applied_to: Callable[[str], str]


class Change(NamedTuple):
    rule: str
    before: str
    after: str


@dataclass
class Draft:
    text: str
    changes: list[Change] = field(default_factory=list)

    def follow(self, rules: Iterable[Rule]) -> bool:
        """Apply each once, and say whether the text is now different."""
        start = self.text
        for name, applied_to in rules:
            if (after := applied_to(self.text)) != self.text:
                self.changes.append(Change(name, self.text, after))
                self.text = after
        return self.text != start


def rule(name: str, *substitutions: tuple[str, Replacement], only_with: str = "") -> Rule:
    """`only_with` is a pattern that saves trying the others on a text that lacks it."""
    compiled = [(re.compile(pattern), replacement) for pattern, replacement in substitutions]
    is_worth_trying = re.compile(only_with).search

    def applied_to(text: str) -> str:
        for pattern, replacement in compiled if is_worth_trying(text) else ():
            if (changed := pattern.sub(replacement, text)) != text:
                text = " ".join(changed.split())
        return text

    return Rule(name, applied_to)


def where(condition: Callable[[Found], object], template: str) -> Replacement:
    return lambda found: found.expand(template) if condition(found) else found[0]


def before(found: Found, back: int = 1) -> str:
    """The word or mark that many places before a match, or "" if there is none."""
    tokens = _TOKEN.findall(found.string[max(found.start() - _NEARBY, 0) : found.start()])
    return str(tokens[-back]) if len(tokens) >= back else ""


def after(found: Found, on: int = 1) -> str:
    tokens = _TOKEN.findall(found.string[found.end() : found.end() + _NEARBY])
    return str(tokens[on - 1]) if len(tokens) >= on else ""


@cache
def headed_list(name: str) -> dict[str, frozenset[str]]:
    """One whose lines are "heading: item, item". A heading may have several lines."""
    found: dict[str, frozenset[str]] = {}
    for heading, _, items in (line.partition(":") for line in lines_of(name)):
        found[heading] = found.get(heading, frozenset()).union(items_of(items))
    return found
