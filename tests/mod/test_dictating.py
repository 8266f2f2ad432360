"""Thinking together, corrections and ways out, with what the ear would have made of them given as it stands."""

from concurrent.futures import Future

import pytest

from rigs.tabletop import Tabletop, play, terms
from voicegame.dialogue.table import Privacy
from voicegame.game.card import Card
from voicegame.game.rules import Entry
from voicegame.language import lines
from voicegame.language.heard import Dictated, Overheard, Pending, Unclear

NAMES = ("Ann", "Bob", "Cy", "Di")
FAILING = [
    (lines.YOUR_FAKE, "a loud part"),
    (lines.READ_BACK, "no"),
    (lines.WHICH_WORD, "a loud park"),
    (lines.READ_BACK, "no"),
]


def one_word(script=(), privacy=Privacy.COVER, deck=None, **changes):
    table = Tabletop(NAMES, script, privacy=privacy)
    return table, play(table, terms(words=1, **changes), deck=deck).scored[0]


def called(table, *wordings):
    return [line.about["name"].name for line in table.public if line.wording in (wordings or [lines.COME_CLOSE])]


def read_back(table):
    return [line.about["text"] for line in table.private if line.wording in lines.SECRET]


def test_whoever_is_ready_goes_first_and_the_last_is_not_asked_for():
    table, _ = one_word([(lines.THINK, "Di and Bob"), (lines.WHO_IS_NEXT, "Cy")])
    assert called(table) == ["Di", "Bob", "Cy", "Ann"]
    assert len(table.said(lines.WHO_IS_NEXT)) == 1


def test_a_table_that_says_nothing_is_called_in_order_after_its_time_to_think():
    table, _ = one_word([(lines.THINK, "")])
    assert called(table) == list(NAMES) and not table.said(lines.WHO_IS_NEXT)
    assert table.now > one_word()[0].now + 30


def test_somebody_who_is_ready_without_a_name_is_asked_for_it():
    table, _ = one_word([(lines.THINK, "I'm ready"), (lines.WHO_IS_READY, "Cy")])
    assert called(table)[0] == "Cy"


def test_nobody_is_called_up_twice_for_saying_their_name_again():
    table, _ = one_word([(lines.THINK, "Bob"), (lines.WHO_IS_NEXT, ["Bob", "Di"])])
    assert called(table)[:2] == ["Bob", "Di"] and len(called(table)) == len(NAMES)


def test_a_keyboard_just_goes_round():
    table, _ = one_word(privacy=Privacy.KEYBOARD, entry=Entry.KEYBOARD)
    assert called(table, lines.TAKE_KEYBOARD) == list(NAMES) and not table.said(lines.THINK)


@pytest.mark.parametrize(("privacy", "ears"), [(Privacy.COVER, False), (Privacy.WHISPER, True)])
def test_ears_are_covered_only_where_there_is_no_hiss(privacy, ears):
    table, _ = one_word(privacy=privacy)
    assert ("cover your ears" in table.transcript, bool(table.said(lines.ALL_BACK))) == (ears, ears)


def test_ears_are_covered_for_the_truth_even_where_there_is_a_hiss():
    table, _ = one_word(rotating=True)
    public = [line.wording for line in table.public]
    assert public[public.index(lines.MOD_ASIDE) + 1] is lines.ALL_BACK


@pytest.mark.parametrize(
    ("part", "prompt", "given", "read"),
    [
        ("noun", "Snood. A noun.", "Type of hat, huh.", "a type of hat"),
        ("verb", "Snood. A verb.", "run about wildly", "to run about wildly"),
        ("adjective", "Snood. An adjective.", "Very smelly.", "very smelly"),
        ("", "Snood.", "type of hat", "a type of hat"),
    ],
)
@pytest.mark.parametrize("privacy", [Privacy.COVER, Privacy.PIPE])
def test_the_prompt_gives_the_part_of_speech_and_the_fake_is_mended_to_it(part, prompt, given, read, privacy):
    script = [(lines.YOUR_FAKE, given), *[(lines.READ_BACK, "yes")] * (privacy is Privacy.COVER)]
    table, word = one_word(script, privacy, [Card("snood", "a net for the hair", part)])
    assert (table.said(lines.YOUR_FAKE)[-1].text, word.fakes["Ann"]) == (prompt, read)


