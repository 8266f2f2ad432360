import random

import pytest

import voicegame
from rigs.sameness_pairs import forget, held_out
from voicegame.language import embedding
from voicegame.models import shelf
from voicegame.words import wordnet
from voicegame.words.sameness import comparing

HELD_OUT = held_out()


@pytest.fixture(scope="module", params=["words", "words+wordnet", "words+minilm", "words+wordnet+minilm"])
def method(request, tmp_path_factory):
    if "wordnet" in request.param and not wordnet.installed():
        pytest.skip("needs wordnet-base")
    if "minilm" in request.param and not embedding.installed_embedder():
        pytest.skip("needs the meaning extra and `voicegame models fetch minilm`")
    with pytest.MonkeyPatch.context() as patch:
        if "wordnet" not in request.param:
            patch.setenv("WNSEARCHDIR", str(tmp_path_factory.mktemp("empty")))
        if "minilm" not in request.param:
            patch.setattr(comparing, "installed_embedder", lambda: None)
        forget()
        yield request.param
    forget()


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("a small boat", "A little ship."),
        ("someone who collects stamps", "a stamp collector"),
        ("a ceremonial sword", "a seremonial sord"),
        ("a machine for washing sheep", "a masheen for woshing sheep"),
        ("a cow without horns", "a hornless cow"),
        ("a stool with 3 legs", "a three-legged stool"),
        ("grey armour", "gray armor"),
        ("a person who digs graves", "a gravedigger"),
    ],
)
def test_one_idea_in_two_wordings_is_the_same(method, a, b):
    assert voicegame.same_definition(a, b)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("the front of the knee", "the back of the knee"),
        ("to walk slowly", "to walk quickly"),
        ("a disease of sheep", "a disease of goats"),
        ("a cart with two wheels", "a cart with 4 wheels"),
        ("a bird that sings", "a bird that never sings"),
        ("a coat with sleeves", "a sleeveless coat"),
        ("a fish that eats birds", "a bird that eats fish"),
        ("a doctor who treats kings", "a king who treats doctors"),
        ("a person who owes money", "a person who is owed money"),
        ("a gift for a king", "a gift from a king"),
        ("to put on a hat", "to take off a hat"),
        ("a small boat", "a small boat for smuggling brandy"),
        ("to snore", "a person who snores"),
        ("a lamp for a ship", "a lamp for a shop"),
        ("a blorp for snarfing", "a glimp for wurzling"),
        ("a tool", "a person"),
        ("😂", "🐟"),
        ("", "a hat"),
    ],
)
def test_a_near_miss_is_not(method, a, b):
    assert not voicegame.same_definition(a, b)


def test_held_out_pairs_are_judged_well_enough(method):
    def share_merged(same):
        verdicts = [voicegame.same_definition(row.a, row.b) for row in HELD_OUT if row.same == same]
        return sum(verdicts) / len(verdicts)

    assert share_merged(same=True) >= (0.75 if method == "words+wordnet+minilm" else 0.6)
    assert share_merged(same=False) <= 0.021


def test_any_strings_are_judged_alike_both_ways_round(method):
    chance = random.Random(2)
    words = [word for row in HELD_OUT[::12] for word in row.a.split()]
    words += ["", "\x00", "\ud800", "😂", "猫", "é", "1.5", "not", "to", "of", "-free", "x" * 50, "free " * 90]
    for _ in range(100):
        ours = chance.choices(words, k=chance.randint(0, 5))
        a, b = " ".join(ours), " ".join(chance.sample([*ours, chance.choice(words)], len(ours)))
        assert voicegame.same_definition(a, a)
        assert voicegame.same_definition(a, b) is voicegame.same_definition(b, a)


def test_every_matching_pair_in_a_reading_is_found():
    texts = ["a little boat", "to walk slowly", "a small boat", "to walk quickly", "A tiny ship!"]
    assert comparing.same_pairs(texts) == {(0, 2), (0, 4), (2, 4)}
    assert comparing.same_pairs([]) == set()


def test_a_model_that_cannot_be_read_is_done_without(tmp_path, monkeypatch):
    for name in ("model.onnx", "tokenizer.json"):
        (tmp_path / name).write_text("not a model")
    monkeypatch.setattr(shelf, "find", lambda name: tmp_path)
    assert embedding.installed_embedder.__wrapped__() is None


@pytest.mark.skipif(not wordnet.installed(), reason="needs wordnet-base")
def test_wordnet_is_searched_from_its_first_word_to_its_last():
    lines = (wordnet.folder() / "index.adv").read_text().splitlines()
    words = [line.split()[0] for line in lines if not line.startswith(" ")]
    for word in [*words[::100], words[-1]]:
        assert any(word in sense.words for sense in wordnet.senses(word, 1))
    assert wordnet.knows("geese")
    assert not wordnet.knows("blorp")
