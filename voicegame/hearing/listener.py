"""Blocks in and utterances out on the game's thread, with all the decoding on a worker."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any, TypeVar

from voicegame.audio.echo.control import Echo
from voicegame.audio.samples import STEP, Block
from voicegame.audio.uproar import Uproar
from voicegame.hearing.candidates import Priors
from voicegame.hearing.endpointer import Endpointer, Utterance
from voicegame.hearing.vocabulary import Vocabulary

_MOST_BEHIND = round(60 / STEP)  # blocks; beyond this the game waits, and the sound card drops what is oldest

_Result = TypeVar("_Result")


class AtOnce(Executor):
    """The worker for sound that can wait: a recording, or a simulated room."""

    def submit(self, job: Callable[..., _Result], /, *arguments: Any, **options: Any) -> Future[_Result]:
        future: Future[_Result] = Future()
        future.set_result(job(*arguments, **options))
        return future


class Listener:
    def __init__(self, echo: Echo, endpointer: Endpointer, worker: Executor) -> None:
        """The `worker` does one job at a time, in order, and it alone touches the `endpointer`."""
        self.worker = worker
        self.decoded = 0.0  # seconds of audio that have been dealt with
        self.busy = False  # somebody was in mid-utterance then
        self.echo, self._endpointer = echo, endpointer
        self.uproar = Uproar()
        self._blocks = 0
        self._pending: deque[Future[tuple[list[Utterance], float, bool]]] = deque()

    @property
    def now(self) -> float:
        """Seconds of audio captured: the one clock."""
        return self._blocks * STEP

    @property
    def deaf(self) -> bool:
        """The mod's voice is in the room and cannot be removed, so that an answer would be lost."""
        return self.echo.deaf

    def feed(self, block: Block, vocabulary: Vocabulary | None, priors: Priors | None = None) -> list[Utterance]:
        """Returns whatever has been decided since the last call. An utterance keeps the vocabulary of its start."""
        cleaned = self.echo.clean(block)
        self.uproar.feed(cleaned.samples, cleaned.residue, over_mod=cleaned.over_mod)
        self._blocks += 1
        return self._submit(partial(self._endpointer.feed, cleaned, vocabulary, priors or {}))

    def finish(self) -> list[Utterance]:
        """End any utterance here."""
        return self._submit(self._endpointer.finish)

    def was_no_chatter(self, utterance: Utterance) -> None:
        self.worker.submit(self._endpointer.was_no_chatter, utterance.segment)

    def _submit(self, job: Callable[[], list[Utterance]]) -> list[Utterance]:
        self._pending.append(self.worker.submit(lambda: (job(), self._endpointer.now, self._endpointer.busy)))
        decided = []
        while self._pending and (self._pending[0].done() or len(self._pending) > _MOST_BEHIND):
            utterances, self.decoded, self.busy = self._pending.popleft().result()
            decided += utterances
        return decided
