"""The process in which an engine runs: `python -m voicegame.voices.worker ENGINE VOICE`.

A request is a line of JSON. A reply is a line of JSON and then as many bytes of samples as it says. The first reply
comes unasked, once the engine has loaded.
"""

import ctypes
import json
import os
import signal
import sys
import time
from typing import BinaryIO, Protocol

from voicegame.audio.samples import Samples
from voicegame.errors import Refusal

_PR_SET_PDEATHSIG = 1


class Engine(Protocol):
    def render(self, text: str, rate: int | None, pace: float) -> Samples:
        """Speech at VOICE_RATE, at `pace` times `rate` words a minute, or times the engine's own rate."""


def _load(engine: str, voice: str) -> Engine:
    if engine == "piper":
        from voicegame.voices.piper import Piper

        return Piper(voice)
    from voicegame.voices.espeak import Espeak

    return Espeak(voice)


def _reply(replies: BinaryIO, samples: bytes = b"", **fields: object) -> None:
    replies.write(json.dumps({"size": len(samples), **fields}).encode() + b"\n" + samples)
    replies.flush()


def _serve(replies: BinaryIO, engine_name: str, voice: str) -> None:
    try:
        engine = _load(engine_name, voice)
        _reply(replies)
        for line in sys.stdin.buffer:
            began = time.process_time()
            samples = engine.render(**json.loads(line))
            _reply(replies, samples.tobytes(), cpu=time.process_time() - began)
    except Exception as error:  # whatever it was, the parent decides what to do about it
        _reply(replies, error=str(error) or type(error).__name__, refused=isinstance(error, Refusal))


def main() -> None:
    if sys.platform == "linux":  # a hung worker would not notice that its input had closed
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # pyttsx3 prints after every save
    try:
        _serve(replies, *sys.argv[1:])
    finally:
        os._exit(0)  # espeak can assert or hang on the way out


if __name__ == "__main__":
    main()
