"""After a punchline, through real synthesis, echo control and recognition."""

import numpy as np
import pytest

from rigs.punchlines import FAKE, Telling, laughter, noise
from voicegame.audio.samples import RATE
from voicegame.cli.speaking import open_narrator
from voicegame.dialogue.table import FOR_A_LAUGH
from voicegame.language.heard import Command, command_in
from voicegame.simulation.guests import LAUGH
from voicegame.simulation.room import Acoustics
from voicegame.simulation.talkers import synthetic


@pytest.fixture(scope="module")
def narrator():
    with open_narrator("espeak") as opened:
        yield opened


@pytest.mark.parametrize("barge_in", [None, False])
def test_the_mod_waits_out_a_laugh_and_otherwise_only_a_beat(narrator, barge_in):
    telling = Telling(narrator, Acoustics(), barge_in=barge_in)
    assert FOR_A_LAUGH <= telling.tell()[0] < FOR_A_LAUGH + 0.2
    waited, cut = telling.tell(laughter(synthetic(0)(LAUGH), 3, np.random.default_rng(0)), after=0.3)
    assert 3.3 <= waited < 4.3 and cut is None


def test_it_hears_a_real_laugh_over_music(narrator, shared):
    telling = Telling(narrator, Acoustics(noise=noise(shared / "voices", "music", 15)))
    laugh = laughter(noise(shared / "voices", "laughter", 0), 3, np.random.default_rng(0))
    assert 3 <= telling.tell(laugh, after=0.3)[0] < 5.5


def test_a_din_that_does_not_end_soon_stops_holding_the_mod_up(narrator):
    telling = Telling(narrator, Acoustics())
    din = np.random.default_rng(0).normal(0, 0.03, 70 * RATE).astype(np.float32)
    waits = [telling.tell(din)[0], *(telling.tell()[0] for _ in range(3))]
    assert 8 < waits[0] < 11 and waits[-1] < 2


def test_a_command_in_the_wait_is_not_left_until_the_reveal_is_over(narrator):
    telling = Telling(narrator, Acoustics())
    _, cut = telling.tell(synthetic(1)("pause the game"), after=0.2)
    assert command_in(cut or telling.station.say(FAKE)) is Command.PAUSE
