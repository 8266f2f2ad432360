import pytest

from rigs.tabletop import Notebook, PowerCut, Tabletop, play
from voicegame.game import facts
from voicegame.game.player import Player
from voicegame.language import lines
from voicegame.language.heard import Guess, Newcomer, Unclear


def saying(amends=False, **beliefs):
    guesses = tuple(Guess(name, name.upper(), belief) for name, belief in beliefs.items())
    return Newcomer(guesses[0].name, guesses, amends=amends)


def sat_down(table, memory=None):
    """Everybody who was saved as a player before the first word."""
    memory = memory or Notebook()
    memory.cut_after = lambda saved: isinstance(saved[-1], facts.Drawn)
    with pytest.raises(PowerCut):
        play(table, players=[], memory=memory)
    assert not table.script, table.transcript
    return list(dict.fromkeys(fact.player.name for fact in memory.facts if isinstance(fact, facts.Joined)))


def test_names_that_are_beyond_doubt_are_greeted_with_no_question():
    table = Tabletop()
    assert sat_down(table) == ["Ann", "Bob", "Cy"] == table.voices_learnt
    assert [line.wording for line in table.public[1:-1]] == [lines.WHO_PLAYS, *[lines.WELCOME_AND_NEXT] * 3]


def test_a_name_in_doubt_is_asked_about():
    table = Tabletop(["Ann"], script=[(lines.WHO_PLAYS, saying(Ann=0.45, Dan=0.4))])
    assert sat_down(table) == ["Ann"]
    assert table.said(lines.NAME_RIGHT)[0].text == "Ann. Is that right?"


@pytest.mark.parametrize("objection", ["no, it's Kate", "no", "that's not my name"])
def test_a_wrong_greeting_is_put_right_and_leaves_no_trace(objection):
    table = Tabletop(["Kate", "Bob"], script=[(lines.WHO_PLAYS, "Andy")])
    table.script.append((lines.WELCOME_AND_NEXT, objection))
    assert sat_down(table) == ["Kate", "Bob"]


def test_a_second_saying_is_weighed_with_the_first_and_a_rejected_guess_never_returns():
    script = [
        (lines.WHO_PLAYS, saying(Andy=0.7, Kate=0.25)),
        (lines.WELCOME_AND_NEXT, saying(amends=True, Andy=0.4, Pete=0.3, Kate=0.25)),
    ]
    table = Tabletop(["Kate"], script=script)
    assert sat_down(table) == ["Kate"]
    assert [line.about["names"][0].name for line in table.said(lines.WELCOME_AND_NEXT)] == ["Andy", "Kate"]
    assert not table.said(lines.NAME_RIGHT)


def test_a_name_said_again_with_no_no_may_be_a_correction():
    script = [
        (lines.WHO_PLAYS, saying(Andy=0.7, Annie=0.2)),
        (lines.WELCOME_AND_NEXT, saying(Annie=0.8)),
        (lines.INSTEAD_OF, "yes"),
    ]
    assert sat_down(Tabletop(["Annie"], script=script)) == ["Annie"]


def misheard(*names):
    first, *rest = (saying(amends=True, **{name: 0.3}) for name in names)
    return [(lines.WHO_PLAYS, first), *((lines.NAME_RIGHT, each) for each in rest), (lines.NAME_RIGHT, "no")]


def test_spelling_is_asked_for_only_after_three_sayings():
    table = Tabletop(["Niamh", "Bob"], script=[*misheard("Eve", "Leah", "Mia"), (lines.SPELL_NAME, "Niamh")])
    assert sat_down(table) == ["Niamh", "Bob"]


def test_corrections_that_cannot_be_made_out_lead_to_spelling_and_not_back_to_the_start():
    misses = [(lines.NAME_RIGHT, Unclear()), *[(lines.YES_OR_NO, Unclear())] * 2]
    table = Tabletop(
        ["Evie", "Bob"], script=[(lines.WHO_PLAYS, saying(Eddie=0.3)), *misses, (lines.SPELL_NAME, "Evie")]
    )
    assert sat_down(table) == ["Evie", "Bob"]


def test_a_name_that_cannot_be_got_across_gives_way_to_a_call_name():
    spellings = [(lines.SPELL_NAME, saying(Nim=0.1)), (lines.SPELL_NAME, saying(Nia=0.1))]
    table = Tabletop(["Niamh", "Bob"], script=[*misheard("Eve", "Leah", "Mia"), *spellings])
    assert sat_down(table) == ["Captain", "Bob"]


def test_somebody_whose_yes_cannot_be_made_out_either_still_gets_a_seat():
    spellings = [(lines.SPELL_NAME, saying(Nim=0.1)), (lines.SPELL_NAME, saying(Nia=0.1))]
    misses = [(lines.OFFER_NAME, Unclear()), *[(lines.YES_OR_NO, Unclear())] * 2]
    table = Tabletop(["Niamh", "Bob"], script=[*misheard("Eve", "Leah", "Mia"), *spellings, *misses])
    assert sat_down(table)[0] == "Captain"


@pytest.mark.parametrize(
    "script",
    [
        [(lines.WHO_PLAYS, "Lucas"), (lines.WELCOME_AND_NEXT, "that wasn't a name")],
        [(lines.WHO_PLAYS, saying(Lucas=0.3)), (lines.NAME_RIGHT, "that wasn't a name")],
        [*misheard("Lucas", "Leah", "Mia"), (lines.SPELL_NAME, "that wasn't a name")],
        [
            (lines.WHO_PLAYS, Unclear()),
            *[(lines.JUST_A_NAME, Unclear())] * 2,
            (lines.SPELL_NAME, ""),
            (lines.SPELL_NAME, ""),
        ],
    ],
)
def test_there_is_always_a_way_out_of_what_was_no_name(script):
    assert sat_down(Tabletop(script=script)) == ["Ann", "Bob", "Cy"]


def test_a_name_said_twice_is_one_player():
    script = [(lines.WHO_PLAYS, "Sam"), (lines.WELCOME_AND_NEXT, "Sam"), (lines.NAME_TAKEN, "no")]
    assert sat_down(Tabletop(["Sam"], script=[*script, (lines.WHO_PLAYS, "that's all of us")])) == ["Sam"]


def test_a_regular_keeps_the_spelling_of_their_name():
    memory = Notebook()
    memory.regulars = lambda: {"Shaun": Player("Shaun")}
    heard = Newcomer("Sean", (Guess("Sean", "SH AO N", 0.9),))
    assert sat_down(Tabletop(["Shaun"], script=[(lines.WHO_PLAYS, heard)]), memory) == ["Shaun"]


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