def test_a_rejected_text_is_not_offered_again_however_it_is_written():
    again = Dictated("Loud part!", others=("A loud, part.", "a loud burp"))
    script = [(lines.YOUR_FAKE, "a loud part"), (lines.READ_BACK, "no"), (lines.WHICH_WORD, again)]
    table, word = one_word([*script, (lines.READ_BACK, "yes")], deck=[Card("snood", "a net for the hair", "noun")])
    assert read_back(table)[:2] == ["a loud part", "a loud burp"] and word.fakes["Ann"] == "a loud burp"


def test_a_take_with_nothing_new_in_it_is_a_failure_and_not_a_read_back():
    script = [*FAILING[:2], (lines.WHICH_WORD, "a loud part"), (lines.OFFER_WAYS_OUT, "bluff for me")]
    table, word = one_word(script)
    assert read_back(table).count("a loud part") == 1 and word.fakes["Ann"] == ""


def test_only_what_has_changed_in_a_long_text_is_read_back():
    wrong, right = (f"the noise of a {word} in a very large bath" for word in ("part", "burp"))
    table, word = one_word(
        [(lines.YOUR_FAKE, wrong), (lines.READ_BACK, Dictated(right)), (lines.READ_BACK_CHANGE, "yes")]
    )
    assert table.said(lines.READ_BACK_CHANGE)[0].text == "A burp in. Right?" and word.fakes["Ann"] == right


def test_adding_to_a_text_is_no_failure():
    texts = ["a hat", "a hat and coat", "a hat and coat and scarf", "a hat and coat and scarf and boots"]
    additions = [(lines.READ_BACK, Dictated(text, adds=True)) for text in texts[1:]]
    table, word = one_word([(lines.YOUR_FAKE, texts[0]), *additions, (lines.READ_BACK, "yes")])
    assert word.fakes["Ann"] == texts[-1] and not table.said(lines.OFFER_WAYS_OUT)


@pytest.mark.parametrize("reply", [Unclear(), Overheard(), ""])
def test_nothing_but_a_yes_keeps_a_text(reply):
    table = Tabletop(NAMES, always={lines.READ_BACK: reply, lines.YES_OR_NO: reply})
    assert set(play(table, terms(words=1)).scored[0].fakes.values()) == {""}


def test_a_writer_who_was_taken_for_a_neighbour_is_asked_to_come_closer():
    table, word = one_word([(lines.YOUR_FAKE, Overheard("my old car"))])
    assert table.said(lines.YOUR_FAKE)[1].text.endswith(lines.COME_CLOSER().text) and word.fakes["Ann"]


def test_another_try_may_be_spelt():
    script = [*FAILING, (lines.OFFER_WAYS_OUT, "let me try again"), (lines.SPELL_THE_WORD, "a loud burp")]
    assert one_word([*script, (lines.READ_BACK, "yes")])[1].fakes["Ann"] == "a loud burp"


@pytest.mark.parametrize("rotating", [False, True])
def test_a_fake_on_paper_is_read_in_after_the_others(rotating):
    script = [*FAILING, (lines.OFFER_WAYS_OUT, "paper"), (lines.THEIR_SLIP, "a loud burp"), (lines.READ_BACK, "yes")]
    table, word = one_word(script, rotating=rotating)
    order = called(table, lines.COME_CLOSE, lines.BRING_SLIP)
    assert order[0] == order[-1] and word.fakes[order[0]] == "a loud burp"
    assert bool(table.said(lines.SLIP_TO_THE_MOD)) == rotating != bool(table.said(lines.SLIP_TO_A_FRIEND))


def test_where_there_are_no_phones_the_writer_is_called_up_again():
    table, word = one_word([*FAILING, (lines.OFFER_WAYS_OUT, "a phone")])
    assert table.said(lines.NO_PHONES) and called(table) == [*NAMES, "Ann"] and word.fakes["Ann"]


def test_a_slow_transcription_goes_on_during_the_next_visit():
    text = Future()

    def finished_meanwhile(_):
        text.set_result(Dictated("a loud burp"))
        return "a small goat"

    script = [(lines.YOUR_FAKE, Pending(text)), (lines.YOUR_FAKE, finished_meanwhile), *[(lines.READ_BACK, "yes")] * 2]
    table, word = one_word(script)
    assert called(table, lines.COME_CLOSE, lines.COME_BACK)[:3] == ["Ann", "Bob", "Ann"]
    assert read_back(table)[:2] == ["a small goat", "a loud burp"] and word.fakes["Ann"] == "a loud burp"


def test_a_slow_transcription_that_comes_to_nothing_is_asked_for_again():
    text = Future()
    text.set_result(None)
    table, word = one_word([(lines.YOUR_FAKE, Pending(text))])
    assert word.fakes["Ann"] and len(table.said(lines.YOUR_FAKE)) == len(NAMES) + 1
