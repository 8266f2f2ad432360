"""Finding the phones of a word from one saying of it."""

from collections.abc import Iterator, Sequence

import numpy as np

from voicegame.audio.segmenter import Segment
from voicegame.hearing.hmm.acoustics import acoustics
from voicegame.hearing.hmm.search import Chain, Chains
from voicegame.hearing.phonetics.likeness import distance, is_vowel
from voicegame.hearing.sphinx import Sound, phone_loop

# Some string of phones always fits one recording better than the true one, so a change must earn its place.
_WORTH_A_CHANGE = 2.5
_WORTH_LEARNING = 4.0
_MOST_CHANGES = 6


def better_sound(segment: Segment, known: Sequence[str]) -> str:
    """One of the known pronunciations if it fits well enough, and otherwise what was said."""
    sound = Sound(segment)
    gaps = np.concatenate([[0], np.cumsum(sound.gaps)]).astype(np.float32)

    def best(ways: Sequence[str]) -> tuple[float, str]:
        chains = Chains([Chain(way, acoustics().senones([way])) for way in ways])
        scores = chains.each(sound.emissions, gaps, gaps[-1] - gaps) / sound.scale
        return float(scores.max()), ways[int(scores.argmax())]

    def climbed(way: str) -> tuple[float, str]:
        score = best([way])[0]
        for _ in range(_MOST_CHANGES):
            better, changed = best(list(_changes(way.split())))
            if better < score + _WORTH_A_CHANGE:
                break
            score, way = better, changed
        return score - _WORTH_A_CHANGE * min(distance(way, each) for each in known), way

    score, nearest = best(known)
    heard = " ".join(span.text for span in phone_loop().best_run(sound.emissions, sound.gaps)[1][:12])
    better, learnt = max(climbed(way) for way in (nearest, heard) if way)
    return learnt if better > score + _WORTH_LEARNING else nearest


def _changes(phones: list[str]) -> Iterator[str]:
    for at in range(len(phones) + 1):
        if at < len(phones) > 2:
            yield " ".join(phones[:at] + phones[at + 1 :])
        for phone in phone_loop().texts:
            yield " ".join([*phones[:at], phone, *phones[at:]])
            if at < len(phones) and is_vowel(phone) == is_vowel(phones[at]):
                yield " ".join([*phones[:at], phone, *phones[at + 1 :]])
