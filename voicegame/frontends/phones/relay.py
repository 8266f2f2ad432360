"""The web server's end of the line to the game: what was last shown, and the requests that await an answer."""

import asyncio
import contextlib
import hashlib
import itertools
import json
from collections.abc import Callable
from dataclasses import dataclass

from voicegame.frontends.phones import guards
from voicegame.frontends.phones.guards import TurnedAway
from voicegame.frontends.phones.serials import Errand, Serials


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


@dataclass(frozen=True)
class _Unsettled:
    sender: str
    refusal: asyncio.Future[str | None]  # None if the game ends without an answer


class Relay:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._tickets = itertools.count()
        self._unsettled: dict[int, _Unsettled] = {}
        self._serials = Serials()
        self._closed = False
        self.public = ""  # as JSON, encoded once for every screen; empty until the game first shows something
        self.seats: dict[str, str] = {}  # a token's digest, and as JSON what its holder alone may see

    async def follow(self, changed: Callable[[], None], named: str) -> None:
        """Tell the game that phones are served, and at what named address. Then take its news until it hangs up."""
        self._writer.write(f"{named}\n".encode())
        with contextlib.suppress(ConnectionError):  # a game that dies with requests unread resets the line
            while (line := await self._reader.readline()).endswith(b"\n"):
                news = json.loads(line)
                if "public" in news:  # first, so that a new seat is good by the time its phone hears of it
                    self.public = compact(news["public"])
                    self.seats = {seat: compact(own) for seat, own in news["seats"].items()}
                    self._serials.keep_only(self.seats)
                    changed()
                for ticket, refusal in news["settled"]:
                    if unsettled := self._unsettled.pop(ticket, None):
                        unsettled.refusal.set_result(refusal)
        self._closed = True
        changed()
        for unsettled in self._unsettled.values():
            unsettled.refusal.set_result(None)

    def check_open(self) -> None:
        if self._closed:
            raise TurnedAway(503, "closed", "The mod has stopped.", wait=2)

    async def ask(self, errand: Errand) -> str:
        """The mod's refusal, or "". A request counts against its sender until it is settled, however late."""
        seated = errand.seat in self.seats
        sender, most = (errand.seat, guards.UNSETTLED_PER_SEAT) if seated else ("", guards.UNSETTLED_JOINS)
        self._serials.check(errand)
        if sum(each.sender == sender for each in self._unsettled.values()) >= most:
            raise TurnedAway(429, "busy", "The mod has not caught up yet. Try again in a moment.")
        if seated:
            self._serials.note(errand)
        ticket = next(self._tickets)
        self._unsettled[ticket] = unsettled = _Unsettled(sender, asyncio.get_running_loop().create_future())
        line = compact([ticket, errand.action, errand.seat, errand.word, errand.number, errand.text])
        self._writer.write(line.encode() + b"\n")
        try:
            refusal = await asyncio.wait_for(asyncio.shield(unsettled.refusal), guards.SETTLE_SECONDS)
        except TimeoutError:
            raise TurnedAway(504, "unsettled", "The mod is busy. It will show here once it is taken.") from None
        if refusal is None:  # not "closed": it may have been saved, so a joining phone must keep its token
            raise TurnedAway(504, "unsettled", "The mod stopped before it could answer.")
        return refusal
