"""Texting shorthand and evident typos, written out."""

import re
from functools import cache, partial

from voicegame.words.tidying import spelling
from voicegame.words.tidying.fillers import is_mentioned
from voicegame.words.tidying.lexicon import ARTICLES, DETERMINERS, FUNCTION_WORDS, PARTICLES, PREPOSITIONS, usage
from voicegame.words.tidying.steps import END, LONE, Found, Rule, after, before, headed_list, rule, where
from voicegame.words.wordlists import word_set

_WORD = re.compile(r"[\w']+")
_ABOUT_LETTERS = re.compile(
    r"\b(?:letters?|alphabet|vowels?|consonants?|(?:mis)?spel\w+|pronounc\w+|silent|capital|double|vitamin|algebra)\b"
    rf"|{LONE}[b-hj-mo-qstvx-z]{END}"
)
_BEFORE_TO = word_set("used how way able unable want wants going trying tries need needs likes means has have")
_BEFORE_FOR = word_set("used word name term slang short")
_PERIODS = word_set("day week month year time night hour minute penny pound dollar head side piece")
_OBJECTS = word_set("a an the your ur someone something")


def _is_no_letter(found: Found) -> bool:
    return not _ABOUT_LETTERS.search(found.string) and before(found) not in DETERMINERS - {"that"}


def _is_you(found: Found) -> bool:
    is_described = usage(before(found)).adjective > 0.5 and usage(after(found)).verb < 0.3
    return _is_no_letter(found) and not is_described and after(found) not in ("shape", "shaped", "turn", "bend", "boat")


def _is_are(found: Found) -> bool:
    has_a_subject = before(found) in ("you", "u", "they", "we", "who", "that", "which", "there")
    return _is_no_letter(found) and (has_a_subject or usage(before(found)).plural > 0.7)


def _is_and(found: Found) -> bool:
    """It joins two of a kind: "fish n chips", "big n hairy", but not "an extra n" or "with n sides"."""
    left, right = usage(before(found)), usage(after(found))
    alike = (min(left.nominal, right.nominal), min(left.describing, right.describing), min(left.verb, right.verb))
    is_a_pair = max(alike) > 0.25 or {before(found), after(found)} <= PARTICLES | {"in", "on"}
    return _is_no_letter(found) and (is_a_pair or (left.nominal > 0.5 and after(found) in ARTICLES))


def _is_to(found: Found) -> bool:
    last, following = before(found), after(found)
    if following == "be":
        return True
    if following in _OBJECTS:
        moves = usage(last).verb + usage(last).verb_s + usage(last).verb_ing + usage(last).past > 0.5
        return (moves or last in ("next", "close", "back")) and after(found, 2) not in _PERIODS
    governs = after(found, 2) in _OBJECTS and usage(following).verb > 0.1 and not usage(following).plural
    return (last in _BEFORE_TO or not last) and (usage(following).verb > 0.7 or governs)


def _is_for(found: Found) -> bool:
    last, following = before(found), after(found)
    if last in FUNCTION_WORDS or not last.isalpha():
        return False
    if following in _OBJECTS:
        return after(found, 2) not in _PERIODS
    if last in _BEFORE_FOR:
        return following not in ("times", "days", "years", "letters", "or", "to", "and")
    return usage(following).verb_ing > 0.3 and usage(last).nominal > 0.5


@cache
def _respellings() -> dict[str, str]:
    return {written: said for said, forms in headed_list("respellings").items() for written in forms}


def _is_in_play(written: str, word: str) -> bool:
    return any(len(part) > 2 and written.startswith(part[: max(4, len(part) - 2)]) for part in _WORD.findall(word))


def _leads_on(found: Found) -> bool:
    """As in "what you say b4 your bath", where nothing is quoted."""
    return after(found) in _OBJECTS or after(found) in ("u", "you")


def _written_out(found: Found, word: str) -> str:
    said = _respellings().get(found[0], found[0])
    if said == found[0] or _is_in_play(found[0], word) or (is_mentioned(found) and not _leads_on(found)):
        return found[0]
    # A "wat" is a temple and "Ur" a city, where no "what" or "your" could stand.
    is_a_noun = before(found) in ("a", "an") or (
        after(found) in {"", ",", "in"} and (before(found) in PREPOSITIONS or usage(before(found)).adjective > 0.5)
    )
    return found[0] if is_a_noun and said in ("what", "your", "because", "especially", "which", "though") else said


def _corrected(found: Found, word: str) -> str:
    written = found[0]
    if re.search(r"([a-z])\1\1", written) and not spelling.is_word(written):
        shorter = (re.sub(r"([a-z])\1{2,}", kept, written) for kept in (r"\1\1", r"\1"))
        likeliest = max(shorter, key=spelling.uses)
        right = likeliest if len(likeliest) > 1 and len(set(written)) > 1 and spelling.uses(likeliest) else written
    else:
        stem, mark, ending = written.partition("'")
        right = written if mark and ending not in ("", "s") else spelling.corrected(stem) + mark + ending
    return right if right != written and not _is_in_play(written, word) else written


def _each_word(name: str, respelt: partial[str]) -> Rule:
    return Rule(name, partial(_WORD.sub, respelt))


def respelling(word: str) -> tuple[Rule, ...]:
    """The word in play is left as it is."""
    return _each_word("shorthand", partial(_written_out, word=word)), _each_word("typo", partial(_corrected, word=word))


FIGURES_FOR_WORDS = rule(
    "shorthand",
    (r"(?<!\S)(?<!\d )2(?= [a-z])", where(_is_to, "to")),
    (r"(?<= )4(?= [a-z])", where(_is_for, "for")),
    only_with="[24]",
)
LETTERS_FOR_WORDS = rule(
    "shorthand",
    (rf"{LONE}ur(?= (?:an?|the|not|so|too) )", "you're"),
    (rf"{LONE}u{END}", where(_is_you, "you")),
    (r"(?<=\w )r(?= \w)", where(_is_are, "are")),
    (r"(?<=\w )(?:n|'n')(?= \w)", where(_is_and, "and")),
    (r"(?<=\w )w(?= (?:an?|the|your|no) )", where(_is_no_letter, "with")),
    (r"\b(you|who) cant\b(?= \w)", r"\1 can't"),
    (
        r"\b(that|which) cant\b(?= (\w+))",
        where(lambda found: found[2] == "be" or usage(found[2]).verb > 0.2, r"\1 can't"),
    ),
    (r"\b(you|that|who|which) wont\b", r"\1 won't"),
    only_with=r"\b(?:ur?|[rnw]|cant|wont)\b",
)
