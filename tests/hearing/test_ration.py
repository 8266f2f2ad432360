import pytest

from voicegame.hearing import ration
from voicegame.hearing.ration import LIMITS, Ration


@pytest.fixture
def ask(monkeypatch):
    """Whether Whisper is asked a question that takes so long."""
    clock = [0.0]
    monkeypatch.setattr(ration, "time", type("Clock", (), {"monotonic": lambda: clock[0]}))

    def taking(use, seconds, size=1.0):
        return use.ask(lambda whisper: clock.insert(0, clock[0] + seconds) or True, size) is not None

    return taking


def test_one_slow_question_changes_nothing(ask):
    dictation = Ration("dictation", object, pytest.fail)
    assert all(ask(dictation, seconds) for seconds in [60, 1, 60, 60, 1])


def test_slow_dictation_is_given_up_and_answers_are_not(ask):
    notices = []
    dictation, answers = Ration("dictation", object, notices.append), Ration("answers", object, notices.append)
    assert [ask(dictation, LIMITS["dictation"] + 1) for _ in range(5)] == [True, True, True, False, False]
    assert ask(answers, 1) and len(notices) == 1 and "dictation" in notices[0]
    assert ask(Ration("dictation", object, pytest.fail), 1)  # the next start


def test_a_long_dictation_may_take_longer(ask):
    dictation = Ration("dictation", object, pytest.fail)
    assert all(ask(dictation, 1.5 * LIMITS["dictation"], size=2) for _ in range(5))


def test_a_device_that_was_only_busy_gets_whisper_back(ask):
    answers = Ration("answers", object, lambda _: None)
    asked = [ask(answers, seconds) for seconds in [60] * 3 + [0.1] * 20]
    assert not asked[3] and all(asked[-10:])
