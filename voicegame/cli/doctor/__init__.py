"""`voicegame doctor`: is this device ready for a game, and if not, what should change?"""

import argparse
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
import soxr

from voicegame.audio.samples import BLOCK, RATE, VOICE_RATE, Block, DeviceLost, Samples
from voicegame.audio.sound_card import SoundCard, list_devices
from voicegame.cli import play
from voicegame.cli.doctor import diagnosis
from voicegame.cli.doctor.diagnosis import Finding
from voicegame.cli.doctor.sound_check import QUESTION, SoundCheck
from voicegame.cli.listening import add_listening_options, open_ear
from voicegame.cli.settings import with_settings
from voicegame.cli.speaking import add_speaking_options, open_narrator, piper_folder
from voicegame.errors import Refusal
from voicegame.frontends.spoken.ear import Ear
from voicegame.hearing.whisper import Whisper
from voicegame.language.heard import Expect
from voicegame.models import shelf
from voicegame.models.catalogue import MODELS, Model
from voicegame.plain import plain
from voicegame.voices import speed
from voicegame.voices.narrator import Narrator
from voicegame.voices.voice import Voice, VoiceFailed

_DEFINITION = "A small wooden tool for making holes in the ground."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--settings", type=Path, metavar="FILE", help="the game's settings, if not in the usual place")
    add_speaking_options(parser)
    add_listening_options(parser)


def run(arguments: argparse.Namespace) -> int:
    play.configure(game_options := argparse.ArgumentParser())
    arguments = with_settings(arguments, game_options)  # what is checked is what the game will use
    open_narrator(arguments.voice, arguments.rate, lambda _: None).close()  # a mistyped option is refused at once
    remedies = _report("Devices", _devices())
    remedies += _report("Models", map(_model, MODELS.values()))
    remedies += _report("Speed", _speed(arguments))
    with open_narrator(arguments.voice, arguments.rate, lambda _: None) as narrator:
        try:
            check = SoundCheck(narrator, _ear(arguments))
            with SoundCard(arguments.mic, arguments.speaker, arguments.lead_in or 0.0) as card:
                remedies += _report("Sound", _sound(check, card, arguments))
                print(f"\n{_verdict(remedies)}", flush=True)
                _say(card, narrator, _verdict(remedies))
        except Refusal as refusal:
            remedies += _report("Sound", [Finding("There can be no sound check.", _sentence(refusal))])
            print(f"\n{_verdict(remedies)}")
    return 1 if remedies else 0


def _report(title: str, findings: Iterable[Finding]) -> list[str]:
    """Print each finding as it is made, and return the remedies."""
    print(title, flush=True)
    remedies = []
    for finding in findings:
        print(f"  {'FIX' if finding.remedy else '':<4}{plain(finding.fact)}", flush=True)
        if finding.remedy:
            remedies.append(plain(finding.remedy))
    return remedies


def _verdict(remedies: list[str]) -> str:
    remedies = list(dict.fromkeys(remedies))
    if not remedies:
        return "Everything is ready for a game."
    heading = "One thing to change:" if len(remedies) == 1 else f"{len(remedies)} things to change:"
    return "\n  ".join([heading, *remedies])


def _say(card: SoundCard, narrator: Narrator, verdict: str) -> None:
    for line in verdict.replace("--", "the option ").splitlines():
        if (clip := narrator.clip(line)) is not None:
            card.play(np.pad(clip, (0, VOICE_RATE // 3)))
            card.drain()


def _sentence(error: Exception) -> str:
    text = str(error).rstrip(".")
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith('?') else '.'}"


def _devices() -> Iterator[Finding]:
    """Only a list: what is missing is told by the sound check."""
    try:
        for kind, found in list_devices().items():
            names = ", ".join(f'"{device.name}"' + " (the default)" * device.default for device in found)
            yield Finding(f"{kind.capitalize()}s: {names or 'none'}.")
    except Refusal as refusal:
        yield Finding(_sentence(refusal))


def _model(model: Model) -> Finding:
    fetch = f"voicegame models fetch {model.name}"
    if not model.usable:
        return Finding(f"{model.name}: needs the {model.extra} extra; without it {model.without}.")
    try:
        folder = shelf.find(model.name)
    except Refusal as refusal:
        return Finding(f"{model.name}: cannot be used.", _sentence(refusal))
    if folder is None:
        return Finding(f"{model.name}: not here, so {model.without}. To get it: {fetch}")
    if folder == shelf.place(model) and (flaw := shelf.damage(folder, thorough=True)):
        return Finding(f"{model.name}: damaged ({flaw}).", f"Run `{fetch}`.")
    return Finding(f"{model.name}: ready.")


def _speed(arguments: argparse.Namespace) -> Iterator[Finding]:
    """Each engine is timed alone, and whatever it says is thrown away."""
    spoken = None
    for voice in _voices():
        try:
            with closing(voice):
                spoken = soxr.resample(voice.render(_DEFINITION), VOICE_RATE, RATE)
                voice.render(QUESTION)
        except VoiceFailed as failure:
            remedy = "Install espeak-ng." if voice.engine == "espeak" else "Run `voicegame models fetch`."
            yield Finding(f"The {voice.engine} voice does not work: {failure}.", remedy)
            continue
        if voice.engine == "piper":
            speed.record("piper", voice.effort.cost)
        yield diagnosis.on_speaking(voice.engine, voice.effort.cost)
    for timing in (_listening_speed, _whisper_speed):
        try:
            yield from timing(spoken, arguments) if spoken is not None else ()
        except Refusal as refusal:
            yield Finding("An engine did not load.", _sentence(refusal))


def _voices() -> list[Voice]:
    folder = piper_folder(lambda _: None)
    return [Voice("espeak", "en-us"), *([Voice("piper", str(folder))] if folder else [])]


def _listening_speed(spoken: Samples, arguments: argparse.Namespace) -> Iterator[Finding]:
    ear = _ear(arguments)
    ear.expect(Expect.COMMAND)
    blocks = spoken[: len(spoken) // BLOCK * BLOCK].reshape(-1, BLOCK)
    began = time.process_time()
    for samples in blocks:
        ear.feed(Block(samples))
    ear.finish()
    yield diagnosis.on_listening((time.process_time() - began) / (blocks.size / RATE))


def _whisper_speed(spoken: Samples, _: argparse.Namespace) -> Iterator[Finding]:
    if MODELS["whisper"].usable and (folder := shelf.find("whisper")):
        whisper = speed.TimedWhisper(Whisper(folder).transcribe)
        whisper.transcribe(spoken)
        if whisper.cost is None:
            yield Finding("Whisper heard nothing in a clear sentence.", "Run `voicegame models fetch whisper`.")
        else:
            yield diagnosis.on_whisper(whisper.cost)


def _ear(arguments: argparse.Namespace) -> Ear:
    return open_ear(arguments.engine, arguments.model, False, arguments.echo_delay, False, lambda _: None)


def _sound(check: SoundCheck, card: SoundCard, arguments: argparse.Namespace) -> Iterator[Finding]:
    yield Finding('Listening to "{microphone}" and speaking through "{speaker}".'.format(**card.latest.names))
    yield Finding("Keep quiet for a moment, and then answer my question after the tone.")
    try:
        yield from check.findings(card, arguments.echo_delay, arguments.lead_in or 0.0)
        yield diagnosis.on_gaps(card.dropped, card.latest.underruns)
    except DeviceLost as lost:
        yield Finding(_sentence(lost), "Check the cables and the power supply.")
