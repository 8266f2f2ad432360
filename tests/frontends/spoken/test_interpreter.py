"""People's own words, in synthetic voices through the whole ear."""

from concurrent.futures import Executor, Future

import pytest

from rigs.spoken_wordings import PLAYERS
from rigs.utterances import sound
from voicegame.audio.sound_files import blocks_of
from voicegame.cli.ears import open_ear
from voicegame.game.player import Player
from voicegame.hearing.transcript import hail_respelt, said_once
from voicegame.language.heard import Choice, Command, Expect, Named, Newcomer, Number, Order, Pointed, Unclear, Yes
from voicegame.models.shelf import find


def listening(expect, players=PLAYERS, **options):
    if not (find("silero") and find("whisper") and find("minilm")):
        pytest.skip("needs the models: voicegame models fetch")
    ear = open_ear("pocketsphinx", **options)
    ear.seat(players)
    ear.expect(expect)
    return ear


def said(ear, *parts):
    return [heard for block in blocks_of(sound(0.6, *parts, 2.6)) for heard in ear.feed(block)]


@pytest.mark.parametrize(
    ("expect", "text", "meant"),
    [
        (Expect.NUMBER, "I'll go with three", [Number(3)]),
        (Expect.NUMBER, "the last one", [Pointed(Choice(-1))]),
        (Expect.NUMBER, "three is obviously Tom's", []),
        (Expect.NUMBER, "banana", [Unclear()]),
        (Expect.FAVOURITE, "Kate", [Pointed(Choice(by="Kate"))]),
        (Expect.FAVOURITE, "I liked Ben's", [Pointed(Choice(by="Ben"))]),
        (Expect.TERMS, "can we have words for the children", [Order(Command.CHILDREN)]),
        (Expect.NAME, "that one for Tom", [Named("Tom")]),
        (Expect.NAME, "can you say the second one again", [Order(Command.READ, (2,))]),
        (Expect.YESNO, "that would be great", [Yes()]),
        (Expect.COMMAND, "I think we need more crisps", []),
        (Expect.COMMAND, "hey mod, what is the capital of France", [Order(Command.UNKNOWN)]),
        (Expect.NEWCOMER, "I think that's the lot of us", [Order(Command.EVERYONE)]),
        (Expect.DICTATION, "can you repeat the word", [Order(Command.SPELL)]),
        (Expect.WAKE, "come on then, let's get going", []),
    ],
)
def test_what_the_closed_vocabulary_leaves_is_taken_by_its_meaning(expect, text, meant):
    assert said(listening(expect), text) == meant


def test_a_miss_is_known_within_a_second_of_audio():
    (miss,) = said(listening(Expect.NUMBER), "oh, bananas")
    assert type(miss) is Unclear and miss.decided - miss.end < 0.6


def test_a_hail_carries_over_a_pause():
    heard = said(listening(Expect.COMMAND), "hey mod", 0.9, "what is the capital of France", 1.5, "pass the crisps")
    assert heard == [Order(Command.HAIL), Order(Command.UNKNOWN)]


def test_without_whisper_the_closed_vocabulary_plays_on_and_a_miss_is_still_a_miss():
    ear = listening(Expect.NUMBER, whisper=False)
    assert said(ear, "number three") == [Number(3)]
    assert said(ear, "the one about the horse") == [Unclear()]


class Stalled(Executor):
    def __init__(self):
        self.jobs = []

    def submit(self, job, /, *arguments):
        self.jobs.append(Future())
        return self.jobs[-1]


def test_a_vote_never_waits_for_talk_to_be_transcribed_and_talk_does_not_pile_up():
    ear = listening(Expect.NAME, aside=(aside := Stalled()))
    talk = ["I really have no idea about this", 2.0] * 4
    assert said(ear, *talk, 6.0, "Priya") == [Named("Priya")]
    assert [job.cancelled() for job in aside.jobs] == [True, True, False, False]
    assert ear.decoded < ear.listener.decoded - 6


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("I'm Tom", "Tom"),
        ("hello, my name is Rosalind", "Rosalind"),
        ("Grandma", "Grandma"),
        ("Jasper here", "Jasper"),
    ],
)
def test_a_name_is_taken_from_an_introduction_and_the_voice_with_it(text, name):
    ear = listening(Expect.NEWCOMER, ())
    (newcomer,) = said(ear, text)
    assert newcomer == Newcomer(name) and newcomer.guesses[0].belief > 0.5
    assert ear.learn(Player(name)).result() and ear.knows_voice(Player(name))


def test_a_correction_is_marked_as_one():
    (newcomer,) = said(listening(Expect.NEWCOMER, ()), "no it's Kate")
    assert newcomer == Newcomer("Kate") and newcomer.amends


def test_a_spelling_is_weighed_against_real_names():
    (spelt,) = said(listening(Expect.SPELLING, (), whisper=False), "D, E, B, B, I, E")
    assert spelt.guesses[0].name == "Debbie"


@pytest.mark.parametrize(
    ("text", "once"),
    [("I'm Tom. I'm Tom. I'm", "I'm Tom."), ("No. No, mine was two.", "No. No, mine was two."), ("Yes.", "Yes.")],
)
def test_whisper_starting_again_is_cut_off(text, once):
    assert said_once(text) == once


@pytest.mark.parametrize(
    ("text", "hailed"), [("Hey, Maud, scores", True), ("Hay mud", True), ("Hey Mom, look", False), ("A mud hut", False)]
)
def test_a_hail_is_known_by_its_sound(text, hailed):
    assert hail_respelt(text).startswith("Hey mod") == hailed
