"""The options that choose how the mod listens, and the ear that they make."""

import argparse
import math
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from voicegame.cli import notices
from voicegame.errors import Refusal

if TYPE_CHECKING:  # `play --text` takes the options, and must load no audio library
    from voicegame.audio.detector import Detector
    from voicegame.audio.samples import Samples
    from voicegame.frontends.spoken.ear import Ear
    from voicegame.hearing.second_opinion import SecondOpinion
    from voicegame.hearing.vocabulary import Engine, Transcriber

_LONGEST_ECHO_DELAY = 1.0


def add_listening_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--engine", choices=["vosk", "pocketsphinx"], help="the recogniser (default: vosk, where its model is found)")
    add("--model", metavar="FOLDER", help="a Vosk model")
    add("--barge-in", action="store_true", help="let a command stop the mod in mid-sentence")
    add("--echo-delay", type=float, metavar="SECONDS", help="from speaker to microphone (default: measured)")


def open_ear(
    engine: str | None = None,
    model: Path | str | None = None,
    barge_in: bool = False,
    echo_delay: float | None = None,
    whisper: bool = True,
    notify: Callable[[str], None] = notices.notify,
) -> "Ear":
    """Models are shared by all the ears of a process. Whisper is loaded when it is first needed."""
    from voicegame.audio.echo import Echo
    from voicegame.frontends.spoken.ear import Ear
    from voicegame.hearing.judge import Judge
    from voicegame.hearing.listener import Listener
    from voicegame.models.shelf import find
    from voicegame.voices import speed

    if echo_delay is not None and not (math.isfinite(echo_delay) and 0 <= echo_delay <= _LONGEST_ECHO_DELAY):
        raise Refusal(f"--echo-delay is in seconds, from 0 to {_LONGEST_ECHO_DELAY:g}, as in --echo-delay 0.25")
    recogniser = _engine(engine, model, notify)
    folder = find("whisper") if whisper and find_spec("faster_whisper") else None
    if folder and speed.too_slow("whisper"):
        notify("Whisper is too slow on this device, so I am doing without it.")
        folder = None
    judge = Judge(recogniser, lambda: _second_opinion(folder) if folder else None)
    listener = Listener(judge, _detector(notify), Echo(barge_in, echo_delay))
    return Ear(listener, _WhenNeeded(folder) if folder else recogniser)


def _engine(engine: str | None, model: Path | str | None, notify: Callable[[str], None]) -> "Engine":
    from voicegame.models.shelf import find

    if engine == "pocketsphinx" and model:
        raise Refusal("--model names a Vosk model, which --engine pocketsphinx cannot use")
    if folder := engine != "pocketsphinx" and find("vosk", model):
        from voicegame.hearing.kaldi import Vosk

        return Vosk(folder)
    if engine == "vosk":
        raise Refusal("there is no Vosk model: run `voicegame models fetch vosk`, or name one with --model")
    if engine is None:
        notify("No Vosk model was found, so PocketSphinx is listening (`voicegame models fetch vosk` gets one).")
    from voicegame.hearing.sphinx import Sphinx

    return Sphinx()


def _detector(notify: Callable[[str], None]) -> "Detector":
    from voicegame.audio.detector import Silero, WebRtc
    from voicegame.models.shelf import find

    if folder := find("silero"):
        return Silero(folder / "silero_vad.onnx")
    notify("Silero's voice detector is not here, so a lesser one is used (`voicegame models fetch` gets it).")
    return WebRtc()


@cache
def _second_opinion(folder: Path) -> "SecondOpinion":
    from voicegame.hearing.second_opinion import SecondOpinion

    return SecondOpinion(folder)


@cache
def _whisper(folder: Path) -> "Transcriber":
    from voicegame.hearing.whisper import Whisper
    from voicegame.voices import speed

    return speed.TimedWhisper(Whisper(folder).transcribe, speed.recorded("whisper"))


class _WhenNeeded:
    """Loads Whisper on the thread that transcribes, where nobody waits for it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def transcribe(self, samples: "Samples") -> str:
        return _whisper(self._folder).transcribe(samples)
