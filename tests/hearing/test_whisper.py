import shutil
import subprocess

import numpy as np
import pytest
import soundfile

from voicegame.audio.samples import RATE
from voicegame.errors import Refusal
from voicegame.frontends.spoken.vocabularies import vocabulary_for
from voicegame.hearing.dictation.takes import take_down, without_loops
from voicegame.hearing.whisper import Whisper
from voicegame.language.heard import Expect
from voicegame.models.shelf import find
from voicegame.plain import folded


@pytest.fixture(scope="module")
def folder():
    pytest.importorskip("faster_whisper")
    return find("whisper") or pytest.skip("needs `voicegame models fetch whisper`")


@pytest.fixture(scope="module")
def whisper(folder):
    return Whisper(folder)


@pytest.fixture
def say(tmp_path):
    if not shutil.which("flite"):
        pytest.skip("needs flite")

    def render(text, stretch=1):
        voice = ["-voice", "rms", "--setf", f"duration_stretch={stretch}"]
        subprocess.run(["flite", *voice, "-t", text, "-o", tmp_path / "said.wav"], check=True)
        return soundfile.read(tmp_path / "said.wav", dtype="float32")[0]

    return render


def transcribed(whisper, samples):
    return take_down(whisper, samples, vocabulary_for(Expect.DICTATION, ()).hint).text


def silence(seconds):
    return np.zeros(seconds * RATE, np.float32)


@pytest.mark.parametrize("gain", [1, 0.01], ids=["aloud", "murmured"])
def test_a_definition_is_taken_down(whisper, say, gain):
    assert folded(transcribed(whisper, gain * say("a small boat used for fishing"))) == "a small boat used for fishing"


def test_a_fast_talker_is_not_cut_off_as_if_going_round_in_circles(whisper, say):
    text = "it is a bit of a hat that you put on a cat if it is cold and wet and you do not want it to get in your bed"
    assert folded(transcribed(whisper, say(text, stretch=0.6))).endswith("in your bed")


def test_numbers_are_written_as_they_were_said(whisper, say):
    assert folded(transcribed(whisper, say("a dance for twenty seven people"))) == "a dance for twenty seven people"


@pytest.mark.parametrize(
    "samples",
    [
        silence(5),
        np.full(RATE, np.nan, np.float32),
        np.random.default_rng(1).normal(0, 0.1, 5 * RATE).astype(np.float32),
        np.sin(np.arange(5 * RATE, dtype=np.float32) * 2 * np.pi * 100 / RATE) / 4,
    ],
    ids=["silence", "not numbers", "hiss", "hum"],
)
def test_no_words_are_invented_where_nobody_spoke(whisper, samples):
    assert transcribed(whisper, samples) == ""


@pytest.mark.parametrize("noise", ["kitchen_dishes", "music_vibe_ace", "dog_2-122104-A", "baby_4-167077-A"])
def test_no_words_are_invented_for_the_noises_of_a_home(whisper, shared, noise):
    samples, _ = soundfile.read(shared / "voices" / "noise" / f"{noise}.flac", dtype="float32", frames=4 * RATE)
    assert transcribed(whisper, samples) == ""


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("A hat, a hat, a hat, a hat, a hat.", "A hat."),
        ("A kind of the the the the the bird", "A kind of the bird"),
        ("It is red. It is red. It is red. It is red.", "It is red."),
        ("A very, very, very small hat", "A very, very, very small hat"),
        ("One of 1,000,000,000,000 parts", "One of 1,000,000,000,000 parts"),
    ],
)
def test_a_loop_is_cut_but_emphasis_is_not(text, kept):
    assert without_loops(text) == kept


@pytest.mark.parametrize("harmed", ["model.bin", "tokenizer.json", "vocabulary.json"])
@pytest.mark.parametrize("contents", [None, b"\x06\0\0\0 torn"], ids=["missing", "torn"])
def test_a_damaged_model_is_refused_and_not_looked_for_online(folder, tmp_path, harmed, contents):
    for path in folder.iterdir():
        if path.name != harmed:
            (tmp_path / path.name).symlink_to(path)
        elif contents:
            (tmp_path / harmed).write_bytes(contents)
    with pytest.raises(Refusal, match="voicegame models fetch whisper"):
        Whisper(tmp_path)
