"""When to decide on an utterance. Its clock is the blocks that it has been given, however late that is."""

import math
from collections import deque
from dataclasses import dataclass

from voicegame.audio.echo.control import Cleaned
from voicegame.audio.echo.own_voice import OwnVoice
from voicegame.audio.murmurs import Murmurs
from voicegame.audio.samples import STEP
from voicegame.audio.segmenter import Segment, Segmenter
from voicegame.hearing.candidates import Priors
from voicegame.hearing.dictation.nearness import nearness, voiced
from voicegame.hearing.judge import Judge, Verdict, circumstances
from voicegame.hearing.speller import Speller
from voicegame.hearing.vocabulary import Vocabulary

# Seconds of silence. What is beyond doubt is decided early; the rest must prove not to be the start of a sentence.
_EARLY, _EARLY_IN_NOISE, _LATE, _PAUSE_FOR_THOUGHT = 0.22, 0.34, 0.47, 2.0
_NOISY = 22.0  # decibels above the room, under which the faint end of a word is lost
_LONG_SPELLING, _LONGEST_SPELLING = 22.0, 29.0  # cut at the next breath, and regardless
_BREATH = 0.3
_AS_LOUD = 8.0  # decibels
_ONLY_RINGING = 15.0  # decibels above the room, for a sound that ends with the mod's line
_CHATTER_FADES, _LONGEST_WORD, _LONGEST_SET_PHRASE = 8.0, 0.9, 1.6  # seconds
_OVER_THE_MOD = -0.8  # log odds of a command: most of what is said while the mod speaks is said to the table
_OWN_VOICE = Verdict()


@dataclass(frozen=True)
class Utterance:
    vocabulary: Vocabulary  # the one that it began under
    segment: Segment
    verdict: Verdict
    text: str | None  # the letters that were taken down
    under_mod: bool  # it ended while the mod was still speaking
    mangled: bool  # by echo that could not be removed
    decided: float
    # Only of what is private:
    nearness: float = 0.0  # log odds that it was said into the microphone
    voiced: float = 1.0  # 0 for a whisper


