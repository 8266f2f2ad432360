"""Voiceprints, on synthetic players who never say their names the same way twice, and then on real ones."""

import numpy as np
import pytest

from rigs.hearing_marks import measure, ours
from rigs.hearing_scenes import NOISES, Recordings
from rigs.known_voices import calls, seat_some, speakers
from rigs.parlour import sphinx_ear
from rigs.utterances import segment_of, sound
from voicegame.audio.samples import RATE
from voicegame.audio.sound_files import blocks_of
from voicegame.frontends.spoken.vocabularies import priors_for, vocabulary_for
from voicegame.game.player import Player
from voicegame.hearing.judge import Judge, circumstances, with_prints
from voicegame.hearing.posteriors import weights
from voicegame.hearing.prints.album import Album
from voicegame.hearing.prints.spectra import take_of
from voicegame.hearing.sphinx import Sphinx
from voicegame.language.heard import Command, Expect, Named, Order, Unclear
from voicegame.models.shelf import find
from voicegame.simulation.talkers import synthetic

pytestmark = pytest.mark.skipif(not find("silero"), reason="needs the voice detector: voicegame models fetch silero")

NAMES = ("Kate", "Bruno", "Victor", "Maggie", "Chloe")
TABLE = tuple(map(Player, NAMES))


@pytest.fixture
def say():
    voices = {name: synthetic(seat) for seat, name in enumerate(NAMES)}

    def say(*names, text=None, apart=0.12):
        samples = sound(2.5)
        for place, name in enumerate(names):
            clip = voices[name](text or name)
            samples[round((0.7 + place * apart) * RATE) :][: len(clip)] += clip
        return samples

    return say


def heard(ear, samples):
    return [each for block in blocks_of(samples) for each in ear.feed(block)]


def after_the_roll_call(say, known=NAMES):
    ear = sphinx_ear(whisper=False)
    ear.seat(TABLE)
    ear.expect(Expect.NAME)
    for name in known:
        heard(ear, say(name))
        assert ear.learn(Player(name)).result() and ear.knows_voice(Player(name))
    return ear


