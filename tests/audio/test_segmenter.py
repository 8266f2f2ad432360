"""The segmenter on scripted sound: how loud each stretch is, and whether the detector takes it for a voice."""

import numpy as np
import pytest

from voicegame.audio.samples import BLOCK, STEP
from voicegame.audio.segmenter import Segmenter

ROOM, SPEECH, BABBLE, DISHES = (0, False), (30, True), (8, True), (30, False)  # decibels, and whether it is a voice
DROWNED = None  # by the mod


class Script:
    def __init__(self, *stretches):
        self.segmenter, self.asked, self._blocks, self._rng = Segmenter(self), 0, 0, np.random.default_rng(0)
        self.play(*stretches)

    def play(self, *stretches):
        for seconds, sound in stretches:
            for _ in range(round(seconds / STEP)):
                if sound is DROWNED:
                    self.segmenter.skip(self._blocks)
                else:
                    decibels, self._voice = sound
                    samples = self._rng.normal(0, 0.001 * 10 ** (decibels / 20), BLOCK).astype(np.float32)
                    self.segmenter.feed(self._blocks, samples)
                self._blocks += 1

    def probability(self, samples):
        self.asked += 1
        return float(self._voice)

    def reset(self):
        pass


def near(*times):
    return pytest.approx(times, abs=2 * STEP)


def test_an_utterance_is_timed_and_kept_with_some_room_on_either_side():
    segmenter = Script((2, ROOM), (0.5, SPEECH), (0.4, ROOM)).segmenter
    segment = segmenter.latest(0.47)
    assert (*segment.times, segment.spoken, segmenter.silence) == near(2, 2.5, 0.5, 0.4)
    assert segment.origin < 1.85 and segment.origin + len(segment.samples) / BLOCK * STEP > 2.8
    assert segment.above_room == pytest.approx(30, abs=3) and segment.background.std() < 0.002


def test_a_loud_sound_that_is_no_voice_begins_nothing():
    assert not Script((2, ROOM), (0.5, DISHES)).segmenter.open


def test_the_detector_rests_in_an_even_room():
    script = Script((1, ROOM))
    asked = script.asked
    script.play((30, ROOM))
    assert script.asked == asked


def test_a_babble_does_not_keep_an_answer_open():
    segmenter = Script((3, ROOM), (0.5, SPEECH), (0.6, BABBLE)).segmenter
    assert (*segmenter.latest(0.47).times, segmenter.silence) == near(3, 3.5, 0.6)


def test_the_latest_part_begins_after_the_last_pause_and_the_whole_does_not():
    segmenter = Script((2, ROOM), (0.5, SPEECH), (1, ROOM), (0.5, SPEECH), (0.3, ROOM)).segmenter
    assert (*segmenter.latest(0.47).times, *segmenter.whole().times) == near(3.5, 4, 2, 4)
    assert segmenter.whole().spoken == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(("understood", "rival"), [(False, True), (True, False)])
def test_talk_just_before_is_a_rival_voice_and_another_answer_is_not(understood, rival):
    script = Script((2, ROOM), (0.5, SPEECH), (0.25, ROOM))
    script.segmenter.close(understood)
    script.play((0.15, ROOM), (0.5, SPEECH), (0.3, ROOM))
    assert (script.segmenter.latest(0.47).contrast < 3) == rival


def test_the_ringing_of_the_mods_last_word_is_no_utterance_and_an_answer_after_it_is():
    script = Script((2, ROOM), (1, DROWNED), *((STEP, (decibels, True)) for decibels in (25, 20, 15, 10)), (0.1, ROOM))
    assert not script.segmenter.open
    script.play((0.5, SPEECH))
    assert script.segmenter.open


def test_a_television_left_on_costs_no_memory():
    script = Script((2, ROOM), *[(0.3, SPEECH), (0.1, ROOM)] * 100)
    script.segmenter.forget_all_but(5)
    assert script.segmenter.length == pytest.approx(5, abs=STEP)
