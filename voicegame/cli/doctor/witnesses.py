"""Which witnesses work on this device, and how fast: each is played a command in the mod's own voice."""

import time
from collections.abc import Iterator

import numpy as np
import soxr

from voicegame.audio.samples import RATE, VOICE_RATE, Samples
from voicegame.audio.sound_files import blocks_of
from voicegame.cli.doctor.diagnosis import Finding, sentence
from voicegame.cli.ears import loading_whisper, open_ear, open_vosk
from voicegame.errors import Refusal
from voicegame.hearing.ration import LIMITS
from voicegame.hearing.second_opinion import SECONDS
from voicegame.language.heard import Command, Expect, Order
from voicegame.voices.narrator import Narrator

_COMMAND, _ITS_WORD = "Explain the rules.", "rules"


def findings(narrator: Narrator, engine: str | None, model: str | None) -> Iterator[Finding]:
    try:
        said = np.pad(soxr.resample(narrator.whole(_COMMAND), VOICE_RATE, RATE), RATE)
        yield _sphinx(said)
        yield from _whisper(said)
        yield _vosk(said, engine, model)
    except Refusal as refusal:
        yield Finding("One did not load.", sentence(refusal))


def _sphinx(said: Samples) -> Finding:
    ear = open_ear("pocketsphinx", whisper=False, notify=lambda _: None)
    ear.expect(Expect.COMMAND)
    began = time.monotonic()
    if Order(Command.RULES) not in [heard for block in blocks_of(said) for heard in ear.feed(block)]:
        return Finding("PocketSphinx missed a clear command.", "Install voicegame again.")
    return Finding(f"PocketSphinx works, and took {time.monotonic() - began:.1f} s over a command.")


def _whisper(said: Samples) -> Iterator[Finding]:
    if not (loading := loading_whisper()):
        yield Finding("Whisper is not here.")
        return
    whisper = loading.result()
    for use, limit in LIMITS.items():
        began = time.monotonic()
        text = whisper.transcribe(said) if use == "dictation" else whisper.opinion(said, "", 6, SECONDS).text
        works, seconds = _ITS_WORD in text.lower(), time.monotonic() - began
        verdict = "too slow, so the game will do without it" if seconds > limit else "fast enough"
        fact = f"Whisper {'works' if works else 'fails'} for {use}, and took {seconds:.1f} s: {verdict}."
        yield Finding(fact, None if works else "Run `voicegame models fetch whisper`.")


def _vosk(said: Samples, engine: str | None, model: str | None) -> Finding:
    if not (vosk := open_vosk(engine, model)):
        return Finding("Vosk is not in use.")
    if vosk.knows_english and _ITS_WORD in vosk.transcribe(said):
        return Finding("Vosk works.")
    return Finding("Vosk missed a clear command, so it is no help.", "Give Vosk a small English model, or none.")
