"""What a speaker says around a meaning, or while looking for it.

Nearly all of these words can be the meaning too: "well to do", "means to an end", "a friend of a friend of mine". So
each goes only where the words beside it leave no doubt.
"""

import re

from voicegame.words.tidying.apparatus import PART
from voicegame.words.tidying.lexicon import (
    ARTICLES,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    INDEFINITES,
    PREPOSITIONS,
    RELATIVES,
    usage,
)
from voicegame.words.tidying.steps import END, LONE, OPENER, Found, after, before, rule, where
from voicegame.words.wordlists import word_set

_MENTIONING = word_set("say says saying said word words sound letters go goes going write writes writing typing type")
_NAMING = word_set("short slang word term name abbreviation stands")
_THING = r"(?:an?|the|someone|somebody|something)\b(?!['-])"
_ANSWER = r"(?:it's|its an?|it (?:is|means)|this is|i (?:think|reckon|guess|say|would)|i'[dlm]|my|(?:ok|okay|so|well),)"
_I_THINK = r"i(?: think| reckon| guess| believe| say| would say|'d say|'ll say|'m going with)"
_HEADING = "(?:the answer|definition) is|(?:definition|def|meaning|answer|means),"
_UNSURE = "maybe|probably|perhaps|basically|obviously"
_PHRASE_OPENER = r"(?:an?|the|to|of|for|with|in|who|that|it's|someone)"
_NOT_AFTER_A_NOUN = PREPOSITIONS | RELATIVES | CONJUNCTIONS


def is_mentioned(found: Found) -> bool:
    """Whether a word is talked about rather than used: "to say um", "short for lol", "to um and ah"."""
    last = before(found)
    if last in _MENTIONING or (last == "for" and before(found, 2) in _NAMING):
        return True
    is_awaited = last in ARTICLES or last in ("to", "like") or (last in ("in", "with") and "end" in before(found, 2))
    return is_awaited and after(found) in {"", "and", "or", "sound", "noise", *RELATIVES}


def _hesitation(found: Found) -> str:
    if is_mentioned(found) and not found[0].startswith(","):
        return found[0]
    return ", " if found[0].startswith(",") and _parts_two_phrases(found) else " "


def _parts_two_phrases(found: Found) -> bool:
    """As in "a crust, um, bread", where the comma must outlive the hesitation."""
    is_a_verb = before(found, 2) in {"to", *RELATIVES}
    return (
        usage(before(found)).nominal > 0.7
        and not is_a_verb
        and (after(found) in ARTICLES or usage(after(found)).nominal > 0.7)
    )


def _interrupts(found: Found) -> bool:
    """As in "a, like, hat", and not in "a spring, well, or fountain"."""
    wants_more = before(found) in DETERMINERS | _NOT_AFTER_A_NOUN | {"is", "it's", "means"}
    return wants_more or after(found) in (PREPOSITIONS | RELATIVES) - {"to"}


def _is_a_stammer(found: Found) -> bool:
    """A letter before a noun or a participle is its name: "a c-clamp", "s-shaped"."""
    word = usage(found[3])
    return bool(found[2]) or len(found[1]) > 1 or (word.adjective > 0.7 and not re.search("(?:ed|like)$", found[3]))


def _is_a_fresh_start(found: Found) -> bool:
    """As in "for a for a horse", and not in "a hat, a hat stand" or "the day before the day before"."""
    words = found[1].split()
    if FUNCTION_WORDS.issuperset(words):
        return words[-1] in ARTICLES | RELATIVES | {"is"} and words[0] != "that"
    if words[-1] in RELATIVES or (words[0] in ARTICLES and usage(words[-1]).adjective > 0.7):
        return bool(after(found))
    return not found[2] and not before(found) and words[0] in ARTICLES and FUNCTION_WORDS.isdisjoint(words[1:])


def _is_no_synonym(found: Found) -> bool:
    """As "okay" is in "okay, fine" and "okay, but dull"."""
    rest = found.string[found.end() :].split()
    return len(rest) > 1 and rest[0] not in ("but", "not", "or", "and") and not rest[0].endswith(",")


def _is_no_subject(found: Found) -> bool:
    """As "adjective" is in "adjective used as a noun"."""
    return after(found) not in _NOT_AFTER_A_NOUN and usage(after(found)).past + usage(after(found)).verb_ing < 0.5


def _is_a_hedge(found: Found) -> bool:
    """Not so in "to hit someone or something"."""
    return before(found) not in INDEFINITES | {"person", "somewhere"}


