import random
from unittest.mock import patch

import pytest

import voicegame
from rigs.sameness_pairs import for_tuning, held_out
from voicegame.language import embedding, entailment
from voicegame.models import machine, shelf
from voicegame.words import wordnet
from voicegame.words.sameness import comparing


@pytest.fixture(autouse=True)
def nothing_remembered():
    comparing._weighed.cache_clear()
    yield
    comparing._weighed.cache_clear()


@pytest.fixture
def reasoner():
    if not (embedding.installed_embedder() and entailment.installed_reasoner()):
        pytest.skip("needs the meaning extra and `voicegame models fetch minilm deberta`")
    return entailment.installed_reasoner()


@pytest.fixture
def passes(reasoner):
    with patch.object(reasoner, "infer", wraps=reasoner.infer) as infer:
        yield infer


@pytest.fixture(params=["both models", "minilm alone", "no model"])
def any_machine(request, monkeypatch):
    if request.param == "both models":
        request.getfixturevalue("reasoner")
    else:
        monkeypatch.setattr(comparing, "installed_reasoner", lambda: None)
    if request.param == "no model":
        monkeypatch.setattr(comparing, "installed_embedder", lambda: None)


ALIKE = [
    ("a small boat", "A little boat."),
    ("somebody who collects stamps", "a person that collects stamps"),
    ("a kind of sword", "the sword"),
    ("a ceremonial sword", "a seremonial sord"),
    ("a machine for washing sheep", "a masheen for washing sheep"),
    ("a stool with 3 legs", "a stool with three legs"),
    ("rusty armour", "rusty armor"),
    ("a grave digger", "a gravedigger"),
    ("a sailor's hat", "a sailors hat"),
]
PARAPHRASES = [
    ("where they dry the hops for beer", "a big oven where hops are dried"),
    ("someone who collects stamps", "a stamp collector"),
    ("a cow without horns", "a hornless cow"),
    ("a person who digs graves", "a gravedigger"),
    ("the noise a kettle makes just before it boils", "that sound you hear when the kettle is about to boil"),
    ("to eat in secret", "to have some food when nobody is looking"),
    ("a shed for goats", "a little building where you keep your goats"),
]
ONE_TELLING_WORD = [
    ("a person who makes hats", "a person who wears hats"),
    ("a tool for making candles", "a tool for holding candles"),
    ("a person who plays the lute", "a person who makes lutes"),
    ("a person who sells kites", "somebody who flies kites"),
    ("a glove maker", "a man who sells gloves"),
    ("a jar for hiding buttons", "a jar for sorting buttons"),
    ("a disease of sheep", "a disease of goats"),
    ("a bishop's pillow", "a sailor's pillow"),
    ("the front of the knee", "the back of the knee"),
    ("a lamp for a ship", "a lamp for a shop"),
    ("a cake eaten at weddings", "a cake thrown at weddings"),
    ("to walk slowly", "to walk quickly"),
    ("a cart with two wheels", "a cart with 4 wheels"),
    ("a gift for a king", "a gift from a king"),
    ("a hunting dog", "a hunted dog"),
]
OTHER_NEAR_MISSES = [
    ("a bird that sings", "a bird that never sings"),
    ("a coat with sleeves", "a sleeveless coat"),
    ("a fish that eats birds", "a bird that eats fish"),
    ("a doctor who treats kings", "a king who treats doctors"),
    ("a person who owes money", "a person who is owed money"),
    ("to put on a hat", "to take off a hat"),
    ("to snore", "a person who snores"),
    ("a small boat", "a small boat for smuggling brandy"),
    ("a kind of boat", "a boat for one monk"),
    ("a sea bird", "a small grey sea bird that follows fishing boats for days without ever landing"),
    ("a blorp for snarfing", "a glimp for wurzling"),
    ("a tool", "a person"),
    ("a word for 猫", "the word for 犬"),
    ("😂", "🐟"),
    ("a", "the"),
    ("", "a hat"),
]


@pytest.mark.parametrize(("a", "b"), ALIKE)
def test_nearly_the_same_words_need_no_model(any_machine, a, b):
    assert voicegame.same_definition(a, b)


@pytest.mark.parametrize(("a", "b"), PARAPHRASES)
def test_one_idea_in_two_wordings_is_the_same(reasoner, a, b):
    assert voicegame.same_definition(a, b)


@pytest.mark.parametrize(("a", "b"), ONE_TELLING_WORD + OTHER_NEAR_MISSES)
def test_a_near_miss_is_not(any_machine, a, b):
    assert not voicegame.same_definition(a, b)


def test_without_a_model_no_differing_pair_is_merged(monkeypatch):
    monkeypatch.setattr(comparing, "installed_embedder", lambda: None)
    assert [pair for pair in for_tuning() if not pair.same and voicegame.same_definition(pair.a, pair.b)] == []


