"""Whisper is given up for one use when that use is slow on this device. Each start measures afresh."""

import time
from collections import deque
from collections.abc import Callable
from typing import TypeVar

from voicegame.hearing.whisper import Whisper

LIMITS = {"answers": 4.0, "free wording": 6.0, "dictation": 8.0}  # seconds that a player waits
_STRIKES = 3
_RETRY_EVERY = 10  # times that it is wanted, since the device may only have been busy

_Result = TypeVar("_Result")


class Ration:
    def __init__(self, use: str, whisper: Callable[[], Whisper | None], notify: Callable[[str], None]) -> None:
        """`whisper` waits until it has loaded."""
        self._use, self._whisper, self._notify = use, whisper, notify
        self._slow: deque[bool] = deque([False], maxlen=_STRIKES)
        self._refused = 0

    def ask(self, question: Callable[[Whisper], _Result], size: float = 1.0) -> _Result | None:
        """None if there is no Whisper to be had. A question of twice the usual `size` may take twice as long."""
        given_up = all(self._slow)
        self._refused += given_up
        if (given_up and self._refused % _RETRY_EVERY) or (whisper := self._whisper()) is None:
            return None
        began = time.monotonic()
        answer = question(whisper)
        self._slow.append(time.monotonic() - began > LIMITS[self._use] * max(size, 1.0))
        if all(self._slow) and not given_up:
            self._notify(f"Whisper is too slow here for {self._use}, so I am doing without it.")
        return answer
