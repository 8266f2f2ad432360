"""The stated limits, and who may come in."""

import hmac
import math
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

from voicegame.game.rules import MOST_PLAYERS

LARGEST_BODY = 4096
CONNECTIONS = 512
CONNECTIONS_PER_ADDRESS = 128
WATCHERS = 96  # screens without a seat; they cannot crowd out those with one
SCREENS_PER_SEAT = 4
TOKENS_PER_SCREEN = 2 * MOST_PLAYERS  # a seat each, and as many joins not yet answered
UNSETTLED_PER_SEAT = 4
UNSETTLED_JOINS = 2 * MOST_PLAYERS
SUBJECTS_PER_SEAT = 128  # whose highest serial is remembered
LARGEST_SERIAL = 2**53  # as far as JavaScript counts
SETTLE_SECONDS = 8
REQUEST_SECONDS = 15  # from connecting to the end of the answer
STALL_SECONDS = 10
FAREWELL_SECONDS = 1  # for screens to hear that the game has gone

# How many at once, and then how many a second.
REQUESTS_PER_ADDRESS = (1000, 50.0)
REQUESTS_PER_SEAT = (20, 2.0)
JOINS_PER_ADDRESS = (40, 0.5)
GUESSES_PER_ADDRESS = (5, 1 / 30)
GUESSES = (20, 1 / 15)

_REMEMBERED = 1024  # several times the addresses of a home network

_Value = TypeVar("_Value")


class TurnedAway(Exception):
    """`why` is for the page's script, and the message for whoever holds the phone."""

    def __init__(self, status: int, why: str, message: str, wait: float = 0) -> None:
        self.status = status
        self.wait = math.ceil(wait)
        self.answer = {"refused": message, "why": why, "wait": self.wait}


class Recent(OrderedDict[str, _Value], Generic[_Value]):
    """Forgets the oldest, so that no number of visitors can fill the memory."""

    def __init__(self, most: int = _REMEMBERED) -> None:
        super().__init__()
        self._most = most

    def __setitem__(self, key: str, value: _Value) -> None:
        super().__setitem__(key, value)
        self.move_to_end(key)
        if len(self) > self._most:
            self.popitem(last=False)


class Allowance:
    """A token bucket for each key."""

    def __init__(self, burst: int, per_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._interval, self._clock = 1 / per_second, clock
        self._slack = (burst - 1) * self._interval
        self._full_at: Recent[float] = Recent()

    def wait(self, key: str) -> float:
        """Seconds until this key may go again."""
        return max(0, self._full_at.get(key, -math.inf) - self._slack - self._clock())

    def spend(self, key: str) -> None:
        self._full_at[key] = max(self._full_at.get(key, -math.inf), self._clock()) + self._interval

    def take(self, key: str) -> None:
        if wait := self.wait(key):
            raise TurnedAway(429, "rate", "Too many requests. Wait a moment.", wait)
        self.spend(key)


class Lock:
    """Checks the code. While guesses are held off the right one is too, or the refusal would tell them apart."""

    def __init__(self, code: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._code = code.encode()
        self._each = Allowance(*GUESSES_PER_ADDRESS, clock)
        self._all = Allowance(*GUESSES, clock)
        self._let_in: Recent[None] = Recent()  # strangers' guesses do not hold these addresses off
        self._last_wrong: Recent[tuple[str, str]] = Recent()

    def check(self, address: str, guess: str, attempt: str = "") -> None:
        """A page that tries one wrong code both ways in names its attempt, and is charged once."""
        if not guess:
            raise TurnedAway(403, "code", "Type the code that the mod says.")
        wrong = TurnedAway(403, "code", "That is not the code for this game.")
        if attempt and self._last_wrong.get(address) == (attempt, guess):
            raise wrong
        if wait := max(self._each.wait(address), 0 if address in self._let_in else self._all.wait("")):
            raise TurnedAway(429, "guesses", f"Too many wrong codes. Try again in {math.ceil(wait)} s.", wait)
        if not hmac.compare_digest(guess.encode(), self._code):
            self._each.spend(address)
            if address not in self._let_in:
                self._all.spend("")
            self._last_wrong[address] = attempt, guess
            raise wrong
        self._let_in[address] = None
