"""How alike two pronunciations sound across a room."""

from functools import cache, lru_cache

# Vowels by height and backness.
_VOWELS = {
    "IY": (0, 0), "IH": (1, 0.5), "EY": (1.5, 0), "EH": (2, 0.5), "AE": (3, 0.5), "AY": (3, 1.5), "AH": (2, 2),
    "ER": (1.2, 2), "AA": (3, 3), "AW": (3, 2.2), "AO": (2.4, 3.6), "OY": (1.8, 3), "OW": (1.6, 3.8), "UH": (1, 3.2),
    "UW": (0, 3.5),
}  # fmt: skip
_KINDS = ("P T K", "B D G", "F TH HH", "V DH B", "S SH", "Z ZH", "S Z", "CH JH SH ZH", "M N NG", "L W R", "Y IY",
          "R ER", "P B", "T D", "K G", "F V", "TH S", "T CH", "W UW", "L OW")  # fmt: skip
_STOPS = {"P", "T", "K", "B", "D", "G", "JH", "CH"}
_FAINT = {"HH", "P", "T", "K", "B", "D", "G", "F", "TH", "V", "DH", "Y", "AH"}  # easily lost in noise


def is_vowel(phone: str) -> bool:
    return phone in _VOWELS


@cache
def _swap(one: str, other: str) -> float:
    if one == other:
        return 0.0
    if one in _VOWELS and other in _VOWELS:
        (height, back), (other_height, other_back) = _VOWELS[one], _VOWELS[other]
        return min(1.2, 0.3 + 0.3 * (abs(height - other_height) + abs(back - other_back)))
    if any({one, other} <= set(kind.split()) for kind in _KINDS):
        return 0.5
    if {one, other} <= _STOPS:
        return 0.7
    return 1.5 if is_vowel(one) != is_vowel(other) else 1.0


def _drop(phone: str) -> float:
    return 0.6 if phone in _FAINT else 1.0


def distance(one: str, other: str) -> float:
    """An edit distance in which a plainly different phone costs 1."""
    theirs = other.split()
    row = [0.0]
    for phone in theirs:
        row.append(row[-1] + _drop(phone))
    for mine in one.split():
        above, row = row, [row[0] + _drop(mine)]
        for at, phone in enumerate(theirs):
            row.append(min(above[at] + _swap(mine, phone), above[at + 1] + _drop(mine), row[at] + _drop(phone)))
    return row[-1]


@lru_cache(maxsize=16384)
def same_sound(one: str, other: str) -> bool:
    """But for one small slip, such as "Tu" and "do"."""
    return one.count(" ") == other.count(" ") and distance(one, other) <= 0.5
