"""Two definitions as words: spelt alike where they were meant alike, and what each has that the other lacks."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from voicegame.plain import folded
from voicegame.words.sameness.roots import roots
from voicegame.words.tidying import spelling
from voicegame.words.tidying.styling import styled
from voicegame.words.wordlists import word_set

Words = tuple[str, ...]

_ARTICLES = word_set("a an the")
_SORTS = word_set("kind type sort")
_FILLING = word_set(
    "kind type sort your their his her its my our ones someones somebodys is are was were be been being who that "
    "which where when whose whos thats what how of for to from by with in into on onto at as and or but so it they "
    "them you he she him we this these those there has have had having do does did will would youre theyre youve "
    "something thing things stuff use used uses using very really person someone people one get gets got can just"
)
# The only words that are taken for one another without a model's say.
_INTERCHANGEABLE = {
    "somebody": "person",
    "someone": "person",
    "which": "that",
    "who": "that",
    "little": "small",
    "tiny": "small",
    "large": "big",
}


@dataclass(frozen=True)
class Wordings:
    """The longer comes first, so the order in which they were given cannot matter."""

    longer: Words
    shorter: Words

    @property
    def texts(self) -> tuple[str, str]:
        return " ".join(self.longer), " ".join(self.shorter)

    @property
    def are_alike(self) -> bool:
        """Whether they say the same things in the same order."""
        return "".join(_bare(self.longer)) == "".join(_bare(self.shorter)) != ""

    @property
    def are_readable(self) -> bool:
        """Whether DeBERTa can read them: to it, all words in other alphabets are one."""
        return bool(self.shorter) and "".join(self.texts).isascii()

    @property
    def one_is_a_verb(self) -> bool:
        return (self.longer[0] == "to") != (self.shorter[0] == "to")

    @property
    def lengths(self) -> list[int]:
        """How many telling words each has, the lesser count first."""
        return sorted(len(_telling(words)) for words in (self.longer, self.shorter))

    @property
    def one_says_far_more(self) -> bool:
        """Whoever wrote "a small grey sea bird that follows boats for days" did not write "a sea bird"."""
        fewer, more = self.lengths
        return more > 2 * fewer + 2

    @property
    def unshared(self) -> list[int]:
        """How many telling words each has whose root the other lacks, the lesser count first."""
        ours, theirs = _telling(self.longer), _telling(self.shorter)
        return sorted((_lacking(ours, theirs), _lacking(theirs, ours)))

    @property
    def differ_in_one_word(self) -> bool:
        """One telling word stands for another, or one word of any kind does and the rest are equal."""
        ours, theirs = set(_bare(self.longer)), set(_bare(self.shorter))
        return self.unshared == [1, 1] or len(ours - theirs) == len(theirs - ours) == 1


def wordings_of(a: str, b: str) -> Wordings:
    ours, theirs = _words(a), _words(b)
    both = _respelt(ours, theirs), _respelt(theirs, ours)
    return Wordings(*sorted(both, key=lambda words: (len(words), words), reverse=True))


@lru_cache(maxsize=256)
def _words(text: str) -> Words:
    """As the table would hear them, but for apostrophes, without which a king's guard is several kings."""
    return tuple(" ".join("'".join(map(folded, word.split("'"))) for word in styled(text).split()).split())


def _respelt(words: Words, other: Words) -> Words:
    """With the other's words for any misspelling or British spelling of them. Tidying, with no clue, is less bold."""
    compounds = {"".join(pair) for pair in pairwise(other)}
    meant = [word for word in other if word not in words and spelling.is_word(word)]

    def respelt(word: str) -> str:
        if word in other or word in compounds or not word.isalpha():
            return word
        if spelling.is_word(word):
            return next((each for each in meant if each in spelling.spellings(word)), word)
        return next((each for each in meant if spelling.could_be(word, each)), word)

    return tuple(map(respelt, words))


def _bare(words: Words) -> list[str]:
    """Without what no player would count as a difference."""
    if words and words[0] in _ARTICLES:
        words = words[1:]
    if words[1:2] == ("of",) and words[0] in _SORTS:
        words = words[2:]
    plain = (word.replace("'", "") for word in words if word not in _ARTICLES)
    return [_INTERCHANGEABLE.get(word, word) for word in plain]


def _telling(words: Words) -> list[str]:
    return [word for word in _bare(words) if word not in _FILLING]


def _lacking(ours: list[str], theirs: list[str]) -> int:
    known = {root for word in theirs for root in roots(word)}
    return sum(roots(word).isdisjoint(known) for word in ours)
