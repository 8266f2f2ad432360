"""The senses of a word in WordNet and in GCIDE, from Debian's wordnet-base and dict-gcide."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from voicegame.plain import folded

WORDNET = Path("/usr/share/wordnet")
GCIDE = Path("/usr/share/dictd/gcide.dict.dz")
GCIDE_INDEX = GCIDE.with_name("gcide.index")

_WORDNET_PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
_GCIDE_PARTS = {"n": "noun", "v": "verb", "a": "adjective", "adj": "adjective", "adv": "adverb"}
_BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_HEAD = re.compile(r"(?s)\A.{0,300}\\(?:.{0,80}?(?<![\w.])(?:n|v|a|adj|adv)\.(?: (?:[ti]|pl)\.)?)?")  # Yex \Yex\, v. i.
_POINTER = re.compile(r"(?:See|Same as|form of|variant of)[^{.]{0,12}\{([^}]+)\}|^(?:An?|The|To) ([\w-]+)\.")


@dataclass(frozen=True)
class Sense:
    parts: frozenset[str]  # empty where the entry does not say
    text: str


class Dictionaries:
    def __init__(self) -> None:
        self._wordnet: dict[str, list[Sense]] = defaultdict(list)
        for name, part in _WORDNET_PARTS.items():
            for line in (WORDNET / f"data.{name}").read_text().splitlines():
                if not line.startswith(" "):
                    head, _, gloss = line.partition(" | ")
                    fields = head.split()
                    words = [folded(word.partition("(")[0]) for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
                    text = gloss.partition('"')[0].strip("; ")
                    for word in words:
                        others = ", ".join(other for other in words if other != word)
                        self._wordnet[word].append(Sense(frozenset([part]), f"{text}; {others}".strip("; ")))
        self._gcide = gzip.decompress(GCIDE.read_bytes())
        self._places: dict[str, set[tuple[str, str]]] = defaultdict(set)
        for line in GCIDE_INDEX.read_text(errors="replace").splitlines():
            word, start, length = line.split("\t")[:3]
            self._places[folded(word)].add((start, length))

    def senses(self, word: str) -> list[Sense]:
        """With those of any word that an entry only points to."""
        own = self._own_senses(word)
        pointed = [
            Sense(sense.parts, other.text)
            for sense in own
            if len(sense.text) < 80 and (pointer := _POINTER.search(sense.text))
            for other in self._own_senses(pointer[1] or pointer[2])[:4]
        ]
        return own + pointed

    def _own_senses(self, word: str) -> list[Sense]:
        senses = list(self._wordnet.get(folded(word), []))
        for place in sorted(self._places.get(folded(word), ())):
            start, length = (sum(_BASE64.index(c) * 64**i for i, c in enumerate(reversed(code))) for code in place)
            senses += _gcide_senses(self._gcide[start : start + length].decode(errors="replace"))
        return senses


def _gcide_senses(entry: str) -> Iterator[Sense]:
    bare = entry
    for _ in range(3):  # etymologies, sources and accents are all in brackets, which nest
        bare = re.sub(r"\[[^][]*\]", "", bare)
    parts = frozenset(_GCIDE_PARTS[part] for part in re.findall(r"(?<![\w.])(n|v|a|adj|adv)\.", bare))
    for index, paragraph in enumerate(re.split(r"\n\s*\n|\n(?= {3}\d+\. )", bare)):
        if index == 0:
            paragraph = _HEAD.sub("", paragraph)
        elif paragraph.lstrip("\n").startswith(" " * 8):
            continue  # a quotation
        text = " ".join(re.sub(r"\([^()]{0,20}\)|--[A-Z].*|^\W*\d+\.", "", paragraph).split()).lstrip(",.; ")
        if len(text) > 3:
            yield Sense(parts, text)
