"""Dictionary words that sound like a name, for a recogniser that can learn no new word."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from voicegame.hearing.phonetics.likeness import distance, is_vowel
from voicegame.hearing.phonetics.pronouncing import entries

_CLOSE = 0.65
_EACH_JOIN = 0.25  # a name in pieces is a little worse than a name in one
_ALIKE = {"B": "P", "D": "T", "G": "K", "V": "F", "DH": "TH", "Z": "S", "ZH": "SH", "JH": "CH", "NG": "N"}


def _outline(phones: str) -> str:
    return " ".join("_" if is_vowel(phone) else _ALIKE.get(phone, phone) for phone in phones.split())


class SoundAlikes:
    def __init__(self, known: Callable[[str], bool]) -> None:
        self._by_outline: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for word, phones in entries():
            if known(word):
                self._by_outline[_outline(phones)].append((word, phones))

    def of(self, phones: str) -> list[str]:
        """The nearest few words, or runs of words, best first."""
        parts = phones.split()

        @cache
        def from_phone(start: int) -> list[tuple[float, str]]:
            if start == len(parts):
                return [(-_EACH_JOIN, "")]
            ways = [(cost + 1, rest) for cost, rest in from_phone(start + 1)]  # leaving a phone out
            for end in range(start + 1, min(len(parts), start + 12) + 1):
                for cost, word in self._words(" ".join(parts[start:end])):
                    ways += [(cost + more + _EACH_JOIN, f"{word} {rest}".strip()) for more, rest in from_phone(end)]
            return sorted(set(ways))[:4]

        ways = [(cost, words) for cost, words in from_phone(0) if words and cost < len(parts) / 2]
        return [words for cost, words in ways if cost <= ways[0][0] + _CLOSE]

    def _words(self, phones: str) -> list[tuple[float, str]]:
        return sorted((distance(phones, theirs), word) for word, theirs in self._by_outline.get(_outline(phones), ()))[
            :3
        ]
