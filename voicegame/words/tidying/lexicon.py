"""What parts of speech a word can be, and how likely each is. The list ships, so no WordNet need be installed."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache

from voicegame.words.wordlists import lines_of, word_set

ARTICLES = word_set("a an the")
POSSESSIVES = word_set("my your his her its our their whose")
DETERMINERS = ARTICLES | POSSESSIVES | word_set("this these those each every any some no another either both all")
NUMBERS = word_set(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand half "
    "many much several few enough"
)
SUBJECTS = word_set("i you he she it we they")
INDEFINITES = word_set(
    "someone somebody something somewhere anyone anybody anything everyone everything nobody nothing"
)
PRONOUNS = SUBJECTS | INDEFINITES | word_set("me him us them yourself oneself itself himself herself themselves")
RELATIVES = word_set("who whom whose which that where")
QUESTION_WORDS = word_set("what where how who whom why whatever wherever whoever")
CONJUNCTIONS = word_set("and or but nor because if when whenever while whilst until unless although whether than as")
PARTICLES = word_set("up down out off away over about around round back along through apart aside together")
PREPOSITIONS = word_set(
    "of for with by from to at into onto in on upon like between among without within under against during towards "
    "toward beside near behind above below beneath across inside outside before after per via"
)
AUXILIARIES = word_set("am is are was were be been has have had does do did will would can could should might must")
FUNCTION_WORDS = frozenset[str]().union(
    *(DETERMINERS, NUMBERS, PRONOUNS, RELATIVES, QUESTION_WORDS, CONJUNCTIONS, PREPOSITIONS),
    PARTICLES - {"round", "back"},
    AUXILIARIES - {"can", "will"},
    ("not", "so", "too", "there", "then", "more", "less"),
)
NAMED_BY_A_LETTER = word_set("letter vitamin plan grade type note key capital class exhibit hepatitis group point team")

_IRREGULAR_BASES = {"has": "have", "being": "be", "is": "be"}
_PLURAL_AS_THEY_STAND = word_set("people folk cattle police vermin poultry livestock clergy")
_SUPERLATIVES = word_set("best worst most least")
_ONE_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")


@dataclass(frozen=True, slots=True)
class Usage:
    """The shares of a written form's uses. All are 0 for a function word or an unknown one."""

    noun: float = 0  # in the singular
    plural: float = 0
    verb: float = 0  # as it stands after "to"
    verb_s: float = 0
    verb_ing: float = 0
    past: float = 0
    adjective: float = 0
    superlative: float = 0
    adverb: float = 0
    marks: frozenset[str] = frozenset()  # as lists/lexicon.txt explains them

    @property
    def nominal(self) -> float:
        return self.noun + self.plural

    @property
    def describing(self) -> float:
        return self.adjective + self.superlative + self.past


def words_of(text: str) -> list[str]:
    """The words of a styled text, with each comma as a word."""
    return text.lower().replace(",", " ,").split()


@lru_cache(maxsize=4096)
def usage(word: str) -> Usage:
    if word in FUNCTION_WORDS:
        return Usage()
    if word in _PLURAL_AS_THEY_STAND:
        return Usage(plural=1)
    if word in _SUPERLATIVES:
        return Usage(superlative=1)
    if "-" in word:
        return _hyphenated(word)
    counts = _counts(word) + _as_inflected(word)
    marks = frozenset(mark for mark in _marks(word) if mark.isalpha())
    return Usage(marks=marks, **{name: count / counts.total() for name, count in counts.items()})


def is_a_common_noun(word: str) -> bool:
    """WordNet's names are in the list too, and so are nouns that nobody uses, such as "ben". They weigh least."""
    return _counts(word)["noun"] > 1


def base_verb(word: str) -> str:
    """The verb that ends in -s or -ing here, or "" if there is none."""
    stems = _stems(word, "ing") + _stems(word, "s")
    return _IRREGULAR_BASES.get(word) or max(["", *stems], key=lambda stem: _counts(stem)["verb"])


def is_compound(first: str, second: str) -> bool:
    """Whether a word in -ing and the next name a thing, as "walking stick" and "running shoes" do."""
    return any("compound" in _marks(f"{first}_{noun}") for noun in (second, *_stems(second, "s")))


def _hyphenated(word: str) -> Usage:
    """Like its last part, unless that cannot be a noun: "flower-pot", but "four-legged" and "made-up"."""
    first, *_, last = word.split("-")
    if last in FUNCTION_WORDS and usage(first).past < 0.5:
        return Usage()  # "show-off", "fold-up"
    return usage(last) if usage(last).nominal > 0.5 else Usage(adjective=1)


def _as_inflected(word: str) -> Counter[str]:
    def likeliest(ending: str, part: str) -> int:
        return max((_counts(stem)[part] for stem in _stems(word, ending)), default=0)

    return Counter(
        plural=max(likeliest("s", "noun"), _counts(f"{word[:-3]}man")["noun"] if word.endswith("men") else 0),
        verb_s=likeliest("s", "verb"),
        # A verb's count covers all of its forms.
        verb_ing=-(-likeliest("ing", "verb") // 4),
        past=-(-likeliest("ed", "verb") // 2),
        adjective=0 if _counts(word) else likeliest("er", "adjective"),
        superlative=0 if _counts(word)["noun"] > 2 else likeliest("est", "adjective"),
    )


def _stems(word: str, ending: str) -> list[str]:
    stem = word.removesuffix(ending)
    if stem == word or len(stem) < 2 or word.endswith("ss"):
        return []
    if ending == "s":
        return [stem, re.sub(r"(?<=[sxzho])e$", "", re.sub("ie$", "y", stem))]
    stems = [f"{stem}e", re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem), re.sub("^(.)y$", r"\1ie", stem), stem]
    # "Hoping" cannot come from "hop", which would have doubled its last letter.
    return [each for each in reversed(stems) if each != stem or not _ONE_SHORT_SYLLABLE.fullmatch(stem)]


def _counts(word: str) -> Counter[str]:
    weighted = (re.fullmatch(r"(\D+)(\d+)", mark) for mark in _marks(word))
    return Counter({found[1]: 2 ** int(found[2]) for found in weighted if found})


@lru_cache(maxsize=4096)
def _marks(word: str) -> tuple[str, ...]:
    text = _listing()
    at = text.find(f" {word} ") if word else -1
    return tuple(text[text.rfind("\n", 0, at) + 1 : at].partition(":")[0].split(",")) if at >= 0 else ()


@cache
def _listing() -> str:
    """Searched as one string: a dictionary of its words would take ten times the memory."""
    return " \n".join([*lines_of("lexicon"), ""])
