"""How soon 12 phones and 50 watchers see an update, and whether the audio suffers.

The game's process plays and records through the virtual sound card and shows a full table's view about ten times a
second. The peer is a bare aiohttp broadcast of the same bytes from a thread of that process, with no guards. Under
attack, another process requests the page as fast as it can on 32 connections, and one watcher reads nothing.
Everything runs on loopback, so Wi-Fi and the browser's drawing are not in the figures.
"""

import argparse
import asyncio
import contextlib
import json
import multiprocessing
import os
import sys
import threading
import time
from dataclasses import replace

import aiohttp
import numpy as np
from aiohttp import web

from rigs.phone_stage import CODE, Stage
from rigs.phone_visitor import stalled_watcher
from rigs.virtual_card import VirtualCard
from voicegame.audio.samples import VOICE_RATE
from voicegame.frontends.phones.server import PhoneServer
from voicegame.game.rules import MOST_PLAYERS
from voicegame.game.scoring import Slip

WATCHERS = 50
FLOODING_CONNECTIONS = 32
BLOCKS_PER_UPDATE = 3
TARGET_MS = 100


class BareBroadcast:
    def __enter__(self):
        self._loop, self._links = asyncio.new_event_loop(), set()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        pass  # it ends with its process

    def open(self, code):
        return asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()

    def show(self, public, seats):
        asyncio.run_coroutine_threadsafe(self._broadcast(public), self._loop)

    async def _start(self):
        runner = web.ServerRunner(web.Server(self._answer, access_log=None))
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        return "{}:{}".format(*runner.addresses[0])

    async def _answer(self, request):
        if request.path != "/watch":
            return web.Response(text="a page")
        link = web.WebSocketResponse(compress=False)
        await link.prepare(request)
        self._links.add(link)
        async for _ in link:
            pass
        self._links.discard(link)
        return link

    async def _broadcast(self, public):
        message = json.dumps({"table": public}, default=vars, separators=(",", ":"))
        for link in list(self._links):
            with contextlib.suppress(ConnectionError):
                await link.send_str(message)


def phone_server():
    return PhoneServer("127.0.0.1", 0, announce=lambda text: None)


def host(make_server, environment, seconds, line):
    """The game's process. Each caption is the time at which it was shown, on a clock that all processes share."""
    os.environ.update(environment)
    from voicegame.audio.sound_card import SoundCard

    with make_server() as server, SoundCard() as card:
        stage = Stage(server)
        tokens = [stage.seat(f"Player {number}") for number in range(MOST_PLAYERS)]
        stage.draw()
        text = "a definition of about the length that players like to write"
        stage.read_out((Slip(text, real=True), *(Slip(text, (name,)) for name in stage.game.present)))
        public, seats = stage.views()
        line.send((stage.address, tokens))
        while not line.poll():
            card.capture()
        tone = 0.1 * np.sin(np.arange(int((seconds + 5) * VOICE_RATE)) * 0.1)
        card.play(tone.astype(np.float32))
        before, shown, costs = (card.dropped, card.latest.underruns), [], []
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            for _ in range(BLOCKS_PER_UPDATE):
                card.capture()
            shown.append(time.monotonic())
            public = replace(public, caption=repr(shown[-1]))
            began = time.thread_time()
            server.show(public, seats)
            costs.append(time.thread_time() - began)
        line.send((shown, costs, card.dropped - before[0], card.latest.underruns - before[1]))
        time.sleep(600)  # until it is ended, so that late updates still arrive


def flood(address, answered):
    request = f"GET / HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n".encode()

    async def pester():
        while True:
            with contextlib.suppress(OSError):
                reader, writer = await asyncio.open_connection(*address.split(":"))
                with contextlib.closing(writer):
                    writer.write(request)
                    await reader.read()
                    answered.value += 1

    async def together():
        await asyncio.gather(*(pester() for _ in range(FLOODING_CONNECTIONS)))

    asyncio.run(together())


async def note_arrivals(link, arrivals):
    async for frame in link:
        now = time.monotonic()
        if caption := json.loads(frame.data).get("table", {}).get("caption"):
            arrivals.append((float(caption), now))


def latencies(shown, arrivals):
    """An update counts as seen when it or a later one arrives, and as infinitely late if none does."""
    stamps, times = np.array([*arrivals, (np.inf, np.inf)]).T
    return times[np.searchsorted(stamps, shown)] - shown


async def measure(make_server, attacked, environment, seconds):
    spawn = multiprocessing.get_context("spawn")
    line, theirs = spawn.Pipe()
    answered = spawn.RawValue("q")
    async with contextlib.AsyncExitStack() as stack:

        def start(target, *arguments):
            process = spawn.Process(target=target, args=arguments)
            process.start()
            stack.callback(process.join)
            stack.callback(process.kill)

        start(host, make_server, environment, seconds, theirs)
        theirs.close()
        address, tokens = await asyncio.to_thread(line.recv)
        session = await stack.enter_async_context(aiohttp.ClientSession(f"http://{address}"))
        screens = []
        for hello in [{"tokens": [token]} for token in tokens] + [{"code": CODE}] * WATCHERS:
            link = await session.ws_connect("/watch", origin=f"http://{address}")
            await link.send_json(hello)
            screens.append([])
            stack.callback(asyncio.create_task(note_arrivals(link, screens[-1])).cancel)
        if attacked:
            stack.enter_context(stalled_watcher(address, CODE))
            start(flood, address, answered)
            while not answered.value:
                await asyncio.sleep(0.1)
        line.send("go")
        shown, costs, dropped, underruns = await asyncio.to_thread(line.recv)
        rate = answered.value / seconds
        await asyncio.sleep(1)
    late = 1000 * np.concatenate([latencies(shown, arrivals) for arrivals in screens])
    p50, p95, worst = np.percentile(late, [50, 95, 100], method="higher")
    return p50, p95, worst, 1e6 * np.median(costs), rate, dropped, underruns


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20, help="of each of the four runs")
    seconds = parser.parse_args().seconds
    print(f"{MOST_PLAYERS} phones, {WATCHERS} watchers, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}\n")
    print("| server | clients | p50 ms | p95 ms | worst ms | show() µs | flood /s | dropped | underruns |")
    print("|---" * 9 + "|")
    met = True
    with VirtualCard() as card:
        card.hiss(seconds=4 * seconds + 120)
        for attacked in (False, True):
            for name, make_server in (("voicegame", phone_server), ("bare aiohttp", BareBroadcast)):
                figures = asyncio.run(measure(make_server, attacked, card.env, seconds))
                clients = "flood and stall" if attacked else "calm"
                row = "| {} | {} | {:.1f} | {:.1f} | {:.1f} | {:.0f} | {:.0f} | {} | {} |"
                print(row.format(name, clients, *figures), flush=True)
                if make_server is phone_server:
                    met &= figures[1] <= TARGET_MS and not any(figures[-2:])
    print(f"\nTarget (p95 within {TARGET_MS} ms, no audio lost): {'met' if met else 'missed'}")
    return not met


if __name__ == "__main__":
    sys.exit(int(main()))
