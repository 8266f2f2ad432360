import pytest

from voicegame.words.decks.loading import load_cards
from voicegame.words.tidying.unfinished import unfinished


@pytest.mark.parametrize("part", ["", "noun", "verb", "adjective"])
@pytest.mark.parametrize(
    "text",
    [
        *("A very smelly", "A very smelly...", "A small.", "a kind of", "a hat worn by", "someone who", "to"),
        *("a tool used for", "a boat and", "a hat that is", "um", "it's a", "to make something more", "It means."),
        *("a lady's", "when you", "a bird found in", "a hat made of old", "a hat, um", "a bird with two", ""),
    ],
)
def test_it_is_unfinished(text, part):
    assert unfinished(text, part)


@pytest.mark.parametrize(
    "text",
    [
        *("a very smelly sock", "very smelly", "to give up", "something to sit on", "a hat that is very smelly"),
        *("to run about", "to give in", "a pot for cooking in", "the pin that a hinge turns on", "a tin can"),
        *("the place where the sun is", "what it looks like", "No.", "Can you repeat that?", "That's it."),
    ],
)
def test_it_is_finished(text):
    assert not unfinished(text)


def test_adjectives_alone_finish_an_adjectives_meaning_but_not_a_nouns():
    assert not unfinished("very smelly", "adjective")
    assert unfinished("very smelly", "noun")


def test_few_built_in_truths_would_be_waited_on():
    cards = load_cards(None)
    assert sum(unfinished(card.definition, card.part) for card in cards) < 0.04 * len(cards)
