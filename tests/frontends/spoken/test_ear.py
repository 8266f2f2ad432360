"""Synthetic voices through the whole ear, on the engine that is always there."""

import numpy as np
import pytest
import soxr

from rigs.hearing_scenes import Scene, flite, with_echo
from rigs.over_the_mod import HARD, under
from rigs.utterances import sound
from voicegame.audio.cues import cue
from voicegame.audio.detector import WebRtc
from voicegame.audio.samples import RATE, VOICE_RATE, Block
from voicegame.audio.sound_files import blocks_of
from voicegame.cli import ears
from voicegame.cli.ears import open_ear
from voicegame.errors import Refusal
from voicegame.frontends.spoken.vocabularies import check_sayable
from voicegame.game.player import Player
from voicegame.hearing.sphinx import Sphinx
from voicegame.language.heard import (
    Command,
    Dictated,
    Expect,
    Newcomer,
    Unclear,
    described,
)
from voicegame.models.shelf import find

TABLE = [Player(name) for name in ("Dan", "Alice", "Mary Jo", "Xiaoming", "R2D2", "Zoë")] + [Player("Niamh", "neev")]
READING = "Number one. Alice. Alice. A small boat. Pause. Carry on. Dan. Repeat that. Mary Jo. The scores. Dan."
DRY = np.ones(1, np.float32)


def listening(expect, players=TABLE, **options):
    if not find("silero"):
        pytest.skip("needs the voice detector: voicegame models fetch silero")
    ear = open_ear("pocketsphinx", **{"whisper": False} | options)
    ear.seat(players)
    ear.expect(expect)
    return ear


def fed(ear, samples):
    return [heard for block in blocks_of(samples) for heard in ear.feed(block)]


def values(heard):
    return [described(each)[1] for each in heard if not isinstance(each, Unclear)]


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        (["Dan"], ["Dan"]),
        (["Mary Jo"], ["Mary Jo"]),
        (["shao ming"], ["Xiaoming"]),
        (["are two dee two"], ["R2D2"]),
        (["zoey"], ["Zoë"]),
        (["neeve"], ["Niamh"]),
        (["um", 0.15, "Dan"], ["Dan"]),
        (["Dan please"], ["Dan"]),
        (["Alice", 0.1, "Dan"], ["Alice", "Dan"]),
        (["Alice", 0.4, "Dan"], ["Alice", "Dan"]),
        (["Dan wrote that"], []),
        (["I think it was Alice"], []),
        (["Mary Jo would never write that"], []),
        (["pass the biscuits"], []),
    ],
)
def test_a_vote_is_names_and_nothing_else(said, meant):
    assert values(fed(listening(Expect.NAME), sound(1, *said, 1))) == meant


@pytest.mark.parametrize(
    ("expect", "said", "value", "about"),
    [
        (Expect.NUMBER, "number eight", 8, ()),
        (Expect.YESNO, "yes", "yes", ()),
        (Expect.NAME, "read number three", Command.READ, (3,)),
        (Expect.COMMAND, "Alice is leaving", Command.LEAVING, ("Alice",)),
        (Expect.COMMAND, "that's wrong", Command.WRONG, ()),
        (Expect.COMMAND, "pause", Command.PAUSE, ()),
        (Expect.VERDICT, "two and five were the same", Command.WERE_SAME, (2, 5)),
        (Expect.TERMS, "play to twenty", Command.GOAL, (20,)),
        (Expect.WAKE, "let's play", Command.PLAY, ()),
        (Expect.DICTATION, "bluff for me", Command.BLUFF, ()),
        (Expect.NEWCOMER, "my name is Robert", "Robert", ()),
        (Expect.NEWCOMER, "that's everyone", Command.EVERYONE, ()),
    ],
)
def test_each_moment_has_its_own_phrases(expect, said, value, about):
    assert [described(heard)[1:] for heard in fed(listening(expect), sound(1, said, 2.5))] == [(value, about)]


def test_a_table_of_twelve_has_high_numbers():
    twelve = TABLE + [Player(name) for name in ("Bruno", "Victor", "Maggie", "Robert", "Chloe")]
    assert values(fed(listening(Expect.NUMBER, twelve), sound(1, "number twelve", 1, "thirteen", 1))) == [12, 13]


