"""A small seeded cut of the benchmark, on the recordings that the judge was fitted on."""

import pytest

from rigs.hearing_marks import measure, ours
from rigs.hearing_scenes import Recordings
from voicegame.frontends.spoken import ear
from voicegame.language.heard import Expect
from voicegame.models.shelf import find


@pytest.fixture
def recordings(shared):
    if not find("silero"):
        pytest.skip("needs the voice detector: voicegame models fetch silero")
    return Recordings(shared / "voices", seed=1)


@pytest.fixture(params=[False, True], ids=["pocketsphinx", "pocketsphinx and whisper"])
def whisper(request):
    if request.param and not find("whisper"):
        pytest.skip("needs Whisper: voicegame models fetch whisper")
    return request.param


def marks(scenes, whisper):
    return measure(ours("pocketsphinx", whisper=whisper), scenes).counts


def test_real_names_are_heard_in_quiet_and_in_noise(recordings, whisper):
    counts = marks([recordings.names(noise, 8) for noise in (None, "babble", "music")], whisper)
    assert counts["right"] >= (21 if whisper else 18)
    assert counts["wrong"] + counts["false"] <= 1


def test_real_answers_are_heard_and_other_words_are_not_taken_for_them(recordings, whisper):
    counts = marks(
        [recordings.among_other_words(each, 15) for each in (Expect.YESNO, Expect.NUMBER, Expect.NAME)], whisper
    )
    assert counts["right"] >= (41 if whisper else 32)
    assert counts["taken"] <= (4 if whisper else 8)


def test_a_newcomer_is_noticed_and_other_words_are_not_taken_for_one(recordings, whisper):
    counts = marks([recordings.among_other_words(Expect.NEWCOMER, 12)], whisper)
    assert counts["right"] + counts["wrong"] >= (10 if whisper else 7)  # any name is said back and checked
    assert counts["taken"] <= (1 if whisper else 3)


def test_one_of_two_overlapping_names_is_mostly_caught(recordings):
    counts = marks([recordings.overlaps(10)], whisper=False)
    assert counts["right"] >= 7
    assert counts["wrong"] <= 1


def test_a_meeting_casts_no_votes(recordings):
    assert marks([recordings.talk(60)], whisper=False)["false"] == 0


@pytest.mark.parametrize("whisper", [True], indirect=True)
def test_free_wording_makes_no_more_votes_of_names_inside_sentences(recordings, whisper, monkeypatch):
    """Whisper's arithmetic differs from one processor to another, so the closed vocabulary is the yardstick."""
    scenes = [recordings.named_in_talk(20)]
    taken = marks(scenes, whisper)["taken"]
    monkeypatch.setattr(ear, "worth_interpreting", lambda *_: False)
    assert taken <= marks(scenes, whisper)["taken"] + 1
