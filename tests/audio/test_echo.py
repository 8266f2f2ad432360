"""Echo control on a synthetic voice, through made-up speakers, rooms and clocks."""

import numpy as np
import pytest
import soxr

from rigs.hearing_scenes import flite, spoken_part
from rigs.over_the_mod import HARD, echo_of, reading
from voicegame.audio.echo.control import Echo, Path
from voicegame.audio.echo.own_voice import OwnVoice, is_echo
from voicegame.audio.samples import BLOCK, RATE, Block
from voicegame.audio.segmenter import Segment
from voicegame.models.shelf import find

READING = (
    "Number three. A small boat that is used for carrying hay along a river, or the person who steers such a boat. "
    "Number four. The greasy dried sweat in the fleece of a sheep, which was once collected and sold for making soap. "
    "Number five. To squint sideways at something that you would rather not be seen to want."
)


def room(seed=0):
    response = np.random.default_rng(seed).normal(0, 0.06, RATE // 4) * np.exp(-np.arange(RATE // 4) / 600)
    response[0] = 1
    return response.astype(np.float32)


def voice(pause=0):
    """With a `pause` of so many seconds in the middle, and two at the end."""
    first, second = np.array_split(flite(READING, "slt"), 2)
    samples = np.concatenate([first, np.zeros(pause * RATE, np.float32), second, np.zeros(2 * RATE, np.float32)])
    return samples[: len(samples) // BLOCK * BLOCK]


def through(echo, played, returned):
    """What comes through, with nan where nothing does."""
    heard = returned + 0.0003 * np.random.default_rng(0).standard_normal(len(played), np.float32)
    left = []
    for ours, theirs in zip(played.reshape(-1, BLOCK), heard.reshape(-1, BLOCK), strict=True):
        samples = echo.clean(Block(theirs, ours, speaking=True) if ours.any() else Block(theirs)).samples
        left.append(np.full(BLOCK, np.nan) if samples is None else samples)
    return np.concatenate(left)


def removed(returned, left, seconds=4):
    last = slice(-(seconds + 2) * RATE, -2 * RATE)
    return 20 * np.log10(returned[last].std() / left[last].std())


@pytest.mark.parametrize(("delay", "ppm"), [(0.02, 0), (0.1, 100), (0.4, -100), (0.9, 250)])
def test_the_echo_is_removed_whatever_its_delay_and_drift(delay, ppm):
    echo, returned = Echo(), 3 * echo_of(voice(), room(), delay, ppm=ppm)
    assert removed(returned, through(echo, voice(), returned)) > 25
    assert (echo.path, echo.delay) == (Path.CANCELLED, pytest.approx(delay, abs=0.01))
    assert (echo.canceller.drift, echo.canceller.jumps) == (pytest.approx(ppm, abs=10), 0)


def test_drift_is_followed_through_a_long_silence():
    echo, played = Echo(), voice(pause=60)
    returned = 3 * echo_of(played, room(), ppm=80)
    assert removed(returned, through(echo, played, returned), seconds=7) > 22


def test_a_player_comes_through_unharmed():
    player = np.resize(np.pad(flite("Marvin"), (0, RATE)), len(voice())) * np.float32(0.2)
    player[: 4 * RATE] = 0
    left = through(Echo(), voice(), 3 * echo_of(voice(), room()) + player)
    assert removed(player, left - player) > 12


def test_a_sentence_over_the_mod_is_not_taken_for_a_failed_filter():
    returned, talk = echo_of(voice(), room()), flite("I think that somebody ought to go and put the kettle on again")
    returned[6 * RATE :][: len(talk)] += talk * (returned.std() / talk.std())
    assert np.isfinite(through(Echo(), voice(), returned)[5 * RATE :]).all()


def test_a_speaker_that_is_turned_up_until_it_clips_is_given_up():
    echo, played = Echo(), np.tile(voice(), 2)
    returned = 3 * echo_of(played, room())
    returned[6 * RATE :] = 6 * echo_of(played, room(), clipping=2 * HARD)[6 * RATE :]
    left = through(echo, played, returned)
    assert echo.path is Path.DISTORTED and np.isfinite(left[5 * RATE]) and np.isnan(left[-8 * RATE : -3 * RATE]).all()


@pytest.mark.parametrize(("delay", "gain", "seed"), [(0.13, 3, 0), (0.1, 5, 0), (0.1, 3, 1), (0.3, 2, 1)])
def test_it_recovers_when_the_delay_the_volume_or_the_room_changes(delay, gain, seed):
    echo, returned = Echo(), 3 * echo_of(voice(), room())
    returned[6 * RATE :] = gain * echo_of(voice(), room(seed), delay)[6 * RATE :]
    assert removed(returned, through(echo, voice(), returned), seconds=3) > 18
    assert echo.path is Path.CANCELLED


def remade(returned):
    """As by a codec: each block keeps its spectrum and loses its waveform."""
    spectra = np.abs(np.fft.rfft(returned.reshape(-1, BLOCK)))
    phases = np.exp(2j * np.pi * np.random.default_rng(0).random(spectra.shape))
    return np.fft.irfft(spectra * phases).ravel().astype(np.float32)


@pytest.mark.parametrize("delay", [0.1, 0.7])
@pytest.mark.parametrize("path", [Path.DISTORTED, Path.UNSTEADY])
def test_an_echo_that_cannot_be_removed_never_gets_through(path, delay):
    echo, returned = Echo(), 3 * echo_of(voice(), room(), delay, clipping=2 * HARD if path is Path.DISTORTED else 0.1)
    left = through(echo, voice(), returned if path is Path.DISTORTED else remade(returned))
    assert (echo.path, echo.delay) == (path, pytest.approx(delay, abs=0.07))
    assert np.nanmax(np.abs(left)) < 0.1 * np.abs(returned).max()
    assert np.isfinite(left).sum() / RATE > 2 - delay - 0.2


@pytest.mark.parametrize("residue", [0, 0.02])
def test_a_speakerphone_or_a_headset_is_listened_to_throughout(residue):
    echo = Echo()
    left = through(echo, voice(), residue * remade(echo_of(voice(), room())))
    assert echo.path is Path.SILENT and np.isfinite(left[3 * RATE :]).all()


def test_a_speakerphone_is_listened_to_however_much_the_table_says():
    played = np.tile(voice(), 2)
    returned = np.resize(np.pad(flite("Marvin, Amelia"), (0, RATE // 4)), len(played)) * np.float32(0.2)
    returned[: 5 * RATE] = 0
    assert np.isfinite(through(Echo(), played, returned + 0.002 * echo_of(played, room()))[3 * RATE :]).all()


@pytest.mark.parametrize(("barge_in", "clipping", "listens"), [(False, 0.1, False), (True, 2 * HARD, True)])
def test_the_choice_can_be_forced_either_way(barge_in, clipping, listens):
    left = through(Echo(barge_in), voice(), 3 * echo_of(voice(), room(), clipping=clipping))
    assert np.isfinite(left[8 * RATE : 9 * RATE]).mean() == listens


def test_a_late_echo_of_the_very_first_word_does_not_get_through():
    played = np.pad(voice()[8 * BLOCK : 18 * BLOCK], (0, 60 * BLOCK))
    left = through(Echo(), played, echo_of(played, room()[:1], 0.7))
    assert np.isnan(left[: RATE * 105 // 100]).all() and np.isfinite(left[-RATE // 2 :]).all()


def test_a_given_delay_overrides_the_measured_one():
    echo = Echo(delay=0.5)
    through(echo, voice(), echo_of(voice(), room()))
    assert echo.delay == 0.5


def test_a_tone_does_not_deafen():
    echo, tone = Echo(), np.full(BLOCK, 0.1, np.float32)
    assert echo.clean(Block(tone, tone, speaking=False)).samples is not None
    assert not echo.sounding


def test_the_mods_voice_is_told_from_a_player_who_says_the_same_word():
    played = np.pad(flite("Marvin", "slt"), (RATE // 4, RATE))
    own = echo_of(played, room(), 0.2, clipping=HARD)[RATE // 2 : RATE + RATE // 4]
    assert is_echo(own, played)
    assert not any(is_echo(flite("Marvin", player), played) for player in ("rms", "awb", "kal16"))


def test_just_after_a_leak_the_mods_tune_is_enough_to_drop_a_sound():
    guard, now = OwnVoice(), 0.0
    said, player = (each[slice(*spoken_part(each))] for each in (flite("Alice", "slt"), flite("Tom", "awb")))
    smeared = soxr.resample(said, RATE, RATE * 1.06)  # its tune without its waveform

    def dropped(heard, after):
        nonlocal now
        played = np.pad(said, (after * RATE, RATE // 4))
        for block in np.array_split(played, len(played) // BLOCK):
            guard.add(block)
        start, now = now + after + 0.1, now + len(played) / RATE
        return guard.made(Segment(heard, heard[:0], start, start, start + len(heard) / RATE, 0.4, 1, -20, 30, 30))

    sounds = [(smeared, 1), (echo_of(said, room(), 0), 1), (player, 0), (smeared, 1), (smeared, 1)]
    assert [dropped(*each) for each in sounds] == [False, True, False, True, False]


def test_a_player_with_the_mods_pitch_is_seldom_taken_for_its_echo():
    """By their tunes alone, half of these would be."""
    if not find("ljspeech"):
        pytest.skip("needs the natural voice: voicegame models fetch ljspeech")
    mod, players, echoes = reading(20, "ljspeech"), [], []
    for word in ("one", "two", "four", "no", "Tom", "Ann"):
        said = flite(word, "slt")[slice(*spoken_part(flite(word, "slt")))]
        for start in range(0, 18 * RATE, RATE):
            played = mod[start:][: len(said) + RATE]
            players.append(is_echo(said, played))
            echoes.append(is_echo(echo_of(played, room(), 0.2)[RATE // 2 :][: len(said)], played))
    assert np.mean(players) < 0.2 and np.mean(echoes) > 0.85
