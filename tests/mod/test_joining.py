from rigs.tabletop import Tabletop, play
from voicegame.game.player import Player
from voicegame.game.rules import Voting
from voicegame.language import lines


def test_players_join_by_saying_their_names_and_choose_the_terms_aloud():
    script = [(lines.OFFER_RULES, "yes"), (lines.TERMS_AGREED, "deck around"), (lines.TERMS_AGREED, "play to five")]
    table = Tabletop(script=script)
    game = play(table, players=[])
    assert game.present == ["Ann", "Bob", "Cy"]
    assert (game.terms.rules, game.terms.goal, game.terms.voting) == ("deck-around", 5, Voting.IN_TURN)
    assert table.said(lines.HOW_TO_PLAY)


def test_a_misheard_name_is_spelt_and_then_learnt():
    table = Tabletop(["Niamh", "Bob"], script=[(lines.WHO_PLAYS, "Eve"), (lines.SPELL_NAME, "Niamh")])
    assert play(table, players=[]).players["Niamh"].heard_as


def test_a_name_that_cannot_be_got_across_gives_way_to_a_call_name():
    script = [(lines.WHO_PLAYS, "Eve"), (lines.SPELL_NAME, "Nim"), (lines.SPELL_NAME, "Mia")]
    assert play(Tabletop(["Niamh", "Bob"], script=script), players=[]).present == ["Captain", "Bob"]


def test_a_second_sam_gets_a_call_name():
    game = play(Tabletop(["Sam", "Sam"], always={lines.OFFER_NAME: "yes"}), players=[])
    assert [(player.name, player.call) for player in game.players.values()] == [("Sam", ""), ("Sam Captain", "Captain")]


def test_a_name_too_like_another_is_offered_call_names_until_one_is_taken():
    table = Tabletop(["Ann", "Dan"], script=[(lines.OFFER_CALL, "no")], clashes={"Dan": "Ann"})
    assert play(table).players["Dan"].call == "Badger"
    assert table.said(lines.TOO_ALIKE)[0].text == "To my ears, Dan is too much like Ann."


def test_the_mod_says_a_name_by_its_sound_and_shows_it_by_its_spelling():
    table = Tabletop(["Niamh"])
    play(table, players=[Player("Niamh", "neev")])
    parts = [part for line in table.public for part in line.parts if "Niamh" in part.text]
    assert len(parts) > 3
    assert all("neev" in part.spoken.lower() and "Niamh" not in part.spoken for part in parts)


def test_an_empty_room_gets_a_reminder_and_then_a_pause():
    table = Tabletop(script=[(lines.WHO_PLAYS, ""), (lines.WHO_PLAYS, ""), (lines.NOBODY_THERE, "carry on")])
    table.muted = True
    assert play(table, players=[]).present == ["Ann", "Bob", "Cy"]
    assert table.public[3].wording is lines.MUTED
