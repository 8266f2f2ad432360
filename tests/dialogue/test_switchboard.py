"""What the mod grants to phones and what it refuses. The server between them has tests of its own."""

from collections import deque

import pytest

from rigs.tabletop import NAMES, Notebook, PowerCut, Tabletop, cards, play, terms
from voicegame.dialogue.polls import YES_NO, Buttons
from voicegame.dialogue.remote import Action, Request
from voicegame.dialogue.sitting import Sitting
from voicegame.dialogue.switchboard import Switchboard
from voicegame.game import facts
from voicegame.game.player import Player
from voicegame.game.rules import Voting
from voicegame.language import lines
from voicegame.mod.evening import Evening, Plan
from voicegame.words.dealer import Dealer


class Wire:
    """Stands in for the server. `send` makes a script's reply out of requests."""

    named_address = ""

    def __init__(self):
        self.codes, self.answers, self.seats, self._requests = [], [], {}, []

    def open(self, code):
        self.codes.append(code)
        return "192.168.1.20:8642"

    def show(self, public, seats):
        self.seats = seats

    def requests(self):
        requests, self._requests = self._requests, []
        return requests

    def send(self, *requests, say=""):
        def reply(_):
            self._requests += [Request(action, seat, self.answers.append, **rest) for action, seat, rest in requests]
            return say

        return reply


def until(kind, phones, *script, agreed=None):
    """Ann joins by phone, and the game is played up to the first fact of a kind."""
    joining = (lines.PHONES_READY, phones.send((Action.JOIN, "ann", {"text": "ann"}), say="carry on"))
    table = Tabletop(script=[joining, *script])
    memory = Notebook(cut_after=lambda saved: isinstance(saved[-1], kind))
    with pytest.raises(PowerCut):
        play(table, agreed, memory=memory, phones=phones)
    assert not table.script and phones.answers.pop(0) == ""
    return table, table.sitting.game.in_play[0], memory


def hand_in(text, word=1):
    return Action.HAND_IN, "ann", {"word": word, "text": text}


def test_repeated_late_rude_and_seatless_requests_change_nothing():
    phones = Wire()
    writing = phones.send(
        hand_in("A Tiny Hat!"),
        hand_in("A Tiny Hat!"),
        hand_in("a fucking hat"),
        hand_in("for another word", word=2),
        (Action.HAND_IN, "stranger", {"word": 1, "text": "a boat"}),
        (Action.VOTE, "ann", {"word": 1, "number": 1}),
    )
    reading = phones.send(hand_in("second thoughts"), (Action.KNOW, "ann", {"word": 1}))
    _, word, memory = until(facts.Closed, phones, (lines.WRITE_ON_PHONES, writing), (lines.FIRST_READING, reading))
    assert [bool(refusal) for refusal in phones.answers] == [False, False, *[True] * 6]
    assert word.fakes["Ann"] == "a tiny hat"
    assert sum(isinstance(fact, facts.HandedIn) and fact.name == "Ann" for fact in memory.facts) == 1


def test_no_phone_takes_a_held_seat_or_that_of_somebody_playing_by_voice():
    phones = Wire()
    grabs = phones.send(*((Action.JOIN, "thief", {"text": name}) for name in ("ANN", "Bob")), hand_in("a hat"))
    until(facts.Closed, phones, (lines.COME_UP, ""), (lines.COME_UP, grabs))
    assert "another phone" in phones.answers[0] and "without a phone" in phones.answers[1]
    assert set(phones.seats) == {"ann"}


def test_in_turn_a_tap_counts_only_from_ones_own_turn_until_the_next_player_has_voted():
    phones = Wire()

    def tap(number):
        return Action.VOTE, "ann", {"word": 1, "number": number}

    script = [
        (lines.WRITE_ON_PHONES, phones.send(hand_in("a hat"))),
        (lines.WHICH_NUMBER, phones.send(tap(9), tap(2))),
        (lines.VOTE, ""),
        (lines.VOTE, phones.send(tap(3))),
        (lines.VOTE, ""),
        (lines.LAST_CHANCE, ""),
    ]
    table, *_ = until(facts.Closed, phones, *script, agreed=terms(voting=Voting.IN_TURN))
    assert [bool(refusal) for refusal in phones.answers] == [False, True, False, True]
    assert table.said(lines.VOTE)[0].text == "Ann. Number 2."


def test_a_phone_can_have_the_word_redrawn():
    phones = Wire()
    script = [
        (lines.ANYONE_KNOW, phones.send((Action.KNOW, "ann", {"word": 1}))),
        (lines.WRITE_ON_PHONES, phones.send(hand_in("a hat", word=2))),
    ]
    table, word, _ = until(facts.Shuffled, phones, *script)
    assert word.number == 2 and table.said(lines.KNOWS_IT)


