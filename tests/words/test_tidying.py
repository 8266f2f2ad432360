import csv
import random
from pathlib import Path

import pytest

import voicegame.words
from voicegame.plain import plain
from voicegame.words.tidying.tidy import tidy

TRUTH = "a small net for a lady's hair"
PIECES = (
    "a an A The to it means is snood n. (noun) um er, lol u r 2 4 100 1st w/ & / - -- ' \" ( ) ; : , . ... ! <b> * "
    "&amp; 😂 é İ ß ½ \u0301 \u200b \n hat hat's apple hour wierd sooo s-small French i I'm e.g. U.S. $5 x-ray so "
    "huh and of that You. two running runs type who okay 1. 2. 1/2 8:00 ft % £ 1797 1920s henry viii 'n' [ ] Obs. ²"
)


@pytest.mark.parametrize(
    "written",
    [
        "A small net for a lady's hair.",
        "A SMALL NET FOR A LADY'S HAIR!!!",
        "A Small Net For A Lady’s Hair",
        '"a small net for a lady\'s hair"',
        "'a small net for a lady's hair'",
        "“A small net for a lady’s hair…”",
        "n. a small net for a lady's hair",
        "(noun) a small net for a lady's hair",
        "noun a small net for a lady's hair",
        "Noun: A small net for a lady's hair",
        "a small net for a lady's hair (n.)",
        "1. [archaic] a small net (for a lady's hair)",
        "Snood (n.): a small net for a lady's hair",
        "snood /snuːd/ n. a small net for a lady's hair",
        "SNOOD - a small net for a lady's hair",
        "A snood is a small net for a lady's hair.",
        "the word “snood” means a small net for a lady's hair",
        "It means a small net for a lady's hair",
        "My definition is: a small net for a lady's hair",
        "Okay, so, um, I think it's a small net for a lady's hair, I guess.",
        "uh a a small um net for a for a lady's hair",
        "A s-small net, uh, for a la- lady's hair. Thank you.",
        "A small net. For a lady's hair.",
        "a small net 4 a lady's hair lol",
        "a small net for a lady's hair 😂👍🏽 :)",
        "a **small** <b>net</b> for a _lady's_ hair",
        "a small net for a lady&#39;s hair",
        "\x1b[31ma small\tnet\r\nfor a la\u200bdy's hair\x00\u202e",
        "ａ 𝓼𝓶𝓪𝓵𝓵 net for a lady's hair",
        "an small net for an lady's hair",
        "a smal net for a lady's hiar",
        "a smaaaall net for a lady's hair",
    ],
)
def test_every_style_comes_out_as_the_truth_would(written):
    assert tidy(written, "snood") == TRUTH


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("tea w/ milk & sugar", "tea with milk and sugar"),
        ("bread w/o salt", "bread without salt"),
        ("what u say b4 ur bath", "what you say before your bath"),
        ("used 2 cut peat", "used to cut peat"),
        ("a stool with 3 legs", "a stool with three legs"),
        ("the 21st day", "the twenty-first day"),
        ("100 eels every 100 years", "a hundred eels every hundred years"),
        ("a fish, esp. a cod", "a fish, especially a cod"),
        ("adjective very small", "very small"),
        ("a hat; a cap", "a hat, a cap"),
        ("a hat/cap", "a hat or cap"),
        ("a apple for a hour", "an apple for an hour"),
        ("an unicorn", "a unicorn"),
        ("Of or pertaining to owls.", "relating to owls"),
        ("a fruit, e.g. a plum", "a fruit such as a plum"),
        ("a wierd peice of furnature", "a weird piece of furniture"),
        ("someone who doesnt beleive in teh moon", "someone who doesn't believe in the moon"),
        ("an embarasing neccessity", "an embarrassing necessity"),
    ],
)
def test_shorthand_and_slips_are_written_out(written, read):
    assert tidy(written) == read


@pytest.mark.parametrize(
    "text",
    [
        "the colour of a neighbour's grey armour",
        "to realise that the theatre has a mouldy tyre",
        "a blorp that eats snarf",
        "a goatish floop from zorblax",
        "a quoin for a gimbal",
        "to err on purpose",
        "to say um too often",
        "a u-shaped bend",
        "a hat shaped like the letter a",
        "the sailors' word for a t-shirt",
        "well dressed",
        "means of escape",
        "like a duck",
        "rare to see",
        "a verb with no subject",
        "a long period",
        "a dance like the can can",
        "salt an pepper",
        "a café au lait",
    ],
)
def test_what_was_meant_is_left_alone(text):
    assert tidy(text) == text


def test_the_word_in_play_is_dropped_only_before_a_definition():
    assert tidy("A snood.", "snood") == "a snood"


def test_the_word_in_play_is_no_typo():
    assert tidy("a bit of a scrmble", "snood") == "a bit of a scramble"
    assert tidy("a bit of a scrmble", "scrmble") == "a bit of a scrmble"


@pytest.mark.parametrize("style", [str, str.lower, str.upper, str.title])
def test_a_name_is_the_same_whoever_wrote_it(style):
    assert tidy(style("a Scottish dance that Dave does at Easter")) == "a scottish dance that dave does at easter"


@pytest.mark.parametrize(
    "text", ["", "  \n", "?!...", "😂😂", "um, uh", "lol", "(noun)", "<br>", "\x00\u200b", "\ud800"]
)
def test_nothing_sayable_is_empty(text):
    assert tidy(text) == ""


@pytest.mark.parametrize("part", ["", "noun", "verb", "adjective"])
def test_tidying_twice_changes_nothing(part):
    chance = random.Random(1)
    for _ in range(1500):
        text = "".join(
            chance.choice(PIECES.split(" ")) + chance.choice(["", " ", " ", " "]) for _ in range(chance.randint(1, 9))
        )
        once = tidy(text, "snood", part)
        assert tidy(once, "snood", part) == once, text
        assert once == plain(once)
        assert once == once.lower()
        assert not once.endswith(tuple(".,;:!?-"))


def test_the_built_in_definitions_are_already_tidy():
    cards = []
    for path in Path(voicegame.words.__file__).parent.glob("deck*.tsv"):
        with path.open(encoding="utf-8") as file:
            cards += csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    assert cards
    tidied = {
        card["word"]: {tidy(card["definition"], card["word"], part) for part in (card["part"], "")} for card in cards
    }
    assert [tidied[card["word"]] for card in cards if tidied[card["word"]] != {card["definition"].lower()}] == []
