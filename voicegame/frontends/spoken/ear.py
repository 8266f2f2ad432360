"""The table as the mod hears it: blocks of samples in, timed meanings out."""

import math
import statistics
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Executor, Future
from dataclasses import replace
from typing import cast

from voicegame.audio.samples import Block
from voicegame.audio.segmenter import Segment
from voicegame.frontends.spoken.clashes import too_alike
from voicegame.frontends.spoken.dictation.desk import Desk
from voicegame.frontends.spoken.dictation.writer import Phrase
from voicegame.frontends.spoken.interpreter import Interpreted, Interpreter, worth_interpreting
from voicegame.frontends.spoken.vocabularies import priors_for, said_as, sounds, vocabulary_for
from voicegame.game.player import Player
from voicegame.game.rules import LONGEST_NAME
from voicegame.hearing.candidates import Candidate, Kind, Priors
from voicegame.hearing.endpointer import Utterance
from voicegame.hearing.listener import Listener
from voicegame.hearing.naming import Naming
from voicegame.hearing.phonetics.learning import better_sound
from voicegame.hearing.phonetics.likeness import distance
from voicegame.hearing.prints.album import Album
from voicegame.hearing.prints.spectra import Spectra, take_of
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.language.heard import (
    Blurted,
    Command,
    Expect,
    Heard,
    Interruption,
    Named,
    Newcomer,
    Unclear,
    command_in,
)

_NOTHING_LIKE_IT = 0.62  # the share of a name's phones by which what was said may differ from its spelling
_SHORT_NAME = 3.5  # phones; a shorter name gets as much leeway as this
_USUAL_POWER = 0.04**2
_MOST_LEARNT = 3
_MOST_VOTES = 32  # whose takes are kept until they are known to have stood
_MOST_WAITING = 2  # remarks, for the interpreter
_AFTER_A_HAIL = 6.0  # seconds in which the next remark is for the mod
_PADDING = 0.15  # seconds of other sound before a name, and twice that after it, where the room rings


class Ear:
    def __init__(self, listener: Listener, album: Album, interpreter: Interpreter, desk: Desk, aside: Executor) -> None:
        """Only the listener's worker changes the `album`. The `interpreter` works `aside`, so no vote waits for it."""
        self.listener, self.desk, self._album = listener, desk, album
        self._interpreter, self._aside = interpreter, aside
        self._interpreting: deque[tuple[Utterance, list[Heard], Future[Interpreted]]] = deque()
        self._hailed_until = -math.inf
        self._naming: Naming | None = None  # of the latest introduction
        self._players: tuple[Player, ...] = ()
        self._priors: Priors = {}
        self._expected = Expect.NOTHING
        self._last_short: Utterance | None = None
        self._powers = deque([_USUAL_POWER], maxlen=9)  # of the latest answers
        self._clear_votes: deque[tuple[float, str, Spectra]] = deque(maxlen=_MOST_VOTES)  # start, words and take

    @property
    def now(self) -> float:
        return self.listener.now

    @property
    def decoded(self) -> float:
        """Seconds of audio from which no more meanings are to come."""
        interpreting = (utterance.segment.start for utterance, *_ in self._interpreting)
        return min([self.listener.decoded, self.desk.since, *interpreting])

    @property
    def table_power(self) -> float:
        """Of a voice at the table, as this microphone has it."""
        return statistics.median(self._powers)

    def seat(self, players: Sequence[Player], likely_votes: Sequence[Heard] = ()) -> None:
        self._players = tuple(players)
        self._priors = priors_for(tuple(likely_votes), self._players)

    def expect(self, expect: Expect) -> None:
        self._expected = expect
        if expect is Expect.DICTATION:
            self.desk.warm_up()

    def feed(self, block: Block) -> list[Heard]:
        heard = self._meanings(self.listener.feed(block, vocabulary_for(self._expected, self._players), self._priors))
        return heard + self.desk.due(self.listener.decoded, busy=self.listener.busy)

    def finish(self) -> list[Heard]:
        heard = self._meanings(self.listener.finish())
        self.desk.finish()
        return heard + self.desk.due(self.listener.decoded, busy=False, last=True)

    def knows_voice(self, player: Player) -> bool:
        return said_as(player) in self._album.prints

    def learn(self, player: Player) -> Future[Player | None]:
        """From a newcomer's introduction, or else the last short utterance. None if it was nothing like the name."""
        others = [way for other in self._players if other.name != player.name for way in sounds(other)]
        newcomer = not any(said_as(player) == said_as(seated) for seated in self._players)
        if newcomer:
            return self.listener.worker.submit(self._learn_newcomer, player, others, self._naming)
        return self.listener.worker.submit(self._learn, player, others, self._last_short)

    def learn_voice(self, player: Player, segment: Segment) -> Future[bool]:
        return self.listener.worker.submit(self._album.learn, said_as(player), take_of(segment))

    def vote_stood(self, vote: Named) -> None:
        for start, words, take in self._clear_votes:
            if start == vote.start:
                self.listener.worker.submit(self._album.learn, words, take)

    def _learn(self, player: Player, others: Sequence[str], said: Utterance | None) -> Player | None:
        learnt = _learnt(player, others, said.segment) if said else None
        at_roll_call = said and said.vocabulary.run and len(said.verdict.understood) != 1  # its spelling may hide it
        if said and learnt and not said.vocabulary.strangers and (at_roll_call or _one_bare_name(said)):
            self._album.learn(said_as(player), take_of(said.segment))
        return learnt

    def _learn_newcomer(self, player: Player, others: Sequence[str], naming: Naming | None) -> Player | None:
        self._album.forget(said_as(player))  # any print under this name is of somebody who was misheard, or has gone
        segment = naming.only(sounds(player)) if naming else None
        learnt = _learnt(player, others, segment) if segment else None
        if segment and learnt:
            self._album.learn(said_as(player), take_of(segment))
        return learnt

    def _meanings(self, utterances: list[Utterance]) -> list[Heard]:
        for each in (each for each in utterances if each.vocabulary.private and not each.mangled):
            listed = [_meaning(candidate, each.vocabulary) for candidate in each.verdict.understood]
            self.desk.add(Phrase(each, listed), self._players)
        utterances = [each for each in utterances if each.mangled or not each.vocabulary.private]
        for each in (each for each in utterances if each.verdict.like_an_answer and not each.mangled):
            if each.verdict.understood:
                self._powers.append(each.segment.power)
            if each.verdict.understood or not each.under_mod:
                self._last_short = each
            if (
                each.verdict.certain
                and not each.verdict.unclear
                and _one_bare_name(each)
                and (name := each.verdict.understood[0]).kind is Kind.NAME
            ):
                self._clear_votes.append((name.start, each.vocabulary.spelt(name.phrase), take_of(each.segment)))
        heard: list[Heard] = []
        for each in utterances:
            listed, hailed = _understood(each), each.segment.start < self._hailed_until
            if each.verdict.like_an_answer or worth_interpreting(each, listed):
                self._hailed_until = -math.inf
            if worth_interpreting(each, listed):
                job = self._aside.submit(self._interpreter.interpret, each, listed, self._players, hailed)
                self._interpreting.append((each, listed, job))
            else:
                heard += [replace(meaning, decided=each.decided) for meaning in listed]
        return heard + self._interpreted()

    def _interpreted(self) -> list[Heard]:
        """A slow device that is falling behind a talkative table gives up on the older remarks."""
        for *_, job in list(self._interpreting)[:-_MOST_WAITING]:
            job.cancel()
        heard: list[Heard] = []
        while self._interpreting and self._interpreting[0][2].done():
            utterance, listed, job = self._interpreting.popleft()
            found = Interpreted(listed) if job.cancelled() else job.result()
            # A guess leaves the guard against talk up, or one mistake would let in the sentences after it.
            if found.well_heard and any(not isinstance(each, Unclear) for each in found.heard):
                self.listener.was_no_chatter(utterance)
            if any(isinstance(each, Newcomer) for each in found.heard):
                self._naming = found.naming
            if Command.HAIL in map(command_in, found.heard):
                self._hailed_until = utterance.segment.end + _AFTER_A_HAIL
            heard += [replace(each, decided=utterance.decided) for each in found.heard]
        return heard


