import pytest

from voicegame.language.doubts import is_a_doubt


@pytest.mark.parametrize(
    "text",
    ["Probably.", "More or less.", "Hmm, maybe.", "I am not really sure.", "Kind of, I guess?", "It's hard to say."],
)
def test_a_doubt_may_be_padded_or_doubled(text):
    assert is_a_doubt(text)


@pytest.mark.parametrize(
    "text", ["", "Well.", "Yes.", "No.", "No, sort of.", "Maybe a hat.", "A kind of hat.", "I don't think so.", "Sure."]
)
def test_an_answer_or_a_correction_is_no_doubt(text):
    assert not is_a_doubt(text)
