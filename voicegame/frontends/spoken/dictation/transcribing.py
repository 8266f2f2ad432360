"""From a writer's phrases to wordings: what Whisper is told, which Whisper, and how its wordings are ranked."""

import re
from collections.abc import Sequence

from voicegame.frontends.spoken.dictation.writer import PLAINLY_NEAR, Phrase, presence, sound_of
from voicegame.hearing.dictation.scribe import FIRST_TRY, SECOND_TRY, Scribe
from voicegame.hearing.dictation.takes import Take
from voicegame.hearing.phonetics.pronouncing import looked_up
from voicegame.language.dictation import Draft, look_of_a_definition, odds_of_a_fake, without_talk
from voicegame.language.heard import Expect

_LONGEST_ANSWER, _SHORTEST_TALK = 0.6, 0.6  # seconds of speech
_SURE_VOICE = 0.9  # the detector's probability
_A_LITTLE_FARTHER, _TALK = 1.0, -2.0  # log odds
_LIKE_A_FAKE = 3.0  # log odds, past which the classifier only has favourite subjects
_PER_LOOK, _NO_SUCH_WORD = 0.3, 2.0  # in log probability: for those log odds, and for an invented word
_SPELLING = " It is spelt K-I-T-E-S. H-I-N-G-E."


def transcribed(scribe: Scribe, phrases: Sequence[Phrase], expect: Expect, draft: Draft) -> Take | None:
    """The larger model is spared a yes or no, and what may be only the dishes until the smaller finds a voice in it."""
    segments, samples = [phrase.utterance.segment for phrase in phrases], sound_of(phrases)
    hint = phrases[0].utterance.vocabulary.hint + (_lead_in(draft) if expect is Expect.DICTATION else "")
    brief = expect is not Expect.DICTATION and sum(segment.spoken for segment in segments) < _LONGEST_ANSWER
    if brief or not scribe.larger.ready(SECOND_TRY if draft.tries or draft.offered else FIRST_TRY):
        return scribe.by_whisper(samples, hint)
    if presence(phrases).nearness < PLAINLY_NEAR and max(segment.voice for segment in segments) < _SURE_VOICE:
        take = scribe.by_whisper(samples, hint)
        if take and not (take.wordings or take.garbled):
            return take
    return scribe.larger.take_down(samples, hint)


def without_talkers(scribe: Scribe, phrases: Sequence[Phrase]) -> Sequence[Phrase]:
    """In a room that hardly rings, a neighbour sounds much like the writer. Then their words tell them apart."""
    near = min(max(phrase.utterance.nearness for phrase in phrases) - _A_LITTLE_FARTHER, PLAINLY_NEAR)
    for phrase in (phrase for phrase in phrases if phrase.talk is None):
        heard = phrase.utterance
        if heard.nearness < near and heard.segment.spoken > _SHORTEST_TALK and not presence([phrase]).whispered:
            text = take.text if (take := scribe.by_whisper(heard.segment.samples, "")) else ""
            phrase.talk = len(text.split()) > 2 and heard.nearness + 2 * look_of_a_definition(text) < _TALK
    return [phrase for phrase in phrases if not phrase.talk] or phrases


def reweighed(take: Take, *, a_definition: bool) -> Take:
    """Whisper does not know that "did argue with it" is no definition, and makes up words more often than players."""
    odds: dict[str, float] = {}
    for wording, by_sound in take.wordings.items():
        text = without_talk(wording)
        invented = sum(not looked_up(word) for word in re.findall(r"[a-z']{3,}", text.lower()))
        look = min(odds_of_a_fake(text), _LIKE_A_FAKE) if a_definition else 0.0
        odds.setdefault(text, by_sound - _NO_SUCH_WORD * invented + _PER_LOOK * look)
    return Take(dict(sorted(odds.items(), key=lambda wording: -wording[1])))


def _lead_in(draft: Draft) -> str:
    if draft.spelling:
        return _SPELLING
    return f" {', '.join(filter(None, [draft.word.capitalize(), draft.part]))}:" if draft.word else ""