def take(say, name, text=None):
    return take_of(segment_of(say(name, text=text)[RATE // 2 : 2 * RATE]))


def test_one_voice_is_told_from_two_or_three_and_each_is_named(say):
    ear = after_the_roll_call(say)
    for group in (["Maggie"], ["Kate", "Victor"], ["Chloe", "Bruno"], ["Bruno", "Maggie", "Victor"]):
        assert {each.name for each in heard(ear, say(*group)) if isinstance(each, Named)} == set(group)


def test_a_pile_up_that_is_not_all_made_out_is_noticed(say):
    ear = after_the_roll_call(say)
    *named, last = heard(ear, say(*NAMES, apart=0.08))
    assert len(named) < len(NAMES) and last == Unclear()


def test_a_known_voice_casts_no_vote_with_other_words_and_can_still_give_commands(say):
    ear = after_the_roll_call(say)
    for text in ("ha ha ha", "biscuits", "Kate wrote that"):
        assert not any(isinstance(each, Named) for each in heard(ear, say("Kate", text=text)))
    assert heard(ear, say("Bruno", text="that's wrong")) == [Order(Command.WRONG)]


def test_a_player_without_a_print_is_heard_among_those_with_one(say):
    ear = after_the_roll_call(say, NAMES[:3])
    assert [each.name for each in heard(ear, say("Maggie")) if isinstance(each, Named)] == ["Maggie"]


def test_a_print_is_learnt_from_a_vote_only_once_it_has_stood_and_never_from_a_pile_up(say):
    ear = after_the_roll_call(say, known=())
    for vote in heard(ear, say("Victor", "Maggie", apart=0.5)):
        ear.vote_stood(vote)
    [vote] = heard(ear, say("Bruno"))
    assert not any(map(ear.knows_voice, TABLE))
    ear.vote_stood(vote)
    assert [player.name for player in TABLE if ear.knows_voice(player)] == ["Bruno"]


def test_a_newcomer_who_is_taken_for_a_seated_player_leaves_that_print_alone(say):
    ear = after_the_roll_call(say, ["Kate"])
    before = ear._album.prints["Kate"]
    ear.expect(Expect.NEWCOMER)
    heard(ear, say("Bruno", text="Kate"))
    assert ear.learn(Player("Kate")).result() and ear._album.prints["Kate"] is before


@pytest.mark.parametrize(("good", "speaker", "text"), [(1, "Bruno", None), (2, "Bruno", None), (2, "Kate", "ha ha ha")])
def test_one_bad_take_changes_no_print(say, good, speaker, text):
    album = Album()
    for name in ["Kate"] * good + ["Bruno"] * 2:
        album.learn(name, take(say, name))
    before = album.prints
    album.learn("Kate", take(say, speaker, text))
    assert all(np.array_equal(album.prints[name], before[name]) for name in before)


def test_an_evening_of_votes_takes_no_more_room(say):
    album = Album()
    for _ in range(12):
        album.learn("Kate", take(say, "Kate"))
    assert len(album._takes) == 5 and len(album._unlike) == 25 and len(album.prints["Kate"]) == 1


def test_a_clear_known_voice_needs_no_other_witness(say):
    judge, segment = Judge(sphinx=None), segment_of(say("Victor")[RATE // 2 : RATE * 3 // 2])
    for name in NAMES:
        judge.prints.album.learn(name, take(say, name))
    verdict = judge.weigh(segment, vocabulary_for(Expect.NAME, TABLE), circumstances(segment, 0.0), {})
    assert [each.phrase for each in verdict.understood] == ["seat2"] and verdict.certain


def test_whoever_has_yet_to_vote_gets_the_benefit_of_a_doubt():
    table, segment = (Player("Jenny"), Player("Jennie", "jenny")), segment_of(sound(0.25, "Jenny", 0.25))
    vocabulary, setting = vocabulary_for(Expect.NAME, table), circumstances(segment, 0.0)

    def understood(*awaited):
        verdict = Judge(Sphinx()).weigh(segment, vocabulary, setting, priors_for(tuple(map(Named, awaited)), table))
        return [vocabulary.phrases[each.phrase].name for each in verdict.understood]

    assert (understood(), understood("Jenny"), understood("Jennie")) == ([], ["Jenny"], ["Jennie"])


@pytest.mark.parametrize("known", [NAMES, NAMES[:2]])
def test_the_weights_were_fitted_on_the_evidence_that_is_given(say, known):
    judge, segment = Judge(Sphinx()), segment_of(say("Kate", "Maggie")[RATE // 2 : 2 * RATE])
    vocabulary, setting = vocabulary_for(Expect.NAME, TABLE), circumstances(segment, 0.0)
    for name in known:
        judge.prints.album.learn(name, take(say, name))
    candidates, voices = judge.candidates(segment, vocabulary, setting), judge.prints.examine(segment, vocabulary)
    stages = [with_prints(candidates, voices, vocabulary, setting, heard) for heard in ("cheap", "all")]
    for stage, (_, *weighed) in [*stages, ("prints", voices.candidates(setting))]:
        assert all(set(each.evidence) <= set(weights()[stage][each.kind]) for each in weighed)


@pytest.mark.parametrize(("voices", "noise", "least"), [(1, NOISES[0], 0.8), (2, None, 0.85), (3, None, 0.6)])
def test_real_voices_are_named_alone_and_together(shared, voices, noise, least):
    if not (shared / "more-voices").is_dir():
        pytest.skip("needs the recordings in ../shared/more-voices")
    recordings = Recordings(shared / "more-voices", seed=1)
    tables = [seat_some(recordings, speakers(recordings, held_out=False)) for _ in range(3)]
    scenes = [calls(recordings, table, voices, 5, noise) for table in tables]
    counts = measure(ours("pocketsphinx", whisper=False), scenes).counts
    assert counts["right"] >= least * counts["said"] and counts["wrong"] + counts["false"] <= 1
