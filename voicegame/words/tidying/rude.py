"""Which fakes family mode sends back. Only whole words count, so Scunthorpe is safe."""

import re
from functools import cache
from itertools import pairwise

from voicegame.plain import folded, plain
from voicegame.words.wordlists import items_of, lines_of, word_set

_ENDING = r"(?:s|es|d|ed|ing?|rs?|ers?|y|ier|iest|ish|(?:head|hole|face|faced|bag|wad)s?)?"
# No innocent word holds these.
_ANYWHERE = re.compile(r"fu+c+k|(?:bull|horse|dog|ape|bat|dip|chicken|gob)shit|\bshit(?!ak|tah|tim|e?\b)")
# Innocent words that look like a rude one with an ending.
_INNOCENT = word_set(
    "assess assessed assessing boobed chinked chinking cocked cocker cockers cockier cockiest cocking cocky craps "
    "crapes cumin dicker dickers dicky fagged fagin minging pricked pricker prickers pricking retarder retarding "
    "sexed sexer sexers sexing sexier sexiest sexy shaggier shaggiest shaggy titer titers titter titters vibratory"
)
_LOOK_ALIKES = str.maketrans("013457@$!аеосрухкіѕ", "oieastasiaeocpyxkis")
_MASK = r"[*#%_?@$!&-]"


@cache
def _entries() -> dict[str, frozenset[str]]:
    """Each rude word or phrase, with the words that clear it."""
    lines = (line.partition(":") for line in lines_of("rude"))
    return {word: frozenset(items_of(excuses)) for words, _, excuses in lines for word in items_of(words)}


@cache
def _pattern() -> re.Pattern[str]:
    """One group for each entry, in their order."""
    forms = (rf"({word}(?:{word[-1]}(?=[eiy]))?|{re.sub('e$', '(?=ing)', word)})" for word in _entries())
    return re.compile(rf"\b(?:{'|'.join(forms)}){_ENDING}\b")


def is_rude(text: str) -> bool:
    text = re.sub("who['’]re", "who are", plain(text).casefold())
    return "🖕" in text or _is_masked(text) or any(map(_says_something_rude, _undisguised(text)))


def _undisguised(text: str) -> set[str]:
    """The text itself, and what it says once look-alikes, spaced-out letters and drawn-out letters are undone."""
    lettered = re.sub(r"\S+", _in_letters, text)
    joined = re.sub(r"\b\w(?: \w\b){2,}", lambda run: _joined(run[0]), folded(lettered))
    unbroken = folded(re.sub(r"(?<=\w)[.*_-](?=\w)", "", lettered))
    return {folded(text), joined, unbroken, *(re.sub(r"(\w)\1{2,}", kept, joined) for kept in (r"\1", r"\1\1"))}


def _in_letters(word: re.Match[str]) -> str:
    return word[0].rstrip("!").translate(_LOOK_ALIKES) if any(map(str.isalpha, word[0])) else word[0]


def _joined(letters: str) -> str:
    word = letters.replace(" ", "")
    return f"{word} {word[1:]}" if word.startswith("a") else word  # that "a" may be an article


def _says_something_rude(words: str) -> bool:
    if _ANYWHERE.search(words):
        return True
    excuses = list(_entries().values())
    company = {form for word in words.split() for form in (word, re.sub("(?:s|ed|ing)$", "", word))}
    company |= set(map(" ".join, pairwise(words.split())))
    found = (match for match in _pattern().finditer(words) if match[0] not in _INNOCENT)
    return any(excuses[match.lastindex - 1].isdisjoint(company) for match in found if match.lastindex)


def _is_masked(text: str) -> bool:
    """Whether it has a rude word with letters starred out. Nobody stars out the innocent sense."""
    for word in re.findall(
        rf"(?<![\w*])[a-z]+{_MASK}+(?:[a-z]+{_MASK}*)?", re.sub(r"\*+(\w[^*]*)\*+(?!\S)", r"\1", text)
    ):
        if re.search(r"[*#]|\w[_?%]\w|--\w|__", word) and len(word) < 16:
            shape = re.compile(re.sub(_MASK, ".", word))
            if any(
                shape.fullmatch(rude + end) for rude in _entries() for end in ("", "s", "ed", "er", "ing", "y", "ty")
            ):
                return True
    return False
