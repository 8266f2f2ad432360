import pytest

from rigs.tabletop import Tabletop, play, terms
from voicegame.dialogue.table import Privacy
from voicegame.game.rules import Entry
from voicegame.language import lines


def first_word(script, privacy=Privacy.WHISPER, always=(), **changes):
    table = Tabletop(script=script, privacy=privacy, always=always)
    return table, play(table, terms(**changes)).scored[0]


def test_a_dictated_fake_is_tidied_and_read_back_in_private():
    table, word = first_word([(lines.YOUR_FAKE, "Um, it means A Tiny Hat."), (lines.READ_BACK, "yes")])
    assert word.fakes["Ann"] == "a tiny hat"
    assert "a tiny hat" in table.private[1].text
    assert "tiny hat" not in table.transcript.partition("meanings for")[0]


def test_nothing_unconfirmed_is_read_out_and_two_failures_bring_an_offer():
    script = [
        (lines.YOUR_FAKE, "a garbled thing"),
        (lines.READ_BACK, "again"),
        (lines.WHICH_WORD, "another garbled thing"),
        (lines.READ_BACK, ""),
        (lines.READ_BACK, ""),
        (lines.OFFER_WAYS_OUT, "yes"),
    ]
    table, word = first_word(script)
    assert word.fakes["Ann"] == "" and "garbled" not in table.transcript
    assert sum(not slip.authors and not slip.real for slip in word.slips) == 1


@pytest.mark.parametrize(
    ("fake", "answer"),
    [("a fucking hat", lines.KEEP_IT_CLEAN), ("hat " * 60, lines.TOO_LONG), ("🎩🎩", lines.NOTHING_THERE)],
)
def test_an_unreadable_or_rude_fake_is_queried_in_private(fake, answer):
    table, word = first_word([(lines.YOUR_FAKE, fake), (lines.YOUR_FAKE, "a tiny hat")], Privacy.KEYBOARD)
    assert word.fakes["Ann"] == "a tiny hat"
    assert table.said(answer)[0] in table.private


def test_a_rude_fake_stands_without_family_mode():
    _, word = first_word([(lines.YOUR_FAKE, "a fucking hat")], Privacy.KEYBOARD, family=False)
    assert word.fakes["Ann"] == "a fucking hat"


def test_anyone_may_tell_the_mod_to_go_on_and_the_player_still_votes():
    _, word = first_word([(lines.YOUR_FAKE, "go on"), (lines.CONFIRM_GO_ON, "yes")])
    assert "Ann" not in word.fakes and word.votes["Ann"]


def test_a_silent_writer_gets_a_reminder_and_then_a_pause():
    silence = [(lines.YOUR_FAKE, ""), (lines.YOUR_FAKE, ""), (lines.NOBODY_THERE, "go on")]
    table, word = first_word([*silence, (lines.CONFIRM_GO_ON, "no")])
    assert word.fakes["Ann"] and "We're waiting for Ann." in table.transcript
    assert "Ann" not in first_word([*silence, (lines.CONFIRM_GO_ON, "yes")])[1].fakes


def test_after_a_pause_the_truth_is_not_told_until_the_mod_is_alone_again():
    table, _ = first_word([(lines.MOD_CARD, "pause")], rotating=True)
    assert [line.wording for line in table.private[:4]] == [lines.ALONE, lines.MOD_CARD] * 2
    public = [line.wording for line in table.public]
    assert lines.MOD_ASIDE in public[public.index(lines.CARRYING_ON) :][:3]


def test_a_stray_empty_line_or_a_typed_command_is_not_a_fake():
    script = [(lines.YOUR_FAKE, ""), (lines.YOUR_FAKE, "help"), (lines.YOUR_FAKE, "slow down")]
    table, word = first_word(script, Privacy.KEYBOARD)
    assert word.fakes["Ann"] == "slow down" and table.said(lines.HELP)


