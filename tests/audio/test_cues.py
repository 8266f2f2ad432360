import numpy as np
import pytest

from voicegame.audio.cues import CUES, cue, masking
from voicegame.audio.samples import VOICE_RATE


def share(samples, low, high):
    power, hertz = np.abs(np.fft.rfft(samples)) ** 2, np.fft.rfftfreq(len(samples), 1 / VOICE_RATE)
    return power[(hertz >= low) & (hertz < high)].sum() / power.sum()


@pytest.mark.parametrize("name", CUES)
def test_a_cue_is_audible_does_not_click_and_can_be_made_louder(name):
    samples = cue(name)
    assert samples.dtype == np.float32 and 0.04 < np.abs(samples).max() <= 0.5
    assert abs(samples[0]) < 1e-3 and abs(samples[-1]) < 1e-3


@pytest.mark.parametrize(("name", "longest"), [("listening", 0.15), ("heard", 0.12)])
def test_the_cues_around_an_answer_are_short_and_above_a_voice(name, longest):
    assert len(cue(name)) / VOICE_RATE <= longest
    assert share(cue(name), 0, 900) < 0.01


def test_masking_covers_the_speech_band_without_a_lull_or_a_seam():
    sound = masking(4, seed=1)
    assert len(sound) == 4 * VOICE_RATE and np.abs(sound).max() <= 0.5
    assert all(share(sound, low, 2 * low) > 0.03 for low in (250, 500, 1000, 2000, 4000))
    levels = sound.reshape(-1, VOICE_RATE // 10).std(axis=1)
    assert levels.min() > levels.max() / 2.5
    # A seam would be a click, and the sound itself has nothing this high.
    across_the_seam = np.roll(sound, 512)[:1024] * np.hanning(1024)
    assert share(across_the_seam, 8000, 11_025) < 1e-6


def test_masking_follows_its_seed():
    assert np.array_equal(masking(1, 1), masking(1, 1)) and not np.array_equal(masking(1, 1), masking(1, 2))
