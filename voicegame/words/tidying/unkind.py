"""Whether a fake insults somebody at the table. It takes both an insult and a player at whom it is aimed."""

import re
from collections.abc import Iterable
from functools import cache

from voicegame.plain import folded, plain
from voicegame.words.tidying.lexicon import DETERMINERS, FUNCTION_WORDS, POSSESSIVES, is_a_common_noun, usage
from voicegame.words.tidying.steps import headed_list
from voicegame.words.wordlists import word_set

_PLAYER = "@"  # stands for a name in the patterns below
_LIKENED = (
    r"(?:^|,|\b(?:(?<!not )(?<!who )(?<!that )like|as|than|called|named|aka|eg|ie|e g|i e|namely|especially|example"
    r"|(?:word|name|term|slang|short) for|(?:describ|resembl|mean)\w*|see|at you|is|its|thats|after|of you))"
    r"(?: ,)?(?: (?:my|our|your|uncle|aunt|auntie|cousin|little|old|big|poor))* @"
)
_IS = r"(?:s|is|was|being|has|looks?|smells?|sounds?|acts?|eats like|sings like|stinks|sucks|reeks)"
_GOES_ON = rf"(?: ,|$| (?:{_IS}(?<! s)|does|who|when|and|or|but|in|on|at|after|over|here)\b)"
_DEGREE = r"(?: (?:an?|the|such|so|as|like|of|just|very|really|total|complete|big|great|old|little|bit|too|always))*"
_IS_SAID_TO_BE = rf"(?: (?!s (?!an? |so |such |really |very )){_IS}| the| you)"  # and not "Ben's fat cat"
_AIMED = (
    rf"(?=.*{{insult}}).*{_LIKENED}(?: s)?{_GOES_ON}",  # an idiot like Ben
    r".*{slur}(?: person| man| woman| boy| girl)?(?: ,)?(?: just| such| a bit)? (?:like|as|than) @(?! s\b)",
    r"(?=.*{insult}).*\b(?:like|as|than) you$",
    r".*{insult}(?: (?:old|little|big|face))? @",  # smelly Ben
    rf".*@(?: ,)?(?: who)?(?:{_IS_SAID_TO_BE}| ,)(?: (?!not |never |afraid |scared )\w+){{{{0,3}}}} {{insult}}",
    rf".*@(?: s {{body}})?(?! has){_IS_SAID_TO_BE}{_DEGREE} {{slur}}(?! \w+(?:er|ist)\b)",  # Ben is a pig
    r".*@ s(?: \w+)? {insult}(?: ,|$)",  # Ben's stupid
    r".*@ .*\b(?:he|she)(?: is| s|s)(?: \w+){{0,2}} {insult}",  # what Ben does because he is lazy
    r".*@(?: \w+ly| always)? {insult}(?<!hates)(?<!hated)",  # Ben stinks
    r".*@ (?:smells|looks bad)(?: ,|$| so| really)",
    rf"(?=.*{{insult}}).*@ (?:{_IS}(?<! s)(?: like| one)?(?: ,|$)|s(?: \w+)? {{body}})",  # Ben's ugly face
)
_BEFORE_A_PERSON = word_set(
    ", like as than called named aka eg ie for see is namely especially example hate hates what"
)
_AFTER_A_PERSON = word_set(", s is was has does looks smells sounds stinks sucks")
_TITLES = word_set(
    "mum mom mummy mommy dad daddy gran granny grandma grandpa grandad nan nana uncle aunt auntie mother father"
)


def is_unkind(text: str, names: Iterable[str]) -> bool:
    """`names` are the players'. Capitals count for nothing, as a recogniser may write none."""
    marked = _with_players_marked(_words(text), names)
    return any(pattern.match(marked) for pattern in _patterns())


def _words(text: str) -> list[str]:
    """With a comma for each pause, and "'s" as a word."""
    apart = re.sub(r"(?<!\bit)(?<!\bthat)['’]s\b", " s", plain(text).casefold())
    clauses = filter(None, map(folded, re.split(r"[,;:!?()=–—]|(?<!\b\w)\.| - ", apart)))
    return " , ".join(clauses).split()


def _with_players_marked(words: list[str], names: Iterable[str]) -> str:
    called = {tuple(each) for name in map(_words, names) for each in (name, name[:1], name[-1:]) if each}
    for name in sorted(called - {(word,) for word in DETERMINERS | {"s"}}, key=lambda name: (-len(name), name)):
        for at in reversed(range(len(words))):
            end = at + len(name)
            if tuple(words[at:end]) == name and _is_a_person(name, [",", *words[:at]], [*words[end:], ","]):
                words[at:end] = [_PLAYER]
            elif words[at] == f"{name[0]}s" and not name[1:] and not _is_a_word(words[at]):
                words[at : at + 1] = [_PLAYER, "s"]  # "bens face"
    return " ".join(words)


def _is_a_person(name: tuple[str, ...], before: list[str], after: list[str]) -> bool:
    """Not so in "an ugly mark", "a fool who will not learn" or "as foul as rose water"."""
    if name[1:] or (name[0] in _TITLES and before[-1] not in DETERMINERS - POSSESSIVES):
        return True
    if before[-1] in DETERMINERS:
        return False
    if not _is_a_word(name[0]):
        return True
    if before[-1] in _BEFORE_A_PERSON:
        return after[0] in _AFTER_A_PERSON or (before[-1] != "," and after[0] in ("who", "when", "and", "after"))
    is_described = not DETERMINERS.isdisjoint(before[-3:]) and before[-1] not in FUNCTION_WORDS
    return after[0] in _AFTER_A_PERSON - {","} and not is_described


def _is_a_word(name: str) -> bool:
    found = usage(name)
    return name in FUNCTION_WORDS or bool(found.verb + found.verb_s + found.describing) or is_a_common_noun(name)


@cache
def _patterns() -> list[re.Pattern[str]]:
    listed = {
        kind: sorted(" ".join(map(_with_endings, item.split())) for item in items)
        for kind, items in headed_list("insults").items()
    }
    kinds = {kind: rf"(?<!not )\b(?:{'|'.join(forms)})\b" for kind, forms in listed.items()}
    return [re.compile(pattern.format(**kinds)) for pattern in _AIMED]


def _with_endings(word: str) -> str:
    if len(word) < 3:
        return word
    stem = {"y": f"{word[:-1]}[yi]", "e": f"{word}?"}.get(word[-1], f"{word}{word[-1]}?")
    return f"(?:{word}s?|{stem}(?:es|ed|er|est|ing|y))"
