import random
import string

import pytest

from voicegame.voices.speakable import LONGEST, pieces, sayable, spelling


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Number three.", "Number three."),
        ("a [[h@l'oU]] b", "a h@l'oU b"),
        ("an [[unclosed", "an unclosed"),
        ("\x01400S fast", "400S fast"),
        ("cut\x00 short", "cut short"),
        ('<break time="9s"/> *so* _so_', "break time=9s/ so so"),
        ("Gran’s “hat” — lost", "Gran's hat, lost"),
        ("wait...!!! what ?", "wait. what?"),
        ("3.5% of £2, or .5", "3.5% of £2, or .5"),
        ("a 😀 face", "a face"),
        ("cafe\u0301 \ud800", "café"),
        ("", ""),
        ("😀🎉", ""),
        (" ?! ", ""),
    ],
)
def test_only_words_and_punctuation_reach_a_voice(text, said):
    assert sayable(text) == said


def test_an_endless_text_is_cut():
    assert len(sayable("\ufdfa " * 100_000)) <= LONGEST


def test_pieces_are_short_and_lose_nothing():
    chance = random.Random(1)
    for _ in range(200):
        words = ["x" * chance.choice([1, 4, 9, 300]) + chance.choice(["", "", ",", "."]) for _ in range(40)]
        found = pieces(" ".join(words))
        assert all(0 < len(piece) <= 120 for piece in found)
        assert "".join(found).replace(" ", "") == "".join(words)


def test_a_long_text_is_cut_between_sentences_if_it_can_be():
    first, second = "One, two " * 8 + "three.", "Four, five " * 8 + "six."
    assert pieces(f"{first} {second}") == [first, second]


@pytest.mark.parametrize(
    ("word", "groups"),
    [
        ("aardvark", ["A, A, R, D.", "V, A, R, K."]),
        ("zarf", ["Z, A, R, F."]),
        ("fubsy", ["F, U, B.", "S, Y."]),
        ("Éclair", ["E, C, L.", "A, I, R."]),
        ("ha-ha", ["H, A.", "hyphen.", "H, A."]),
        ("fo’c's'le", ["F, O, C.", "S, L, E."]),
        ("ad hoc", ["A, D.", "space.", "H, O, C."]),
        ("", []),
    ],
)
def test_a_word_is_spelt_in_groups(word, groups):
    assert spelling(word) == groups


@pytest.mark.parametrize("length", range(6, 27))
def test_groups_have_three_or_four_letters(length):
    groups = [text.rstrip(".").split(", ") for text in spelling(string.ascii_lowercase[:length])]
    assert {len(group) for group in groups} <= {3, 4}
    assert "".join(map("".join, groups)) == string.ascii_uppercase[:length]


def test_every_letter_is_said_by_its_name_wherever_it_stands():
    """Both voices take their phonemes from espeak, to which "A" before a word is the article."""
    espeak = pytest.importorskip("piper.phonemize_espeak").EspeakPhonemizer()
    names = "eɪ biː siː diː iː ɛf dʒiː eɪtʃ aɪ dʒeɪ keɪ ɛl ɛm ɛn oʊ piː kjuː ɑːɹ ɛs tiː juː viː dʌbəljuː ɛks waɪ ziː"
    name = dict(zip(string.ascii_lowercase, names.split(), strict=True))
    for first in name:
        for second in name:
            (text,) = spelling(word := (first + second) * 2)
            (phonemes,) = espeak.phonemize("en-us", sayable(text))
            said = "".join(phonemes).translate(str.maketrans("", "", "ˈˌ."))
            assert said.split(", ") == [name[letter] for letter in word]
