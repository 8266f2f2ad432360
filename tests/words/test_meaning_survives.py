"""Tidying never changes a meaning: every word and quantity survives, unless a rule that may remove it did."""

import random
import re
from collections import Counter
from fractions import Fraction

import pytest

from voicegame.words.tidying import styling
from voicegame.words.tidying.steps import rule
from voicegame.words.tidying.tidy import tidied, tidy

# Phrases whose every word counts, though many look like a filler, a label, a slip or a repeat.
OPENINGS = [
    "well to do",
    "humorous to a fault",
    "so to speak",
    "right to vote",
    "okay to eat",
    "means to an end",
    "oh so pretty",
    "rare to find",
    "informal to the point of rudeness",
    "like a duck",
    "a small net",
    "to wander",
    "someone who sings",
    "a (formal) dance",
    "well when ill",
    "a friend of a friend of a friend",
    "a crust of bread; bread bin",
    "a hat, a hat stand",
    "fish fish eat",
    "an extra 'n'",
    "an S-shaped hook",
    "a c-clamp",
    "a lustred cloth",
    "a mitred abbot",
    "(of a horse) lame",
    "to say um",
    "a spring, well, or fountain",
]
ENDINGS = [
    "",
    "for sheep",
    "with a silent n",
    "in London and York",
    "that is very very old",
    "for someone or something",
    "(for a lady)",
    "with the letter u",
    "from the day before the day before",
    "with grade A eggs",
    "and a sabred foe",
    "to sit on on Sundays",
]
# What may be put before, within and after them, and the words that each rule may take away.
BEFORE = ("", "", "", "Um, ", "It means ", "[Obs.] ", "(n.) ", "Snood: ", "1. ", "<b>")
WITHIN = (" ", " ", " ", " er ", " 😂 ", " w/ teh ", " wierd ")
AFTER = ("", "", ".", ", huh.", " lol", ", I guess", ". Thank you.")
MAY_REMOVE = {
    "hesitation": "um er lol",
    "preamble": "it means",
    "label": "obs n",
    "headword": "snood",
    "markup": "b",
    "hedge": "i guess",
    "stray ending": "huh thank you i guess",
    "sign": "w",
    "shorthand": "teh",
    "typo": "wierd",
    "measure": "ft lbs",
    "a or an": "a an",
}

UNITS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
]
VALUES = dict(zip([*UNITS, "seventeen", "eighteen", "nineteen"], range(20), strict=True))
VALUES |= dict(
    zip(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], range(20, 100, 10), strict=True)
)
SCALES = {"thousand": 10**3, "million": 10**6}
PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "eighth": 8, "tenth": 10}


def quantity(chance):
    """As written, with the values that it holds and the word that must follow them."""
    small, large = chance.randint(2, 99), chance.randint(101, 999_999)
    bottom = chance.choice(list(PARTS.values()))
    top = chance.randrange(1, bottom)
    return chance.choice(
        [
            (f"{large:,} eels", [large], "eels"),
            (f"-{small}°", [-small], "degree"),
            (f"{small}.{top}5 ft", [Fraction(f"{small}.{top}5")], "f(?:oo|ee)t"),
            (f"{top}/{bottom} of it", [Fraction(top, bottom)], "of it"),
            (f"{small} {top}/{bottom} lbs", [small + Fraction(top, bottom)], "pound"),
            (f"{small}½ ells", [small + Fraction(1, 2)], "ells"),
            (f"{small}-{small + top}%", [small, small + top], "percent"),
            (f"${small} million", [small * 10**6], "dollar"),
            (f"{small}:{top} odds", [small, top], "odds"),
        ]
    )


def value_of(words):
    """Read back with no help from the code under test."""
    if words[0] == "minus":
        return -value_of(words[1:])
    if "point" in words:
        at = words.index("point")
        return value_of(words[:at]) + Fraction("." + "".join(str(VALUES[word]) for word in words[at + 1 :]))
    if bottom := PARTS.get(words[-1].removesuffix("s")):
        whole = value_of(words[:-3]) if "and" in words else 0
        return whole + Fraction(VALUES.get(words[-2] if words[1:] else "one", 1), bottom)
    total = group = 0
    for word in words:
        if word in SCALES:
            total, group = total + max(group, 1) * SCALES[word], 0
        elif word not in ("a", "and"):
            group = max(group, 1) * 100 if word == "hundred" else group + VALUES[word]
    return total + group


