"""Screens that are kept up to date over a WebSocket."""

import asyncio

from aiohttp import WSMsgType, web

from voicegame.frontends.phones import guards
from voicegame.frontends.phones.guards import Allowance
from voicegame.frontends.phones.screens import Screen, Screens


async def attend(link: web.WebSocketResponse, screens: Screens, screen: Screen, welcome: str) -> None:
    """Keep a page up to date until it leaves, stalls, talks out of turn or loses its right to look."""
    screens.add(screen)
    tasks = [asyncio.create_task(_update(link, screens, screen, welcome)), asyncio.create_task(_listen(link))]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        screens.drop(screen)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _update(link: web.WebSocketResponse, screens: Screens, screen: Screen, message: str) -> None:
    while True:
        async with asyncio.timeout(guards.STALL_SECONDS):
            await link.send_str(message)
        message = await screens.next_message(screen)


async def _listen(link: web.WebSocketResponse) -> None:
    """After its hello a page has nothing to say but to answer pings."""
    frames = Allowance(*guards.REQUESTS_PER_SEAT)
    async for frame in link:
        frames.take("")
        if frame.type is WSMsgType.PING:
            await link.pong(frame.data)
        elif frame.type is not WSMsgType.PONG:
            return
