"""A remark in the speaker's own words, as Whisper has it."""

import math
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from voicegame.audio.segmenter import Segment
from voicegame.hearing.excerpt import Excerpt
from voicegame.hearing.phonetics.likeness import distance
from voicegame.hearing.phonetics.pronouncing import looked_up
from voicegame.hearing.vocabulary import Vocabulary, word_list
from voicegame.hearing.whisper import Whisper
from voicegame.plain import folded

_LEAST_WINDOW, _ROOM_TO_STOP = 8.0, 5.0  # seconds; with less silence after the speech, Whisper runs on
FLATTER = 0.5  # a beam's scores overstate how much better its best is
_SAME_NAME = 0.45  # Anne for Ann, but not Dan
_HAIL, _SAME_HAIL = "HH EY M AA D", 0.95  # "hey mud" and "hey Maud", but not "hey Mom"


@dataclass(frozen=True)
class Transcript:
    wordings: dict[str, float]  # with their shares of the belief, likeliest first
    confidence: float  # the mean log probability of the likeliest's tokens
    excerpt: Excerpt

    @property
    def text(self) -> str:
        return next(iter(self.wordings))


def transcribe(whisper: Whisper, segment: Segment, vocabulary: Vocabulary) -> Transcript:
    seconds = segment.end - segment.start
    excerpt = whisper.excerpt(segment.samples, vocabulary.hint, max(_LEAST_WINDOW, seconds + _ROOM_TO_STOP))
    found = excerpt.transcripts(6 + round(6 * seconds))
    odds: dict[str, float] = defaultdict(float)
    for text, score, _ in found:
        odds[respelt(said_once(text), vocabulary)] += math.exp(FLATTER * (score - found[0][1]) * found[0][2])
    shares = {text: odds[text] / sum(odds.values()) for text in sorted(odds, key=lambda text: -odds[text])}
    return Transcript(shares, found[0][1], excerpt)


def said_once(text: str) -> str:
    """Whisper fills a short window by starting again, and is then cut off."""
    sentences = re.split(r"(?<=[.?!]) ", text)
    for at in range(1, len(sentences)):
        first, again = (folded(" ".join(part)) for part in (sentences[:at], sentences[at:]))
        if (f"{first} " * len(again)).startswith(again):
            return " ".join(sentences[:at])
    return text


def respelt(text: str, vocabulary: Vocabulary) -> str:
    """With "hey mod" and the players' names as they are written, where Whisper wrote something that sounds the same."""
    spellings = {folded(name.spelling) for name in vocabulary.names.values()}

    def as_a_name(match: re.Match[str]) -> str:
        word = match[0].lower()
        if word in spellings or word in word_list("everyday_words"):
            return match[0]
        ways = [(way, name.spelling) for name in vocabulary.names.values() for way in name.sounds]
        near = [(distance(sound, way), spelling) for sound in looked_up(word) for way, spelling in ways]
        return min(near)[1] if near and min(near)[0] <= _SAME_NAME else match[0]

    return re.sub(r"\b[A-Z][a-z]+", as_a_name, hail_respelt(text, spellings))


def hail_respelt(text: str, names: Collection[str] = ()) -> str:
    if (opening := re.match(r"(\w+)\W+(\w+)", text)) and opening[2].lower() not in names:
        sounds = [looked_up(word.lower())[:1] for word in opening.groups()]
        if (
            all(sounds)
            and opening[1].lower() != "a"
            and distance(f"{sounds[0][0]} {sounds[1][0]}", _HAIL) <= _SAME_HAIL
        ):
            return f"Hey mod{text[opening.end() :]}"
    return text