def test_the_code_that_is_said_is_the_code_that_is_served_after_a_resume_is_declined():
    *_, memory = until(facts.Drawn, Wire())
    phones, table = Wire(), Tabletop(script=[(lines.OFFER_RESUME, "no")])
    play(table, memory=Notebook(memory.facts), phones=phones, resume=None)
    assert table.said(lines.PHONES_OPEN)[0].about["code"] == phones.codes[-1]


def test_a_favourite_is_tapped_and_ones_own_fake_and_the_truth_are_refused():
    phones = Wire()
    joining = (lines.PHONES_READY, phones.send((Action.JOIN, "ann", {"text": "ann"}), say="carry on"))
    voting = (lines.VOTE_BY_NAME, phones.send((Action.VOTE, "ann", {"word": 1, "number": 1})))

    def tap(line):
        word = table.sitting.scene.word
        own, bobs = (
            next(at for at, slip in enumerate(word.slips, 1) if name in slip.authors) for name in ("Ann", "Bob")
        )
        taps = ((Action.VOTE, "ann", {"word": 1, "number": number}) for number in (own, word.truth, bobs))
        return phones.send(*taps)(line)

    script = [
        joining,
        (lines.WRITE_ON_PHONES, phones.send(hand_in("a tin drum"))),
        voting,
        (lines.WHICH_FAVOURITE, tap),
    ]
    table = Tabletop(script=script)
    (word,) = play(table, terms(words=1, favourite=True), phones=phones).scored
    assert phones.answers[-3:] == [lines.ANOTHERS_FAKE().text] * 2 + [""]
    assert word.slips[word.favourites["Ann"] - 1].authors == ("Bob",)


def tapping(phones, label, seat="ann"):
    """A reply that answers the table's question from a phone."""

    def reply(line):
        phones.table.attend()
        question = phones.seats[seat].question
        return phones.send((Action.ANSWER, seat, {"number": question.number, "text": label}))(line)

    return reply


def lobby(phones, *script, last=(), saved=()):
    """Nobody is listed, and the game is played up to its first word."""
    phones.table = table = Tabletop()
    table.script += [(wording, reply(phones) if callable(reply) else reply) for wording, reply in script]
    memory = Notebook(saved, cut_after=lambda all_saved: isinstance(all_saved[-1], facts.Drawn), last=last)
    with pytest.raises(PowerCut):
        play(table, memory=memory, phones=phones, players=[])
    assert not table.script
    return table


def ann_joins(phones):
    return phones.send((Action.JOIN, "ann", {"text": "Ann"}))


def test_same_as_last_time_is_asked_once_phones_are_open_and_a_tap_answers_it():
    last = [facts.Joined(Player(name)) for name in NAMES]
    script = (lines.PHONES_OPEN, ann_joins), (lines.SAME_AGAIN, lambda phones: tapping(phones, "Yes"))
    game = lobby(Wire(), *script, last=last).sitting.game
    assert (game.present, list(game.seats)) == (list(NAMES), ["Ann"])


def test_a_lobby_in_which_nobody_sat_keeps_its_code():
    table = lobby(phones := Wire(), saved=[facts.Agreed(terms()), facts.PhonesOpened("48213")])
    assert phones.codes == ["48213"] == [table.sitting.game.phone_code] and not table.said(lines.RESUMED)


def test_phones_asked_for_with_the_terms_are_waited_for():
    table = Tabletop(script=[(lines.TERMS_AGREED, "use phones"), (lines.PHONES_READY, "carry on")])
    table.sitting = Sitting(Notebook(), Dealer(cards(), cards()), deque())
    table.backstage = Switchboard(table.sitting, Wire())
    Evening(table, table.backstage).host(Plan(terms(words=1)))
    assert not table.script


def test_only_the_player_who_is_asked_can_pass_for_themselves():
    phones = Wire()
    joining = phones.send((Action.JOIN, "bob", {"text": "Bob"}), (Action.JOIN, "ann", {"text": "Ann"}), say="carry on")
    writing = phones.send(*((Action.BLUFF, seat, {"word": 1}) for seat in ("ann", "bob")))
    phones.table = table = Tabletop(script=[(lines.PHONES_READY, joining), (lines.WRITE_ON_PHONES, writing)])
    table.script += [(lines.WHICH_NUMBER, tapping(phones, "I pass", "bob"))]
    table.script += [(lines.WHICH_NUMBER_AGAIN, tapping(phones, "I pass")), (lines.ABSTAINS, "")]
    table.always = dict.fromkeys((lines.VOTE, lines.LAST_CHANCE), "")
    (word,) = play(table, terms(words=1, voting=Voting.IN_TURN), phones=phones).scored
    assert phones.answers[-2:] == ["That question is over.", ""] and word.votes["Ann"] is None


def test_an_answer_to_an_earlier_run_fits_no_question_of_this_one():
    numbers = set()
    for _ in range(2):
        sitting = Sitting(Notebook(), None, deque())
        with sitting.polling("Yes or no?", Buttons(YES_NO)):
            numbers.add(sitting.scene.asking.number)
    assert len(numbers) == 2
