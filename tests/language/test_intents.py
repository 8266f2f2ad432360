"""From free wording to what was meant. The measured figures are the benchmark's; these pin each kind of behaviour."""

import random
from importlib.resources import files

import numpy as np
import pytest

from rigs.intent_lessons import digest
from rigs.spoken_wordings import PLAYERS
from rigs.wording_marks import mark, wordings
from voicegame.language import classifier, intents
from voicegame.language.embedding import installed_embedder
from voicegame.language.examples import examples
from voicegame.language.heard import (
    Choice,
    Command,
    Dictated,
    Expect,
    Named,
    Newcomer,
    No,
    Number,
    Order,
    Pointed,
    Unclear,
    Unsigned,
    Yes,
)
from voicegame.language.meanings import FAKE, TALK
from voicegame.language.slots import parse
from voicegame.language.typed import understand_typed
from voicegame.words.decks.loading import load_cards


@pytest.fixture(params=["minilm", "words alone"])
def install(request, monkeypatch):
    embedder = installed_embedder() if request.param == "minilm" else None
    if request.param == "minilm" and not embedder:
        pytest.skip("needs MiniLM: voicegame models fetch minilm")
    chosen = classifier.Classifier(embedder)
    monkeypatch.setattr(intents, "classifier", lambda: chosen)
    return request.param


def typed(text, expect):
    return understand_typed(text, expect, PLAYERS)


@pytest.mark.parametrize(
    ("expect", "text", "meant"),
    [
        (Expect.NAME, "it's Ann", Named("Ann")),
        (Expect.NAME, "Tom, that one", Named("Tom")),
        (Expect.NAME, "Kate, same as Ben", Named("Kate", Choice(like="Ben"))),
        (Expect.NAME, "put me down for two", Unsigned(Choice(2))),
        (Expect.NUMBER, "I'll go with three", Number(3)),
        (Expect.NUMBER, "put me down for 2", Number(2)),
        (Expect.NUMBER, "two, no wait, three", Number(3)),
        (Expect.NUMBER, "oops, I meant three", Number(3)),
        (Expect.NUMBER, "the last one", Pointed(Choice(-1))),
        (Expect.NUMBER, "the one about the horse", Pointed(Choice())),
        (Expect.NUMBER, "same as Ben", Pointed(Choice(like="Ben"))),
        (Expect.NUMBER, "can you say the second one again", Order(Command.READ, (2,))),
        (Expect.NUMBER, "one sec", Order(Command.PAUSE)),
        (Expect.YESNO, "oops, I meant three", Order(Command.WRONG, (3,))),
        (Expect.YESNO, "go on then", Yes()),
        (Expect.YESNO, "that is not correct", No()),
        (Expect.YESNO, "pardon?", Order(Command.REPEAT)),
        (Expect.VERDICT, "what's my score", Order(Command.SCORES)),
        (Expect.VERDICT, "skip this word", Order(Command.KNOWN)),
        (Expect.VERDICT, "let's play again", Order(Command.PLAY)),
        (Expect.TERMS, "first to nineteen wins", Order(Command.GOAL, (19,))),
        (Expect.COMMAND, "Hey mod, what's my score?", Order(Command.SCORES)),
        (Expect.COMMAND, "hey mod what's the weather like", Order(Command.UNKNOWN)),
        (Expect.NUMBER, "Hey mod", Order(Command.HAIL)),
    ],
)
def test_a_wording_means_what_it_should_at_its_moment(install, expect, text, meant):
    assert typed(text, expect) == [meant]


