"""The article that a noun's meaning has lost. In doubt there is none, as a wrong one is the worse tell."""

from voicegame.language.numbers import NUMBER_WORDS
from voicegame.words.tidying.lexicon import (
    ARTICLES,
    DETERMINERS,
    FUNCTION_WORDS,
    INDEFINITES,
    NAMED_BY_A_LETTER,
    NUMBERS,
    PARTICLES,
    PRONOUNS,
    RELATIVES,
    is_compound,
    usage,
)
from voicegame.words.wordlists import word_set

_ONE_OF_A_KIND = word_set("first second third last next only same main")
_COMPLETE_WITHOUT = word_set("part plenty other such means")  # "part of a plough"
_JOINERS = word_set("and or ,")
_PAST_AS_THEY_STAND = word_set("cut put set spread cast shed hit left")
_OBJECT_OPENERS = DETERMINERS | NUMBERS | PRONOUNS


def lost_article(words: list[str], *, surely_a_noun: bool) -> str:
    """Either "a", "the" or "". Styling turns "a" into "an"."""
    at = head_of(words)
    if at is None or _may_be_a_verb(words, at, surely_a_noun):
        return ""
    head, modifiers, rest = usage(words[at]), words[:at], words[at + 1 :]
    if _is_numbered(words, at):
        return ""
    if words[0] in _COMPLETE_WITHOUT and not RELATIVES.intersection(rest):
        return ""
    if rest[:1] in (["is"], ["was"], ["means"]) or (rest[:1] == ["for"] and head.adjective > 0.3):
        return ""  # a sentence, or "Australian for puddle"
    if modifiers and (modifiers[0] in _ONE_OF_A_KIND or any(usage(word).superlative > 0.5 for word in modifiers[:2])):
        return "the" if rest[:1] or modifiers[0] not in _ONE_OF_A_KIND else ""  # "second helping", "last orders"
    if head.plural > head.noun or _may_be_a_gerund(words, at):
        return ""
    if _is_definite(words, at, surely_a_noun):
        return "the"
    if words[at] in ("kind", "sort") and not surely_a_noun and head_of(rest[1:]) is None:
        return ""  # "sort of damp"
    counted = "count" in head.marks or ("mixed" in head.marks and _names_a_kind(words, at)) or rest[:1] == ["who"]
    return "a" if counted and _alternatives_are_counted(words, at) else ""


def head_of(words: list[str]) -> int | None:
    """Where the noun stands that a text opens with, if it opens with one and with no determiner."""
    head = None
    for at, word in enumerate(words):
        if word in _JOINERS:
            if head is not None and not _joins_nouns(words, at):
                break
            head = None
        elif word in FUNCTION_WORDS or (head is not None and _follows_its_noun(words, at)):
            break
        elif _may_be_head(words, at):
            head = at
        elif _may_modify(words, at):
            head = None
        else:
            return None
    return head if words and words[0] not in _JOINERS else None


def has_a_clause(words: list[str]) -> bool:
    """As in "noise a duck makes" and "hat you wear", where what follows the first word is no object."""
    later = [usage(word) for word in words[2:5]]
    return any(word.verb_s > 0.6 for word in later) or (words[1] == "you" and any(w.verb > 0.5 for w in later[:1]))


def _is_numbered(words: list[str], head: int) -> bool:
    """As in "zero degrees", "chapter forty" and "henry the eighth", and not in "stick two feet long"."""
    first, *rest = (word.removesuffix("'s").rpartition("-")[2] for word in (words[0], *words[head + 1 :], "", "", ""))
    if rest[0] == "the":
        return rest[1] in NUMBER_WORDS and usage(rest[2]).nominal < 0.5
    is_a_measure = usage(rest[1]).plural > 0.5 and words[0] not in NAMED_BY_A_LETTER
    return first in ("zero", "minus") or (rest[0] in NUMBER_WORDS and not is_a_measure)


def _joins_nouns(words: list[str], at: int) -> bool:
    """As in "sheep or goat dung", and not in "boat, often stolen"."""
    return words[at] != "," and at + 1 < len(words) and usage(words[at + 1]).nominal > 0.5


