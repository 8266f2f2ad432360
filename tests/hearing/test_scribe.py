from types import SimpleNamespace

import numpy as np
import pytest

from rigs.close_talk import made_up_room, over_hiss, up_close
from rigs.dictated import dictated
from rigs.hearing_scenes import flite
from rigs.parlour import sphinx_ear
from voicegame.audio.samples import RATE
from voicegame.cli.ears import loading_whisper
from voicegame.hearing.dictation import scribe
from voicegame.hearing.dictation.scribe import FIRST_TRY, SECOND_TRY, Larger
from voicegame.hearing.dictation.takes import take_down
from voicegame.hearing.listener import AtOnce
from voicegame.simulation.whispers import whispered


@pytest.fixture
def device(monkeypatch):
    """One on which a take lasts so many `seconds`."""
    device = SimpleNamespace(seconds=0.0, now=0.0)

    def slowly(*_):
        device.now += device.seconds

    monkeypatch.setattr(scribe, "take_down", slowly)
    monkeypatch.setattr(scribe, "seconds_for_a_take", lambda _: device.seconds)
    monkeypatch.setattr(scribe, "time", SimpleNamespace(monotonic=lambda: device.now))
    return device


def uses(larger):
    return larger.ready(FIRST_TRY), larger.ready(SECOND_TRY)


@pytest.mark.parametrize(("seconds", "used"), [(1, (True, True)), (6, (False, True)), (30, (False, False))])
def test_the_larger_model_is_used_where_it_is_quick_enough(device, seconds, used):
    device.seconds, larger = seconds, Larger(object, AtOnce(), timed=True)
    assert uses(larger) == (False, False)
    larger.warm_up()
    assert uses(larger) == used


def test_a_slow_start_is_forgiven_at_the_first_quick_second_try(device):
    device.seconds, larger = 6, Larger(object, AtOnce(), timed=True)
    larger.warm_up()
    device.seconds = 1
    larger.take_down(np.zeros(RATE), "")
    assert uses(larger) == (True, True)


@pytest.mark.parametrize(("load", "used"), [(object, True), (lambda: None, False)])
def test_a_recording_waits_for_it_if_it_is_here(device, load, used):
    device.seconds, larger = 30, Larger(load, AtOnce(), timed=False)
    larger.warm_up()
    assert uses(larger) == (used, used)


def test_whisper_small_takes_a_whisper_down(monkeypatch):
    if not (loading := loading_whisper("whisper-small")):
        pytest.skip("needs `voicegame models fetch whisper-small`")
    asked, take_down = [], scribe.take_down
    monkeypatch.setattr(
        scribe, "take_down", lambda whisper, *given: asked.append(whisper) or take_down(whisper, *given)
    )
    said = up_close(whispered(flite("a small boat for the river")), made_up_room(np.random.default_rng(3)), -20)
    assert dictated(sphinx_ear(), over_hiss(1, said, 2)) == "a small boat for the river" and asked == [loading.result()]


def test_a_wording_that_stops_early_does_not_win_by_being_short():
    whole = "It was a hat that sailors wore when they went ashore"
    found = [(whole, -0.5, 14), (whole.replace("hat", "cat"), -0.6, 14), ("It", -5.0, 1)]
    excerpt = SimpleNamespace(no_speech=lambda: 0.0, transcripts=lambda *_, **__: found)
    take = take_down(SimpleNamespace(excerpt=lambda *_: excerpt), np.zeros(3 * RATE, np.float32), "")
    assert list(take.wordings) == [text for text, *_ in found]
