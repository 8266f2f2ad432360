"""Answers that are neither yes nor no: "sort of", "well, I'm not really sure"."""

import re

from voicegame.plain import folded

_PADDING = r"h*m+|u[mh]+|erm?|oh|well|so|really|quite|honestly|sorry|i|im|am|is|it|its|that|thats"
_HEDGE = r"maybe|perhaps|possibly|probably|(?:sort|kind) of|sorta|kinda|more or less|(?:could|might|may) be|dunno"
_OPINION = r"i (?:think|guess|suppose|believe|reckon)"
_IGNORANCE = (
    r"(?:dont|do not|cant|cannot|couldnt|hard to|difficult to) (?:really )?(?:know|tell|say)"
    r"|not (?:\w+ )?(?:sure|certain)|(?:(?:have|ive) )?no (?:idea|clue)|who knows"
)
_DOUBT = re.compile(rf"(?:(?:{_PADDING}) )*(?:{_HEDGE}|{_OPINION}|{_IGNORANCE}) ")


def is_a_doubt(text: str) -> bool:
    """Only if there is nothing more to it: "maybe a hat" and "no, sort of" are corrections."""
    rest, doubts = _DOUBT.subn("", f"{folded(text)} ")
    return doubts > 0 and bool(re.fullmatch(rf"(?:(?:{_PADDING}) )*", rest))