def _follows_its_noun(words: list[str], at: int) -> bool:
    """Whether this word starts what is said of the noun before it: "hat worn by", "cup full of", "noise ducks make"."""
    word, before, after = usage(words[at]), usage(words[at - 1]), " ".join(words[at + 1 : at + 2])
    if before.adjective >= 0.25 and word.nominal > 0.1 and not word.past:
        return False  # "light blue", "Scottish dance"
    closes = not after or after in FUNCTION_WORDS or after == "," or usage(after).adverb > 0.5
    if word.verb_ing:
        return after in _OBJECT_OPENERS or (closes and word.verb_ing > 0.6 and after not in {"", *RELATIVES})
    if word.past > 0.5 or word.adverb > 0.5 or word.adjective > 0.7 or words[at] in _PAST_AS_THEY_STAND:
        return (closes and (bool(after) or word.past > 0.5)) or word.adverb > 0.5 or usage(after).verb_ing > 0.5
    is_subject = word.plural > 0.5 and usage(after).verb > 0.5
    return is_subject or (word.verb_s + word.verb > 0.5 and after in _OBJECT_OPENERS - ARTICLES)


def _may_be_head(words: list[str], at: int) -> bool:
    word, after = usage(words[at]), words[at + 1 : at + 2]
    if word.verb_ing > 0.05 and after and after[0] not in FUNCTION_WORDS:
        return False
    if after == ["who"] or (after == ["of"] and word.noun and words[at] in ("kind", "sort")):
        return True
    if word.nominal > word.describing + word.adverb:
        return True
    return word.nominal >= 0.3 and bool(after) and (after[0] == "of" or after[0] in RELATIVES)


def _may_be_a_gerund(words: list[str], head: int) -> bool:
    """Whether it may be "saying a word" or "quiet mumbling" rather than "building for cows"."""
    word, after = usage(words[head]), " ".join(words[head + 1 : head + 2])
    if word.verb_ing <= 0.05 or after in ("of", "which", "where") or usage(after).past > 0.5:
        return False
    return word.verb_ing > 0.5 or not (head or after == "for") or "count" not in word.marks


def _may_modify(words: list[str], at: int) -> bool:
    word, after = usage(words[at]), " ".join(words[at + 1 : at + 2])
    if words[at].endswith(("'s", "s'")):
        return True
    if word.verb_ing > 0.05 and word.adjective < 0.5:  # "walking stick", but not "counting sheep" or "leaving school"
        is_described = not RELATIVES.isdisjoint(words[at + 2 : at + 3])
        return is_compound(words[at], after) or is_described or (at > 0 and usage(words[at - 1]).adverb < 0.5)
    return word.describing > 0.2 or (word.adverb > 0.5 and usage(after).describing + usage(after).adverb > 0.5)


def _may_be_a_verb(words: list[str], head: int, surely_a_noun: bool) -> bool:
    """Whether it may be "trip over nothing" or "smell of fish" rather than "dance for weddings"."""
    first, after = usage(words[0]), " ".join(words[head + 1 : head + 2])
    if not surely_a_noun and len(words) > 1 and words[1].removesuffix("'s") in INDEFINITES | PARTICLES:
        return True  # almost any noun can be a verb: "brick someone up"
    if head:
        return first.verb > (0.8 if surely_a_noun else 0.55)
    if after in RELATIVES or usage(after).past > 0.5:
        return False
    if surely_a_noun:
        return first.verb > 0.7 and after not in ("of", "for", "between")
    if after == "of":
        return first.verb > 0.6
    return (first.verb > 0.05 and (first.verb > 0.3 or after not in ("", "for"))) or first.adjective > 0.2


def _is_definite(words: list[str], head: int, surely_a_noun: bool) -> bool:
    """As in "the act of", "the handle of a churn" and "the sound a duck makes"."""
    marks, whole = usage(words[head]).marks, words[head + 2 : head + 3]
    if not whole or any(word.endswith(("'s", "s'")) for word in words[:head]):
        return False
    if words[head + 1] == "to":
        return not head and words[0] in ("ability", "inability", "right", "power")
    if words[head + 1] != "of":
        return "the" in marks and words[head + 1] in ("a", "an", "you", "your") and has_a_clause(words[head:])
    if words[head] in ("kind", "sort", "type", "piece", "bit", "part", "member"):
        return words[head] == "part" and bool(RELATIVES.intersection(words))
    if whole[0] in ("a", "an", "your"):
        return surely_a_noun or bool(marks)
    return "the" in marks and not (head and marks & {"count", "mixed"})


def _names_a_kind(words: list[str], head: int) -> bool:
    """As "Welsh pudding" and "drink made from" do. "Old rope picked apart" names only stuff."""
    after = " ".join(words[head + 1 : head + 2])
    described = any(usage(word).adjective >= 0.5 for word in words[:head])
    return after in ("that", "which", "made", "used") or (described and usage(after).past < 0.5)


def _alternatives_are_counted(words: list[str], head: int) -> bool:
    """Not so in "cloth or rag" or "bread and butter knife"."""
    others = (usage(words[at - 1]) for at in range(1, head) if words[at] in _JOINERS)
    return all(other.describing > 0.2 or ("count" in other.marks and other.noun > other.plural) for other in others)
