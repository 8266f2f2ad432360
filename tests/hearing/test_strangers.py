from types import SimpleNamespace

import pytest

from voicegame.hearing.letters import spelt
from voicegame.hearing.second_opinion import introduced


@pytest.mark.parametrize(
    ("text", "worst_token", "name"),
    [
        (" Jarvis Jarvis Jarvis Jar", -0.5, "Jarvis"),
        (" Hi, my name is Mary Jo.", -0.5, "Mary Jo"),
        (" I'm Zoë. I'm Zoë.", -0.5, "Zoë"),
        (" Marzen", -1.4, ""),
        (" I'm really good.", -0.5, ""),
        (" Okay.", -0.5, ""),
    ],
)
def test_whisper_names_a_newcomer_only_when_sure_of_a_name(text, worst_token, name):
    assert introduced(SimpleNamespace(text=text, worst_token=worst_token)) == name


@pytest.mark.parametrize(("text", "name"), [(" K, A, I.", "Kai"), (" K, A, I. K, A, I.", "Kai"), (" Goodbye.", "Khi")])
def test_whispers_letters_count_only_if_there_are_about_as_many_as_were_said(text, name):
    assert spelt("khi", text) == name
