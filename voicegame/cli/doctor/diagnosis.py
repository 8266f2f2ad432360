"""What the doctor's measurements mean, in words for somebody who has only just plugged the thing in."""

import math
from dataclasses import dataclass

from voicegame.audio.echo import control as echo_control
from voicegame.audio.echo.control import Path
from voicegame.cli.doctor.checkup import SILENT, Echo
from voicegame.voices import speed

_NOISY = -40.0  # decibels of full scale
_FAINT = -45.0
_CLEAR = 15.0  # decibels of a voice over the room
_CLIPPING = 0.002
_LATE_ECHO = 0.3  # seconds
_SWALLOWED = 0.15


@dataclass(frozen=True)
class Finding:
    fact: str
    remedy: str | None = None  # there is one only if something has to change; it is spoken too


def sentence(error: Exception) -> str:
    text = str(error).rstrip(".")
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith('?') else '.'}"


def on_noise(level: float) -> Finding:
    if level <= SILENT:
        return Finding("The microphone gives pure silence between words: it is muted, or it removes noise by itself.")
    if level > _NOISY:
        return Finding(
            f"The room is noisy ({level:.0f} dB).",
            "Turn off any music or fan, or move the microphone away from it, or turn the microphone down.",
        )
    return Finding(f"The room is quiet enough ({level:.0f} dB).")


def on_echo(echo: Echo | None, allowed: float | None, lead_in: float) -> list[Finding]:
    """`allowed` is the echo delay that has been set, if any."""
    if echo is None:
        return [Finding("The microphone does not hear the speaker. That is fine, if you did.")]
    fact = f"The speaker's sound reaches the microphone after {echo.delay:.2f} s."
    fits = echo.delay <= _LATE_ECHO if allowed is None else abs(echo.delay - allowed) <= 0.1
    findings = [Finding(fact, None if fits else f"Play with --echo-delay {echo.delay:.2f}, or use a wired speaker.")]
    if echo.swallowed > _SWALLOWED:
        enough = math.ceil((lead_in + echo.swallowed + 0.1) * 10) / 10
        fact = f"The speaker swallowed the first {echo.swallowed:.1f} s."
        findings.append(Finding(fact, f"Play with --lead-in {enough}."))
    return findings


def on_duplex(control: echo_control.Echo, barge_in: bool | None = None) -> Finding:
    """Taking turns is a way to play, so nothing has to change."""
    removed, turns = f"{max(control.meter.removed, 0):.0f} dB", "so I will not listen while I speak"
    if barge_in:
        turns = "so while I speak only commands count, and many will be missed"
    fact = {
        Path.CANCELLED: f"I remove {removed} of my own echo, which is enough, so players may answer while I speak.",
        Path.SILENT: "My own voice does not come back: this is a speakerphone that cancels its own echo, or a headset. "
        "Players may answer while I speak.",
        Path.DISTORTED: f"I can remove only {removed} of my own echo, {turns}. "
        "The speaker or the microphone is distorting: turn it down, or move them apart.",
        Path.UNSTEADY: f"My echo does not keep a steady delay and shape, as happens over Bluetooth, {turns}. "
        "A wired speaker would cure that.",
        Path.UNKNOWN: f"Too little was played to measure the echo, {turns}.",
    }[control.path]
    if barge_in is False:
        fact = "Barge-in is turned off, so I will not listen while I speak."
    return Finding(fact)


def on_voice(level: float, noise: float, clipped: float) -> Finding:
    if clipped > _CLIPPING:
        return Finding("Your voice overloads the microphone.", "Turn the microphone down, or move it further away.")
    if level < _FAINT:
        return Finding(f"Your voice is faint ({level:.0f} dB).", "Turn the microphone up, or move it closer.")
    if level - noise < _CLEAR:
        fact = f"Your voice is only {level - noise:.0f} dB above the room's noise."
        return Finding(fact, "Move the microphone closer to the players.")
    return Finding(f"Your voice is at a good level ({level:.0f} dB), with no clipping.")


def on_no_answer(loudest: float, noise: float, *, echoed: bool) -> Finding:
    if loudest <= SILENT and not echoed:
        return Finding("The microphone gave no sound at all.", "Unmute the microphone, or choose another with --mic.")
    if loudest - noise > _CLEAR:
        return Finding('I heard something, but not "yes" or "no".', "Try again, and answer after the tone.")
    if echoed:
        return Finding("I heard myself, but no answer.", "Move the microphone closer to the players, and try again.")
    return Finding(
        "I heard no answer.",
        "If you heard no question, turn the speaker up or choose another with --speaker. "
        "If you answered, turn the microphone up or choose another with --mic.",
    )


def on_gaps(dropped: int, underruns: int) -> Finding:
    """One or two are the price of starting up."""
    fact = f"Gaps in the sound: {dropped} from the microphone, {underruns} to the speaker."
    if dropped > 3 or underruns > 3:
        return Finding(fact, "Close other programs, and check the power supply.")
    return Finding(fact)


def on_speaking(engine: str, cost: float) -> Finding:
    slow = engine == "piper" and cost > speed.LIMIT
    verdict = "too slow, so the game will use espeak" if slow else "fast enough"
    return Finding(f"The {engine} voice takes {cost:.3f} s for a second of speech: {verdict}.")