class Endpointer:
    def __init__(self, segmenter: Segmenter, judge: Judge, speller: Speller) -> None:
        self._segmenter, self._judge, self._speller = segmenter, judge, speller
        self._murmurs: tuple[Vocabulary, Murmurs] | None = None  # while the vocabulary is private
        self._priors: Priors = {}
        self._blocks = 0
        self._vocabularies: deque[tuple[float, Vocabulary | None]] = deque([(-math.inf, None)], maxlen=32)
        self._own_voice, self._trusted = OwnVoice(), True
        self._mod_heard = self._mangled = -math.inf  # until when
        self._verdict: tuple[float, Verdict] | None = None  # on the open utterance, and where that ended then
        self._talk: deque[Segment] = deque(maxlen=16)

    @property
    def now(self) -> float:
        return self._blocks * STEP

    @property
    def busy(self) -> bool:
        if self._murmurs and self._murmurs[1].open:
            return True
        vocabulary = self._vocabulary(self._segmenter.start)
        return self._segmenter.open and vocabulary is not None and not vocabulary.private

    def feed(self, block: Cleaned, vocabulary: Vocabulary | None, priors: Priors) -> list[Utterance]:
        self._priors = priors
        if vocabulary is not self._vocabularies[-1][1]:
            self._vocabularies.append((self.now, vocabulary))
        trusted = block.trusted or not block.over_mod
        left_over = trusted > self._trusted and self._segmenter.open and self._segmenter.silence > 2 * STEP
        utterances = self.finish() if trusted < self._trusted or left_over or block.samples is None else []
        utterances += self._turn_to(vocabulary)
        self._blocks, self._trusted = self._blocks + 1, trusted
        self._own_voice.add(block.played)
        self._mod_heard = self.now if block.over_mod else self._mod_heard
        self._mangled = self._mangled if trusted else self.now
        if block.samples is None:
            self._segmenter.skip(self._blocks - 1)
            return utterances
        self._segmenter.feed(self._blocks - 1, block.samples, block.residue)
        if self._murmurs:
            residue = block.residue * block.over_mod  # what is left of the cover is steady, like the room
            utterances += self._phrase(
                self._murmurs[1].feed(self._blocks - 1, block.samples, residue, self._segmenter.voice)
            )
        return utterances + self._decide_if_due() if self._segmenter.open else utterances

    def finish(self) -> list[Utterance]:
        phrase = self._phrase(self._murmurs[1].close()) if self._murmurs else []
        return phrase + self._decide(due=True, now_or_never=True) if self._segmenter.open else phrase

    def was_no_chatter(self, segment: Segment) -> None:
        """It has since been understood."""
        self._talk = deque((talk for talk in self._talk if talk is not segment), self._talk.maxlen)

    def _vocabulary(self, time: float) -> Vocabulary | None:
        return next((each for since, each in reversed(self._vocabularies) if since <= time + STEP / 2), None)

    def _turn_to(self, vocabulary: Vocabulary | None) -> list[Utterance]:
        """A phrase that is under way keeps its vocabulary, unless the visit is over."""
        private = vocabulary if vocabulary and vocabulary.private else None
        murmurs = self._murmurs[1] if self._murmurs else None
        cut_short = self._phrase(murmurs.close()) if murmurs and not private else []
        if not (private and murmurs and murmurs.open):
            self._murmurs = (private, murmurs or Murmurs()) if private else None
        return cut_short

    def _phrase(self, segment: Segment | None) -> list[Utterance]:
        if segment is None or self._murmurs is None:
            return []
        ringing = segment.end < self._mod_heard + _BREATH and segment.above_room < _ONLY_RINGING
        if segment.start < self._mod_heard and (ringing or self._own_voice.made(segment)):
            return []
        vocabulary, under_mod = self._murmurs[0], segment.end <= self._mod_heard
        short = segment.spoken < _LONGEST_SET_PHRASE
        verdict = self._judge.weigh(segment, vocabulary, circumstances(segment, 0.0), {}) if short else Verdict()
        mangled = segment.start < self._mangled
        manner = nearness(segment), voiced(segment)
        return [Utterance(vocabulary, segment, verdict, None, under_mod, mangled, self.now, *manner)]

    def _decide_if_due(self) -> list[Utterance]:
        segmenter = self._segmenter
        vocabulary, silence = self._vocabulary(segmenter.start), segmenter.silence
        if vocabulary and vocabulary.letters:
            pause = _BREATH if segmenter.length > _LONG_SPELLING else _PAUSE_FOR_THOUGHT
            return self.finish() if silence > pause or segmenter.length > _LONGEST_SPELLING else []
        segmenter.forget_all_but(_LONGEST_SPELLING / 3)
        if silence > _LATE:
            return self._decide(due=True)
        early = _EARLY if segmenter.above_room > _NOISY else _EARLY_IN_NOISE
        return self._decide(due=False) if early < silence <= early + STEP else []

    def _decide(self, *, due: bool, now_or_never: bool = False) -> list[Utterance]:
        """Before it is `due`, only a certain verdict ends the utterance."""
        vocabulary = self._vocabulary(self._segmenter.start)
        if vocabulary and vocabulary.letters:
            segment = self._segmenter.whole()
        else:
            segment = self._segmenter.latest(_LATE)
            vocabulary = self._vocabulary(segment.start)
            if vocabulary and vocabulary.letters and not now_or_never:  # spelling has begun out of a babble
                self._segmenter.begin_at(segment.start)
                return []
        vocabulary = None if vocabulary and vocabulary.private else vocabulary  # that is for the murmurs
        verdict = self._weigh(segment, vocabulary) if vocabulary else Verdict()
        if not due and not verdict.certain:
            return []
        self._segmenter.close(understood=bool(verdict.understood))
        self._verdict = None
        if vocabulary is None or verdict is _OWN_VOICE:
            return []
        text, mangled = None, segment.start < self._mangled
        if not verdict.understood and not mangled:
            if vocabulary.letters and segment.end > self._mod_heard:  # what ended under the question is no answer
                text = self._speller.take_down(segment)
            elif segment.spoken > _LONGEST_WORD:  # a failed answer is no chatter
                self._talk.append(segment)
        return [Utterance(vocabulary, segment, verdict, text, segment.end <= self._mod_heard, mangled, self.now)]

    def _weigh(self, segment: Segment, vocabulary: Vocabulary) -> Verdict:
        """An early verdict stands, unless more has been said since."""
        if self._verdict is None or abs(self._verdict[0] - segment.end) > 2 * STEP:
            own = self._own_voice.made(segment)
            setting = circumstances(segment, self._chatter(segment))
            unasked = (meaning for phrase, meaning in vocabulary.phrases.items() if phrase not in vocabulary.answers)
            priors = {**dict.fromkeys(unasked if segment.end <= self._mod_heard else (), _OVER_THE_MOD), **self._priors}
            verdict = _OWN_VOICE if own else self._judge.weigh(segment, vocabulary, setting, priors)
            self._verdict = segment.end, verdict
        return self._verdict[1]

    def _chatter(self, segment: Segment) -> float:
        """Seconds of recent talk that was about as loud as this. Where there is some, more is likely."""
        near = [talk for talk in self._talk if talk.level > segment.level - _AS_LOUD]
        return sum(min(talk.spoken, 2.0) * math.exp((talk.end - segment.start) / _CHATTER_FADES) for talk in near)
