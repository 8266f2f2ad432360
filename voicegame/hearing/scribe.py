"""Taking down what is on no list: dictation, and a word spelt aloud."""

from collections.abc import Callable
from dataclasses import dataclass

from voicegame.audio.samples import RATE, Samples
from voicegame.audio.segmenter import Segment
from voicegame.hearing.letters import LETTERS, spelt
from voicegame.hearing.ration import Ration
from voicegame.hearing.second_opinion import SECONDS
from voicegame.hearing.sphinx import Sphinx

_HINT = "It is spelt A, B, C, D."
_USUAL_DICTATION = 12 * RATE
_SURE_VOICE = 0.6  # the detector's probability; any recogniser finds words in a cough


@dataclass(frozen=True)
class Scribe:
    sphinx: Sphinx
    without_whisper: Callable[[Samples], str]
    ration: Ration

    def take_down(self, segment: Segment, letters: bool) -> str | None:
        """Empty if nothing could be made out, and None if nobody spoke."""
        samples = segment.samples
        if segment.voice <= _SURE_VOICE:
            return None
        if letters:
            steps = 8 + round(6 * segment.spoken)
            opinion = self.ration.ask(lambda whisper: whisper.opinion(samples, _HINT, steps, SECONDS))
            return spelt(self.sphinx.spell(segment, LETTERS), opinion.text if opinion else "")
        text = self.ration.ask(lambda whisper: whisper.transcribe(samples), len(samples) / _USUAL_DICTATION)
        return self.without_whisper(samples) if text is None else text
