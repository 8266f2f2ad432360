import random

import pytest

from voicegame.game.card import Card
from voicegame.game.rules import Terms
from voicegame.words.dealer import Dealer
from voicegame.words.tidying import lexicon
from voicegame.words.tidying.tidy import tidy


@pytest.mark.parametrize(
    "ending",
    [
        *(", huh.", " huh", " eh", ", hm", ", yeah, yeah", ", okay?", " okay", " innit", ", I dunno", " or whatever"),
        *(". That's it.", " and", " and the", ", a", ". Bye.", ". You.", ". Thank you. Bye.", ", isn't it?"),
        *(" or something, huh", ", you know what I mean"),
    ],
)
def test_a_stray_ending_is_cut(ending):
    assert tidy(f"A small net{ending}", "snood", "noun") == "a small net"


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("something to sit on huh", "something to sit on"),
        ("to give up eh", "to give up"),
        ("a loud cry, huh", "a loud cry"),
        ("to say oh yeah, huh", "to say oh yeah"),
        ("Something that falls on. You.", "something that falls on you"),
    ],
)
def test_only_what_follows_the_sense_is_cut(written, read):
    assert tidy(written) == read


@pytest.mark.parametrize(
    "text",
    [
        *("a way of saying huh", "to say okay", "to feel okay", "another word for yeah", "to wave bye"),
        *("something that bites you", "rich in vitamin a", "a place i don't know", "to ooh and aah"),
        *("a bonus that turns up now and then", "a surprised oh", "slower than i think"),
    ],
)
def test_an_ending_that_belongs_is_kept(text):
    assert tidy(text) == text


@pytest.mark.parametrize("part", ["noun", ""])
@pytest.mark.parametrize(
    "read",
    [
        *("a type of hat", "a small boat for fishing", "a person who snores", "an old scottish dance"),
        *("a very smelly sock", "a small, round cake", "a bee keeper's glove", "a four-legged stool", "a coward"),
        *("a tool used for digging", "a walking stick", "a unit of weight", "a drink made from roots"),
        *("the fear of cats", "the act of sneezing", "the study of owls", "the largest bone in a cow"),
        *("the top of a hill", "the ability to whistle"),
    ],
)
def test_a_lost_article_is_restored(read, part):
    assert tidy(read.partition(" ")[2], "snood", part) == read


@pytest.mark.parametrize("part", ["noun", ""])
@pytest.mark.parametrize(
    "text",
    [
        *("smooth paper", "water from a well", "sheep dung", "cow's milk", "burnt toast", "armour for a horse"),
        *("wet socks", "false teeth", "people who snore", "counting sheep", "bird watching", "saying a word twice"),
        *("someone who snores", "when you sneeze", "covered in feathers", "very smelly", "part of a plough"),
    ],
)
def test_what_takes_no_article_gets_none(text, part):
    assert tidy(text, "snood", part) == text


@pytest.mark.parametrize(
    ("written", "read"),
    [
        *((f"{verb} about wildly", "to run about wildly") for verb in ("run", "running", "runs", "two run", "Too run")),
        ("hoping for rain", "to hope for rain"),
        ("lying in bed", "to lie in bed"),
        ("carries water", "to carry water"),
        ("being silly", "to be silly"),
        ("quickly eating", "to quickly eat"),
        ("running and jumping", "to run and jump"),
        ("mends nets and ropes", "to mend nets and ropes"),
        ("walking while eating and drinking", "to walk while eating and drinking"),
        ("water the plants", "to water the plants"),
        ("lay eggs", "to lay eggs"),
    ],
)
def test_a_verbs_meaning_starts_with_to(written, read):
    assert tidy(written, "snood", "verb") == read


@pytest.mark.parametrize(
    "text",
    [
        *("a type of hat", "type of hat", "small boat", "hat for a horse", "dance performed by miners"),
        *("too tired to walk", "too slow", "two left feet", "evening meal", "found in wells", "when you run"),
    ],
)
def test_what_is_no_verb_phrase_gets_no_to(text):
    assert tidy(text, "snood", "verb") == text


@pytest.mark.parametrize("part", ["adjective", "adverb"])
@pytest.mark.parametrize("text", ["type of hat", "running about", "wander aimlessly"])
def test_other_parts_of_speech_keep_their_opening(text, part):
    assert tidy(f"{text}, huh", "snood", part) == text


def test_with_no_part_of_speech_only_a_plain_verb_gets_its_to():
    assert tidy("wander aimlessly") == "to wander aimlessly"
    for text in ("trip over nothing", "running about", "brick someone up", "sort of damp"):
        assert tidy(text) == text


def test_mending_needs_no_wordnet(monkeypatch, tmp_path):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    lexicon.usage.cache_clear()
    assert tidy("wooden trowel for a mason", "snood", "noun") == "a wooden trowel for a mason"


def test_a_users_truths_and_house_bluffs_are_mended_too():
    card = Card("snood", "Type of hat.", "noun")
    dealer = Dealer([card], [Card("yex", "runs about wildly", "verb")])
    assert dealer.draw(random.Random(1), (), {}, set(), Terms()).definition == "a type of hat"
    assert dealer.bluffs(card, 1, random.Random(1), [], set()) == [("to run about wildly",)]
