"""The judge on synthetic speech: PocketSphinx and Whisper are real, and other witnesses say what they are told to."""

import pytest

from rigs.utterances import segment_of, sound
from voicegame.cli.ears import loading_whisper
from voicegame.frontends.spoken.vocabularies import vocabulary_for
from voicegame.game.player import Player
from voicegame.hearing.candidates import Kind
from voicegame.hearing.judge import Judge, circumstances
from voicegame.hearing.posteriors import weights
from voicegame.hearing.ration import Ration
from voicegame.hearing.second_opinion import SecondOpinion
from voicegame.hearing.sphinx import Sphinx
from voicegame.language.heard import Command, Expect, Named, No, Number, Order, Yes

TABLE = tuple(map(Player, ("Alice", "Bruno", "Victor", "Maggie")))
SPHINX = Sphinx()


class Insistent:
    """As sure as Vosk can be, of one meaning, whatever was said."""

    def __init__(self, meaning):
        self.meaning, self.asked = meaning, 0

    def testify(self, segment, vocabulary, candidates):
        self.asked += 1
        for each in candidates[1:]:
            each.evidence["vosk"] = float(vocabulary.phrases.get(each.phrase) == self.meaning)
        return False


@pytest.fixture
def whisper():
    if not (loading := loading_whisper()):
        pytest.skip("needs Whisper: voicegame models fetch whisper")
    return SecondOpinion(Ration("answers", loading.result, print))


def weighed(expect, *said, cheap=(), costly=None):
    vocabulary, segment = vocabulary_for(expect, TABLE), segment_of(sound(0.25, *said, 0.25))
    verdict = Judge(SPHINX, cheap, costly).weigh(segment, vocabulary, circumstances(segment, 0.0), {})
    return [vocabulary.phrases[each.phrase] for each in verdict.understood]


@pytest.mark.parametrize("expect", [Expect.NAME, Expect.NUMBER, Expect.YESNO, Expect.NEWCOMER, Expect.WAKE])
def test_none_of_these_is_always_a_candidate_and_so_is_every_answer(expect):
    vocabulary, segment = vocabulary_for(expect, TABLE), segment_of(sound(0.25, "biscuits", 0.25))
    none, *others = Judge(SPHINX).candidates(segment, vocabulary, {})
    assert (none.kind, none.evidence) == (Kind.NONE, {})
    proposed = {vocabulary.phrases.get(each.phrase) for each in others}
    assert {vocabulary.phrases[answer] for answer in vocabulary.answers} <= proposed


@pytest.mark.parametrize("word", ["up", "left", "down", "stop", "again", "maybe"])
def test_another_word_is_neither_yes_nor_no(word, whisper):
    assert weighed(Expect.YESNO, word) == weighed(Expect.YESNO, word, costly=whisper) == []


@pytest.mark.parametrize(
    ("expect", "said", "meant"),
    [
        (Expect.YESNO, "yes", Yes()),
        (Expect.YESNO, "no", No()),
        (Expect.NUMBER, "seven", Number(7)),
        (Expect.READ_BACK, "again", Order(Command.AGAIN)),
    ],
)
def test_an_answer_is_one(expect, said, meant):
    assert weighed(expect, said) == [meant]


def test_names_in_a_row_are_all_heard_in_order():
    assert weighed(Expect.NAME, "Victor", 0.05, "Alice", 0.05, "Bruno") == [*map(Named, ("Victor", "Alice", "Bruno"))]


@pytest.mark.parametrize(("said", "meant"), [("Bruno", [Named("Bruno")]), ("tomorrow", [])])
def test_a_witness_that_is_sure_and_wrong_decides_nothing(said, meant):
    assert weighed(Expect.NAME, said, cheap=[Insistent(Named("Alice"))]) == meant


def test_the_costly_witness_is_asked_in_doubt_and_agreement_only_ever_spares_it():
    def times_asked(words, agreeing=False):
        costly = Insistent(None)
        for number, word in enumerate(words.split(), 1):
            weighed(Expect.NUMBER, word, cheap=[Insistent(Number(number))] * agreeing, costly=costly)
        return costly.asked

    clear, slurred = "one two three four five six seven eight", "run who free fall fine sick heaven ache"
    assert times_asked(clear, agreeing=True) <= times_asked(clear) <= 4 < times_asked(slurred)


@pytest.mark.parametrize("expect", [Expect.NAME, Expect.NUMBER, Expect.NEWCOMER])
def test_the_weights_were_fitted_on_the_evidence_that_is_given(expect):
    vocabulary, segment = vocabulary_for(expect, TABLE), segment_of(sound(0.25, "Alice", "Bruno", 0.25))
    for each in Judge(SPHINX).candidates(segment, vocabulary, circumstances(segment, 0.0))[1:]:
        assert set(each.evidence) <= set(weights()["cheap"][each.kind]) <= set(weights()["all"][each.kind])
