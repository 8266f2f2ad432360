"""The open pages, each sent what its tokens allow whenever that changes."""

import asyncio
import contextlib
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from voicegame.frontends.phones import guards
from voicegame.frontends.phones.guards import Allowance, TurnedAway
from voicegame.frontends.phones.relay import Relay

_BEAT_SECONDS = 4  # a page cannot see pings, so silence is how it learns that the link is dead


@dataclass(eq=False)
class Screen:
    socket: web.WebSocketResponse
    seats: list[str]  # the digests of the tokens that it offered, good or not
    knows_code: bool
    stale: asyncio.Event = field(default_factory=asyncio.Event)


class Screens:
    def __init__(self, relay: Relay) -> None:
        self._relay = relay
        self._open: list[Screen] = []

    def refresh(self) -> None:
        for screen in self._open:
            screen.stale.set()

    async def attend(self, screen: Screen, welcome: str) -> None:
        """Keep a page up to date until it leaves, stalls, talks out of turn or loses its right to look."""
        self._make_room(screen)
        self._open.append(screen)
        tasks = [asyncio.create_task(self._update(screen, welcome)), asyncio.create_task(_listen(screen.socket))]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            with contextlib.suppress(ValueError):
                self._open.remove(screen)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _held(self, screen: Screen) -> list[str]:
        return [seat for seat in screen.seats if seat in self._relay.seats]

    def _make_room(self, screen: Screen) -> None:
        held = self._held(screen)
        if not held and sum(not self._held(other) for other in self._open) >= guards.WATCHERS:
            raise TurnedAway(503, "full", "Too many screens are watching this game.", wait=5)
        for seat in held:  # the oldest gives way: it is most likely this same phone, before it lost the network
            for ghost in [other for other in self._open if seat in other.seats][: 1 - guards.SCREENS_PER_SEAT]:
                self._open.remove(ghost)
                ghost.stale.set()

    async def _update(self, screen: Screen, welcome: str) -> None:
        """Nothing queues for a slow reader: when it can take more, it gets the latest.

        A screen hears only of changes to its own view, so not even the number of messages tells of another's secret.
        """
        await _send(screen, welcome)
        clock = asyncio.get_running_loop().time
        sent, beat = "", clock() + _BEAT_SECONDS
        while screen in self._open:
            screen.stale.clear()
            owns = ",".join(self._relay.seats.get(seat, "null") for seat in screen.seats)
            view = f'{{"table":{self._relay.public},"seats":[{owns}]}}'
            if not screen.knows_code and not self._held(screen):
                raise TurnedAway(401, "seat", "This phone no longer has a seat.")
            if view != sent:
                await _send(screen, sent := view)
            try:
                async with asyncio.timeout_at(beat):
                    await screen.stale.wait()
            except TimeoutError:
                await _send(screen, "{}")
                beat = clock() + _BEAT_SECONDS
        raise TurnedAway(409, "elsewhere", "This seat is open in too many other tabs.")


async def _send(screen: Screen, message: str) -> None:
    async with asyncio.timeout(guards.STALL_SECONDS):
        await screen.socket.send_str(message)


async def _listen(socket: web.WebSocketResponse) -> None:
    """After its hello a page has nothing to say but to answer pings."""
    frames = Allowance(*guards.REQUESTS_PER_SEAT)
    async for frame in socket:
        frames.take("")
        if frame.type is WSMsgType.PING:
            await socket.pong(frame.data)
        elif frame.type is not WSMsgType.PONG:
            return
