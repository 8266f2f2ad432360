import numpy as np
import pytest

from rigs.hearing_scenes import flite
from voicegame.audio.echo import Echo
from voicegame.audio.samples import BLOCK, RATE, Block

READING = (
    "Number three. A small boat that is used for carrying hay along a river, or the person who steers such a boat."
)


def play(echo, delay, gain=0.5, readings=2):
    """Gives what came through for each block, and whether the mod's echo was in it."""
    voice = np.tile(flite(READING, "slt"), readings)
    played = np.pad(voice, (0, 2 * RATE - len(voice) % BLOCK + 256))[: (len(voice) + 2 * RATE) // BLOCK * BLOCK]
    returned = np.pad(played, (int(delay * RATE), 0))[: len(played)] * gain
    heard = returned + 0.001 * np.random.default_rng(0).standard_normal(len(played), np.float32)
    through = []
    for at in range(0, len(played), BLOCK):
        speaking, block = at < len(voice), slice(at, at + BLOCK)
        cleaned = echo.clean(Block(heard[block], played[block] if speaking else None, speaking))
        through.append((cleaned, returned[block]))
    return through


@pytest.mark.parametrize("delay", [0.0, 0.1, 0.4, 0.7])
def test_the_delay_is_measured_and_no_echo_gets_through(delay):
    echo = Echo()
    through = play(echo, delay)
    assert echo.delay == pytest.approx(delay, abs=0.07)
    assert max(returned.std() for cleaned, returned in through if cleaned is not None) < 0.001
    assert sum(cleaned is not None for cleaned, _ in through) * BLOCK / RATE > 2 - delay - 0.2


def test_a_late_echo_of_the_very_first_word_does_not_get_through():
    echo, loud = Echo(), np.full(BLOCK, 0.1, np.float32)
    for _ in range(10):
        echo.clean(Block(loud * 0, loud, speaking=True))
    assert all(echo.clean(Block(loud)) is None for _ in range(int(0.7 * RATE / BLOCK)))


def test_with_a_headset_the_mod_listens_again_at_once():
    echo = Echo()
    play(echo, 0.1, gain=0, readings=3)
    assert echo.delay < 0.2


def test_a_given_delay_overrides_the_measured_one():
    echo = Echo(delay=0.5)
    play(echo, 0.1)
    assert echo.delay == 0.5


def test_a_tone_does_not_deafen():
    echo, tone = Echo(), np.full(BLOCK, 0.1, np.float32)
    assert echo.clean(Block(tone, tone, speaking=False)) is not None
    assert not echo.sounding


@pytest.mark.parametrize("delay", [0.1, 0.7])
def test_cancellation_removes_an_early_or_a_late_echo(delay):
    last_reading = play(Echo(cancel=True), delay, readings=3)[-250:-70]
    left, returned = (np.concatenate(part) for part in zip(*last_reading, strict=True))
    assert left.std() < returned.std() / 10