def test_neither_a_pause_nor_a_read_back_runs_a_writer_out_of_time():
    def dawdle(reply):
        def answer(_):
            table.now += 100
            return reply

        return answer

    script = [(lines.YOUR_FAKE, "pause"), (lines.PAUSED, dawdle("carry on")), (lines.READ_BACK, dawdle("yes"))]
    table = Tabletop(script=script)
    assert play(table, terms(writing_seconds=30)).scored[0].fakes["Ann"]


def test_a_time_limit_moves_on_from_a_silent_writer():
    table, word = first_word([(lines.YOUR_FAKE, "")] * 2, writing_seconds=30)
    assert set(word.fakes) == {"Bob", "Cy"} and table.said(lines.TIME_UP)


def test_duplicates_are_read_once_with_both_authors():
    script = [(lines.YOUR_FAKE, "a small boat for fishing"), (lines.YOUR_FAKE, "a little boat for fishing")]
    _, word = first_word(script, Privacy.KEYBOARD)
    assert word.removed and ("Ann", "Bob") in [slip.authors for slip in word.slips]


def test_on_paper_only_the_mod_steps_aside():
    table, word = first_word([(lines.THEIR_SLIP, "I pass")], entry=Entry.PAPER, rotating=True)
    assert len(word.fakes) == len(word.passed) == 1
    assert not table.said(lines.COME_UP)


def test_a_rotating_mod_may_redraw_and_then_reword_the_truth():
    script = [
        (lines.MOD_CARD, "no"),
        (lines.MOD_OWN_WORD, "no"),
        (lines.MOD_REWORD, "yes"),
        (lines.MOD_TRUTH, "a plainer truth"),
    ]
    table, word = first_word(script, Privacy.KEYBOARD, rotating=True)
    assert (word.number, word.slips[word.truth - 1].text) == (2, "a plainer truth")
    assert [line.about["name"].name for line in table.said(lines.MOD_IS)[:2]] == [word.mod] * 2


def test_a_rotating_mod_may_bring_a_word():
    script = [
        (lines.MOD_CARD, "no"),
        (lines.MOD_OWN_WORD, "yes"),
        (lines.MOD_SPELL, "Zarf"),
        (lines.MOD_TRUTH, "a holder for a hot cup"),
    ]
    _, word = first_word(script, Privacy.KEYBOARD, rotating=True)
    assert (word.card.word, word.card.definition) == ("zarf", "a holder for a hot cup")


def test_a_rotating_mod_may_send_a_fake_back():
    script = [
        (lines.YOUR_FAKE, "a bad fake"),
        (lines.YOUR_FAKE, "the other slip"),
        (lines.MOD_ALL_GOOD, "no"),
        (lines.MOD_SEND_BACK, "yes"),
        (lines.WHICH_FIRST, "2"),
        (lines.YOUR_FAKE, "something much better"),
    ]
    table, word = first_word(script, Privacy.KEYBOARD, rotating=True)
    assert sorted(word.fakes.values()) == ["something much better", "the other slip"]
    assert "bad fake" not in table.transcript


def test_a_rotating_mod_may_split_what_the_machine_would_merge():
    script = [
        (lines.YOUR_FAKE, "a small boat for fishing"),
        (lines.YOUR_FAKE, "a little boat for fishing"),
        (lines.MOD_ALIKE, "no"),
    ]
    _, word = first_word(script, Privacy.KEYBOARD, rotating=True)
    assert not word.removed


def test_a_rotating_mod_may_merge_a_fake_into_the_truth():
    script = [
        (lines.MOD_ALL_GOOD, "no"),
        (lines.MOD_SEND_BACK, "no"),
        (lines.MOD_MERGE, "yes"),
        (lines.WHICH_FIRST, "3"),
        (lines.WHICH_SECOND, "1"),
    ]
    _, word = first_word(script, rotating=True)
    truth = word.slips[word.truth - 1]
    assert truth.text in word.card.truths and len(truth.authors) == 1
