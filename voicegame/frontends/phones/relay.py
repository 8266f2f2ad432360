"""The web server's end of the line to the game: what was last shown, and the requests that await an answer."""

import asyncio
import hashlib
import itertools
import json
from collections.abc import Callable
from dataclasses import dataclass

from voicegame.dialogue.remote import Action
from voicegame.frontends.phones import guards
from voicegame.frontends.phones.guards import TurnedAway


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


@dataclass(frozen=True)
class _Unsettled:
    sender: str
    refusal: asyncio.Future[str]


class Relay:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._tickets = itertools.count()
        self._unsettled: dict[int, _Unsettled] = {}
        self.public = ""  # as JSON, encoded once for every screen; empty until the game first shows something
        self.seats: dict[str, str] = {}  # a token's digest, and as JSON what its holder alone may see

    async def follow(self, changed: Callable[[], None]) -> None:
        """Take the game's news until it hangs up."""
        self._writer.write(b"serving\n")
        while (line := await self._reader.readline()).endswith(b"\n"):
            news = json.loads(line)
            if "public" in news:  # first, so that a new seat is good by the time its phone hears of it
                self.public = compact(news["public"])
                self.seats = {seat: compact(own) for seat, own in news["seats"].items()}
                changed()
            for ticket, refusal in news["settled"]:
                if unsettled := self._unsettled.pop(ticket, None):
                    unsettled.refusal.set_result(refusal)

    async def ask(self, action: Action, seat: str, word: int, number: int, text: str) -> str:
        """The mod's refusal, or "". A request counts against its sender until it is settled, however late."""
        sender, most = (seat, guards.UNSETTLED_PER_SEAT) if seat in self.seats else ("", guards.UNSETTLED_JOINS)
        if sum(each.sender == sender for each in self._unsettled.values()) >= most:
            raise TurnedAway(429, "busy", "The mod has not caught up yet. Try again in a moment.")
        ticket = next(self._tickets)
        refusal: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._unsettled[ticket] = _Unsettled(sender, refusal)
        self._writer.write(compact([ticket, action, seat, word, number, text]).encode() + b"\n")
        try:
            return await asyncio.wait_for(asyncio.shield(refusal), guards.SETTLE_SECONDS)
        except TimeoutError:
            raise TurnedAway(504, "unsettled", "The mod is busy. It will show here once it is taken.") from None
