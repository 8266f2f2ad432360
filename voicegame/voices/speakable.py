"""What a voice is given to say."""

import math
import re
import unicodedata
from itertools import pairwise

from voicegame.plain import plain
from voicegame.voices.heteronyms import respelt

LONGEST = 2_000  # characters; several times the longest line, and under two minutes of speech
_PIECE = 120  # characters; Piper takes about 20 MB for each second of speech that it renders at once
_TYPOGRAPHY = str.maketrans("‘’–—", "'',,", '“”"')
_SAID = ".,;:!?'-%&+=/$£€°@"  # other marks are commands to an engine, or would be read out by name
_JOINS = {"-": "hyphen.", " ": "space."}
_BREAKS = (r"[.!?] ", r"[,;:] ", r" ")


def sayable(text: str) -> str:
    """The words and ordinary punctuation of a text, spelt as they should sound, or "" if it has no words."""
    letters = unicodedata.normalize("NFKC", plain(text[:LONGEST])).translate(_TYPOGRAPHY)
    words = "".join(letter if letter.isalnum() or letter in _SAID else " " for letter in letters)
    words = re.sub(r"([.,;:!?])[.,;:!? ]*[.,;:!?]", r"\1", words)
    words = re.sub(r" (?=[.,;:!?](?!\d))", "", " ".join(words.split()))
    words = re.sub(r"^[.,;:!? ]+(?!\d)", "", words)
    return respelt(words)[:LONGEST] if any(letter.isalnum() for letter in words) else ""


def pieces(text: str) -> list[str]:
    """A text in pieces short enough to render, cut where a reader would breathe."""
    found = []
    while len(text) > _PIECE:
        breaks = ([match.end() for match in re.finditer(mark, text[:_PIECE])] for mark in _BREAKS)
        cut = next((ends[-1] for ends in breaks if ends), _PIECE)
        found.append(text[:cut].strip())
        text = text[cut:]
    return [*found, text] if text else found


def spelling(word: str) -> list[str]:
    """Texts that spell a word in groups of three or four letters."""
    texts = []
    for part in re.findall(r"[^\W_]+|(?<=\w)[- ](?=\w)", re.sub("['’]", "", _unaccented(plain(word)).upper())):
        if part in _JOINS:
            texts.append(_JOINS[part])
            continue
        groups = math.ceil(len(part) / 4)
        edges = [math.ceil(len(part) * group / groups) for group in range(groups + 1)]
        # Without a comma after it, "A" is the article. A full stop would have Piper start each letter cold.
        texts += [", ".join(part[start:end]) + "." for start, end in pairwise(edges)]
    return texts


def _unaccented(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", word) if not unicodedata.combining(letter))
