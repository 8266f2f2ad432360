import re
import subprocess

import pytest

from voicegame.voices.speakable import sayable

SOUNDS = {
    "lɛd": ("a lead sinker for a line", "a lump of lead", "a small lead disc"),
    "liːd": ("to lead soldiers astray", "a lead for a puppy", "Ann takes the lead!"),
    "baʊ": ("a figure on the bow of a barge", "to bow to a magpie", "Take a bow, Ann!"),
    "boʊ": ("a bow in a girl's hair", "to bow a fiddle", "a sailor's bow tie"),
    "ɹaʊ": ("a noisy row in a pub", "a row between neighbours"),
    "ɹoʊ": ("a row of noisy geese", "three in a row"),
    "saʊ": ("an old sow",),
    "soʊ": ("to sow barley",),
    "waɪnd": ("paths that wind through a wood",),
    "wɪnd": ("a fence open to wind and rain",),
    "waʊnd": ("string wound on a stick",),
    "wuːnd": ("a wound on a horse's knee",),
    "tɛɹ": ("a tear in your trousers",),
    "tɪɹ": ("a tear in your eye", "moved to tears"),
    "lɪv": ("a place where monks live",),
    "laɪv": ("a bucket of live crabs", "a cat with nine lives"),
    "ɹɛd": ("a poem read at funerals",),
    "kloʊs": ("Come right up close.",),
    "juːzᵻz": ("clay that a potter uses",),
    "bæs": ("a young sea bass",),
    "ɹɛfjuːs": ("a heap of refuse",),
    "maɪnuːt": ("a minute speck",),
    "poʊlɪʃ": ("an old polish coin",),
    "pɑːlɪʃ": ("a polish for boots",),
    "eɪ": ("with an extra 'a' in it", "the letter a in morse"),
    "aɪkjuː": ("a low iq",),
}


def by_espeak(text):
    return subprocess.run(["espeak-ng", "-q", "--ipa", "-v", "en-us", text], capture_output=True, text=True).stdout


def by_piper(text):
    phonemizer = pytest.importorskip("piper.phonemize_espeak").EspeakPhonemizer()
    return "".join(map("".join, phonemizer.phonemize("en-us", text)))


@pytest.mark.parametrize("phonemes", [by_espeak, by_piper])
@pytest.mark.parametrize(("sound", "texts"), SOUNDS.items())
def test_the_context_decides_the_sound(phonemes, sound, texts):
    assert [text for text in texts if sound not in re.sub("[ˈˌ]", "", phonemes(sayable(text)))] == []


@pytest.mark.parametrize(
    "text", ["Next word: bow. Bow.", "a leader with an elbow", "Read them again.", "a plan, a hat"]
)
def test_without_a_clue_nothing_is_respelt(text):
    assert sayable(text) == text
