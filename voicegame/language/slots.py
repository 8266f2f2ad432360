"""Names and numbers, pulled out of a text so that what is left shows what was meant by them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from voicegame.language.numbers import cardinal, ordinal
from voicegame.plain import folded

NAME, NUMBER, PLACE = "<name>", "<number>", "<place>"

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_PLACES = {
    "last but one": -2, "one before last": -2, "one before the last": -2, "next to last": -2, "penultimate": -2,
    "last": -1, "final one": -1, "bottom one": -1, "top one": 1, "middle": 0,
}  # fmt: skip
_FROM_THE_END = ("last", "to last", "from last", "from the end", "from the bottom")
_DETERMINERS = {
    "the", "that", "this", "which", "a", "another", "any", "every", "each", "your", "my", "same", "his", "her",
}  # fmt: skip
_AFTER_A_PRONOUN = {"more", "of", "up", "sec", "second", "moment", "about", "with", "who", "where", "vote"}
_SOUNDS_LIKE = {"won": 1, "to": 2, "too": 2, "tree": 3, "free": 3, "for": 4, "fore": 4, "ate": 8}
_BEFORE_A_NUMBER = {"number", "for", "with", "take", "its", "meant", "say", "said", "pick", "choose", "on", "be", "is"}
_REFUSING = re.compile(r"\b(?:not|isnt|never|instead of|rather than|from)(?: (?:the|number|for))*$")
_DENYING = re.compile(r"\b(?:not|isnt|instead of)$")
_FOLLOWING = re.compile(r"\b(?:as|with|like|what|whatever|copy|follow)$")
_REPAIRING = {"no", "nah", "wait", "sorry", "mean", "meant", "said", "actually", "make", "to", "um", "er", "so", "go"}


@dataclass(frozen=True)
class Word:
    written: str
    bare: str  # folded
    opens: bool  # a clause
    opens_sentence: bool
    hyphenated: bool = False  # to the word before


@dataclass(frozen=True)
class Slot:
    kind: str
    value: int | str
    at: int  # among the tokens
    alone: bool  # in its clause


@dataclass(frozen=True)
class Parsed:
    tokens: tuple[str, ...]  # folded words, with the kind of each slot in its place
    slots: tuple[Slot, ...]

    @property
    def numbers(self) -> list[int]:
        return [slot.value for slot in self.slots if isinstance(slot.value, int)]

    @property
    def number(self) -> int | None:
        """The one that the speaker settled on: "two, no wait, three" and "three, not two", but not "two or three"."""
        wanted = [slot for slot in self.slots if isinstance(slot.value, int) and not self._after(_REFUSING, slot)]
        for earlier, later in pairwise(wanted):
            repaired = _REPAIRING & set(self.tokens[earlier.at : later.at]) or (later.alone and not earlier.alone)
            if later is wanted[-1] and earlier.value != later.value and not repaired:
                return None
        return int(wanted[-1].value) if wanted else None

    @property
    def amount(self) -> int | None:
        """The ten of "first to ten"."""
        return Parsed(self.tokens, tuple(slot for slot in self.slots if slot.kind == NUMBER)).number

    @property
    def names(self) -> list[str]:
        """But for those that are denied, or only followed."""
        slots = [slot for slot in self.slots if slot.kind == NAME and not self._after(_DENYING, slot)]
        own = [slot for slot in slots if not self._after(_FOLLOWING, slot)] or slots
        return list(dict.fromkeys(str(slot.value) for slot in own))

    @property
    def followed(self) -> str:
        """The Ben of "Ann, same as Ben"."""
        slots = (slot for slot in self.slots if slot.kind == NAME and self._after(_FOLLOWING, slot))
        return next((str(slot.value) for slot in slots if slot.value not in self.names), "")

    def _after(self, words: re.Pattern[str], slot: Slot) -> bool:
        return bool(words.search(" ".join(self.tokens[: slot.at])))


Stranger = Callable[[Sequence[Word], int], bool]  # whether the word at a place is somebody's name


def parse(text: str, names: Mapping[str, str], stranger: Stranger | None = None) -> Parsed:
    """`names` are players' names by the folded words that stand for them."""
    words, tokens, slots, at = list(_words(text)), list[str](), list[Slot](), 0
    while at < len(words):
        kind, value, length = _name(words, at, names, stranger) or _number(words, at) or ("", "", 1)
        if kind:
            alone = words[at].opens and all(word.opens for word in words[at + length : at + length + 1])
            slots.append(Slot(kind, value, len(tokens), alone))
        tokens.append(kind or words[at].bare)
        at += length
    return Parsed(tuple(tokens), tuple(slots))


