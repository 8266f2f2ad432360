"""What a writer's phrases come to: a text, a correction, an answer, a request, or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import cast

from voicegame.frontends.spoken.dictation.replies import reply
from voicegame.frontends.spoken.dictation.revising import is_again, resembles, revised
from voicegame.frontends.spoken.dictation.transcribing import reweighed, transcribed, without_talkers
from voicegame.frontends.spoken.dictation.writer import Phrase, Presence, presence, sound_of
from voicegame.game.player import Player
from voicegame.hearing.dictation.scribe import Scribe
from voicegame.hearing.dictation.takes import Take
from voicegame.language.amendments import amendment
from voicegame.language.dictation import Draft, fake_or_request, look_of_a_definition
from voicegame.language.heard import Dictated, Expect, Heard, No, Order, Overheard, Unclear, Yes

# Log odds that it was the writer. With no word in play any sentence may be a dictation, so only its sound rules it out.
_PLAINLY, _UNLIKELY, _UNLIKELY_WITH_NO_WORD = 1.0, -1.0, -6.5
_A_CORRECTION = 2.0  # in place of the look of a definition
_SHORTEST_ANSWER, _ONE_WORD = 0.2, 0.7  # seconds
_LATE = 3.0  # seconds after a text, within which more words belong to it


@dataclass(frozen=True)
class History:
    """What a dictated text carries, for a correction of it to be weighed against."""

    takes: tuple[Take, ...]
    writer: Presence
    phrases: Sequence[Phrase] = ()  # of all of it, unless it has been changed since


@dataclass(frozen=True)
class Outcome:
    heard: Heard | None
    wordings: dict[str, float] = field(default_factory=dict)  # of a text, with their shares of the belief
    doubtful: bool = False  # it may have been table talk, with the writer yet to speak
    a_fake: bool = False  # so plainly, that anything doubtful before it was talk


@dataclass(frozen=True)
class Reader:
    scribe: Scribe
    expect: Expect
    draft: Draft
    players: tuple[Player, ...]
    overheard: str = field(compare=False)  # the last thing to be taken for talk

    @property
    def _history(self) -> History | None:
        return cast(History | None, self.draft.history)

    def outcome(self, phrases: Sequence[Phrase]) -> Outcome:
        phrases = without_talkers(self.scribe, phrases) if self.draft.word else phrases
        voice, listed = presence(phrases), phrases[0].listed if len(phrases) == 1 else []
        if listed and phrases[0].utterance.verdict.certain and not self._may_be_a_doubt(listed[0], phrases[0]):
            return self._answer(listed[0], voice)
        if self._history and self._history.writer.drowns(voice):
            return Outcome(None)
        take = transcribed(self.scribe, phrases, self.expect, self.draft)
        if take is None and (listed or self.expect is not Expect.DICTATION):
            spoke = any(phrase.utterance.verdict.like_an_answer for phrase in phrases)
            return self._answer(listed[0] if listed else Unclear() if spoke else None, voice)
        take = take or self.scribe.plainly(sound_of(phrases), max(each.utterance.segment.voice for each in phrases))
        heard = self._meaning(take, phrases, listed)
        if before := heard and self._cut_off(heard, take, phrases):
            return self._joined([*before, *phrases])
        return self._text(heard, take, phrases) if isinstance(heard, Dictated) else self._answer(heard, voice)

    def _may_be_a_doubt(self, listed: Heard, phrase: Phrase) -> bool:
        """The closed vocabulary has no doubts in it, and can be certain that "I'm not sure" is a yes."""
        longer = phrase.utterance.segment.spoken > _ONE_WORD
        return self.expect is Expect.READ_BACK and isinstance(listed, Yes | No) and longer

    def _meaning(self, take: Take, phrases: Sequence[Phrase], listed: Sequence[Heard]) -> Heard | None:
        heard: Heard | None = None
        if take.wordings and self.expect is Expect.DICTATION:
            heard = fake_or_request(take.text, self.players)
        elif take.wordings:
            heard = reply(take, listed, self.expect, self.draft.offered, self.players)
        elif presence(phrases).nearness > _UNLIKELY:
            a_word = max(each.utterance.segment.spoken for each in phrases) > _SHORTEST_ANSWER
            heard = Unclear() if take.garbled or (a_word and self.expect is Expect.READ_BACK) else None
        unsettled = heard is None or type(heard) is Unclear
        return listed[0] if listed and unsettled and not isinstance(listed[0], Yes) else heard

    def _is_the_writer(self, voice: Presence) -> bool:
        return self._history is None or self._history.writer.takes_in(voice)

    def _answer(self, heard: Heard | None, voice: Presence) -> Outcome:
        """Anybody may ask for a pause, but a neighbour's yes or no is not about a text that they have not heard."""
        return Outcome(
            Overheard() if isinstance(heard, Yes | No | Unclear) and not self._is_the_writer(voice) else heard
        )

    def _cut_off(self, heard: Heard, take: Take, more: Sequence[Phrase]) -> Sequence[Phrase]:
        """The text that these phrases go on with, if any. Nobody corrects a read-back that has hardly begun."""
        before, said = self._history.phrases if self._history else (), amendment(take.text)
        if not before or more[0].utterance.segment.start > before[-1].utterance.segment.end + _LATE:
            return ()
        corrects = said.denies or said.swap or said.spelt or is_again(said.words, self.draft.offered)
        return (
            () if isinstance(heard, Yes | No | Order) or corrects or not self._is_the_writer(presence(more)) else before
        )

    def _joined(self, phrases: Sequence[Phrase]) -> Outcome:
        """The two halves are better heard together."""
        afresh = replace(self, expect=Expect.DICTATION, draft=replace(self.draft, offered="", history=None))
        outcome = afresh.outcome(phrases)
        if not isinstance(whole := outcome.heard, Dictated):
            return Outcome(None)
        history = replace(cast(History, whole.history), phrases=())
        return replace(outcome, heard=replace(whole, adds=True, history=history))

    def _text(self, heard: Dictated, take: Take, phrases: Sequence[Phrase]) -> Outcome:
        draft, voice = self.draft, presence(phrases)
        take = reweighed(take, a_definition=self.expect is Expect.DICTATION and bool(draft.word))
        look, said = look_of_a_definition(take.text), amendment(take.text)
        if draft.offered and not said.words:
            return self._answer(Unclear(), voice)
        corrects = draft.offered and (said.denies or said.adds or said.spelt or resembles(said.words, draft.offered))
        odds = voice.nearness + (max(look, _A_CORRECTION) if corrects and self._is_the_writer(voice) else look)
        if is_again(take.text, self.overheard):  # a writer who was ignored says it again, and a neighbour does not
            odds = max(odds, _PLAINLY)
        if odds < (_UNLIKELY if draft.word else _UNLIKELY_WITH_NO_WORD):
            return Outcome(Overheard(take.text))
        if draft.offered:
            revision = revised(take, draft.offered, self._history.takes if self._history else (), draft.rejected)
            text, *others = revision.texts or [""]
            heard = Dictated(text, None, tuple(others), said.adds, History(revision.takes, voice))
        else:
            text, *others = take.wordings
            heard = replace(heard, text=text, others=tuple(others), history=History((take,), voice, phrases))
        wordings = take.shares if not draft.offered else {text: 1.0} if text else {}
        return Outcome(heard, wordings, odds < _PLAINLY and not heard.or_else, look > 0 or voice.whispered)
