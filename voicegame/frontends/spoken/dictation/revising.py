"""What the text should be after a correction, by the sound of the correction and of the takes before it."""

import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voicegame.hearing.dictation.takes import Take
from voicegame.hearing.letters import words_spelt
from voicegame.hearing.phonetics.likeness import distance
from voicegame.hearing.phonetics.pronouncing import word_sounds
from voicegame.language.amendments import Amendment, amendment
from voicegame.language.numbers import in_words
from voicegame.plain import folded

# Shares of their phones by which two strings of words differ.
_MISHEARD, _SAME_TEXT = 0.6, 0.5
_MOST_WEIGHED, _PLACES = 8, 3  # texts, each of which costs a pass of the decoder for every take
_LONGEST_PATCH = 4  # words
# In log probability. An earlier take was misheard once already, so it counts for less than the new one.
_PER_UNLIKENESS, _A_MISHEARD_LETTER = 8.0, 3.0
_EARLIER_TAKE, _EARLIER_TAKE_OF_A_PATCH = 0.6, 0.25
_OPENS_A_DEFINITION = re.compile(r"(?:an?|to|the|when|some\w+)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Revision:
    texts: list[str]  # likeliest first, and none that sounds like a rejected one
    takes: tuple[Take, ...]  # those that are of the whole text


def revised(take: Take, offered: str, earlier: Sequence[Take], rejected: Sequence[str]) -> Revision:
    """`take` may add to the text that was `offered`, put some of its words right, say it again or say another."""
    words, first = offered.split(), amendment(take.text)
    said = [(each, odds) for text, odds in take.wordings.items() if (each := amendment(text)).words]
    refused = {sound(text) for text in (offered, *rejected)}
    if first.adds and not is_again(first.words, offered):
        return Revision([f"{offered} {each.words}" for each, _ in said if each.adds], ())
    if is_a_patch(first, offered):
        odds = _best([(text, odds + more) for each, odds in said for text, more in _patched(words, each)], refused)
        return Revision(_weighed(odds, [(each, _EARLIER_TAKE_OF_A_PATCH) for each in earlier]), tuple(earlier))
    again = [(each.words, odds) for each, odds in said]
    if not is_again(first.words, offered):
        return Revision(list(_best(again, refused)), (take,))
    # Each take may have got right what the other got wrong.
    blends = [(text, again[0][1]) for text in _blends(folded(first.words).split(), folded(offered).split())]
    others = [(text, again[-1][1]) for each in earlier for text in list(each.wordings)[:2]]
    texts = _best([again[0], *blends[:2], *again[1:], *others], refused)
    witnesses = [(take, 1.0), *((each, _EARLIER_TAKE) for each in earlier)]
    return Revision(_weighed(dict.fromkeys(texts, 0.0), witnesses), (*earlier[-1:], take))


def is_a_patch(said: Amendment, offered: str) -> bool:
    """Whether it stands for a part of the text. A whole one is about as long, or else starts like a definition."""
    if said.swap and resembles(said.swap[0], offered) and not is_again(said.words, offered):
        return True
    count = len(said.words.split())
    if count > _LONGEST_PATCH or (count > 1 and is_again(said.words, offered) and count >= len(offered.split())):
        return False
    return resembles(said.words, offered) or count == 1 or (count == 2 and not _OPENS_A_DEFINITION.match(said.words))


def resembles(words: str, offered: str) -> bool:
    """Whether they sound like some stretch of the text."""
    return any(unlike < _MISHEARD for unlike, *_ in _places(offered.split(), words))


def sound(text: str) -> str:
    return " ".join(phones for word in _words(text) for phones in word_sounds(word)[:1])


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:'[a-z]+)?", in_words(text).lower())


def _unlikeness(one: str, other: str) -> float:
    ours, theirs = sound(one), sound(other)
    return distance(ours, theirs) / max(ours.count(" ") + 1, theirs.count(" ") + 1, 3)


def is_again(words: str, offered: str) -> bool:
    return _unlikeness(words, offered) < _SAME_TEXT


def _places(words: Sequence[str], patch: str) -> list[tuple[float, int, int]]:
    """The stretches that sound most like it."""
    count = len(patch.split())
    spans = [(at, at + size) for size in range(max(count - 1, 1), count + 3) for at in range(len(words) - size + 1)]
    return sorted((_unlikeness(" ".join(words[start:end]), patch), start, end) for start, end in spans)[:_PLACES]


def _patched(words: Sequence[str], said: Amendment) -> Iterator[tuple[str, float]]:
    old, new = said.swap or (said.words, said.words)
    ways = {new: 0.0}
    if said.spelt:
        ways = {new.replace(said.spelt, word): -_A_MISHEARD_LETTER * off for word, off in words_spelt(said.spelt)}
    for way, odds in ways.items():
        places = _places(words, old if said.swap else way)
        # A stretch that sounds just like the patch is the one that was misheard again, and no other need be tried.
        for unlike, start, end in places[:1] if places and not places[0][0] else places:
            yield " ".join([*words[:start], way, *words[end:]]), odds - _PER_UNLIKENESS * unlike


def _blends(new: list[str], old: list[str]) -> list[str]:
    changes = [each for each in difflib.SequenceMatcher(None, new, old).get_opcodes() if each[0] != "equal"]
    return [" ".join([*new[:start], *old[first:last], *new[end:]]) for _, start, end, first, last in changes]


def _best(texts: Sequence[tuple[str, float]], refused: set[str]) -> dict[str, float]:
    """One for each sound, since a read-back cannot tell "night" from "knight"."""
    kept: dict[str, tuple[str, float]] = {}
    for text, odds in sorted(texts, key=lambda each: -each[1]):
        if (said := sound(text)) not in refused:
            kept.setdefault(said, (text, odds))
    return dict(list(kept.values())[:_MOST_WEIGHED])


def _weighed(odds: dict[str, float], witnesses: Sequence[tuple[Take, float]]) -> list[str]:
    totals = dict(odds)
    for take, weight in witnesses if len(odds) > 1 else ():
        for text, support in zip(odds, take.support(list(odds)), strict=True):
            totals[text] += weight * support
    return sorted(totals, key=lambda text: -totals[text])