@pytest.mark.parametrize("expect", [Expect.NAME, Expect.NUMBER, Expect.VERDICT])
@pytest.mark.parametrize(
    "text", ["Ben wrote that", "it's not three", "three is obviously Tom's", "pass the crisps, Ann"]
)
def test_table_talk_is_no_vote(install, expect, text):
    assert typed(text, expect) == [Unclear()]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("three, not two", 3), ("not two, three", 3), ("change it from two to four", 4), ("two or three", None),
        ("I'll take one", 1), ("that one", None), ("the second one", 2), ("one more time", None),
        ("second to last", -2), ("the 3rd", 3), ("I vote for to", 2), ("give me a second", None),
    ],
)  # fmt: skip
def test_the_number_is_the_one_that_the_speaker_settled_on(text, number):
    assert parse(text, {}).number == number


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("I'm Tom", ["Tom"]), ("i'm will", ["Will"]), ("hi, my name is Oluwaseun", ["Oluwaseun"]), ("gran", ["Gran"]),
        ("Ann, Bob and Cy", ["Ann", "Bob", "Cy"]), ("ann, bob & cy", ["Ann", "Bob", "Cy"]), ("Mary Jo", ["Mary Jo"]),
        ("I'm Mary Jo", ["Mary Jo"]), ("Captain Zog", ["Captain Zog"]), ("Niamh=neev", ["Niamh=neev"]),
        ("小明", ["小明"]), ("R2D2", ["R2D2"]), ("Jean-Luc", ["Jean-Luc"]), ("it's Kate, not Andy", ["Kate"]),
        ("I'm Jean-Luc", ["Jean-Luc"]), ("we're Ann and Bob", ["Ann", "Bob"]),
        ("deck around", []), ("Deck Around", []), ("play to ten", []), ("that's all of us", []), ("I'm hungry", []),
        ("That's All Of Us", []), ("two rounds", []), ("done", []), ("no more players", []),
    ],
)  # fmt: skip
def test_a_typed_line_seats_the_people_that_it_names(install, text, names):
    assert [each.name for each in understand_typed(text, Expect.NEWCOMER, ()) if isinstance(each, Newcomer)] == names


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("hang on", Order(Command.PAUSE)),
        ("can you repeat the word", Order(Command.SPELL)),
        ("Tom has no phone", Order(Command.NO_PHONE, name="Tom")),
        ("pause", Order(Command.PAUSE)),
        ("bluff for me", Order(Command.BLUFF)),
        ("hey mod, take a break", Order(Command.PAUSE)),
        ("take a break", Dictated("take a break", Order(Command.PAUSE))),
        ("new word", Dictated("new word", Order(Command.KNOWN))),
        *((fake, Dictated(fake)) for fake in ("slow down", "to take a break", "a new word", "mod podge", "???")),
    ],
)
def test_a_fake_is_told_from_a_request(install, text, meant):
    assert typed(text, Expect.DICTATION) == [meant]


def test_the_likelier_thing_to_say_wins_among_a_recognisers_guesses():
    heard = {"Go over the rails, please.": 0.55, "Go over the rules, please.": 0.45}
    assert intents.read(heard, Expect.COMMAND, PLAYERS).heard() == [Order(Command.RULES)]


def test_ordinary_words_are_likelier_than_a_name_that_nobody_has():
    heard = {"I'm Stilphill from lunch.": 0.6, "I'm still full from lunch.": 0.4}
    assert intents.read(heard, Expect.NEWCOMER, PLAYERS).heard(0.5) == []


def test_a_number_that_no_definition_could_have_is_not_picked_out_of_a_sentence():
    assert intents.understand("I reckon I'm having thirty", Expect.NUMBER, PLAYERS) == []
    assert intents.understand("I reckon I'm having three", Expect.NUMBER, PLAYERS) == [Number(3)]


def test_a_name_before_a_scrap_of_some_sentence_is_seldom_a_vote(install):
    scraps = [" ".join(card.definition.lower().split()[:3]) for card in load_cards(None)[1::8]]
    assert np.mean([bool(intents.understand(f"Ben, {scrap}", Expect.NAME, PLAYERS)) for scrap in scraps]) < 0.06


def test_most_wordings_that_were_not_fitted_on_are_understood_and_talk_is_not(install):
    marks = {"request": [], TALK: [], FAKE: []}
    for each in wordings("tuning"):
        marks[each.intent if each.intent in marks else "request"].append(mark(each, typed(each.text, each.expect)))
    assert np.mean([each == "right" for each in marks["request"]]) > 0.8
    assert np.mean([each == "mistaken" for each in marks[TALK]]) < 0.07
    assert np.mean([each == "right" for each in marks[FAKE]]) > 0.95


def test_any_text_at_any_moment_means_something_or_is_unclear():
    chance, words = random.Random(0), [word for _, text in list(examples())[::40] for word in text.split()]
    odd = ["", "'s", "’", "0", "99999999999999999999", "²", "٣", "=", ",", "<name>", "hey mod", "x" * 300, "\x1b[2J"]
    for _ in range(600):
        text = " ".join(chance.choice(odd if chance.random() < 0.4 else words) for _ in range(chance.randint(1, 5)))
        assert typed(text, chance.choice(list(Expect))), text


def test_there_is_as_much_talk_among_the_examples_as_requests():
    intents_ = [intent for intent, _ in examples() if intent != FAKE]
    assert intents_.count(TALK) >= 0.5 * len(intents_)


def test_the_weights_were_fitted_to_the_present_examples():
    with (files("voicegame.language") / classifier.WEIGHTS).open("rb") as file:
        assert np.load(file)["examples"].item().decode() == digest(), "run scripts/tools/fit_intents.py"
