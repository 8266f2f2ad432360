"""Taking down a word that is spelt aloud."""

from dataclasses import dataclass

from voicegame.audio.segmenter import Segment
from voicegame.hearing.letters import LETTERS, spelt
from voicegame.hearing.ration import Ration
from voicegame.hearing.second_opinion import SECONDS
from voicegame.hearing.sphinx import Sphinx

_HINT = "It is spelt A, B, C, D."
_SURE_VOICE = 0.6  # the detector's probability; any recogniser finds letters in a cough


@dataclass(frozen=True)
class Speller:
    sphinx: Sphinx
    ration: Ration

    def take_down(self, segment: Segment) -> str | None:
        """Empty if nothing could be made out, and None if nobody spoke."""
        if segment.voice <= _SURE_VOICE:
            return None
        steps = 8 + round(6 * segment.spoken)
        opinion = self.ration.ask(lambda whisper: whisper.opinion(segment.samples, _HINT, steps, SECONDS))
        return spelt(self.sphinx.spell(segment, LETTERS), opinion.text if opinion else "")
