import pytest

from voicegame.first_names import familiar_names
from voicegame.hearing.hmm.acoustics import acoustics
from voicegame.hearing.phonetics import pronouncing
from voicegame.hearing.phonetics.likeness import distance
from voicegame.hearing.phonetics.pronouncing import looked_up, name_sounds, word_sounds
from voicegame.hearing.vocabulary import word_list
from voicegame.language.heard import Expect
from voicegame.language.phrases import HESITATIONS, vocabulary

NAMES = {
    "Siobhan": "SH IH V AO N", "Niamh": "N IY V", "Priya": "P R IY Y AH", "Xiaoming": "SH Y AW M IH NG",
    "Zoë": "Z OW IY", "Mary Jo": "M EH R IY JH OW", "Mary-Jo": "M EH R IY JH OW", "Grandma": "G R AE N D M AA",
    "R2D2": "AA R T UW D IY T UW", "Saoirse": "S IY R SH AH", "Caoimhe": "K IY V AH", "Qing": "CH IH NG",
    "José": "HH OW Z EY", "O’Neil": "OW N IY L", "Дима": "D IY M AH", "Martha": "M AA TH AH",
}  # fmt: skip


@pytest.mark.parametrize(("name", "said"), NAMES.items())
def test_one_of_the_ways_to_say_a_name_is_near_the_right_one(name, said):
    ways = name_sounds(name)
    assert min(distance(way, said) for way in ways) <= 0.9
    assert set(" ".join(ways).split()) <= set(acoustics().phones)


@pytest.mark.parametrize("name", ["😀", "...", "小明"])
def test_what_cannot_be_read_aloud_has_no_sound(name):
    assert name_sounds(name) == ()


def test_a_name_is_never_an_option_to_espeak():
    assert name_sounds("--version") == name_sounds("version")


def test_without_espeak_the_dictionary_still_serves(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert pronouncing.by_rule.__wrapped__("penelope") == ""
    assert name_sounds.__wrapped__("Penelope") == looked_up("penelope") != ()


def test_every_word_that_the_mod_listens_for_can_be_pronounced():
    phrases = [phrase for expect in Expect for phrase in vocabulary(expect, ())]
    words = {*" ".join(phrases).split(), *HESITATIONS, *word_list("everyday_words"), *familiar_names()}
    assert [word for word in words if not word_sounds(word.lower())] == []
