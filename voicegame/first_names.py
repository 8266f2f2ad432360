"""What people are called: first names from many countries, and Mum, Gran and the like.

Each line of first_names.tsv has a name, its rarity, and its pronunciations, which scripts/tools/sound_names.py adds.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from voicegame.plain import folded

FAMILIAR, COMMON, RARE = 1, 2, 3


class FirstName(NamedTuple):
    name: str
    rarity: int
    sounds: tuple[str, ...]  # ARPAbet, likeliest first


@cache
def first_names() -> dict[str, FirstName]:
    """By their folded spelling, the familiar ones first."""
    lines = (files(__package__) / "first_names.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    return {folded(name): FirstName(name, int(rarity), tuple(sounds)) for name, rarity, *sounds in rows}


@cache
def familiar_names() -> tuple[str, ...]:
    return tuple(each.name for each in first_names().values() if each.rarity == FAMILIAR)