HESITATION = rule(
    "hesitation",
    (rf"(?:, )?{LONE}(?:u+m+|u+h+m*|e+r|e+r+m+|errr+|h+m+|mmm+|(?:ha){{2,}}h?|(?:he){{2,}}){END}(?!-),?", _hesitation),
    (rf"(?:, )?{LONE}(?:lo+l(?:ol)*|lmf?ao|rofl|omg|jk|idk|imh?o|tbh|btw|fyi|ngl|smh|xd|xoxo){END},?", _hesitation),
    (r", (?:you know|i mean),", " "),
    (r", (?:like|well|ah|oh),", where(_interrupts, " ")),
)
BROKEN_WORD = rule(
    "stammer",
    (r"\b([a-z]{1,4})-+ (?=\1)", ""),
    (rf"{LONE}([^\W\daeiouy_]{{1,3}})-((?:\1-)*)(?=(\1\w+))", where(_is_a_stammer, "")),
    only_with="-",
)
REPEAT = rule(
    "repeat",
    (
        rf"{LONE}({_PHRASE_OPENER}(?: [\w']+){{1,3}}?)(,?) \1{END}",
        where(_is_a_fresh_start, r"\1"),
    ),
    (rf"{LONE}(?<!letter )(?<!vitamin )(?<!an )(an?|the|and|or|who|which|it's)(?:,? \1{END})+", r"\1"),
    (rf"^(to|someone|something|when)(?:,? \1{END})+", r"\1"),
    # Only before its noun's complement can a preposition not be stranded: "a thing to sit on on Sundays".
    (rf"{LONE}(of|for|with|from|that) \1{END}", where(lambda found: usage(before(found)).nominal > 0.7, r"\1")),
    (r"^an,? (?=a \w\w)|^a,? (?=an )", where(lambda found: after(found, 2) not in FUNCTION_WORDS, "")),
)
PREAMBLE = rule(
    "preamble",
    (rf"^(?:(?:noun|n|pl)(?=,? {_THING})|(?:verb|vb?|v[ti])(?=,? to )|(?:adj|adv|obs|interj)),? ", ""),
    (rf"^(?:{PART}|(?:an? )?{PART}(?=, {OPENER})), |^(?:an? )?{PART} (?:meaning|that means) (?={OPENER})", ""),
    (r"^(?:adjective|adverb) ", where(_is_no_subject, "")),
    (r"^(?:let's see|let me think|yeah|(?:oh|ah)(?=,)),? ", ""),
    (r"^(?:ok|okay|alright|so), ", where(_is_no_synonym, "")),
    (
        rf"^(?:ok|okay|oh|ah|alright|all right|so|well|right|like|{_UNSURE}),? (?={_ANSWER})",
        "",
    ),
    (rf"^(?:ok|okay|oh|ah|alright|so|well|{_UNSURE}) (?=(?:so )?{_THING})", ""),
    (r"^(?:ok|okay) (?=so |to \w+ \w)(?!to (?:eat|drink|use|touch))|^(?:maybe|probably|basically) (?=to |when )", ""),
    (rf"^(?:all right|well|right|like|{_UNSURE}), (?={OPENER})", ""),
    (rf"^{_I_THINK}(?: that)?,? (?={OPENER}|(?:it|its|it's|this|that's|the word) )", ""),
    (r"^(?:my (?:definition|answer|fake|bluff|guess)(?: is|,)|the (?:definition|meaning) is),? (?!as )", ""),
    (
        rf"^(?:{_HEADING}|defined as|refers to),? (?={OPENER})",
        "",
    ),
    (r"^(?:it|this|that|this word|the word) (?:means|refers to|describes|is defined as),? ", ""),
    (r"^(?:it's|it is|this is|that's),? ", ""),
    (r"^(?:its|is|means) (?=an? |the |when |some(?:one|body|thing) )|^meaning (?=an? )", ""),
    (r"^(?:means|meaning) (?=to (\w+))", where(lambda found: usage(found[1]).verb > 0.3, "")),
    (r"^(?:of or (?:pertaining|relating)|pertaining) to\b", "relating to"),
)
HEDGE = rule(
    "hedge",
    (r", (?:i think|i guess|i reckon|you know)$", ""),
    (r",? or something(?: like that)?$", where(_is_a_hedge, "")),
    (rf", {PART}$", where(lambda found: not re.search(rf"word|speech|{PART}", found.string[: found.start()]), "")),
    only_with=",|something",
)
