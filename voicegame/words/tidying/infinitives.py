"""A verb's meaning as a dictionary gives it, starting with "to"."""

from voicegame.words.tidying.articles import has_a_clause, head_of
from voicegame.words.tidying.lexicon import (
    DETERMINERS,
    FUNCTION_WORDS,
    NUMBERS,
    PARTICLES,
    PRONOUNS,
    RELATIVES,
    base_verb,
    is_compound,
    usage,
)
from voicegame.words.wordlists import word_set

_MISHEARD_TO = word_set("two too")
_HELPERS = word_set("be being have having has do doing does")
_JOINERS = word_set("and or then ,")
_BEFORE_AN_OBJECT = (DETERMINERS | PRONOUNS) - word_set("i he she we they")


def as_infinitive(words: list[str], *, surely_a_verb: bool) -> list[str]:
    """The same words if they are no verb phrase, or already start with "to"."""
    phrase = words[1:] if surely_a_verb and words[0] in _MISHEARD_TO else words
    at = next((at for at, word in enumerate(phrase) if not _is_adverb(word)), 0)
    if not phrase or not _opens_with_a_verb(phrase[at:], surely_a_verb):
        return words
    verb = usage(phrase[at])
    if at and verb.adjective > 0.2 and not phrase[at + 1 :]:
        return words  # "pleasantly plump"
    if verb.verb or phrase[at] in ("be", "have", "do"):
        misread = phrase != words and (verb.adjective > 0.4 or verb.nominal > 0.6)  # "too slow", "two fish"
        return words if misread and not _BEFORE_AN_OBJECT.intersection(phrase[at + 1 : at + 2]) else ["to", *phrase]
    return ["to", *phrase[:at], *_uninflected(phrase[at:])] if surely_a_verb and phrase == words else words


def _is_adverb(word: str) -> bool:
    return word in ("not", "never") or (word.endswith("ly") and usage(word).adverb > 0.5)


def _opens_with_a_verb(words: list[str], surely_a_verb: bool) -> bool:
    first, after = usage(words[0]), " ".join(words[1:2])
    share = first.verb + first.verb_s + first.verb_ing
    if words[0] in _HELPERS:
        return surely_a_verb and bool(after)
    if not share or words[0] == "relating":
        return False
    if first.verb_s and first.noun and after in ("to", "of"):
        return False  # "means to an end"
    if first.past > share:  # "lay eggs" and "fell a tree", but not "found in wells"
        return surely_a_verb and first.verb > 0 and (after in _BEFORE_AN_OBJECT or usage(after).nominal > 0.5)
    governs = after in _BEFORE_AN_OBJECT or _is_adverb(after)
    if not surely_a_verb:
        return first.verb == 1 or (first.verb > 0.8 and governs and not has_a_clause(words))
    if governs:
        return share > 0.5 or not has_a_clause(words)
    if share < 0.9 and _names_a_thing(words):
        return False
    if after == "of":
        return share > 0.7
    if first.verb_ing:
        return first.adjective < 0.6 and share > (0.05 if after else 0.1) and not is_compound(words[0], after)
    return share > (0.3 if first.verb_s or first.adjective > 0.5 else 0.02 if after in PARTICLES else 0.1)


def _names_a_thing(words: list[str]) -> bool:
    """As in "short rest", "dance done by miners" and "cook who sings"."""
    head = head_of(words)
    if head is None:
        return False
    noun, after = usage(words[head]), " ".join(words[head + 1 : head + 2])
    if head:  # as an object, a count noun would have had an article
        first = usage(words[0])
        return noun.noun > noun.plural and (first.noun > 0.85 or ("count" in noun.marks and first.verb < 0.6))
    return after in RELATIVES or (usage(after).past > 0.5 and FUNCTION_WORDS.issuperset(words[2:3]))


def _uninflected(words: list[str]) -> list[str]:
    """The first verb, and those joined to it in the same form: "running and hiding", "eats a lot and sleeps"."""
    ending = "ing" if words[0].endswith("ing") else "s"
    plain = [base_verb(words[0]), *words[1:]]
    for at in range(1, len(words)):
        word = usage(words[at])
        if words[at - 1] not in _JOINERS:
            if words[at] in RELATIVES or (ending == "ing" and word.verb_ing > 0.3):
                break  # a later verb is joined to this one: "walking while eating and drinking"
        elif words[at].endswith(ending):
            governs = at == 2 or (_BEFORE_AN_OBJECT | NUMBERS).intersection(words[at + 1 : at + 2])
            if words[at] in _HELPERS or word.verb_ing > 0.05 or word.verb_s > (0 if governs else 0.7):
                plain[at] = base_verb(words[at])
    return plain
