"""Whispers, pauses, neighbours and corrections, as sound.

A sentence that must come out exactly needs a clear lead over its next wording: processors round differently.
"""

import csv
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from rigs.close_talk import made_up_room, over_hiss, placed, up_close
from rigs.dictated import dictated, heard_in
from rigs.hearing_scenes import flite
from rigs.parlour import sphinx_ear
from rigs.recorded_voices import recording
from voicegame.audio.samples import RATE
from voicegame.audio.sound_files import blocks_of
from voicegame.frontends.spoken.dictation.reader import Reader
from voicegame.frontends.spoken.dictation.writer import Presence
from voicegame.hearing import endpointer
from voicegame.language.dictation import Draft, without_talk
from voicegame.language.heard import Command, Dictated, Expect, No, Order, Overheard, Pending, Unsure, Yes
from voicegame.models.shelf import find
from voicegame.plain import folded
from voicegame.simulation.talkers import at_the_table
from voicegame.simulation.whispers import whispered

ROOM = made_up_room(np.random.default_rng(3))
SNOOD, FAKE = Draft("snood", "noun"), "a small boat for the river"


@pytest.fixture
def ear():
    if not find("whisper"):
        pytest.skip("needs Whisper: voicegame models fetch whisper")
    return sphinx_ear(small=False)


def whisper(text):
    return up_close(whispered(flite(text)), ROOM, -20)


def murmur(text):
    return up_close(flite(text), ROOM, -20)


def neighbour(text):
    return placed(flite(text, "slt"), ROOM)


def reply(ear, said, to=FAKE):
    """What is made of the answer to a read-back."""
    (first,) = heard_in(ear, over_hiss(1, whisper(FAKE), 4), draft=SNOOD)
    return heard_in(ear, over_hiss(1, said, 2), Expect.READ_BACK, replace(SNOOD, offered=to, history=first.history))


@pytest.mark.parametrize(
    "said",
    [whisper, murmur, lambda text: at_the_table(flite(text)) / 8],
    ids=["whisper", "murmur", "18 dB under the table"],
)
def test_a_fake_is_heard_though_the_detector_hears_no_voice(ear, said, monkeypatch):
    monkeypatch.setattr(endpointer.Segmenter, "voice", 0.0)
    assert dictated(ear, over_hiss(1, said(FAKE), 2), SNOOD) == FAKE


def test_a_recording_may_begin_and_end_with_the_whisper(ear):
    assert dictated(ear, over_hiss(whisper(FAKE)[: -len(ROOM)])) == FAKE


@pytest.mark.parametrize("noise", ["kitchen_dishes", "music_vibe_ace", "dog_4-192236-A", "baby_4-167077-A"])
def test_the_noises_of_a_home_are_no_fake(ear, shared, noise):
    sound = recording(shared / "voices" / "noise" / f"{noise}.flac")[: 6 * RATE]
    assert dictated(ear, over_hiss(1, sound, 2), SNOOD) == ""


def test_a_hiss_that_begins_and_stays_is_not_even_transcribed(ear, monkeypatch):
    monkeypatch.setattr(Reader, "outcome", lambda *_: pytest.fail("transcribed"))
    assert heard_in(ear, np.concatenate([over_hiss(3), over_hiss(6, hiss=0.004)])) == []


@pytest.mark.parametrize("draft", [SNOOD, None], ids=["in a game", "with no word in play"])
@pytest.mark.parametrize("writer", [whisper, murmur])
@pytest.mark.parametrize("gap", [0.0, 3.0])
def test_talk_across_the_table_is_left_out(ear, draft, writer, gap):
    sound = over_hiss(1, neighbour("does anyone want more tea"), gap, writer(FAKE), neighbour("pass the crisps"), 2)
    assert dictated(ear, sound, draft) == FAKE


@pytest.mark.parametrize(
    ("nearness", "level", "the_writer"),
    [(-2.5, 28, False), (0.5, 28, True), (-2.5, 13, True)],
    ids=["louder and farther", "only louder", "only a little farther"],
)
def test_a_writer_may_speak_up_or_lean_back_but_both_at_once_is_a_neighbour(nearness, level, the_writer):
    assert Presence(nearness=0.5, level=13, voiced=0.6).takes_in(Presence(nearness, level, voiced=1)) is the_writer


def test_with_no_word_in_play_every_sentence_is_taken_down_in_order(ear):
    said = ["we should do this more often", "the children are in the garden"]
    sound = over_hiss(1, placed(flite(said[0]), ROOM, 0, 8), 3, at_the_table(flite(said[1])), 2)
    assert dictated(ear, sound) == " ".join(said)


