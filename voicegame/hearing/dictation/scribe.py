"""Who takes a dictation down: the best recogniser that is quick enough on this device."""

import statistics
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import partial

import numpy as np

from voicegame.audio.samples import RATE, Samples
from voicegame.hearing.dictation.spelt_words import SpeltWords
from voicegame.hearing.dictation.takes import USUAL, Take, take_down
from voicegame.hearing.ration import Ration
from voicegame.hearing.whisper import Whisper

FIRST_TRY, SECOND_TRY = 3.0, 12.0  # seconds that a writer waits for the larger model
_WITH_DECODING = 1.5  # times the encoder's time
_SURE_VOICE = 0.6  # the detector's probability


def seconds_for_a_take(whisper: Whisper) -> float:
    began = time.monotonic()
    whisper.excerpt(np.zeros(RATE, np.float32), "", USUAL)
    return _WITH_DECODING * (time.monotonic() - began)


class Larger:
    """Whisper small. It is loaded and timed when a dictation is first expected, and timed again at each use."""

    def __init__(self, load: Callable[[], Whisper | None], loader: Executor, *, timed: bool) -> None:
        """A recording can wait however long it takes, and is not `timed`."""
        self._load, self._loader, self._timed = load, loader, timed
        self._loading: Future[Whisper | None] | None = None
        self._seconds: deque[float] = deque(maxlen=3)

    def warm_up(self) -> None:
        self._loading = self._loading or self._loader.submit(self._loaded)

    def ready(self, within: float) -> bool:
        """Whether it is here, and takes no more than so many seconds."""
        loaded = self._loading is not None and self._loading.done() and self._loading.result() is not None
        return loaded and not (self._timed and statistics.median_low(self._seconds) > within)

    def take_down(self, samples: Samples, hint: str) -> Take:
        whisper = self._loading and self._loading.result()
        assert whisper  # it is ready
        began = time.monotonic()
        take = take_down(whisper, samples, hint)
        self._seconds.append((time.monotonic() - began) / _size(samples))
        return take

    def _loaded(self) -> Whisper | None:
        if (whisper := self._load()) and self._timed:
            self._seconds.append(seconds_for_a_take(whisper))
        return whisper


@dataclass(frozen=True)
class Scribe:
    larger: Larger
    ration: Ration
    without_whisper: Callable[[Samples], str]
    spelt_words: SpeltWords
    hears_whispers: bool  # only Whisper does

    def by_whisper(self, samples: Samples, hint: str) -> Take | None:
        """The usual one, if it is here and quick enough."""
        return self.ration.ask(partial(take_down, samples=samples, hint=hint), _size(samples))

    def plainly(self, samples: Samples, voice: float) -> Take:
        """The other recognisers make nothing of a whisper and words of a cough, so for them the detector decides."""
        text = self.without_whisper(samples) if voice > _SURE_VOICE else ""
        return Take({text: 0.0}) if text else Take({}, garbled=voice > _SURE_VOICE)


def _size(samples: Samples) -> float:
    return max(1.0, 2 * len(samples) / RATE / USUAL)
