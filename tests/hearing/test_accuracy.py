"""A small seeded cut of the benchmark. The floors are a little under what it gives, with Whisper and without."""

import pytest

from rigs.hearing_marks import measure, ours
from rigs.hearing_scenes import Recordings
from voicegame.models.shelf import find


@pytest.fixture
def recordings(shared):
    if not find("silero"):
        pytest.skip("needs the voice detector: voicegame models fetch silero")
    return Recordings(shared / "voices", "held-out", seed=1)


@pytest.fixture(params=[False, True], ids=["alone", "with whisper"])
def whisper(request):
    if request.param and not find("whisper"):
        pytest.skip("needs Whisper: voicegame models fetch whisper")
    return request.param


def test_real_names_are_heard_in_quiet_and_in_noise(recordings, whisper):
    counts = measure(ours(whisper), [recordings.names(noise, 8) for noise in (None, "babble", "music")]).counts
    assert counts["right"] >= (21 if whisper else 18)
    assert counts["wrong"] + counts["false"] <= 1


def test_real_numbers_and_yes_and_no_are_heard(recordings, whisper):
    counts = measure(ours(whisper), [recordings.numbers(most=10), recordings.yes_and_no(most=6)]).counts
    assert counts["right"] >= (14 if whisper else 10)
    assert counts["wrong"] <= 1


def test_one_of_two_overlapping_names_is_mostly_caught(recordings):
    counts = measure(ours(False), [recordings.overlaps(10)]).counts
    assert counts["right"] >= 7
    assert counts["wrong"] <= 1


def test_a_meeting_casts_no_votes(recordings):
    assert measure(ours(False), [recordings.talk(60)]).counts["false"] == 0
