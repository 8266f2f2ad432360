"""What the microphone has delivered, turned into timed blocks at RATE. No device: times come from the caller."""

import threading
from collections import deque
from dataclasses import dataclass

import numpy as np
import soxr

from voicegame.audio.channels import BestChannel
from voicegame.audio.samples import BLOCK, RATE, Samples

BACKLOG = 30.0  # seconds that the consumer may fall behind before the oldest sound is dropped
_DELIVERIES = 100  # over which the clock is read: long enough to find a prompt one, too short for drift


@dataclass(frozen=True)
class _Delivery:
    frames: Samples  # a column for each channel
    rate: int
    time: float  # of the first frame


class Recording:
    def __init__(self) -> None:
        self._arrived = threading.Condition()
        self._deliveries: deque[_Delivery] = deque()
        self._backlog = 0.0
        self._lost = 0.0
        self._delivered = 0.0
        self._origins: deque[float] = deque(maxlen=_DELIVERIES)
        # The rest belongs to the consumer.
        self._resampler: soxr.ResampleStream | None = None
        self._channel: BestChannel | None = None
        self._ready: Samples = np.zeros(0, np.float32)
        self._taken = 0.0  # seconds given to the resampler
        self._origin = 0.0  # the time of position 0
        self._position = 0
        self.silent_for = 0.0  # seconds of nothing but zeros, which no live microphone gives

    @property
    def dropped(self) -> int:
        return int(np.ceil(self._lost * RATE / BLOCK))

    def deliver(self, frames: Samples, rate: int, now: float, *, overflowed: bool = False) -> None:
        seconds = len(frames) / rate
        self._delivered += seconds
        if overflowed:
            self._lost += max(now - self._delivered - min(self._origins, default=now), BLOCK / RATE)
            self._origins.clear()
        # A delivery can be late but never early, so the promptest one of late tells the time best.
        self._origins.append(now - self._delivered)
        delivery = _Delivery(frames.copy(), rate, min(self._origins) + self._delivered - seconds)
        with self._arrived:
            self._deliveries.append(delivery)
            self._backlog += seconds
            while self._backlog > BACKLOG:
                oldest = self._pop()
                self._lost += len(oldest.frames) / oldest.rate
            self._arrived.notify()

    def take(self, wait: float) -> tuple[Samples, int, float] | None:
        """The next block with its position and time, or None if the microphone is quiet for `wait` seconds."""
        while len(self._ready) < BLOCK:
            with self._arrived:
                if not self._arrived.wait_for(lambda: self._deliveries, wait):
                    return None
                delivery = self._pop()
            self._resample(delivery)
        block, self._ready = self._ready[:BLOCK], self._ready[BLOCK:]
        position, self._position = self._position, self._position + BLOCK
        return block, position, self._origin + position / RATE

    def _pop(self) -> _Delivery:
        delivery = self._deliveries.popleft()
        self._backlog -= len(delivery.frames) / delivery.rate
        return delivery

    def _resample(self, delivery: _Delivery) -> None:
        self._resampler = self._resampler or soxr.ResampleStream(delivery.rate, RATE, 1)
        seconds = len(delivery.frames) / delivery.rate
        self._origin = delivery.time - self._taken
        self._taken += seconds
        self.silent_for = 0.0 if delivery.frames.any() else self.silent_for + seconds
        self._channel = self._channel or BestChannel(delivery.frames.shape[1], delivery.rate)
        mono = self._channel.of(delivery.frames)
        self._ready = np.concatenate([self._ready, self._resampler.resample_chunk(mono)])
