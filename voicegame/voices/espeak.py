"""The voice that always works: espeak-ng through pyttsx3. Runs only inside a worker."""

import os
import tempfile
import threading
import time
import wave
from typing import IO

import numpy as np
import pyttsx3

from voicegame.audio.samples import VOICE_RATE, Samples
from voicegame.errors import Refusal

_WORDS_A_MINUTE = 165
_SETTLE = 0.2  # seconds; espeak takes up a new setting on a thread of its own


class Espeak:
    def __init__(self, name: str) -> None:
        self._engine = pyttsx3.init("espeak")  # one for the life of the process: a second one crashes
        self._finished = threading.Event()
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        self._engine.setProperty("voice", self._voice_called(name))
        self._rate = 0

    def render(self, text: str, rate: int | None, pace: float) -> Samples:
        self._set_rate(round((rate or _WORDS_A_MINUTE) * pace))
        with _nameless_file() as file:
            self._finished.clear()
            self._engine.proxy.setBusy(True)  # or the save is taken off the queue before the loop is there to do it
            self._engine.save_to_file(text, f"/dev/fd/{file.fileno()}")
            self._engine.runAndWait()
            self._finished.wait()  # if it never comes, the parent replaces this process
            file.seek(0)
            with wave.open(file) as saved:
                frames = saved.readframes(saved.getnframes())
                if saved.getframerate() != VOICE_RATE or not frames:
                    raise OSError("espeak saved no speech")
        return np.frombuffer(frames, np.int16).astype(np.float32) / np.float32(32768)

    def _set_rate(self, rate: int) -> None:
        if rate != self._rate:
            self._engine.setProperty("rate", rate)
            self._engine.proxy.setBusy(False)
            time.sleep(_SETTLE)
            self._rate = rate

    def _voice_called(self, name: str) -> str:
        voices = self._engine.getProperty("voices")
        for voice in voices:
            if name.casefold() in (voice.id, voice.id.rpartition("/")[2], voice.name.casefold()):
                return str(voice.id)
        english = ", ".join(voice.id.rpartition("/")[2] for voice in voices if voice.id.startswith("gmw/en"))
        raise Refusal(f'espeak has no voice "{name}" (its English ones are {english})')


def _nameless_file() -> IO[bytes]:
    """pyttsx3 can only save to a file. One without a name cannot be left behind, and on Linux is never on a disk."""
    if hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("speech"), "rb")
    return tempfile.TemporaryFile()
