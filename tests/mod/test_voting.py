from rigs.tabletop import Tabletop, intended_votes, play, terms
from voicegame.game import facts
from voicegame.game.rules import Entry, Voting
from voicegame.language import lines

QUIET = dict.fromkeys([lines.DEFINITION, lines.HEARD, lines.MOVES, lines.VOTE, lines.ABSTAINS, lines.LAST_CHANCE], "")
QUIET[lines.VOTE_RIGHT] = "yes"
FIRST_READING = [(lines.DEFINITION, "")] * 4


def first_word(script, always=QUIET, **changes):
    table = Tabletop(script=script, always=always)
    return table, play(table, terms(entry=Entry.HOUSE, **changes)).scored[0]


def windows(*replies):
    return FIRST_READING + [(lines.DEFINITION, reply) for reply in replies]


def test_the_latest_name_counts_and_a_change_is_said_with_its_number():
    table, word = first_word(windows(["Ann", "Bob"], "Cy", "", "Ann"))
    assert word.votes == {"Ann": 4, "Bob": 1, "Cy": 2}
    assert table.said(lines.MOVES)[0].text == "Ann. Changing to: number 4."
    assert table.said(lines.VOTES_SO_FAR)


def test_only_the_missing_are_asked_and_a_number_out_of_range_is_asked_again():
    table, word = first_word([*windows("Ann", "", "Cy"), (lines.WHICH_NUMBER, "nine"), (lines.WHICH_NUMBER_AGAIN, "2")])
    assert word.votes == {"Ann": 1, "Bob": 2, "Cy": 3}
    assert table.said(lines.WHICH_NUMBER)[0].text == "Bob, which number?"


def test_a_silent_player_is_asked_twice_and_abstains():
    table, word = first_word([*windows("Ann", "Cy"), (lines.WHICH_NUMBER, ""), (lines.WHICH_NUMBER_AGAIN, "")])
    assert word.votes == {"Ann": 1, "Bob": None, "Cy": 2}
    assert "From 1 to 4.\nNo vote from Bob." in table.transcript


def test_thats_wrong_after_a_say_back_restores_the_vote_that_was_overwritten():
    script = [*windows("Ann", "Cy", "Ann"), (lines.MOVES, "that's wrong"), (lines.AGAIN_FOR, "Bob")]
    assert first_word(script)[1].votes == {"Ann": 1, "Bob": 3, "Cy": 2}


def test_thats_wrong_takes_back_the_vote_that_was_heard_and_not_one_tapped_since():
    def bob_taps(_):
        table.sitting.record(facts.Seated("Bob", "a seat"))
        table.sitting.record(facts.Voted(1, "Bob", 4))
        return ""

    objection = [(lines.HEARD, bob_taps), (lines.VOTE, "that's wrong"), (lines.AGAIN_FOR, "Cy")]
    table = Tabletop(script=[*windows("Ann"), *objection, (lines.DEFINITION, "Ann")], always=QUIET)
    assert play(table, terms(entry=Entry.HOUSE, goal=1)).scored[0].votes == {"Ann": 2, "Bob": 4, "Cy": 1}
    assert not table.said(lines.WHICH_NUMBER)


def test_a_late_objection_asks_whose_vote_is_wrong():
    script = [
        *windows(["Ann", "Bob", "Cy"]),
        (lines.LAST_CHANCE, "that's wrong"),
        (lines.WHOSE_VOTE, "Bob"),
        (lines.WHICH_NUMBER, "number four"),
    ]
    assert first_word(script)[1].votes == {"Ann": 1, "Bob": 4, "Cy": 1}


def test_a_player_whose_name_and_numbers_are_never_understood_still_votes():
    mumbling = dict.fromkeys([lines.WHICH_NUMBER, lines.NUMBER_MISSED], "mumble")
    table = Tabletop(always={lines.DEFINITION: "", lines.HEARD: "", **mumbling})
    game = play(table)
    assert [word.votes for word in game.scored] == intended_votes(table, game)


def test_a_name_after_read_number_two_is_a_vote_for_two():
    script = windows("Ann", "", "Cy", "read number one", "read number two", "Bob")
    assert first_word(script)[1].votes == {"Ann": 1, "Bob": 2, "Cy": 3}


def test_in_turn_a_misheard_number_is_put_right_before_the_next_player_votes():
    script = [(lines.WHICH_NUMBER, "one"), (lines.VOTE, "no"), (lines.WHICH_NUMBER, "four")]
    table, word = first_word(script, voting=Voting.IN_TURN)
    assert word.votes["Ann"] == 4
    assert [line.about["name"].name for line in table.said(lines.WHICH_NUMBER)[:4]] == ["Ann", "Ann", "Bob", "Cy"]


def test_a_voter_may_have_them_all_read_again():
    table, _ = first_word([(lines.WHICH_NUMBER, "repeat")], voting=Voting.IN_TURN)
    assert len(table.said(lines.DEFINITION)) == 3 * 8 + 4


def test_the_mod_of_the_word_has_no_vote():
    table = Tabletop(always=QUIET | {lines.DEFINITION: ["Ann", "Bob", "Cy"]})
    for word in play(table, terms(rotating=True)).scored:
        assert set(word.votes) == {"Ann", "Bob", "Cy"} - {word.mod}


def test_a_stray_yes_in_the_count_up_casts_no_vote():
    mumbles = [(lines.WHICH_NUMBER, "mumble"), (lines.NUMBER_MISSED, "mumble")]
    stray = [(lines.THIS_ONE, "yes"), (lines.VOTE_RIGHT, "no"), (lines.THIS_ONE, "yes")]
    table = Tabletop(script=[*windows(["Bob", "Cy"]), *mumbles, *stray], always=QUIET)
    table.knows_voice = lambda player: False
    assert play(table, terms(entry=Entry.HOUSE)).scored[0].votes["Ann"] == 2


def test_a_known_voice_is_counted_up_to_its_own_name_and_no_other():
    mumbles = [(lines.WHICH_NUMBER, "mumble"), (lines.NUMBER_MISSED, "mumble")]
    table, word = first_word([*windows(["Bob", "Cy"]), *mumbles, (lines.THIS_ONE, "Bob"), (lines.THIS_ONE, "Ann")])
    assert word.votes == {"Ann": 2, "Bob": 1, "Cy": 1}
    assert "Ann, say your name at yours.\nNumber 1?\nNumber 2?\nAnn. Number 2." in table.transcript


def test_an_objection_that_was_not_made_out_is_followed_up_before_the_votes_score():
    script = [
        *windows(["Bob", "Cy"]),
        (lines.WHICH_NUMBER, "one"),
        (lines.VOTE, "mumble"),
        (lines.VOTE_RIGHT, "no"),
        (lines.WHICH_NUMBER, "four"),
    ]
    assert first_word(script)[1].votes["Ann"] == 4
