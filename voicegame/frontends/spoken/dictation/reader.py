"""What a writer's phrases come to: a text, a correction, an answer, a request, or nothing."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import cast

from voicegame.frontends.spoken.dictation.revising import Revision, is_a_patch, is_again, resembles, revised
from voicegame.frontends.spoken.dictation.writer import Phrase, Presence, presence, sound_of
from voicegame.game.player import Player
from voicegame.hearing.dictation.scribe import FIRST_TRY, SECOND_TRY, Scribe
from voicegame.hearing.dictation.takes import Take
from voicegame.hearing.phonetics.pronouncing import looked_up
from voicegame.language import phrases as set_phrases
from voicegame.language.amendments import Amendment, amendment
from voicegame.language.dictation import Draft, fake_or_request, look_of_a_definition, odds_of_a_fake, without_talk
from voicegame.language.heard import Dictated, Expect, Heard, No, Order, Overheard, Unclear, Yes
from voicegame.language.intents import read

_LIKELY, _SURE, _A_CLEAR_YES = 0.4, 0.6, 0.8  # beliefs
_SHORTEST_ANSWER, _LONGEST_ANSWER = 0.2, 0.6  # seconds; anything longer may be a correction, for the larger model
# Log odds that it was the writer. With no word in play any sentence may be a dictation, so only its sound rules it out.
_PLAINLY, _UNLIKELY, _UNLIKELY_WITH_NO_WORD = 1.0, -1.0, -6.5
_A_CORRECTION = 2.0  # as its look
_PLAINLY_NEAR, _A_LITTLE = 4.0, 1.0  # log odds of nearness
_SHORTEST_TALK = 0.6  # seconds
_LIKE_A_FAKE = 3.0  # log odds, past which the classifier only has favourite subjects
_PER_LOOK, _NO_SUCH_WORD = 0.3, 2.0  # in log probability: for the log odds of a fake, and for an invented word
_LATE = 3.0  # seconds after a text, within which more words belong to it
_SPELLING = " It is spelt K-I-T-E-S. H-I-N-G-E."


@dataclass(frozen=True)
class History:
    """What a dictated text carries, for a correction of it to be weighed against."""

    takes: tuple[Take, ...]
    writer: Presence
    phrases: Sequence[Phrase] = ()  # of all of it, unless it has been changed since

    def goes_on_in(self, more: Sequence[Phrase]) -> bool:
        """Nobody corrects a read-back that they have hardly begun to hear."""
        soon = self.phrases and more[0].utterance.segment.start < self.phrases[-1].utterance.segment.end + _LATE
        return bool(soon) and self.writer.takes_in(presence(more))


@dataclass(frozen=True)
class Outcome:
    heard: Heard | None
    doubtful: bool = False  # it may have been table talk, with the writer yet to speak
    wordings: dict[str, float] = field(default_factory=dict)  # of a text, with their shares of the belief


@dataclass(frozen=True)
class Reader:
    scribe: Scribe
    expect: Expect
    draft: Draft
    players: tuple[Player, ...]
    overheard: str = field(compare=False)  # the last thing to be taken for talk

    def outcome(self, phrases: Sequence[Phrase]) -> Outcome:
        phrases = self._without_talkers(phrases)
        voice, history = presence(phrases), cast(History | None, self.draft.history)
        listed = phrases[0].listed if len(phrases) == 1 else []
        if listed and phrases[0].utterance.verdict.certain:
            return Outcome(self._from_the_writer(listed[0], voice, history))
        if history and history.writer.drowns(voice):  # such as what is left of the read-back's echo
            return Outcome(None)
        take = self._take(phrases)
        if take is None and (listed or self.expect is not Expect.DICTATION):
            spoke = any(phrase.utterance.verdict.like_an_answer for phrase in phrases)
            return Outcome(self._from_the_writer(listed[0], voice, history) if listed else Unclear() if spoke else None)
        take = take or self.scribe.plainly(sound_of(phrases), max(each.utterance.segment.voice for each in phrases))
        heard = self._meaning(take, phrases, listed)
        if history and heard and history.goes_on_in(phrases) and self._is_no_reply(heard, take):
            return self._continued(history, phrases)
        if isinstance(heard, Dictated):
            return self._text(heard, take, phrases, history)
        return Outcome(heard and self._from_the_writer(heard, voice, history))

    def _is_no_reply(self, heard: Heard, take: Take) -> bool:
        said = amendment(take.text)
        corrects = said.denies or said.swap or said.spelt or is_again(said.words, self.draft.offered)
        return not (isinstance(heard, Yes | No | Order) or corrects)

    def _continued(self, history: History, more: Sequence[Phrase]) -> Outcome:
        """The writer was cut off, and the two halves are better heard together."""
        afresh = replace(self, expect=Expect.DICTATION, draft=replace(self.draft, offered="", history=None))
        outcome = afresh.outcome([*history.phrases, *more])
        if not isinstance(whole := outcome.heard, Dictated):
            return Outcome(None)
        return replace(
            outcome, heard=replace(whole, adds=True, history=replace(cast(History, whole.history), phrases=()))
        )

    def _take(self, phrases: Sequence[Phrase]) -> Take | None:
        spoken = sum(phrase.utterance.segment.spoken for phrase in phrases)
        patience = SECOND_TRY if self.draft.tries or self.draft.offered else FIRST_TRY
        brief = self.expect is not Expect.DICTATION and spoken < _LONGEST_ANSWER
        hint = phrases[0].utterance.vocabulary.hint + self._lead_in()
        take_down = partial(self.scribe.by_whisper, sound_of(phrases), hint)
        speech = presence(phrases).nearness > _PLAINLY_NEAR or any(
            each.utterance.segment.voice > 0.9 for each in phrases
        )
        if brief or not (speech and self.scribe.larger.ready(patience)):  # it is not to be kept busy with the dishes
            take = take_down(larger=False)
            if brief or not (take and (take.wordings or take.garbled) and self.scribe.larger.ready(patience)):
                return take
        return take_down(larger=True)

    def _meaning(self, take: Take, phrases: Sequence[Phrase], listed: Sequence[Heard]) -> Heard | None:
        heard: Heard | None = None
        if take.wordings:
            heard = (
                fake_or_request(take.text, self.players)
                if self.expect is Expect.DICTATION
                else self._answer(take, listed)
            )
        elif presence(phrases).nearness > _UNLIKELY:
            answered = self.draft.offered and max(each.utterance.segment.spoken for each in phrases) > _SHORTEST_ANSWER
            heard = Unclear() if take.garbled or (answered and self.expect is Expect.READ_BACK) else None
        unsettled = heard is None or type(heard) is Unclear
        return listed[0] if listed and unsettled and not isinstance(listed[0], Yes) else heard

    def _without_talkers(self, phrases: Sequence[Phrase]) -> Sequence[Phrase]:
        """In a room that hardly rings, a neighbour sounds much like the writer. Then their words tell them apart."""
        nearest = max(phrase.utterance.nearness for phrase in phrases)
        for phrase in phrases if self.draft.word else ():
            heard = phrase.utterance
            farther = heard.nearness < min(nearest - _A_LITTLE, _PLAINLY_NEAR)
            if phrase.talk is None and farther and heard.segment.spoken > _SHORTEST_TALK:
                take = self.scribe.by_whisper(heard.segment.samples, "", larger=False) if heard.voiced > 0.5 else None
                sentence = take.text if take and len(take.text.split()) > 2 else ""
                phrase.talk = bool(sentence) and heard.nearness + 2 * look_of_a_definition(sentence) < 2 * _UNLIKELY
        return [phrase for phrase in phrases if not phrase.talk] or phrases

    def _lead_in(self) -> str:
        word, part = self.draft.word.capitalize(), self.draft.part
        if self.expect is not Expect.DICTATION or not word:
            return ""
        return _SPELLING if self.draft.spelling else f" {word}{f', {part}' if part else ''}:"

    def _from_the_writer(self, heard: Heard, voice: Presence, history: History | None) -> Heard:
        """Anybody may ask for a pause, but a neighbour's yes or no is not about a text that they have not heard."""
        stranger = history and isinstance(heard, Yes | No | Unclear) and not history.writer.takes_in(voice)
        return Overheard() if stranger else heard

    def _answer(self, take: Take, listed: Sequence[Heard]) -> Heard:
        """A text, if it puts the read-back right."""
        reading, said = read(take.shares, self.expect, self.players), amendment(take.text)
        meant = next(iter(reading.heard(_LIKELY)), Unclear())
        if self.expect is Expect.READ_BACK and self.draft.offered and self._amends(said, meant):
            return Dictated(take.text)
        if not isinstance(meant, Yes):
            return meant if reading.belief > _SURE else Unclear()
        seconded = meant in (*listed, *set_phrases.look_up(take.text, self.expect, self.players))
        hedged = re.search(r"\b(?:but|except|guess|suppose)\b|\?", take.text)
        return meant if (seconded or reading.belief > _A_CLEAR_YES) and not hedged else Unclear()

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

    def _text(self, heard: Dictated, take: Take, phrases: Sequence[Phrase], history: History | None) -> Outcome:
        draft, voice = self.draft, presence(phrases)
        take = _reweighed(take, self.expect is Expect.DICTATION and bool(draft.word))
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
        whole = () if draft.offered else phrases
        text = replace(heard, text=texts[0], others=tuple(texts[1:]), history=History(revision.takes, voice, whole))
        doubtful = odds < _PLAINLY and not (heard.or_else or insisted)
        return Outcome(text, doubtful, {texts[0]: 1.0} if draft.offered else take.shares)


def _reweighed(take: Take, a_definition: bool) -> Take:
    """Whisper does not know that "did argue with it" is no definition, and makes up words more often than players."""
    odds: dict[str, float] = {}
    for wording, by_sound in take.wordings.items():
        text = without_talk(wording)
        invented = sum(not looked_up(word) for word in re.findall(r"[a-z']{3,}", text.lower()))
        look = min(odds_of_a_fake(text), _LIKE_A_FAKE) if a_definition else 0.0
        odds.setdefault(text, by_sound - _NO_SUCH_WORD * invented + _PER_LOOK * look)
    return Take(dict(sorted(odds.items(), key=lambda wording: -wording[1])))