def test_a_name_is_spelt_with_pauses_between_its_letters():
    [heard] = fed(listening(Expect.SPELLING), sound(1, "R", 0.8, "O", 1.2, "Y", 2.5))
    assert heard == Newcomer("Roy")


def test_times_are_seconds_of_audio():
    ear, samples = listening(Expect.NAME), sound(2, "Alice")
    [heard] = fed(ear, samples) + fed(ear, sound(1))
    assert (heard.start, heard.end) == pytest.approx((2, len(samples) / RATE), abs=0.15)
    assert 0 < heard.decided - len(samples) / RATE < 0.35
    assert not ear.listener.busy


@pytest.mark.parametrize("gain", [0.03, 6])
def test_a_faint_or_a_loud_microphone_is_heard_from_its_first_sample_to_its_last(gain):
    ear = listening(Expect.NAME)
    assert values(fed(ear, sound("Alice") * gain) + ear.finish()) == ["Alice"]


def test_an_utterance_is_judged_by_the_vocabulary_that_it_began_under():
    ear, samples = listening(Expect.NAME), sound(1, "Mary Jo", 1)
    assert fed(ear, samples[:20480]) == []
    assert ear.listener.busy
    ear.expect(Expect.NUMBER)
    assert values(fed(ear, samples[20480:])) == ["Mary Jo"]


def test_nothing_is_heard_while_nothing_is_expected():
    assert fed(listening(Expect.NOTHING), sound(1, "Alice", 1, "pause", 1)) == []


def test_an_answer_on_top_of_the_tone_is_heard():
    ear, samples = listening(Expect.NAME), sound(1.05, "Mary Jo", 1)
    tone = np.pad(soxr.resample(cue("listening"), VOICE_RATE, RATE), (RATE, len(samples)))[: len(samples)]
    blocks = zip(blocks_of(samples + tone / 2), blocks_of(tone), strict=True)
    assert values(heard for a, b in blocks for heard in ear.feed(Block(a.samples, b.samples))) == ["Mary Jo"]


def test_speech_cut_off_by_the_mod_is_decided_on_what_was_heard():
    ear = listening(Expect.NAME)
    assert fed(ear, sound(1, "Alice", 0.05)) == []
    loud = np.full(512, 0.1, np.float32)
    assert values(ear.feed(Block(loud, loud, speaking=True))) == ["Alice"]
    assert ear.listener.deaf


@pytest.mark.parametrize("barge_in", [False, None, True])
@pytest.mark.parametrize("delay", [0.1, 0.7])
def test_the_mod_never_hears_itself(barge_in, delay):
    reading = flite(READING, "slt")
    scene = with_echo(Scene(Expect.NAME, (), sound(len(reading) / RATE + 1.2, "Zoey", 1), ()), reading, delay, DRY, 2)
    ear = listening(Expect.NAME, barge_in=barge_in)
    assert [described(heard)[1] for block in scene.blocks() for heard in ear.feed(block)] == ["Zoë"]


@pytest.mark.parametrize("barge_in", [None, True])
def test_nor_does_it_hear_itself_when_the_echo_suddenly_changes(barge_in):
    reading, ear = flite(READING, "slt"), listening(Expect.NAME, barge_in=barge_in)
    quiet = Scene(Expect.NAME, (), sound(3.5), ())
    for number, (delay, decibels) in enumerate([(0.1, -40), (0.1, 10), (0.1, 10), (0.2, 10), (0.2, 16), (0.1, 4)]):
        scene = under(quiet, np.roll(reading, -number * RATE), DRY, decibels, delay=delay)
        assert values(heard for block in scene.blocks() for heard in ear.feed(block)) == []


@pytest.mark.parametrize(
    ("barge_in", "clipping", "decibels", "meant"),
    [
        (None, 0.1, 10, ["Mary Jo", Command.RULES]),
        (False, 0.1, 10, []),
        (None, 3 * HARD, 0, []),
        (True, 3 * HARD, -12, [Command.RULES]),
    ],
)
def test_what_counts_over_the_mod_depends_on_how_much_echo_is_removed(barge_in, clipping, decibels, meant):
    reading = flite("A small boat that is used for carrying hay along a river.", "slt") + np.float32(1e-6)
    scene = Scene(Expect.NAME, (), sound(6, "Mary Jo", 1.5, "what are the rules", 1), ())
    ear = listening(Expect.NAME, barge_in=barge_in)
    blocks = under(scene, reading, DRY, decibels, clipping=clipping).blocks()
    assert values(heard for block in blocks for heard in ear.feed(block)) == meant


