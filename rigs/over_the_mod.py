"""Scenes in which the mod reads on and on, in its real voice, through a speaker and a room."""

from dataclasses import replace
from functools import cache

import numpy as np
import soxr

from rigs.hearing_scenes import LEVEL, Scene, reverberant
from rigs.tabletop import cards
from voicegame.audio.samples import RATE, VOICE_RATE, Samples
from voicegame.cli.speaking import open_narrator

MILD, HARD = 0.6, 6.0  # how far a speaker is driven into its limits
LEAD = 6  # seconds before the first player speaks; a game has its greeting and roll call


@cache
def reading(seconds: int, voice: str | None = "espeak", also: tuple[str, ...] = ()) -> Samples:
    """Definitions, each followed by one of the lines that it is `also` to say."""
    clips = []
    with open_narrator(voice, notify=lambda _: None) as narrator:
        for number, card in enumerate(cards()):
            texts = [f"{number % 6 + 1}.", f"{card.definition}.", *(also and [also[number % len(also)]])]
            pauses = [0.16, 0.6 if also else 0.28, 0.6]
            for text, pause in zip(texts, pauses, strict=False):
                clips.append(np.pad(narrator.whole(text), (0, round(pause * VOICE_RATE))))
            if sum(map(len, clips)) > seconds * VOICE_RATE:
                break
    return soxr.resample(np.concatenate(clips), VOICE_RATE, RATE)


def echo_of(played: Samples, room: Samples, delay: float = 0.1, clipping: float = MILD, ppm: float = 0) -> Samples:
    """As loud as a player."""
    wet = reverberant(np.tanh(played * clipping), room)
    drifted = soxr.resample(wet, RATE, RATE * (1 + ppm / 1e6), "VHQ") if ppm else wet
    echo = np.pad(drifted, (round(delay * RATE), RATE))[: len(played)]
    return echo * (LEVEL / echo.std())


def under(scene: Scene, played: Samples, room: Samples, decibels: float = 10, **path: float) -> Scene:
    """The scene, so many decibels under the echo of what is played."""
    played = np.resize(played, len(scene.samples))
    samples = scene.samples + echo_of(played, room, **path) * np.float32(10 ** (decibels / 20))
    return replace(scene, samples=samples, played=played)