def words_in(text):
    return Counter(re.findall("[a-z]+", text.lower()))


def faults(seed):
    chance = random.Random(seed)
    for _ in range(600):
        written, values, noun = quantity(chance)
        sense = chance.choice(OPENINGS) + chance.choice(WITHIN[:3]) + f"weighing {written}"
        sense += chance.choice(WITHIN) + "daily " + chance.choice(ENDINGS)
        text = chance.choice(BEFORE) + sense.strip() + chance.choice(AFTER)
        draft = tidied(chance.choice([str, str.upper, str.lower])(text), "snood", chance.choice(["", "noun", "verb"]))
        explained = Counter()
        for name, before, after in draft.changes:
            lost = words_in(before) - words_in(after)
            explained += lost
            if set(lost) - set(MAY_REMOVE.get(name, "").split()):
                yield f"{name} took {list(lost)} from {before!r}"
        if unexplained := words_in(text) - words_in(draft.text) - explained:
            yield f"no rule took {list(unexplained)} from {text!r}"
        meant = words_in(re.sub(r" er |w/ teh|wierd|\b(?:ft|lbs|an?)\b", " ", sense))
        if lost := meant - words_in(draft.text):
            yield f"{list(lost)} went from {text!r}"
        said = re.search(rf"weighing (.*?) {noun}", draft.text)
        if not said or [value_of(re.split("[ -]", each)) for each in said[1].split(" to ")] != values:
            yield f"{text!r} became {draft.text!r}"


def test_every_word_and_quantity_survives_unless_a_named_rule_removed_it():
    assert list(faults(seed=1)) == []


@pytest.mark.parametrize(
    ("greedy", "complaint"),
    [
        (rule("preamble", (r"^well ", "")), "preamble took ['well']"),
        (rule("repeat", (r"\b(\w+)[;,] \1\b", r"\1")), "repeat took"),
        (rule("punctuation", (r"(?<=\d)/(?=\d)", " ")), "became"),
        (rule("punctuation", (r" -(?=\d)", " ")), "became"),
    ],
)
def test_a_greedy_rule_is_found_out(monkeypatch, greedy, complaint):
    honest = styling._rules_for
    monkeypatch.setattr(styling, "_rules_for", lambda word: (greedy, *honest(word)))
    assert any(complaint in fault for fault in faults(seed=1))


@pytest.mark.parametrize(
    "text",
    [
        *("well to do", "literary to excess", "means to an end", "all right angles", "meaning, sense", "def not"),
        *("archaic, obsolete", "correct, right", "a friend, mate", "a farewell, goodbye", "to enjoy, like"),
        *("in truth, really", "to hit someone or something", "to um and ah", "words ending in er", "a haha"),
        *(
            "an extra 'n'",
            "with n sides",
            "a q without u",
            "to say 'um'",
            "hepatitis a",
            "an mp",
            "my guess is as good as yours",
            "a b-ball",
        ),
        *("a sabred foe", "a snoodless man", "a bit of a scamble", "a thai wat", "to run, to run away"),
    ],
)
def test_what_only_looks_like_a_filler_or_a_slip_stays(text):
    assert tidy(text) == text


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("[Prov. Eng.] A ditch", "a ditch"),
        ("(chiefly British) a lorry [Obs.]", "a lorry"),
        ("Naut. A rope", "a rope"),
        ("to rely (usually followed by on)", "to rely"),
        ("(Law) a writ", "in law, a writ"),
        ("(of a ship) leaky", "of a ship, leaky"),
        ("lame (of a horse)", "lame, of a horse"),
        ("steak cooked (rare)", "steak cooked, rare"),
        ("a fish (a cod) that sings", "a fish, a cod, that sings"),
        ("Not big. Small.", "not big, small"),
        ("a N. American bird", "a north american bird"),
        ("v. small", "very small"),
        ("a US state", "a u-s state"),
        ("a 🐶 that sings", "a dog that sings"),
        ("a cart with 4 running boards", "a cart with four running boards"),
        ("the way 2 people meet", "the way two people meet"),
        ("fish 'n' chips", "fish and chips"),
    ],
)
def test_labels_go_and_what_tells_of_the_thing_stays(written, read):
    assert tidy(written) == read
