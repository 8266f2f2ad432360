"""From a writer's phrases to wordings: what Whisper is told, which Whisper, and how its wordings are ranked."""

import re
from collections.abc import Sequence
from dataclasses import replace

from voicegame.audio.segmenter import Segment
from voicegame.frontends.spoken.dictation.revising import is_again
from voicegame.frontends.spoken.dictation.writer import PLAINLY_NEAR, Phrase, presence, sound_of
from voicegame.hearing.dictation.scribe import FIRST_TRY, SECOND_TRY, Scribe
from voicegame.hearing.dictation.spelt_words import letters_in, sounds_spelt
from voicegame.hearing.dictation.takes import Take
from voicegame.hearing.phonetics.pronouncing import looked_up
from voicegame.language.amendments import amendment
from voicegame.language.dictation import Draft, look_of_a_definition, odds_of_a_fake, without_talk
from voicegame.language.heard import Expect
from voicegame.plain import folded

_LONGEST_ANSWER, _SHORTEST_TALK, _THREE_LETTERS = 0.6, 0.6, 0.9  # seconds of speech
_SURE_VOICE = 0.9  # the detector's probability
_A_LITTLE_FARTHER, _TALK = 1.0, -2.0  # log odds
_LIKE_A_FAKE = 3.0  # log odds, past which the classifier only has favourite subjects
_PER_LOOK, _NO_SUCH_WORD = 0.3, 2.0  # in log probability: for those log odds, and for an invented word
_SPELT = 0.45  # Whisper's belief that there were letters
_RUN_TOGETHER = 2  # words that letters may have been taken for, as "all right" for R, I
_WORD_FIRST = re.compile(r"(?:[A-Z][a-z']+\W+(?:spel\w+\W+)?|I said |It(?:'s| is) (?:spel\w+ )?)(?:[A-Z]\W+){3}")
_SPELLING = " It is spelt K-I-T-E-S. H-I-N-G-E."


def transcribed(scribe: Scribe, phrases: Sequence[Phrase], expect: Expect, draft: Draft) -> Take | None:
    """None without Whisper."""
    take = _by_whisper(scribe, phrases, expect, draft)
    return _respelt(scribe, take, phrases, draft) if take and draft.offered and expect is not Expect.WAY_OUT else take


def _by_whisper(scribe: Scribe, phrases: Sequence[Phrase], expect: Expect, draft: Draft) -> Take | None:
    """The larger model is spared a yes or no, and what may be only the dishes until the smaller finds a voice in it."""
    segments, samples = [phrase.utterance.segment for phrase in phrases], sound_of(phrases)
    hint = phrases[0].utterance.vocabulary.hint + (_lead_in(draft) if expect is Expect.DICTATION else "")
    brief = expect is not Expect.DICTATION and sum(segment.spoken for segment in segments) < _LONGEST_ANSWER
    if brief or not scribe.larger.ready(SECOND_TRY if draft.tries or draft.offered else FIRST_TRY):
        return scribe.by_whisper(samples, hint)
    unsure = presence(phrases).nearness < PLAINLY_NEAR and max(segment.voice for segment in segments) < _SURE_VOICE
    if unsure and _is_silent(scribe.by_whisper(samples, hint)):
        return Take({})
    take = scribe.larger.take_down(samples, hint)
    # It takes a dog for somebody saying "woof", and the smaller one does not.
    perhaps_a_noise = not unsure and len(set(folded(take.text).split())) == 1
    return Take({}) if perhaps_a_noise and _is_silent(scribe.by_whisper(samples, hint)) else take


def _is_silent(take: Take | None) -> bool:
    return take is not None and not (take.wordings or take.garbled)


def _respelt(scribe: Scribe, take: Take, phrases: Sequence[Phrase], draft: Draft) -> Take:
    """If it is one word given in letters, its wordings become the words that they may spell."""
    spoken = sum(phrase.utterance.segment.spoken for phrase in phrases)
    whole = replace(phrases[0].utterance.segment, samples=sound_of(phrases), spoken=spoken)
    if not _is_spelt(take, whole, draft):
        return take
    borrowed = letters_in(f"{phrases[0].utterance.vocabulary.hint} {_SPELLING}")
    own = Take({text: odds for text, odds in take.wordings.items() if letters_in(text) not in borrowed})
    after_words = amendment(take.text).denies or bool(_WORD_FIRST.match(take.text))
    words = scribe.spelt_words.likeliest(whole, own, after_words=after_words)
    return Take({"-".join(word.upper()): odds for word, odds in words.items()}) if words else take


def _is_spelt(take: Take, whole: Segment, draft: Draft) -> bool:
    """Not if there is more to it, as in "B-U-R-P, not part", or Whisper has it well enough, as in "a loud B-U-R-P"."""
    said = amendment(take.text)
    others = len(re.findall(r"\b[A-Z]?[a-z']{2,}", said.words.replace(said.spelt, "")))
    if said.swap or (others and looked_up(said.spelt)):
        return False
    if sum(share for text, share in take.shares.items() if letters_in(text)) > _SPELT and others <= _RUN_TOGETHER:
        return True
    if not draft.spelling or whole.spoken < _THREE_LETTERS or others > 2 * _RUN_TOGETHER:
        return False
    return not is_again(take.text, draft.offered) and sounds_spelt(whole)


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
