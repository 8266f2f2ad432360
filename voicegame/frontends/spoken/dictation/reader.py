"""What a writer's phrases come to: a text, a correction, an answer, a request, or nothing."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import cast

from voicegame.frontends.spoken.dictation.revising import Revision, is_a_patch, is_again, resembles, revised
from voicegame.frontends.spoken.dictation.writer import Phrase, Presence, presence, sound_of
from voicegame.game.player import Player
from voicegame.hearing.dictation.scribe import FIRST_TRY, SECOND_TRY, Scribe
from voicegame.hearing.dictation.takes import Take
from voicegame.hearing.posteriors import softmax
from voicegame.language import phrases as set_phrases
from voicegame.language.amendments import Amendment, amendment
from voicegame.language.dictation import Draft, fake_or_request, look_of_a_definition, without_talk
from voicegame.language.heard import Dictated, Expect, Heard, No, Order, Overheard, Unclear, Yes
from voicegame.language.intents import read

_SURE, _A_CLEAR_YES = 0.6, 0.8  # beliefs
_LONGEST_ANSWER = 1.2  # seconds; anything longer may be the text again, and is worth the larger model
# Log odds that it was the writer. With no word in play any sentence may be a dictation, so only its sound rules it out.
_PLAINLY, _UNLIKELY, _UNLIKELY_WITH_NO_WORD = 1.0, -1.0, -6.5
_A_CORRECTION = 2.0  # as its look


@dataclass(frozen=True)
class History:
    """What a dictated text carries, for a correction of it to be weighed against."""

    takes: tuple[Take, ...]
    writer: Presence


@dataclass(frozen=True)
class Outcome:
    heard: Heard | None
    doubtful: bool = False  # it may have been table talk, with the writer yet to speak


@dataclass(frozen=True)
class Reader:
    scribe: Scribe
    expect: Expect
    draft: Draft
    players: tuple[Player, ...]
    overheard: str = field(compare=False)  # the last thing to be taken for talk

    def outcome(self, phrases: Sequence[Phrase]) -> Outcome:
        voice, history = presence(phrases), cast(History | None, self.draft.history)
        listed = phrases[0].listed if len(phrases) == 1 else []
        if listed and phrases[0].utterance.verdict.certain:
            return Outcome(self._from_the_writer(listed[0], voice, history))
        samples, answering = sound_of(phrases), self.expect is not Expect.DICTATION
        brief = answering and sum(phrase.utterance.segment.spoken for phrase in phrases) < _LONGEST_ANSWER
        patience = 0 if self.expect is Expect.WAY_OUT else SECOND_TRY if self.draft.tries and not brief else FIRST_TRY
        take = self.scribe.by_whisper(samples, phrases[0].utterance.vocabulary.hint + self._lead_in(), patience)
        if take is None and (listed or answering):
            spoke = any(phrase.utterance.verdict.like_an_answer for phrase in phrases)
            return Outcome(self._from_the_writer(listed[0], voice, history) if listed else Unclear() if spoke else None)
        take = take or self.scribe.plainly(samples, max(phrase.utterance.segment.voice for phrase in phrases))
        if not take.wordings:
            return Outcome(Unclear() if take.garbled and voice.nearness > _UNLIKELY else None)
        heard = self._answer(take) if answering else fake_or_request(take.text, self.players)
        if not isinstance(heard, Dictated):
            return Outcome(self._from_the_writer(heard, voice, history))
        return self._text(heard, take, voice, history)

    def _lead_in(self) -> str:
        word, part = self.draft.word.capitalize(), self.draft.part
        return f" {word}{f', {part}' if part else ''}:" if word and self.expect is Expect.DICTATION else ""

    def _from_the_writer(self, heard: Heard, voice: Presence, history: History | None) -> Heard:
        """Anybody may ask for a pause, but a neighbour's yes or no is not about a text that they have not heard."""
        stranger = history and isinstance(heard, Yes | No | Unclear) and not history.writer.takes_in(voice)
        return Overheard() if stranger else heard

    def _answer(self, take: Take) -> Heard:
        """A text, if it puts the read-back right."""
        shares = dict(zip(take.wordings, softmax(list(take.wordings.values())), strict=True))
        reading, said = read(shares, self.expect, self.players), amendment(take.text)
        meant = next(iter(reading.heard(_SURE)), Unclear())
        if self.expect is Expect.READ_BACK and self.draft.offered and self._amends(said, meant):
            return Dictated(take.text)
        clear = reading.belief > _A_CLEAR_YES and not re.search(r"\b(?:but|except)\b|\?", take.text)
        return Unclear() if isinstance(meant, Yes) and not clear else meant

    def _amends(self, said: Amendment, meant: Heard) -> bool:
        if not said.words or set_phrases.look_up(said.words, self.expect, self.players):
            return False
        if said.spelt or (said.swap and resembles(said.swap[0], self.draft.offered)):
            return True
        by_itself = read({said.words: 1.0}, self.expect, self.players).heard(_A_CLEAR_YES)
        if by_itself or (isinstance(meant, Yes | Order) and not (said.denies or said.adds)):
            return False
        like_a_text = look_of_a_definition(said.words) > 0 and not is_a_patch(said, self.draft.offered)
        return said.denies or said.adds or like_a_text or resembles(said.words, self.draft.offered)

    def _text(self, heard: Dictated, take: Take, voice: Presence, history: History | None) -> Outcome:
        draft = self.draft
        take = replace(take, wordings=_without_talk(take.wordings))
        look, revision = look_of_a_definition(take.text), Revision(list(take.wordings), (take,))
        if draft.offered:
            said = amendment(take.text)
            if not said.words:
                return Outcome(Unclear())
            if said.denies or said.adds or said.spelt or resembles(said.words, draft.offered):
                look = max(look, _A_CORRECTION if not history or history.writer.takes_in(voice) else -math.inf)
        odds = voice.nearness + look
        insisted = is_again(take.text, self.overheard)  # a writer who was ignored says it again; a neighbour does not
        if odds < (_UNLIKELY if draft.word else _UNLIKELY_WITH_NO_WORD) and not insisted:
            return Outcome(Overheard(take.text))
        if draft.offered:
            revision = revised(take, draft.offered, history.takes if history else (), draft.rejected)
            heard = Dictated("", adds=amendment(take.text).adds)
        if not (texts := revision.texts):
            return Outcome(replace(heard, history=history))
        text = replace(heard, text=texts[0], others=tuple(texts[1:]), history=History(revision.takes, voice))
        return Outcome(text, doubtful=odds < _PLAINLY and not (heard.or_else or insisted))


def _without_talk(wordings: dict[str, float]) -> dict[str, float]:
    kept: dict[str, float] = {}
    for text, odds in wordings.items():
        kept.setdefault(without_talk(text), odds)
    return kept
