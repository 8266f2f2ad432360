"""The table as the mod hears it: blocks of samples in, timed meanings out."""

import math
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import cast

from voicegame.audio.samples import Block
from voicegame.audio.segmenter import Segment
from voicegame.frontends.spoken.clashes import too_alike
from voicegame.frontends.spoken.vocabularies import priors_for, said_as, sounds, vocabulary_for
from voicegame.game.player import Player
from voicegame.game.rules import LONGEST_NAME
from voicegame.hearing.candidates import Candidate, Kind, Priors
from voicegame.hearing.endpointer import Utterance
from voicegame.hearing.listener import Listener
from voicegame.hearing.phonetics.learning import better_sound
from voicegame.hearing.phonetics.likeness import distance
from voicegame.hearing.prints.album import Album
from voicegame.hearing.prints.spectra import Spectra, take_of
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.language.heard import (
    Blurted,
    Dictated,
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
_MOST_LEARNT = 3
_MOST_VOTES = 32  # whose takes are kept until they are known to have stood
_PADDING = 0.15  # seconds of other sound before a name, and twice that after it, where the room rings


class Ear:
    def __init__(self, listener: Listener, album: Album) -> None:
        """Only the listener's worker changes the `album`."""
        self.listener, self._album = listener, album
        self._players: tuple[Player, ...] = ()
        self._priors: Priors = {}
        self._expected = Expect.NOTHING
        self._last_short: Utterance | None = None
        self._clear_votes: deque[tuple[float, str, Spectra]] = deque(maxlen=_MOST_VOTES)  # start, words and take

    @property
    def now(self) -> float:
        return self.listener.now

    def seat(self, players: Sequence[Player], likely_votes: Sequence[Heard] = ()) -> None:
        self._players = tuple(players)
        self._priors = priors_for(tuple(likely_votes), self._players)

    def expect(self, expect: Expect) -> None:
        self._expected = expect

    def feed(self, block: Block) -> list[Heard]:
        return self._meanings(self.listener.feed(block, vocabulary_for(self._expected, self._players), self._priors))

    def finish(self) -> list[Heard]:
        return self._meanings(self.listener.finish())

    def knows_voice(self, player: Player) -> bool:
        return said_as(player) in self._album.prints

    def learn(self, player: Player) -> Future[Player | None]:
        """Take the last short utterance for this player saying their name. None if it was nothing like it."""
        others = [way for other in self._players if other.name != player.name for way in sounds(other)]
        newcomer = not any(said_as(player) == said_as(seated) for seated in self._players)
        return self.listener.worker.submit(self._learn, player, others, self._last_short, newcomer)

    def learn_voice(self, player: Player, segment: Segment) -> Future[bool]:
        return self.listener.worker.submit(self._album.learn, said_as(player), take_of(segment))

    def vote_stood(self, vote: Named) -> None:
        for start, words, take in self._clear_votes:
            if start == vote.start:
                self.listener.worker.submit(self._album.learn, words, take)

    def _learn(self, player: Player, others: Sequence[str], said: Utterance | None, newcomer: bool) -> Player | None:
        if newcomer:  # any print under this name is of somebody who was misheard, or has gone
            self._album.forget(said_as(player))
        learnt = _learnt(player, others, said.segment) if said else None
        at_roll_call = said and said.vocabulary.run and len(said.verdict.understood) != 1  # its spelling may hide it
        impostor = said and said.vocabulary.strangers and not newcomer  # a namesake, or somebody misheard as one
        if said and learnt and not impostor and (at_roll_call or _one_bare_name(said)):
            self._album.learn(said_as(player), take_of(said.segment))
        return learnt

    def _meanings(self, utterances: list[Utterance]) -> list[Heard]:
        for each in (each for each in utterances if each.verdict.like_an_answer and not each.mangled):
            if each.verdict.understood or not each.under_mod:
                self._last_short = each
            if (
                each.verdict.certain
                and not each.verdict.unclear
                and _one_bare_name(each)
                and (name := each.verdict.understood[0]).kind is Kind.NAME
            ):
                self._clear_votes.append((name.start, each.vocabulary.spelt(name.phrase), take_of(each.segment)))
        return [replace(heard, decided=each.decided) for each in utterances for heard in _understood(each)]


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
        taken = Newcomer(text[:LONGEST_NAME]) if utterance.vocabulary.free == "letters" else Dictated(text)
        return [replace(taken, start=start, end=end)]
    if not (verdict.unclear or text == ""):
        return heard
    if utterance.under_mod and not utterance.vocabulary.run:
        return [Blurted(start=start, end=end)] if verdict.like_an_answer and utterance.vocabulary.answers else heard
    return [*heard, Unclear(start=start, end=end)]


def _meaning(candidate: Candidate, vocabulary: Vocabulary) -> Heard:
    if candidate.kind is Kind.STRANGER:
        meaning: Heard = Newcomer(candidate.written[:LONGEST_NAME] or candidate.phrase.title())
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
