"""Keeping the mod from hearing itself."""

import math
from collections import deque

import numpy as np

from voicegame.audio.samples import BLOCK, RATE, Block, Samples

_STEP = BLOCK / RATE
LONGEST_DELAY = 1.0  # seconds
_LAGS = round(LONGEST_DELAY / _STEP) + 1
_UNKNOWN_DELAY = 0.75  # as bad as Bluetooth or a television, until it has been measured
_NO_ECHO_DELAY = 0.15  # for a headset, or a speakerphone that cancels its own
_RINGING = 0.1  # after which what is left of a word in the room is only a fading hum
_MEMORY = 0.997  # for each block, which is about ten seconds of playing
_AUDIBLE = 1e-3
_SILENCE = np.zeros(BLOCK, np.float32)


class _Delay:
    """The lag at which the microphone's loudness best follows the speaker's."""

    def __init__(self) -> None:
        self.seconds = _UNKNOWN_DELAY
        self._levels: deque[tuple[float, float]] = deque([(math.log(_AUDIBLE), math.log(_AUDIBLE))] * 2, maxlen=2)
        self._played = np.zeros(_LAGS)  # changes of level, latest first
        self._together, self._played_power = np.zeros(_LAGS), np.full(_LAGS, 1e-9)
        self._heard_power, self._blocks = 1e-9, 0

    def follow(self, played: Samples, heard: Samples) -> None:
        levels = math.log(_rms(played) + _AUDIBLE), math.log(_rms(heard) + _AUDIBLE / 10)
        played_change, heard_change = np.subtract(levels, self._levels[0]).clip(-2, 2)
        self._levels.append(levels)
        self._played = np.concatenate([[played_change], self._played[:-1]])
        self._together = _MEMORY * self._together + self._played * heard_change
        self._played_power = _MEMORY * self._played_power + self._played**2
        self._heard_power = _MEMORY * self._heard_power + heard_change**2
        self._blocks += 1
        likeness = self._together / np.sqrt(self._played_power.max() * self._heard_power)
        if self._blocks > 2 * _LAGS and likeness.max() > max(0.3, 4.5 / math.sqrt(self._blocks)):
            self.seconds = (int(likeness.argmax()) + 1) * _STEP
        elif self._blocks > 300 and likeness.max() < 0.17:
            self.seconds = _NO_ECHO_DELAY


class _Canceller:
    """WebRTC's, which takes frames of 10 ms and finds an echo only within 450 ms of its source."""

    _FRAME = RATE // 100
    _WARM_UP = 110  # blocks, for which whole words of the mod's may still get through

    def __init__(self) -> None:
        from pywebrtc_audio import EchoCanceller

        self._webrtc = EchoCanceller(RATE)
        self._played = deque([_SILENCE] * _LAGS, maxlen=_LAGS)
        self._held_back = self._aligned_for = 0  # blocks
        self._waiting = np.zeros((2, 0), np.float32)
        self._ready = np.zeros(self._FRAME, np.float32)

    def cancel(self, heard: Samples, played: Samples, delay: float | None) -> Samples | None:
        """None until it can be trusted."""
        held_back = self._held_back if delay is None else max(0, round((delay - 0.15) / _STEP))
        if not -3 <= held_back - self._held_back <= 6:
            self._held_back, self._aligned_for = held_back, 0
        self._aligned_for += 1
        self._played.appendleft(played)
        self._waiting = np.concatenate([self._waiting, [heard, self._played[self._held_back]]], axis=1)
        whole = self._waiting.shape[1] // self._FRAME * self._FRAME
        near, far = np.ascontiguousarray(self._waiting[:, :whole].clip(-1, 1))
        ready = np.concatenate([self._ready, self._webrtc.process(near, far)])
        self._waiting, self._ready = self._waiting[:, whole:], ready[BLOCK:]
        return ready[:BLOCK] if delay is not None and self._aligned_for > self._WARM_UP else None


class Echo:
    def __init__(self, cancel: bool = False, delay: float | None = None) -> None:
        self._canceller = _Canceller() if cancel else None
        self._given, self._measured = delay, _Delay()
        self._speaking = False
        self._since_speech = self._since_sound = math.inf

    @property
    def delay(self) -> float:
        return self._measured.seconds if self._given is None else self._given

    @property
    def sounding(self) -> bool:
        """Whether the mod's voice may have been in the last block."""
        return self._speaking or self._since_speech < self.delay + _RINGING

    def clean(self, block: Block) -> Samples | None:
        """What can be heard of the players in this block: nothing, while the mod's voice is in it and not cancelled."""
        played = _SILENCE if block.played is None else block.played
        audible = block.speaking if block.played is None else _rms(played) > _AUDIBLE
        self._speaking = block.speaking
        self._since_speech = 0.0 if block.speaking and audible else self._since_speech + _STEP
        self._since_sound = 0.0 if audible else self._since_sound + _STEP
        if self._since_sound > LONGEST_DELAY and not self.sounding:
            return block.samples
        if self._since_speech <= LONGEST_DELAY:
            self._measured.follow(played, block.samples)
        if self._canceller:
            known = self._given is not None or self.delay != _UNKNOWN_DELAY
            cancelled = self._canceller.cancel(block.samples, played, self.delay if known else None)
            if self.sounding:
                return cancelled
        return None if self.sounding else block.samples


def _rms(samples: Samples) -> float:
    return math.sqrt(float(samples @ samples) / len(samples))
