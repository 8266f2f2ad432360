"""A voice: an engine in a process of its own, where it can hang or crash and be replaced."""

import contextlib
import json
import os
import select
import subprocess
import sys
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from voicegame.audio.samples import VOICE_RATE, Samples
from voicegame.errors import Refusal
from voicegame.plain import plain
from voicegame.voices.levels import levelled, trimmed
from voicegame.voices.speakable import pieces

_TRIES = 3
_LOADING = 60.0  # seconds; from a slow SD card, while everything else loads too
_PATIENCE = {"espeak": 2.0, "piper": 20.0}  # seconds for one piece, doubled at each try
_BREATH = np.zeros(VOICE_RATE // 5, np.float32)
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "PULSE_SERVER": "unix:/dev/null",  # espeak calls on the sound server though it plays nothing, and may hang there
    "MALLOC_MMAP_THRESHOLD_": str(4 << 20),  # so that Piper's large buffers go back to the system
}


class VoiceFailed(Exception):
    """A voice could not say something, even when started afresh."""


@dataclass
class Effort:
    """What a voice has done so far."""

    cpu: float = 0.0
    speech: float = 0.0  # seconds

    @property
    def cost(self) -> float:
        """CPU seconds for a second of speech."""
        return self.cpu / self.speech


class Voice:
    """For one thread, which must outlive its use: Linux ends a worker with the thread that started it."""

    def __init__(self, engine: Literal["espeak", "piper"], name: str) -> None:
        """`name` is one of espeak's voices, or the folder of one of Piper's."""
        self.engine = engine
        self.effort = Effort()
        self._name = name
        self._worker: subprocess.Popen[bytes] | None = None
        self._interrupted = False

    def start(self) -> None:
        """Load the engine now. Raises VoiceFailed, or Refusal if it has no voice of this name."""
        self._ask(None)

    def render(self, text: str, rate: int | None = None, pace: float = 1.0) -> Samples:
        """A sayable text, trimmed and levelled. Raises VoiceFailed."""
        parts = [_BREATH[:0]]
        for piece in pieces(text):
            parts += [trimmed(self._ask({"text": piece, "rate": rate, "pace": pace})), _BREATH]
        return levelled(np.concatenate(parts[:-1] or parts))

    def interrupt(self) -> None:
        """From any thread: make this and every later render fail at once."""
        self._interrupted = True
        if worker := self._worker:
            worker.kill()

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            with contextlib.suppress(BrokenPipeError), worker:
                worker.kill()

    def _ask(self, request: dict[str, Any] | None) -> Samples:
        for attempt in range(_TRIES):
            try:
                worker = self._worker or self._spawn()
                if request is None:
                    return _BREATH[:0]
                assert worker.stdin
                worker.stdin.write(json.dumps(request).encode() + b"\n")
                reply, samples = _reply(worker, _PATIENCE[self.engine] * 2**attempt)
            except OSError as error:
                self.close()
                failure = plain(str(error))
            else:
                self.effort.cpu += reply["cpu"]
                self.effort.speech += len(samples) / VOICE_RATE
                return samples
        raise VoiceFailed(failure)

    def _spawn(self) -> subprocess.Popen[bytes]:
        if self._interrupted:
            raise VoiceFailed("interrupted")
        self._worker = worker = subprocess.Popen(
            [sys.executable, "-P", "-m", "voicegame.voices.worker", self.engine, self._name],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,  # Ctrl-C is for the parent, which may still want to say goodbye
        )
        if self._interrupted:
            worker.kill()
        _reply(worker, _LOADING)
        return worker


def _reply(worker: subprocess.Popen[bytes], patience: float) -> tuple[dict[str, Any], Samples]:
    received = bytearray()
    while b"\n" not in received:
        received += _read(worker, patience)
    line, _, body = received.partition(b"\n")
    reply = json.loads(line)
    if "error" in reply:
        raise (Refusal if reply["refused"] else OSError)(reply["error"])
    while len(body) < reply["size"]:
        body += _read(worker, patience)
    return reply, np.frombuffer(body, np.float32)


def _read(worker: subprocess.Popen[bytes], patience: float) -> bytes:
    assert worker.stdout
    if not select.select([worker.stdout], [], [], patience)[0]:
        raise TimeoutError("it hung")
    if not (data := os.read(worker.stdout.fileno(), 1 << 16)):
        raise OSError("it crashed")
    return data
