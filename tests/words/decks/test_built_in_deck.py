from dataclasses import replace

import pytest

from rigs.card_faults import in_its_part, rude_faults, source_faults, style_faults, wording_faults
from rigs.dictionaries import Sense
from voicegame.game.card import Card
from voicegame.words.decks.advice import advice
from voicegame.words.decks.loading import read_deck

DECK = read_deck(None)


def test_it_has_at_least_1500_different_words():
    assert len({card.word for card in DECK.cards}) == len(DECK.cards) >= 1500


def test_deck_check_finds_nothing_in_it():
    assert [*DECK.problems, *advice(DECK)] == []


def test_every_card_reads_like_a_slip():
    assert [(card.word, fault) for card in DECK.cards for fault in style_faults(card)] == []


def test_every_card_has_wordings_and_bluffs_for_any_table():
    assert [(card.word, fault) for card in DECK.cards for fault in wording_faults(card)] == []


def test_many_cards_suit_children_and_many_do_not():
    assert 500 < sum(card.children for card in DECK.cards) < len(DECK.cards) - 300


def test_the_rules_for_wordings_can_fail():
    card = next(card for card in DECK.cards if card.part == "verb" and card.family)
    for change, fault in [
        ({"bluffs": card.bluffs[:1]}, "1 bluffs"),
        ({"wordings": card.wordings[:1]}, "no chatty wording"),
        ({"wordings": (*card.wordings, f"to {card.word} about")}, "no player would"),
        ({"bluffs": (card.bluffs[0], (*card.bluffs[1], "a hat"))}, "lacks its 'to'"),
        ({"bluffs": (card.bluffs[0], (*card.bluffs[1], "to piss about"))}, "is rude"),
    ]:
        changed = replace(card, **change)
        (found,) = *wording_faults(changed), *rude_faults(changed)
        assert fault in found


@pytest.mark.parametrize(
    ("card", "fault"),
    [
        (Card("zarf", "a holder", "noun"), "2 words"),
        (Card("zarf", "a holder " * 6, "noun"), "12 words"),
        (Card("zarf", "a holder for a cup"), "no part of speech"),
        (Card("zarf", "a holder (metal) for cups", "noun"), "belongs in a dictionary"),
        (Card("zarf", "a holder; a cup stand", "noun"), "belongs in a dictionary"),
        (Card("ovine", "of or pertaining to sheep", "adjective"), "belongs in a dictionary"),
        (Card("yex", "a fit of the hiccups", "verb"), "starts with 'to'"),
        (Card("snuggery", "a small and snug room", "noun"), "shares a stem"),
    ],
)
def test_the_style_rules_can_fail(card, fault):
    (found,) = style_faults(card)
    assert fault in found


def test_the_check_against_a_dictionary_can_fail():
    card = Card("zarf", "a metal stand that holds a hot cup", "noun")
    noun, verb = frozenset(["noun"]), frozenset(["verb"])
    assert list(source_faults(card, [Sense(noun, "A holder for a cup.")])) == []
    assert in_its_part(card, [Sense(verb, "To hold.")]) == []
    for senses, fault in [
        ([], "neither dictionary"),
        ([Sense(noun, "In Turkey, a metal stand that holds a hot drink.")], "too like"),
    ]:
        assert fault in "".join(source_faults(card, senses))
