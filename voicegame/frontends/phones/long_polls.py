"""Screens that ask for each message in turn, where a browser has no working WebSocket."""

import asyncio
import secrets

from voicegame.frontends.phones import guards
from voicegame.frontends.phones.screens import Screen, Screens


class Polls:
    """Polls need no allowance: a screen has one at a time, and the answer waits until there is something to say."""

    def __init__(self, screens: Screens) -> None:
        self._screens = screens
        self._expected: dict[str, tuple[Screen, asyncio.TimerHandle]] = {}  # screens that are between two polls

    def add(self, screen: Screen) -> str:
        """Returns the key with which the page asks for its messages."""
        self._screens.add(screen)
        self._expect(key := secrets.token_urlsafe(24), screen)
        return key

    def expects(self, key: str) -> bool:
        return key in self._expected

    async def next_message(self, key: str) -> str:
        screen, lapse = self._expected.pop(key)
        lapse.cancel()
        try:
            message = await self._screens.next_message(screen)
        except BaseException:  # refused, or cancelled because the page has hung up
            self._screens.drop(screen)
            raise
        self._expect(key, screen)
        return message

    def _expect(self, key: str, screen: Screen) -> None:
        self._expected[key] = screen, asyncio.get_running_loop().call_later(guards.STALL_SECONDS, self._lapse, key)

    def _lapse(self, key: str) -> None:
        screen, _ = self._expected.pop(key)
        self._screens.drop(screen)
