import pytest

from voicegame.frontends.spoken.dictation.revising import revised
from voicegame.hearing.dictation.takes import Take

OFFERED = "to part very loudly at dinner"


def take(*wordings):
    """Each a little less likely than the last."""
    return Take({text: -1.0 - at for at, text in enumerate(wordings)})


def best(*wordings, offered=OFFERED, earlier=(), rejected=()):
    return revised(take(*wordings), offered, earlier or [take(offered)], rejected).texts[0].lower().rstrip(".")


@pytest.mark.parametrize(
    "correction",
    [
        "No, burp.",
        "Burp.",
        "Burp, not part.",
        "Not part, burp.",
        "No, I said burp!",
        "Nope, it's burp, not part.",
        "Burp instead of part.",
        "Change part to burp.",
        "Part should be burp.",
        "B-U-R-P.",
        "No, B, U, R, P.",
        "Burp, B U R P.",
        "It's spelt B-U-R-P.",
        "B-U-R-P, not part.",
        "No, to burp.",
        "No, to burp very loudly at dinner.",
    ],
)
def test_every_way_of_correcting_a_word(correction):
    assert best(correction) == "to burp very loudly at dinner"


def test_a_letter_that_only_rhymes_is_put_right():
    assert best("T-O-W-E-L-F.", offered="a fear of wet devils") == "a fear of wet towels"


@pytest.mark.parametrize(
    ("more", "added"),
    [
        ("And then blame the dog.", "and then blame the dog"),
        ("Yes, or at lunch.", "or at lunch"),
        ("Add on Sundays.", "on sundays"),
    ],
)
def test_more_may_be_added(more, added):
    assert best(more) == f"{OFFERED} {added}"


@pytest.mark.parametrize("other", ["a hat not worn indoors", "a small goat", "someone who says no to everything"])
def test_another_fake_replaces_it(other):
    assert best(other) == other


def test_a_word_that_is_misheard_again_gives_way_to_the_next_likeliest():
    assert best("No, part.", "No, burp.") == "to burp very loudly at dinner"


def test_what_was_nearly_written_before_is_tried_in_the_place_that_is_pointed_at():
    earlier = take("to warp like a penguin", "to warp like a pigeon", "to walk like a penguin")
    assert best("No, warp.", offered=earlier.text, earlier=[earlier]) == "to walk like a penguin"


def test_each_take_may_have_one_word_right():
    earlier = take("a small note made of reeds", "a small coat made of reeds")
    again = ("a small boat made of reefs", "a small boat made of wreaths")
    assert "a small boat made of reeds" in revised(take(*again), earlier.text, [earlier], []).texts


def test_nothing_that_sounds_like_a_rejected_text_is_left():
    again = take("a knight in the bath", "A night in the bath!", "a kite in the bath", "a light in the bath")
    assert revised(again, "a night in the bath", [], ["a kite in the bath"]).texts == ["a light in the bath"]
