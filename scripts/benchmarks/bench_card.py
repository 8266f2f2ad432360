"""Kill and freeze the sound server under load, and time how long the card takes to notice and to come back.

The peer uses sounddevice in its own process, and then tries to close its streams.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress

import numpy as np

from rigs.virtual_card import VirtualCard
from voicegame.audio.samples import VOICE_RATE, DeviceLost
from voicegame.audio.sound_card import SoundCard

NOISE = np.random.default_rng(0).uniform(-0.3, 0.3, VOICE_RATE // 4).astype(np.float32)
HUNG_AFTER = 10  # seconds
PEER = """
import sounddevice, sys
streams = [kind(callback=lambda *_: None) for kind in (sounddevice.InputStream, sounddevice.OutputStream)]
print([stream.start() for stream in streams], flush=True)
sys.stdin.readline()
for stream in streams:
    stream.abort()
    stream.close()
"""


@contextmanager
def killed(virtual):
    virtual.kill()
    yield
    virtual.start()


def peer_hangs(peer):
    with suppress(subprocess.TimeoutExpired):
        peer.communicate(b"\n", timeout=HUNG_AFTER)
        return False
    peer.kill()
    return True


def trial(virtual, card, fault, after):
    """Seconds to notice, seconds to be heard again once the server is back, and whether the peer hung."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", PEER], **pipes) as peer:
        peer.stdout.readline()
        card.play(np.tile(NOISE, 40))
        time.sleep(after)
        with fault(virtual):
            began = time.monotonic()
            with suppress(DeviceLost):
                while True:
                    card.capture()
            noticed, hung = time.monotonic() - began, peer_hangs(peer)
    began = time.monotonic()
    while not card.reconnect():
        time.sleep(0.1)
    back = time.monotonic() - began
    with virtual.recording() as tape:
        card.play(NOISE)
        card.drain()
    assert np.abs(tape.samples).max() > 0.1, "the card came back silent"
    return noticed, back, hung


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--freezes", type=int, default=20)
    parser.add_argument("--load", type=int, default=os.cpu_count(), help="busy processes to run meanwhile")
    arguments, moments = parser.parse_args(), random.Random(0)
    with VirtualCard() as virtual, ExitStack() as stack:
        os.environ.update(virtual.env)
        for _ in range(arguments.load):
            stack.callback(subprocess.Popen([sys.executable, "-c", "while True: pass"]).kill)
        card = stack.enter_context(SoundCard())
        for title, fault, count in (
            ("kills", killed, arguments.kills),
            ("freezes", VirtualCard.frozen, arguments.freezes),
        ):
            noticed, back, hung = zip(
                *(trial(virtual, card, fault, moments.random()) for _ in range(count)), strict=True
            )
            print(
                f"{count} {title}: noticed in {statistics.median(noticed):.1f} s (at worst {max(noticed):.1f}), "
                f"back in {statistics.median(back):.1f} s ({max(back):.1f}); the peer hung {sum(hung)} times",
                flush=True,
            )


if __name__ == "__main__":
    main()
