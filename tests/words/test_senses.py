import pytest

from voicegame.words.tidying.senses import senses_of
from voicegame.words.tidying.tidy import tidy


@pytest.mark.parametrize(
    "text",
    [
        *("1. a hat. 2. a lid", "(1) a hat; (2) a lid.", "1) a hat 2) a lid", "1 a hat 2 a lid", "a hat; 2. a lid"),
        *("a) a hat, or b) a lid", "I. a hat. II. a lid.", "① a hat ② a lid", "1.a hat 2.a lid"),
    ],
)
def test_numbered_senses_are_parted_and_their_numbers_never_read(text):
    assert senses_of(text) == ["a hat", "a lid"]
    assert tidy(text) == "a hat, or a lid"


@pytest.mark.parametrize(
    ("text", "senses"),
    [
        ("(of a horse) 1. lame 2. tired", ["(of a horse) lame", "(of a horse) tired"]),
        ("1. a team of 2. 2. a yoke", ["a team of 2", "a yoke"]),
        ("1. (a) a hat (b) a cap 2. a lid", ["a hat", "a cap", "a lid"]),
    ],
)
def test_each_sense_keeps_what_belongs_to_it(text, senses):
    assert senses_of(text) == senses


@pytest.mark.parametrize(
    "text",
    ["", "a hat; a lid", "1.5 to 2.5 inches", "odds of 1:2 or 2:1", "a team of 2. A pair", "for (1) hay and (2) corn"],
)
def test_other_figures_part_nothing(text):
    assert senses_of(text) == [text]
