"""Wordings, said by synthetic voices in real rooms."""

import numpy as np

from rigs.hearing_scenes import LEVEL, flite, reverberant, spoken_part
from rigs.utterances import segment_of
from voicegame.audio.samples import RATE
from voicegame.audio.sound_files import blocks_of
from voicegame.cli.ears import open_ear
from voicegame.frontends.spoken.interpreter import Interpreter
from voicegame.game.player import Player
from voicegame.hearing.phonetics.pronouncing import name_sounds
from voicegame.hearing.ration import Ration
from voicegame.language.examples import CAST
from voicegame.plain import folded

PLAYERS = tuple(map(Player, CAST))
VOICES = ("rms", "slt", "awb", "kal16")
INTRODUCTIONS = ("{}.", "{}.", "I'm {}.", "I'm {}.", "My name is {}.", "Hi, I'm {}.", "It's {}.", "{} here.")


def as_cut(clip, room, random, recorded=False):
    """The segment that the listener would make of a clip."""
    audible = np.flatnonzero(np.abs(clip) > np.abs(clip).max() / 100)
    first, last = spoken_part(clip) if recorded else audible[[0, -1]]
    dry = np.pad(clip[first:last], RATE // 4)
    wet = dry if room is None else reverberant(dry, room)[: len(dry)]
    return segment_of(wet * np.float32(LEVEL / wet.std()) + 0.0005 * random.standard_normal(len(wet), np.float32))


def said(text, voice):
    """Not cached, as there are thousands."""
    return flite.__wrapped__(text, voice)


def sounds_like(guess, name):
    """Nobody can hear the difference between Sean and Shaun."""
    return folded(guess) == folded(name) or any(sound in name_sounds(guess) for sound in name_sounds(name)[:1])


def heard_alone(clip, expect, recordings, *, dry=False, free=True, players=PLAYERS, **options):
    """By a new ear, which no earlier talk has made wary. Unless `free`, it has the closed vocabulary alone."""
    ear = open_ear("pocketsphinx", notify=lambda _: None, **options)
    if not free:
        ear._interpreter = Interpreter(Ration("free wording", lambda: None, print))
    ear.seat(players)
    ear.expect(expect)
    wet = clip if dry else reverberant(clip, recordings.room())
    samples = np.pad(wet * np.float32(LEVEL / wet[slice(*spoken_part(wet))].std()), (RATE, 3 * RATE))
    samples += 0.0003 * recordings.random.standard_normal(len(samples), np.float32)
    return [heard for block in blocks_of(samples) for heard in ear.feed(block)]
