"""The open pages, and what each is to be sent next. `sockets` and `long_polls` carry it to them."""

import asyncio
import contextlib
from dataclasses import dataclass, field

from voicegame.frontends.phones import guards
from voicegame.frontends.phones.guards import TurnedAway
from voicegame.frontends.phones.relay import Relay

_BEAT_SECONDS = 4  # a page cannot see pings, so silence is how it learns that the link is dead


def _next_beat() -> float:
    return asyncio.get_running_loop().time() + _BEAT_SECONDS


@dataclass(eq=False)
class Screen:
    seats: list[str]  # the digests of the tokens that it offered, good or not
    knows_code: bool
    sent: str = ""
    beat: float = field(default_factory=_next_beat)
    stale: asyncio.Event = field(default_factory=asyncio.Event)


class Screens:
    def __init__(self, relay: Relay) -> None:
        self._relay = relay
        self._open: list[Screen] = []

    def __len__(self) -> int:
        return len(self._open)

    def refresh(self) -> None:
        for screen in self._open:
            screen.stale.set()

    def add(self, screen: Screen) -> None:
        held = self._held(screen)
        if not held and sum(not self._held(other) for other in self._open) >= guards.WATCHERS:
            raise TurnedAway(503, "full", "Too many screens are watching this game.", wait=5)
        for seat in held:  # the oldest gives way: it is most likely this same phone, before it lost the network
            for ghost in [other for other in self._open if seat in other.seats][: 1 - guards.SCREENS_PER_SEAT]:
                self._open.remove(ghost)
                ghost.stale.set()
        self._open.append(screen)

    def drop(self, screen: Screen) -> None:
        with contextlib.suppress(ValueError):
            self._open.remove(screen)

    async def next_message(self, screen: Screen) -> str:
        """Nothing queues for a slow reader: when it can take more, it gets the latest.

        A screen hears only of changes to its own view, so not even the number of messages tells of another's secret.
        """
        while screen in self._open:
            screen.stale.clear()
            if not screen.knows_code and not self._held(screen):
                raise TurnedAway(401, "seat", "This phone no longer has a seat.")
            owns = ",".join(self._relay.seats.get(seat, "null") for seat in screen.seats)
            if (view := f'{{"table":{self._relay.public},"seats":[{owns}]}}') != screen.sent:
                screen.sent = view
                return view
            self._relay.check_open()
            try:
                async with asyncio.timeout_at(screen.beat):
                    await screen.stale.wait()
            except TimeoutError:
                screen.beat = _next_beat()
                return "{}"
        raise TurnedAway(409, "elsewhere", "This seat is open in too many other tabs.")

    def _held(self, screen: Screen) -> list[str]:
        return [seat for seat in screen.seats if seat in self._relay.seats]
