"""A word given letter by letter. Whisper runs letters together, as "CHSC", but few runs of their sounds are words."""

import bisect
import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import numpy as np

from voicegame.audio.segmenter import Segment
from voicegame.hearing.dictation.takes import Take
from voicegame.hearing.hmm.acoustics import acoustics
from voicegame.hearing.hmm.cepstra import Frames
from voicegame.hearing.hmm.search import Chain, Chains, in_turn
from voicegame.hearing.letters import LETTERS, letters_apart
from voicegame.hearing.sphinx import Sound, phone_loop

_CAPITALS = re.compile(r"\b(?!OK\b)(?:[A-Z]{1,3}(?:[-., ]+[A-Z]{1,3}\b)+|[A-Z]{3,}\b)")
_BEAM, _KEPT, _SHORTEST = 40, 12, 3  # beginnings, words and letters
_LETTER = 10.0  # an insertion penalty, in log-likelihood summed over frames
_PER_FRAME_OF_WORDS = 1.5  # any sounds fit letters better than the right letters do
_HOPELESS, _NEARLY_AS_WELL = 15.0, 3.0  # in spreads of a score
_PER_FIT, _PER_LOG_USE, _PER_LETTER = 0.5, 0.3, 1.5  # in log probability
_RARE = 3  # uses, as which a word counts that may have been invented


def letters_in(text: str) -> str:
    """Whisper writes them as capitals."""
    return re.sub("[^a-z]", "", "".join(_CAPITALS.findall(text)).lower())


def sounds_spelt(segment: Segment) -> bool:
    """Whether letters fit it nearly as well as any sounds do, as they also fit "easy" and "okay"."""
    sound = Sound(segment)
    letters = Chains([Chain(letter, senones, _LETTER) for letter, senones in _ways()])
    return bool(sound.forward(phone_loop())[-1] - sound.forward(letters)[-1] < _NEARLY_AS_WELL * sound.scale)


class SpeltWords:
    def __init__(self, common_words: Callable[[], Mapping[str, int]]) -> None:
        """Each with how often it is used."""
        self._common_words = common_words

    def likeliest(self, segment: Segment, take: Take, *, after_words: bool) -> dict[str, float]:
        """With their log probabilities, by the sound and by the letters in Whisper's `take` of it."""
        sound, uses = Sound(segment), self._common_words()
        written = [(letters, share) for text, share in take.shares.items() if (letters := letters_in(text))]
        before = _lead_in(sound, after_words)
        words = sorted({*self._search(sound, before), *(each for each, _ in written if len(each) >= _SHORTEST)})
        chains = {letter: Chain(letter, acoustics().senones(ways[:1])) for letter, ways in LETTERS.items()}
        fits = in_turn([[chains[letter] for letter in word] for word in words], sound.emissions, sound.gaps, before)
        odds = {}
        for word, fit in zip(words, fits[-1].tolist(), strict=True):
            as_written = [math.log(share + 1e-9) - _PER_LETTER * letters_apart(word, each) for each, share in written]
            by_sound = _PER_FIT * (fit - _LETTER * len(word)) / sound.scale + np.logaddexp.reduce(as_written or [0.0])
            odds[word] = float(by_sound) + _PER_LOG_USE * math.log(uses.get(word, _RARE))
        best = sorted(odds, key=lambda word: -odds[word])[:_KEPT]
        return {word: odds[word] - odds[best[0]] for word in best}

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted(word for word in self._common_words() if len(word) >= _SHORTEST and word.isascii())

    def _first_from(self, beginning: str) -> str:
        at = bisect.bisect_left(self._in_order, beginning)
        return "".join(self._in_order[at : at + 1])

    def _search(self, sound: Sound, before: Frames) -> list[str]:
        """Beginnings grow a letter at a time, and are ranked as if the best run of any letters followed them."""
        ways = _ways()
        rest = sound.backward(Chains([Chain(letter, senones[::-1], _LETTER) for letter, senones in ways]))[:, None]
        waited = _lead_in(sound, False)[:, None]
        beam = {"": before}
        words: list[str] = []
        while longer := [
            Chain(text, senones)
            for beginning in beam
            for letter, senones in ways
            if self._first_from(text := beginning + letter).startswith(text)
        ]:
            ends = Chains(longer).endings(sound.emissions, np.stack([beam[each.text[:-1]] for each in longer], axis=1))
            scores = np.maximum.accumulate(ends - _LETTER - waited) + waited
            hopes = (scores + rest).max(axis=0)
            kept = [at for at in np.argsort(hopes)[-_BEAM:] if hopes[at] > rest[0, 0] - _HOPELESS * sound.scale]
            beam = {longer[at].text: scores[:, at] for at in kept}
            words += [text for text in beam if self._first_from(text) == text]
        return words


def _ways() -> list[tuple[str, Sequence[int]]]:
    return [(letter, acoustics().senones([way])) for letter in LETTERS for way in LETTERS[letter]]


def _lead_in(sound: Sound, any_words: bool) -> Frames:
    """The score up to each frame of what comes before the letters."""
    chains = phone_loop() if any_words else Chains([])
    return chains.any_number(sound.emissions - _PER_FRAME_OF_WORDS, sound.gaps)
