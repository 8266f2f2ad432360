import numpy as np
import pytest
import soundfile

from rigs.utterances import sound
from voicegame.audio.recording import Recording
from voicegame.audio.samples import RATE
from voicegame.audio.sound_files import read_blocks

SPOILERS = {
    "noise": lambda good, noise: 0.1 * noise,
    "noise and the voice": lambda good, noise: good + 0.05 * noise,
    "hum": lambda good, noise: 0.2 * np.sin(np.arange(len(good)) * 2 * np.pi * 50 / RATE),
    "opposite phase": lambda good, noise: -good,
    "silence": lambda good, noise: 0 * good,
    "faint hiss": lambda good, noise: 0.00003 * noise,
}


def from_a_file(frames, folder):
    soundfile.write(folder / "a.wav", frames, RATE, subtype="FLOAT")
    return np.concatenate([block.samples for block in read_blocks(folder / "a.wav")])


def from_a_microphone(frames, _):
    recording = Recording()
    for at in range(0, len(frames), 320):
        recording.deliver(frames[at : at + 320].astype(np.float32), RATE, at / RATE)
    return np.concatenate([taken[0] for taken in iter(lambda: recording.take(0), None)])


def likeness(one, other):
    return abs(np.corrcoef(one[: 2 * RATE], other[: 2 * RATE])[0, 1])


@pytest.mark.parametrize("read", [from_a_file, from_a_microphone])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_bad_channel_does_not_spoil_the_good_one(spoiler, order, read, tmp_path):
    good = sound(0.5, "Amelia", 0.3, "Marvin", 1)
    bad = SPOILERS[spoiler](good, np.random.default_rng(1).standard_normal(len(good)))
    assert likeness(read(np.stack([good, bad][::order], axis=1), tmp_path), good) > 0.99


def test_players_on_a_channel_each_are_both_heard(tmp_path):
    left, right = sound(0.3, "Amelia", 3)[: 3 * RATE], sound(1.4, "Marvin", 3)[: 3 * RATE]
    assert likeness(from_a_file(np.stack([left, right], axis=1), tmp_path), left + right) > 0.97
