"""What the text should be after a correction, by all that Whisper thought the correction and the takes might be."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from voicegame.hearing.dictation.takes import Take
from voicegame.hearing.letters import words_spelt
from voicegame.hearing.phonetics.likeness import distance
from voicegame.hearing.phonetics.pronouncing import word_sounds
from voicegame.language.amendments import Amendment, amendment
from voicegame.language.numbers import in_words

# Shares of their phones by which two strings of words differ.
_MISHEARD, _SAME_TEXT = 0.6, 0.5
_PLACES, _LONGEST_PATCH = 3, 4  # that are tried for a patch, and its words
# In log probability.
_PER_PHONE = 2.5  # by which a text differs from one of a take's wordings
_PER_UNLIKENESS, _A_MISHEARD_LETTER = 8.0, 5.0
_ANOTHER_LENGTH = 3.0  # for a patch of more or fewer words than it replaces
_UNDOUBTED = 2.0  # for patching a place on which all of the earlier wordings agreed
_EARLIER_TAKE = 0.6  # it was misheard once already, so it counts for less than the new one
_OPENS_A_DEFINITION = re.compile(r"(?:an?|to|the|when|some\w+)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Revision:
    texts: list[str]  # likeliest first, and none that sounds like a rejected one
    takes: tuple[Take, ...]  # those that are of the whole text


def revised(take: Take, offered: str, earlier: Sequence[Take], rejected: Sequence[str]) -> Revision:
    """`take` may add to the text that was `offered`, put some of its words right, say it again or say another."""
    first = amendment(take.text)
    said = {each: odds for text, odds in reversed(take.wordings.items()) if (each := amendment(text)).words}
    if first.adds and not is_again(first.words, offered):
        return Revision([f"{offered} {each.words}" for each in reversed(said) if each.adds], ())
    if is_a_patch(first, offered):
        odds, takes = _patched(offered.split(), said, earlier), tuple(earlier)
    else:
        again = Take({each.words: odds for each, odds in reversed(said.items())})
        earlier = earlier if is_again(first.words, offered) else ()
        odds, takes = {text: _support(again.wordings, text) for text in _blends(again, earlier)}, (*earlier, again)
    totals = {
        text: odds[text] + _EARLIER_TAKE * sum(_support(each.wordings, text) for each in earlier) for text in odds
    }
    # One for each sound, since a read-back cannot tell "night" from "knight".
    by_sound = {sound(text): text for text in sorted(totals, key=lambda text: totals[text])}
    for text in (offered, *rejected):
        by_sound.pop(sound(text), None)
    return Revision(sorted(by_sound.values(), key=lambda text: -totals[text]), takes)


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


def is_again(words: str, offered: str) -> bool:
    return unlikeness(words, offered) < _SAME_TEXT


def sound(text: str) -> str:
    return " ".join(phones for word in _words(text) for phones in word_sounds(word)[:1])


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:'[a-z]+)?", in_words(text).lower())


def unlikeness(one: str, other: str) -> float:
    ours, theirs = sound(one), sound(other)
    return distance(ours, theirs) / max(ours.count(" ") + 1, theirs.count(" ") + 1, 3)


def _changes(old: list[str], new: list[str]) -> list[tuple[int, int, list[str]]]:
    """Stretches of the old, each with what the new has there."""
    steps = difflib.SequenceMatcher(None, old, new).get_opcodes()
    return [(start, end, new[first:last]) for kind, start, end, first, last in steps if kind != "equal"]


def _support(wordings: Mapping[str, float], text: str) -> float:
    """The log probability of a text, which may lie between the wordings. Asking Whisper itself would take seconds."""
    words = _words(text)

    def phones_apart(wording: str) -> float:
        changes = _changes(words, _words(wording))
        return sum(distance(sound(" ".join(words[start:end])), sound(" ".join(new))) for start, end, new in changes)

    return float(np.logaddexp.reduce([odds - _PER_PHONE * phones_apart(each) for each, odds in wordings.items()]))


def _blends(take: Take, earlier: Sequence[Take]) -> set[str]:
    """Every wording, and the likeliest with one stretch from another: each may be right where the other is wrong."""
    texts, words = [text for each in (take, *earlier) for text in each.wordings], _words(take.text)
    changes = (change for text in texts for change in _changes(words, _words(text)))
    return {*texts, *(" ".join([*words[:start], *new, *words[end:]]) for start, end, new in changes)}


def _places(words: Sequence[str], patch: str) -> list[tuple[float, int, int]]:
    """The stretches that sound most like it."""
    count = len(patch.split())
    spans = [(at, at + size) for size in range(max(count - 1, 1), count + 3) for at in range(len(words) - size + 1)]
    return sorted((unlikeness(" ".join(words[start:end]), patch), start, end) for start, end in spans)[:_PLACES]


def _patched(words: list[str], said: Mapping[Amendment, float], earlier: Sequence[Take]) -> dict[str, float]:
    """Texts, each with the log probability of the correction."""
    # A lone word is easily misheard twice, so what Whisper nearly wrote there in its sentence is tried too.
    bare = [" ".join(_words(word)) for word in words]
    remembered = [change for take in earlier for text in take.wordings for change in _changes(bare, _words(text))]
    heard: dict[str, float] = {}
    places: dict[tuple[int, int], float] = {}
    best, spelt = max(said.values()), max(said, key=lambda each: said[each]).spelt
    for each, odds in said.items():
        for way, slips in _ways(each, [word for *_, new in remembered for word in new]):
            heard[way] = max(odds - _A_MISHEARD_LETTER * slips, heard.get(way, -np.inf))
            for unlike, start, end in _places(words, each.swap[0] if each.swap else way):
                another_length = not each.swap and end - start != len(way.split())
                fit = odds - best - _PER_UNLIKENESS * unlike - _ANOTHER_LENGTH * another_length
                places[start, end] = max(fit, places.get((start, end), -np.inf))
    for start, end in places:
        undoubted = bool(remembered) and not any(start < last and first < end for first, last, _ in remembered)
        places[start, end] -= _UNDOUBTED * undoubted
    patches = [(*place, way.split()) for place in places for way in heard if len(way) > 1 or way in "aA"]
    patches += [(start, end, new) for start, end, new in remembered if (start, end) in places and new]
    texts: dict[str, float] = {}
    for start, end, new in patches:
        if not set(_words(" ".join(new))) < set(bare[start:end]):  # a word that was misheard again deletes nothing
            text = " ".join([*words[:start], *new, *words[end:]])
            patch, old = " ".join(new), " ".join(words[start:end])
            if spelt:  # of the words that the letters may spell, the right one sounds like the one that was misheard
                odds = heard.get(patch, -np.inf) - _PER_UNLIKENESS * unlikeness(old, patch)
            else:
                odds = _support(heard, patch)
            texts[text] = max(places[start, end] + odds, texts.get(text, -np.inf))
    return {text: odds for text, odds in texts.items() if odds > -np.inf}


def _ways(said: Amendment, expected: Sequence[str]) -> list[tuple[str, float]]:
    """The right words, each way with the letters that must have been misheard for it."""
    new = said.swap[1] if said.swap else said.words
    if not said.spelt:
        return [(new, 0)]
    return [(new.replace(said.spelt, word), slips) for word, slips in words_spelt(said.spelt, expected)]