def _words(text: str) -> Iterator[Word]:
    end = 0
    for match in _WORD.finditer(text):
        between, first = text[end : match.start()], not end
        if bare := folded(match[0]):
            opens_sentence = first or bool(re.search(r"[.?!]", between))
            opens = opens_sentence or bool(re.search(r"[,;:&+]", between))
            yield Word(match[0], bare, opens, opens_sentence, between == "-")
        end = match.end()


def _phrases(words: Sequence[Word], at: int) -> Iterator[tuple[str, int]]:
    """The runs of words that begin here, longest first."""
    for length in range(min(4, len(words) - at), 0, -1):
        if not any(word.opens for word in words[at + 1 : at + length]):
            yield " ".join(word.bare for word in words[at : at + length]), length


def _name(
    words: list[Word], at: int, names: Mapping[str, str], stranger: Stranger | None
) -> tuple[str, str, int] | None:
    """A possessive is split off in `words`, so that "Tom's" is a name and more."""
    owner = re.fullmatch(r"(.+)['’]s", words[at].written)
    if owner and words[at].bare not in names:
        apart = [
            Word(owner[1], folded(owner[1]), words[at].opens, words[at].opens_sentence),
            Word("'s", "'s", False, False),
        ]
        if apart[0].bare in names or (stranger and stranger([*words[:at], *apart, *words[at + 1 :]], at)):
            words[at : at + 1] = apart
    length = 0
    while stranger and at + length < len(words) and not (length and words[at + length].opens):
        if not stranger(words, at + length):
            break
        length += 1
    if length:
        rest = (f"{'-' if word.hyphenated else ' '}{word.written}" for word in words[at + 1 : at + length])
        return NAME, words[at].written + "".join(rest), length
    return next(((NAME, names[phrase], length) for phrase, length in _phrases(words, at) if phrase in names), None)


def _number(words: Sequence[Word], at: int) -> tuple[str, int, int] | None:
    word, before = words[at], words[at - 1].bare if at else ""
    for phrase, length in _phrases(words, at):
        if phrase in _numerals() and not (phrase == "one" and _is_pronoun(words, at)):
            kind, value = _numerals()[phrase]
            if not (phrase == "second" and before in ("a", "one", "1", "on")):
                return kind, value, length
    stranded = before in _BEFORE_A_NUMBER and at + 1 == len(words) and word.bare != before
    if word.bare in _SOUNDS_LIKE and not word.opens and (before == "number" or stranded):
        return NUMBER, _SOUNDS_LIKE[word.bare], 1
    return None


def _is_pronoun(words: Sequence[Word], at: int) -> bool:
    """As in "that one", "the horse one" and "one more"."""
    clause = []
    for back in range(at, max(at - 3, 0), -1):
        if words[back].opens:
            break
        clause.append(words[back - 1].bare)
    if clause[:1] and clause[0] in _BEFORE_A_NUMBER | {"to"}:
        return False
    following = words[at + 1].bare if at + 1 < len(words) and not words[at + 1].opens else ""
    placed = bool(clause) and _numerals().get(clause[0], ("",))[0] == PLACE
    return placed or following in _AFTER_A_PRONOUN or bool(_DETERMINERS & set(clause))


@cache
def _numerals() -> dict[str, tuple[str, int]]:
    numerals = {phrase: (PLACE, place) for phrase, place in _PLACES.items()}
    for number in range(1, 100):
        numerals |= dict.fromkeys((cardinal(number), str(number)), (NUMBER, number))
    for number in range(1, 14):
        figures = f"{number}{ordinal(number)[-2:]}"
        numerals |= dict.fromkeys((ordinal(number), figures), (PLACE, number))
        ends = (f"{way} {end}" for way in (ordinal(number), figures) for end in _FROM_THE_END)
        numerals |= dict.fromkeys(ends, (PLACE, -number))
    return numerals