def _one_bare_name(utterance: Utterance) -> bool:
    """With no "um" or "I'm" before it."""
    verdict, (start, end) = utterance.verdict, utterance.segment.times
    unpadded = [name.start - start < _PADDING and end - name.end < 2 * _PADDING for name in verdict.understood]
    return unpadded == [True]


def _understood(utterance: Utterance) -> list[Heard]:
    verdict, text, (start, end) = utterance.verdict, utterance.text, utterance.segment.times
    heard = [_meaning(candidate, utterance.vocabulary) for candidate in verdict.understood]
    if utterance.mangled:
        # Few commands come through so much echo, but that somebody called out is reason enough to stop and listen.
        called_out = verdict.unclear and verdict.like_an_answer and not heard
        return [Interruption(start=start, end=end)] if called_out else [each for each in heard if command_in(each)]
    if text:
        return [Newcomer(text[:LONGEST_NAME], start=start, end=end)]
    if not (verdict.unclear or text == ""):
        return heard
    if utterance.under_mod and not utterance.vocabulary.run:
        return [Blurted(start=start, end=end)] if verdict.like_an_answer and utterance.vocabulary.answers else heard
    return [*heard, Unclear(start=start, end=end)]


def _meaning(candidate: Candidate, vocabulary: Vocabulary) -> Heard:
    if candidate.kind is Kind.STRANGER:
        meaning: Heard = Newcomer(candidate.phrase.title())
    else:
        meaning = cast(Heard, vocabulary.phrases[candidate.phrase])
    return replace(meaning, start=candidate.start, end=candidate.end)


def _learnt(player: Player, others: Sequence[str], segment: Segment) -> Player | None:
    known = sounds(player)
    if not known:
        return None
    said = better_sound(segment, known)
    if said in known:
        return player

    def nearest(ways: Sequence[str]) -> float:
        return min((distance(said, way) / max(_SHORT_NAME, len(way.split())) for way in ways), default=math.inf)

    if nearest(known) > _NOTHING_LIKE_IT or nearest(others) <= nearest(known) or too_alike([said], others):
        return None
    return replace(player, heard_as=(*player.heard_as, said)[-_MOST_LEARNT:])
