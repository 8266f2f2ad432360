"""The table as the mod hears it: blocks of samples in, timed meanings out."""

import math
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import cast
from weakref import WeakKeyDictionary

from voicegame.audio.samples import Block
from voicegame.audio.segmenter import Segment
from voicegame.frontends.spoken.clashes import clash, too_alike
from voicegame.frontends.spoken.strangers import SPELLING_HINT, introduced, spelt
from voicegame.frontends.spoken.vocabularies import sounds, vocabulary_for
from voicegame.game.player import Player
from voicegame.hearing.listener import Listener, Utterance
from voicegame.hearing.phonetics.learning import better_sound
from voicegame.hearing.phonetics.likeness import distance
from voicegame.hearing.vocabulary import Transcriber, Vocabulary
from voicegame.language.heard import Dictated, Expect, Heard, Newcomer, Unclear, command_in, described

_NOTHING_LIKE_IT = 0.62  # the share of a name's phones by which what was said may differ from its spelling
_SURE_VOICE = 0.6  # the detector's chance; any recogniser finds words in a cough
_SHORT_NAME = 3.5  # phones; a shorter name gets as much leeway as this
_MOST_LEARNT = 3


class Ear:
    def __init__(self, listener: Listener, transcriber: Transcriber) -> None:
        self._listener, self._transcriber = listener, transcriber
        self._players: tuple[Player, ...] = ()
        self._expected = Expect.NOTHING
        self._moments: WeakKeyDictionary[Vocabulary, Expect] = WeakKeyDictionary()
        self._thread = ThreadPoolExecutor(1)
        self._dictations: deque[tuple[tuple[float, float], Future[str]]] = deque()
        self._last_short: Segment | None = None

    @property
    def now(self) -> float:
        """Seconds of audio consumed: the one clock."""
        return self._listener.now

    @property
    def busy(self) -> bool:
        """Somebody is in mid-utterance, or a decision is still to come."""
        return self._listener.busy or self.thinking

    @property
    def thinking(self) -> bool:
        """A dictation is being transcribed, and a later `feed` will return it."""
        return bool(self._dictations)

    @property
    def deaf(self) -> bool:
        """The mod's voice or its echo is in the room, so that an answer would be lost."""
        return self._listener.deaf

    def seat(self, players: Sequence[Player]) -> None:
        if tuple(players) != self._players:
            self._players = tuple(players)
            self._attend()

    def expect(self, expect: Expect) -> None:
        """An utterance already under way is still judged by the vocabulary that it began under."""
        if expect is not self._expected:
            self._expected = expect
            self._attend()

    def feed(self, block: Block) -> list[Heard]:
        return self._meanings(self._listener.feed(block))

    def finish(self) -> list[Heard]:
        """Decide now on whatever is pending, waiting for a transcription if there is one."""
        heard = self._meanings(self._listener.finish())
        self.ponder(None)
        return heard + self._meanings([])

    def ponder(self, seconds: float | None) -> None:
        """Wait in real time for a transcription, for those whose audio comes faster than that."""
        wait([text for _, text in self._dictations], seconds)

    def learn(self, player: Player) -> Player | None:
        """Take the last short utterance for this player saying their name. None if it was nothing like it."""
        known = sounds(player)
        if self._last_short is None or not known:
            return None
        said = better_sound(self._last_short, known)
        if said in known:
            return player
        nearest = min(distance(said, way) / max(_SHORT_NAME, len(way.split())) for way in known)
        others = [way for other in self._players if other.name != player.name for way in sounds(other)]
        theirs = min((distance(said, way) / max(_SHORT_NAME, len(way.split())) for way in others), default=math.inf)
        if nearest > _NOTHING_LIKE_IT or theirs <= nearest or too_alike([said], others):
            return None
        return replace(player, heard_as=(*player.heard_as, said)[-_MOST_LEARNT:])

    def clash(self, player: Player, others: Sequence[Player]) -> str | None:
        """The other player's name, or the number or command, that this one sounds too like."""
        return clash(player, others)

    def can_hear(self, player: Player) -> bool:
        return bool(sounds(player))

    def _attend(self) -> None:
        vocabulary = vocabulary_for(self._expected, self._players)
        self._listener.attend(vocabulary)
        if vocabulary:
            self._moments[vocabulary] = self._expected

    def _meanings(self, utterances: list[Utterance]) -> list[Heard]:
        heard = [meaning for utterance in utterances for meaning in self._understand(utterance)]
        while self._dictations and self._dictations[0][1].done():
            (start, end), text = self._dictations.popleft()
            heard.append(replace(Dictated(text.result()) if text.result() else Unclear(), start=start, end=end))
        return [replace(meaning, decided=self.now) for meaning in heard]

    def _understand(self, utterance: Utterance) -> list[Heard]:
        expect, segment, verdict = self._moments[utterance.vocabulary], utterance.segment, utterance.verdict
        heard = [
            replace(cast(Heard, utterance.vocabulary.phrases[guess.phrase]), start=guess.start, end=guess.end)
            for guess in verdict.understood
        ]
        if utterance.over_mod:
            # The canceller mangles most commands, but that somebody called out is reason enough to stop and listen.
            called_out = verdict.unclear and verdict.like_an_answer and not heard
            unclear = [Unclear(start=segment.start, end=segment.end)] if called_out else []
            return [meaning for meaning in heard if command_in(meaning)] + unclear
        if verdict.like_an_answer:
            self._last_short = segment
        if expect is Expect.DICTATION and not heard and segment.voice > _SURE_VOICE:
            text = self._thread.submit(self._transcriber.transcribe, segment.samples)
            self._dictations.append(((segment.start, segment.end), text))
        elif expect is Expect.SPELLING and heard:
            letters = "".join(str(described(letter)[1]) for letter in heard)
            name = spelt(letters, self._listener.judge.written(segment, SPELLING_HINT))
            heard = [Newcomer(name, start=heard[0].start, end=heard[-1].end)]
        elif heard and isinstance(heard[0], Newcomer):
            heard = [replace(heard[0], name=introduced(heard[0].name, verdict.opinion))]
        elif verdict.unclear and expect is not Expect.WAKE:
            heard.append(Unclear(start=segment.start, end=segment.end))
        return heard