def test_dictation_waits_through_a_pause():
    heard = fed(listening(Expect.DICTATION), sound(1, "small boats", 1.5, "for carrying water", 2.2))
    assert heard == [Dictated("small boats for carrying water")]


def test_the_roll_call_learns_a_name_that_its_spelling_hides():
    player = Player("Ines")
    ear = listening(Expect.NAME, [*TABLE[:2], player])
    fed(ear, sound(1, "ee nesh", 1))
    learnt = ear.learn(player).result()
    assert learnt.heard_as
    ear.seat([*TABLE[:2], learnt])
    assert values(fed(ear, sound(9, "ee nesh", 1, voice="awb"))) == ["Ines"]


def test_the_roll_call_learns_nothing_from_a_name_said_as_spelt_or_from_other_words():
    ear = listening(Expect.NAME)
    assert ear.learn(TABLE[1]).result() is None
    for said, learnt in (("Alice", TABLE[1]), ("Mary Jo", None), ("good morning", None)):
        fed(ear, sound(1, said, 1))
        assert ear.learn(TABLE[1]).result() == learnt


def test_a_player_without_a_sound_cannot_be_heard_and_deafens_nobody_else():
    ear = listening(Expect.NAME, [Player("小明"), *TABLE])
    check_sayable(Player("小明", "xiaoming"))
    with pytest.raises(Refusal, match="give its sound"):
        check_sayable(Player("小明"))
    assert values(fed(ear, sound(1, "Alice", 1))) == ["Alice"]


def test_the_lesser_detector_serves_in_a_quiet_room(monkeypatch):
    monkeypatch.setattr(ears, "open_detector", lambda _: WebRtc())
    ear = listening(Expect.NAME)
    assert values(fed(ear, sound(1, "Alice", 1, "Dan wrote that", 1))) == ["Alice"]


@pytest.mark.parametrize("lesser", [False, True], ids=["silero", "webrtc"])
@pytest.mark.parametrize("name", ["listening", "heard"])
def test_the_echo_of_a_chime_is_no_part_of_the_answer_after_it(name, lesser, monkeypatch):
    if lesser:
        monkeypatch.setattr(ears, "open_detector", lambda _: WebRtc())
    samples, chime = sound(1.5, "yes", 1), soxr.resample(cue(name), VOICE_RATE, RATE)
    samples[RATE : RATE + len(chime)] += chime
    [heard] = fed(listening(Expect.YESNO), samples)
    assert values([heard]) == ["yes"] and heard.start > 1.4


@pytest.mark.parametrize("barge_in", [None, True])
def test_however_things_interrupt_each_other_what_is_heard_is_timed_in_order(barge_in, monkeypatch):
    monkeypatch.setattr(Sphinx, "transcribe", lambda *_: "")
    random, heard = np.random.default_rng(int(bool(barge_in))), []
    ear = listening(Expect.NAME, barge_in=barge_in, echo_delay=0.05)
    for _ in range(60):
        ear.seat(TABLE[: random.choice([0, 2])])
        ear.expect(Expect(random.choice(["name", "name", "name", "yesno", "dictation", "spelling", "nothing"])))
        samples = sound(random.random() / 2, str(random.choice(["Alice", "Dan", "yes"])), 0.5)
        speaking = random.random() < 0.2
        for block in blocks_of(samples[: int(len(samples) * min(1, 2 * random.random()))]):
            heard += ear.feed(Block(block.samples, block.samples if speaking else None, speaking))
        heard += ear.finish() if random.random() < 0.3 else []
    assert len(values(heard)) > 3
    assert all(0 <= each.start <= each.end <= each.decided + 1e-6 for each in heard)
    assert [each.decided for each in heard] == sorted(each.decided for each in heard)