@pytest.mark.parametrize(("kind", "least", "most"), [("free", 0.7, 1), ("telling", 0, 0.02), ("near", 0, 0.07)])
def test_held_out_pairs_are_judged_well_enough(reasoner, kind, least, most):
    """The bounds leave room for a pair or two that another processor's rounding tips."""
    merged = [voicegame.same_definition(pair.a, pair.b) for pair in held_out() if pair.kind == kind]
    assert least <= sum(merged) / len(merged) <= most


def test_a_difference_beyond_what_the_model_can_read_is_not_overlooked(reasoner):
    start = "a big old red hat " + "of a cat or a dog " * 9
    assert reasoner.infer(f"{start}for men", f"{start}for pigs") is None
    assert not voicegame.same_definition(f"{start}for men", f"{start}for pigs")


def test_any_strings_are_judged_alike_both_ways_round(any_machine):
    chance = random.Random(2)
    words = [word for a, _ in PARAPHRASES + ONE_TELLING_WORD for word in a.split()]
    words += ["", "\x00", "\ud800", "😂", "猫", "é", "'", "1.5", "not", "[SEP]", "x" * 50, "free " * 90]
    for _ in range(60):
        ours = chance.choices(words, k=chance.randint(0, 5))
        a, b = " ".join(ours), " ".join(chance.sample([*ours, chance.choice(words)], len(ours)))
        verdict = voicegame.same_definition(a, b)
        comparing._weighed.cache_clear()
        assert voicegame.same_definition(b, a) is verdict
        assert voicegame.same_definition(a, a)


def test_every_matching_pair_in_a_reading_is_found(reasoner):
    texts = ["a little boat", "to walk slowly", "a small boat", "to walk quickly", "A boat that is small!"]
    assert comparing.same_pairs(texts) == {(0, 2), (0, 4), (2, 4)}
    assert comparing.same_pairs([]) == set()


def test_a_fake_is_weighed_against_the_two_closest_wordings_of_a_truth(passes):
    wordings = ["a bald cow", "a farm animal with no horns", "a cow without horns", "cattle born with no horns"]
    assert comparing.same_as_any("a hornless cow", wordings)
    passes.reset_mock()
    assert not comparing.same_as_any("a cow with no tail", wordings)
    assert 2 <= passes.call_count <= 4
    assert len({frozenset(call.args) for call in passes.call_args_list}) == 2


def test_a_fake_in_the_words_of_any_wording_needs_no_model(any_machine):
    assert comparing.same_as_any("A little cow.", ["a dwarf ox", "a calf", "a small cow"])
    assert not comparing.same_as_any("a little cow", [])


def test_warming_up_reaches_the_large_model(passes):
    comparing.warm_up()
    assert passes.called


def test_the_large_model_is_spared_unrelated_pairs_and_those_that_it_has_seen(passes):
    comparing.same_pairs(["a tax on beards", "to swim backwards", "the smell of toast"])
    assert passes.call_count == 0
    assert comparing.same_pairs(["a cow without horns", "a hornless cow"])
    assert voicegame.same_definition("A hornless cow.", "a cow without horns")
    assert passes.call_count == 2


def test_a_table_that_writes_on_one_subject_is_not_kept_waiting(passes):
    verbs = ["makes", "wears", "sells", "eats", "steals", "paints", "hides", "burns", "fears", "counts"]
    texts = ["a person who collects hats", "someone who is collecting hats", *(f"a person who {v} hats" for v in verbs)]
    assert comparing.same_pairs([*texts, "somebody who wears hats"]) == {(0, 1), (3, 12)}
    assert passes.call_count <= 30


@pytest.mark.parametrize("load", [embedding.installed_embedder, entailment.installed_reasoner])
def test_a_model_that_cannot_be_read_is_done_without(tmp_path, monkeypatch, load):
    for name in ("model.onnx", "tokenizer.json"):
        (tmp_path / name).write_text("not a model")
    monkeypatch.setattr(shelf, "find", lambda name: tmp_path)
    assert load.__wrapped__() is None


def test_the_large_model_is_not_loaded_on_a_small_machine(reasoner, monkeypatch):
    monkeypatch.setattr(machine, "memory", lambda: 10**9)
    assert entailment.installed_reasoner.__wrapped__() is None


@pytest.mark.skipif(not wordnet.installed(), reason="needs wordnet-base")
def test_wordnet_is_searched_from_its_first_word_to_its_last():
    lines = (wordnet.folder() / "index.adv").read_text().splitlines()
    words = [line.split()[0] for line in lines if not line.startswith(" ")]
    assert all(map(wordnet.knows, [*words[::100], words[-1], "geese"]))
    assert not wordnet.knows("blorp")
