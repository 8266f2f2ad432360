"""The table as the mod hears it: blocks of samples in, timed meanings out."""

import math
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import cast

from voicegame.audio.samples import Block
from voicegame.audio.segmenter import Segment
from voicegame.frontends.spoken.clashes import too_alike
from voicegame.frontends.spoken.vocabularies import sounds, vocabulary_for
from voicegame.game.player import Player
from voicegame.game.rules import LONGEST_NAME
from voicegame.hearing.candidates import Candidate, Kind
from voicegame.hearing.endpointer import Utterance
from voicegame.hearing.listener import Listener
from voicegame.hearing.phonetics.learning import better_sound
from voicegame.hearing.phonetics.likeness import distance
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.language.heard import Dictated, Expect, Heard, Newcomer, Unclear, command_in

_NOTHING_LIKE_IT = 0.62  # the share of a name's phones by which what was said may differ from its spelling
_SHORT_NAME = 3.5  # phones; a shorter name gets as much leeway as this
_MOST_LEARNT = 3


class Ear:
    def __init__(self, listener: Listener) -> None:
        self.listener = listener
        self._players: tuple[Player, ...] = ()
        self._expected = Expect.NOTHING
        self._last_short: Segment | None = None

    @property
    def now(self) -> float:
        return self.listener.now

    def seat(self, players: Sequence[Player]) -> None:
        self._players = tuple(players)

    def expect(self, expect: Expect) -> None:
        self._expected = expect

    def feed(self, block: Block) -> list[Heard]:
        return self._meanings(self.listener.feed(block, vocabulary_for(self._expected, self._players)))

    def finish(self) -> list[Heard]:
        return self._meanings(self.listener.finish())

    def learn(self, player: Player) -> Future[Player | None]:
        """Take the last short utterance for this player saying their name. None if it was nothing like it."""
        others = [way for other in self._players if other.name != player.name for way in sounds(other)]
        return self.listener.worker.submit(_learnt, player, others, self._last_short)

    def _meanings(self, utterances: list[Utterance]) -> list[Heard]:
        for utterance in utterances:
            if utterance.verdict.like_an_answer and not utterance.over_mod:
                self._last_short = utterance.segment
        return [replace(heard, decided=each.decided) for each in utterances for heard in _understood(each)]


def _understood(utterance: Utterance) -> list[Heard]:
    verdict, text, (start, end) = utterance.verdict, utterance.text, utterance.segment.times
    heard = [_meaning(candidate, utterance.vocabulary) for candidate in verdict.understood]
    unclear = Unclear(start=start, end=end)
    if utterance.over_mod:
        # The canceller mangles most commands, but that somebody called out is reason enough to stop and listen.
        called_out = verdict.unclear and verdict.like_an_answer and not heard
        return [unclear] if called_out else [each for each in heard if command_in(each)]
    if text:
        taken = Newcomer(text[:LONGEST_NAME]) if utterance.vocabulary.free == "letters" else Dictated(text)
        return [replace(taken, start=start, end=end)]
    return [*heard, unclear] if verdict.unclear or text == "" else heard


def _meaning(candidate: Candidate, vocabulary: Vocabulary) -> Heard:
    if candidate.kind is Kind.STRANGER:
        meaning: Heard = Newcomer(candidate.written[:LONGEST_NAME] or candidate.phrase.title())
    else:
        meaning = cast(Heard, vocabulary.phrases[candidate.phrase])
    return replace(meaning, start=candidate.start, end=candidate.end)


def _learnt(player: Player, others: Sequence[str], segment: Segment | None) -> Player | None:
    known = sounds(player)
    if segment is None or not known:
        return None
    said = better_sound(segment, known)
    if said in known:
        return player

    def nearest(ways: Sequence[str]) -> float:
        return min((distance(said, way) / max(_SHORT_NAME, len(way.split())) for way in ways), default=math.inf)

    if nearest(known) > _NOTHING_LIKE_IT or nearest(others) <= nearest(known) or too_alike([said], others):
        return None
    return replace(player, heard_as=(*player.heard_as, said)[-_MOST_LEARNT:])
