"""Whether a speaker who has paused is plainly in the middle of a definition."""

import re
from itertools import pairwise, takewhile

from voicegame.words.tidying.lexicon import (
    ARTICLES,
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    INDEFINITES,
    NUMBERS,
    PARTICLES,
    POSSESSIVES,
    PREPOSITIONS,
    QUESTION_WORDS,
    RELATIVES,
    SUBJECTS,
    usage,
    words_of,
)
from voicegame.words.tidying.styling import styled
from voicegame.words.wordlists import word_set

_HESITATES = re.compile(r"\b(?:u+m+|u+h+|er|e+r+m+)\W*$", re.IGNORECASE)
_ONLY_A_PREAMBLE = re.compile(
    r"(?:(?:so|well|like|maybe|i think|i guess|i reckon|i'd say|let me think|let's see|it|this|that|the word"
    r"|my (?:definition|answer)|means|someone|somebody|something|one|you"
    r"|an? (?:person|thing|kind|sort|type)),? ?)+"
)
_INTENSIFIERS = word_set("very really extremely quite rather slightly fairly somewhat especially usually mostly")
_NEVER_LAST = frozenset[str]().union(
    ARTICLES,
    POSSESSIVES - {"her", "his"},
    CONJUNCTIONS,
    _INTENSIFIERS,
    word_set("i he she we they who whom which where every such too having called whose able unable"),
)
_NEVER_LAST_AFTER_ONE_WORD = word_set("used made worn shaped found make get put become cause")
_ALSO_ADVERBS = word_set("behind above below beneath across inside outside before after within near")
_OPENS_A_CLAUSE = RELATIVES | CONJUNCTIONS | QUESTION_WORDS
_LINKS = AUXILIARIES | word_set("get gets become becomes")


def unfinished(text: str, part: str = "") -> bool:
    """`part` is the part of speech of the word being defined, or "" if unknown."""
    read = styled(text)
    if re.search(r"that['’]s (?:it|all)\W*$", text, re.IGNORECASE):
        return False
    if not read or _HESITATES.search(text) or _ONLY_A_PREAMBLE.fullmatch(read):
        return True
    words = [word for word in words_of(read) if word != ","]
    if part == "noun" and not _before_the_adjectives(words, 0.7):
        return True
    return breaks_off(words)


def breaks_off(words: list[str]) -> bool:
    """Whether English needs more after these words."""
    if not words:
        return True
    *before, last = words
    if last in _NEVER_LAST or re.search(r"'(?:s|re|ve|ll|d|m)$|s'$", last):
        return True
    if last in PREPOSITIONS - _ALSO_ADVERBS:
        return not _is_stranded(before, last)
    if last in PARTICLES | _ALSO_ADVERBS:
        return not before or (last in ("about", "around", "over") and before[-1] in ("worn", "of", "is"))
    if (last in AUXILIARIES and usage(last).noun == 0) or last.endswith("n't"):
        return not _has_a_gap(before) or before[-1] in RELATIVES | INDEFINITES
    return _wants_a_complement(before, last) or _wants_a_noun(words)


def _wants_a_complement(before: list[str], last: str) -> bool:
    previous = before[-1] if before else ""
    if last in ("you", "it", "that", *INDEFINITES) and previous in _OPENS_A_CLAUSE - {"and", "or", "than", "as"}:
        return True  # "when you"
    if last == "that":
        return bool(previous) and (usage(previous).nominal > 0.3 or previous in (*INDEFINITES, "so", "one"))
    if last in NUMBERS - {"one", "half", "enough"} or last in ("being", "can", "will"):
        return previous in {*RELATIVES, *SUBJECTS, "with", "has", "having", ""} or (previous, last) == ("of", "being")
    if last in ("more", "less", "so", "not"):
        return previous in {*_LINKS, *INDEFINITES, *ARTICLES, *RELATIVES, "it", "to", "far"}
    if last in _NEVER_LAST_AFTER_ONE_WORD:
        return not before or previous in ("to", "who") or (usage(last).past > 0 and usage(previous).adverb < 0.5)
    return False


def _wants_a_noun(words: list[str]) -> bool:
    """Whether only adjectives follow the last article or preposition: "a very smelly", "made of old"."""
    for opener, surely in ((("a", "an"), 0.5), (ARTICLES | POSSESSIVES, 0.75), (("of", "with", "from", "by"), 0.9)):
        before = _before_the_adjectives(words, surely)
        if before and before != words and before[-1] in opener:
            return words[-2:] not in (["a", "little"], ["the", "same"], ["the", "other"]) or len(words) == 2
    return False


def _before_the_adjectives(words: list[str], surely: float) -> list[str]:
    def describes(word: str) -> bool:
        found = usage(word)
        return word in _INTENSIFIERS or word in ("and", "or", "round") or found.describing + found.adverb >= surely

    return words[: len(words) - len(list(takewhile(describes, reversed(words))))]


def _is_stranded(before: list[str], preposition: str) -> bool:
    """Whether a last preposition has had its object, or needs none: "something to sit on", "to give in"."""
    if not before or before[-1] in RELATIVES | CONJUNCTIONS | DETERMINERS:
        return False
    if preposition == "to" and before[-1] in ("use", "uses", "used"):
        return False
    previous = usage(before[-1])
    after_a_verb = previous.verb + previous.verb_s + previous.verb_ing + previous.past > 0.3 or before[-2:-1] == ["to"]
    if preposition in ("on", "in") and (before[:-1] == ["to"] or before[-1] in ("it", "them", "nothing")):
        return True
    if not (after_a_verb or preposition in ("on", "in", "with")):
        return False
    return _has_a_gap(before) or any(
        (word == "to" and usage(before[at + 1]).verb > 0.1 and (after_a_verb or before[at - 1] != "used"))
        or (word == "for" and usage(before[at + 1]).verb_ing > 0 and at + 2 == len(before))
        for at, word in enumerate(before[:-1])
        if at and before[0] != "to"
    )


def _has_a_gap(words: list[str]) -> bool:
    """Whether a clause with a subject of its own is under way: "the pin that a hinge turns", "what you sit"."""
    return any(
        word in QUESTION_WORDS - {"who"}
        or word in ("than", "as")
        or (
            after in SUBJECTS | DETERMINERS | INDEFINITES
            and (word in RELATIVES or word in INDEFINITES or usage(word).nominal > 0.5)
            and words[at - 1] != "to"
            and at + 2 < len(words) + (after in SUBJECTS)
        )
        for at, (word, after) in enumerate(pairwise(words))
    )
