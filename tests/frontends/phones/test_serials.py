"""A request that the network held up does not undo a later one."""

import pytest

from rigs.phone_stage import eventually
from voicegame.dialogue.remote import Action
from voicegame.frontends.phones import guards
from voicegame.frontends.phones.guards import TurnedAway
from voicegame.frontends.phones.serials import Errand, Serials


def errand(action, serial, word=0, number=0, seat="ann"):
    return Errand(Action(action), seat, word, number, "", serial)


def is_stale(serials, late):
    try:
        serials.check(late)
    except TurnedAway:
        return True
    return False


@pytest.mark.parametrize(
    ("first", "late", "stale"),
    [
        *((errand("hand_in", 2, word=1), errand(action, 1, word=1), True) for action in ("bluff", "change", "keep")),
        (errand("hand_in", 2, word=2), errand("hand_in", 1, word=1), False),
        (errand("hand_in", 2, word=1), errand("vote", 1, word=1), False),
        (errand("hand_in", 2, word=1), errand("hand_in", 1, word=1, seat="bob"), False),
        (errand("vote", 2, word=1, number=3), errand("vote", 1, word=1, number=4), True),
        (errand("vote", 2, word=2), errand("vote", 1, word=1), False),
        (errand("answer", 2, word=1, number=7), errand("answer", 1, number=7), True),
        (errand("answer", 2, number=8), errand("answer", 1, number=7), False),
        (errand("finish", 2, word=1), errand("start", 1), True),
        (errand("know", 2, word=1), errand("know", 2, word=1), True),
        (errand("know", 2, word=1), errand("go_on", 1, word=1), False),
    ],
)
def test_only_a_request_on_the_same_subject_makes_another_stale(first, late, stale):
    serials = Serials()
    serials.note(first)
    assert is_stale(serials, late) == stale


def test_a_seat_pushes_out_only_its_own_marks_and_they_go_with_it():
    serials = Serials()
    serials.note(bobs := errand("vote", 1, seat="bob"))
    anns = [errand("vote", 1, word=word) for word in range(5000)]
    for each in anns:
        serials.note(each)
    assert sum(is_stale(serials, each) for each in anns) == guards.SUBJECTS_PER_SEAT
    assert is_stale(serials, bobs)
    serials.keep_only({"ann"})
    assert not is_stale(serials, bobs) and is_stale(serials, anns[-1])


def test_the_mod_gets_only_what_is_newer_or_unnumbered(stage, visitor):
    token = stage.seat("Ann")

    def outcome(**serial):
        answer = visitor.act(token, "vote", word=1, **serial)
        eventually(lambda: [request.settle("") for request in stage.server.requests()] or answer.done())
        return answer.result().status, answer.result().status != 200 and answer.result()["why"]

    taken, stale, malformed = (200, False), (409, "stale"), (400, "malformed")
    assert [outcome(serial=serial) for serial in (0, 0, 7, 6)] == [taken, stale, taken, stale]
    assert [outcome(), outcome(serial=7), outcome(serial=2**53), outcome()] == [taken, stale, taken, taken]
    assert {outcome(serial=serial) for serial in (2**53 + 1, -1, 1.5, "8", True, None)} == {malformed}


def test_a_request_that_was_not_passed_on_may_be_sent_again(stage, visitor):
    token = stage.seat("Ann")
    waiting = [(visitor.act(token, "start"), stage.request()) for _ in range(guards.UNSETTLED_PER_SEAT)]
    assert visitor.act(token, "vote", serial=5).result()["why"] == "busy"
    for answer, request in waiting:
        request.settle("")
        answer.result()
    answer = visitor.act(token, "vote", serial=5)
    stage.request().settle("")
    assert answer.result().status == 200
