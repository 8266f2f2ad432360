"""Look-ups in the system's copy of WordNet, which all come back empty where there is none.

The files are made for seeking (see `man 5 wndb`), so nothing is loaded: the usual readers take seconds and 100 MB.
"""

import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_ENDINGS = {
    "n": (("s", ""), ("es", ""), ("ies", "y"), ("men", "man")),
    "v": (("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    "a": (("er", ""), ("est", ""), ("er", "e"), ("est", "e")),
    "r": (),
}

Address = tuple[str, int]  # the part of speech, and the offset in its data file


@dataclass(frozen=True, slots=True)
class Sense:
    address: Address
    topic: int  # the lexicographer file: 5 is animals, 18 is people
    words: tuple[str, ...]
    links: tuple[tuple[str, Address], ...]

    def linked(self, *symbols: str) -> set[Address]:
        return {address for symbol, address in self.links if symbol in symbols}


def folder() -> Path:
    return Path(os.environ.get("WNSEARCHDIR") or "/usr/share/wordnet")  # the variable is WordNet's own


def installed() -> bool:
    return all(os.access(folder() / f"{kind}.{part}", os.R_OK) for kind in ("index", "data") for part in PARTS.values())


def knows(word: str) -> bool:
    return any(_index(base, part) for part in PARTS for base in _bases(word, part))


@lru_cache(maxsize=2048)
def sense(address: Address) -> Sense | None:
    part, offset = address
    try:
        with (folder() / f"data.{PARTS[part]}").open("rb") as file:
            file.seek(offset)
            fields = file.readline().decode().partition("|")[0].split()
        words_end = 4 + 2 * int(fields[3], 16)
        starts = range(words_end + 1, words_end + 1 + 4 * int(fields[words_end]), 4)
        return Sense(
            address,
            topic=int(fields[1]),
            words=tuple(word.lower().partition("(")[0] for word in fields[4:words_end:2]),
            links=tuple((fields[at], (fields[at + 2].replace("s", "a"), int(fields[at + 1]))) for at in starts),
        )
    except (OSError, ValueError, IndexError):
        return None


def _bases(word: str, part: str) -> list[str]:
    if irregular := _fields(f"{PARTS[part]}.exc", word):
        return [word, *irregular]
    endings = () if word.endswith("ss") else _ENDINGS[part]
    return [
        word,
        *(word.removesuffix(old) + new for old, new in endings if word.endswith(old) and word[len(old) + 1 :]),
    ]


def _index(base: str, part: str) -> list[Address]:
    fields = _fields(f"index.{PARTS[part]}", base)
    return [(part, int(field)) for field in fields if len(field) == 8 and field.isdigit()]


def _fields(name: str, key: str) -> list[str]:
    """What follows `key` on its line of a sorted file."""
    start = f"{key} ".encode(errors="replace")
    try:
        with (folder() / name).open("rb", buffering=512) as file:
            low, high = 0, file.seek(0, os.SEEK_END)
            while low < high:
                middle = (low + high) // 2
                file.seek(max(middle - 1, 0))
                if middle:
                    file.readline()
                line = file.readline()
                if key and line.startswith(start):
                    return line.decode(errors="replace").split()[1:]
                low, high = (file.tell(), high) if line and line < start else (low, middle)
    except OSError:
        pass
    return []