def test_a_remark_is_cut_from_a_fake_but_no_sentence_from_a_long_text():
    assert without_talk("A small boat for the river. Does anyone want more tea?") == "A small boat for the river."
    long = f"A small boat for the river. {'Does anyone want more tea, and who let the dog in, ' * 2}anyway?"
    assert without_talk(long) == long


def test_a_writer_who_sits_back_and_sounds_like_talk_is_heard_the_second_time(ear):
    heard = heard_in(ear, over_hiss(*[3, neighbour("my dad took the car")] * 2, 3), draft=SNOOD)
    assert [type(each) for each in heard] == [Overheard, Dictated]


def test_an_unfinished_fake_is_waited_for_and_a_finished_one_is_not(ear):
    (heard,) = heard_in(ear, over_hiss(1, murmur("an extremely smelly"), 3, murmur("old dog"), 5), draft=SNOOD)
    assert folded(heard.text) == "an extremely smelly old dog" and heard.decided < heard.end + 2


def test_a_writer_who_goes_on_as_the_read_back_begins_is_joined_up(ear):
    (first,) = heard_in(ear, over_hiss(1, murmur("a small boat"), 1.2), draft=SNOOD)
    draft = replace(SNOOD, offered="a small boat", history=first.history)
    (heard,) = heard_in(ear, over_hiss(0.3, murmur("on the river"), 2), Expect.READ_BACK, draft)
    assert folded(heard.text) == "a small boat on the river" and heard.adds


@pytest.mark.parametrize(
    ("said", "meant"), [("yes", Yes()), ("yes that's it", Yes()), ("no", No()), ("bluff for me", Order(Command.BLUFF))]
)
def test_an_answer_may_be_whispered(ear, said, meant):
    assert reply(ear, whisper(said)) == [meant]


@pytest.mark.parametrize(
    ("voice", "said"),
    [(neighbour, "yes"), (murmur, "yes, but"), (murmur, "I guess"), (murmur, "maybe"), (whisper, "G, O, A, T")],
)
def test_only_a_clear_yes_from_the_writer_is_one(ear, voice, said):
    assert Yes() not in reply(ear, voice(said))


@pytest.mark.parametrize(
    ("voice", "said"), [(murmur, "sort of"), (murmur, "I don't know"), (murmur, "no idea"), (whisper, "I'm not sure")]
)
def test_a_doubt_neither_keeps_nor_changes_nor_rejects_a_text(ear, voice, said):
    assert reply(ear, voice(said)) == [Unsure()]


@pytest.mark.parametrize(("word", "misheard"), [("david", "dated"), ("richard", "wretched"), ("robert", "rabbit")])
def test_a_word_is_made_out_from_a_real_voices_letters(ear, shared, word, misheard):
    with (shared / "more-voices" / "manifest.csv").open(encoding="utf-8") as manifest:
        path = next(row["path"] for row in csv.DictReader(manifest) if row["text"] == " ".join(word))
    said = up_close(whispered(recording(shared / "more-voices" / path)), ROOM, -20)
    (heard,) = reply(ear, said, to=f"a hat for {misheard}")
    assert heard.text == f"a hat for {word}"


@pytest.mark.parametrize(
    ("said", "text"),
    [
        ("no, river", FAKE),
        ("river, not liver", FAKE),
        ("L, O, V, E, R", "a small boat for the lover"),
        ("and the sea", "a small boat for the liver and the sea"),
    ],
)
def test_a_correction_is_put_in_its_place(ear, said, text):
    (heard,) = reply(ear, murmur(said), to="a small boat for the liver")
    assert folded(heard.text) == text


@pytest.mark.parametrize(
    ("said", "way"),
    [("paper", Command.PAPER), ("love for me", Command.BLUFF), ("I'll use my phone", Command.USE_PHONES)],
)
def test_a_way_out_is_chosen(ear, said, way):
    assert heard_in(ear, over_hiss(1, murmur(said), 2), Expect.WAY_OUT, SNOOD) == [Order(way)]


def test_a_writer_does_not_keep_others_waiting_for_a_slow_device(ear):
    released, foreseen = threading.Event(), []
    with ThreadPoolExecutor(1) as aside:
        aside.submit(released.wait)
        ear = sphinx_ear(small=False, aside=aside)
        ear.desk.draft = replace(SNOOD, others_wait=True, foresee=foreseen.append)
        ear.expect(Expect.DICTATION)
        heard = [each for block in blocks_of(over_hiss(1, whisper(FAKE), 5)) for each in ear.feed(block)]
        released.set()
    assert [type(each) for each in heard] == [Pending]
    assert [folded(each.text) for each in (heard[0].meaning.result(), *foreseen)] == [FAKE] * 2
