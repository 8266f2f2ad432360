"""What a dictionary prints around a meaning: the word itself, labels, notes on usage, and brackets."""

import re
from functools import partial

from voicegame.words.tidying import spelling
from voicegame.words.tidying.lexicon import (
    CONJUNCTIONS,
    FUNCTION_WORDS,
    PARTICLES,
    PREPOSITIONS,
    RELATIVES,
    usage,
)
from voicegame.words.tidying.steps import OPENER, Found, Rule, after, before, headed_list, rule, where

PART = r"(?:noun|verb|adjective|adverb|interjection)"
_SHORT_PART = r"(?:n|v|vb|vt|vi|v\. ?[ti]|adj|adv|pl|interj)"
_BRACKETED = r"[(\[{]([^()\[\]{}]*)[)\]}]"
_LITTLE_WORD = rf"['\"]?(?:{'|'.join(sorted(PREPOSITIONS | PARTICLES))}|the)['\"]?"
_GRAMMAR_NOTE = (
    r"(?:(?:usually|often|chiefly|always|only|sometimes|generally|commonly|mostly) )?"
    rf"(?:(?:followed by|used with|(?<=[(\[])with|(?<=ly )with|(?<=often )with) {_LITTLE_WORD}(?: or {_LITTLE_WORD})?"
    r"|(?:used )?(?:in|as) (?:the |an? )?(?:plural|singular|passive|negative|combination)|used figuratively)"
)
_NOT_LABELS = frozenset({"etc", "eg", "ie", "e", "mr", "mrs", "dr", "st"})


def headword(word: str) -> Rule:
    return Rule("headword", partial(_without_headword, word=word))


def _without_headword(text: str, word: str) -> str:
    if not word or word not in text:
        return text
    named = (
        rf"^\W*(?:(?:the (?:word|definition of|meaning of)|my definition (?:of|for)|an?|the|to) )?\W?{re.escape(word)}"
    )
    link = r"(?:s?[^\w:]{0,2} (?:is defined as|is|are|means|meaning|refers to)\b|\W? ?(?:[:=,.–—]|- ))"
    ahead = rf"{OPENER}|{PART}\b|{_SHORT_PART}\.|[/(\[]"
    return re.sub(rf"{named}(?:{link}|['\"]? (?={ahead}))(?: ?/[^/]+/)?[ ,:]*(?=\S)", "", text)


def _is_a_label(inside: str, *, first: bool) -> bool:
    """Whether it is all labels and abbreviations, with at least one that can be nothing else."""
    kinds = headed_list("labels")
    sure = kinds["part"] | kinds["usage"] | (kinds["region"] | kinds["trade"] if first else frozenset())
    possible = sure | kinds["region"] | kinds["trade"] | kinds["filler"] | {"1913"}
    words = re.findall(r"([^\W_]+(?:-\w+)?)(\.?)", inside.replace("u-s", "us").replace("u.s", "us"))
    short = {word for word, dot in words if dot and word.isalpha() and (len(word) < 3 or not spelling.uses(word))}
    if any(word in _NOT_LABELS or word not in possible | short for word, _ in words):
        return False
    return any(word in sure or (dot and (first or not spelling.is_word(word) or len(word) == 1)) for word, dot in words)


def _unlabelled(found: Found) -> str:
    first = not re.search(r"\w", re.sub(_BRACKETED, "", found.string[: found.start()]))
    inside = found[1].strip()
    if first and inside in headed_list("labels")["field"]:
        return f"(in {inside})"
    if not _is_a_label(inside, first=first or found[0].startswith("[")):
        return found[0]
    is_square_or_short = found[0].startswith("[") or "." in inside or inside in headed_list("labels")["part"]
    # "A (formal) dance" and "steak cooked (rare)" say something of the thing, not of the word.
    describes = after(found).isalpha() and before(found).isalpha() and not re.match(OPENER, after(found))
    completes = usage(before(found)).past > 0.5 or before(found) in FUNCTION_WORDS
    names_a_thing = inside in ("fig", "dial", "arch", "poet", "local", "cant")
    return " " if first or is_square_or_short or not (describes or completes or names_a_thing) else found[0]


def _is_a_leading_label(found: Found) -> bool:
    """Without brackets it takes a stop and a fresh start: "Archaic. A hat", but not "humorous to a fault"."""
    return _is_a_label(found[1], first=True) and (found[1].endswith(":") or after(found) not in ("", "having", "being"))


def _is_a_short_part(found: Found) -> bool:
    """Not so in "n. american" or "v. small"."""
    if found[1] == "v":
        return usage(after(found)).adjective + usage(after(found)).adverb < 0.5
    return found[1] != "n" or after(found) not in headed_list("labels")["region"] | {"america", "africa", "pole", "sea"}


def _unbracketed(found: Found) -> str:
    """An aside gets commas, unless it reads straight on: "a (small) net", "to mend (nets)", "a net (for hair)"."""
    last, opening = before(found), found[1].strip().partition(" ")[0]
    if not last:
        is_an_aside = opening in PREPOSITIONS | {"said", "used", "when", "especially"} or re.match(OPENER, after(found))
        return f" {found[1]}, " if is_an_aside and found[1] not in FUNCTION_WORDS else _run_on(found)
    joins = opening in PREPOSITIONS | RELATIVES | CONJUNCTIONS
    if opening == "of" and not after(found).isalpha() and usage(last).describing > 0.2:
        return f", {found[1]}, "
    is_a_verb = before(found, 2) == "to" or usage(last).verb + usage(last).verb_s + usage(last).verb_ing > 0.5
    goes_on = usage(last).nominal < 0.5 and after(found).isalpha() and not joins
    reads_on = last in FUNCTION_WORDS or is_a_verb or goes_on or joins
    return _run_on(found) if reads_on else f", {found[1]}, "


def _run_on(found: Found) -> str:
    return f" {found[1]} "


LABELS = (
    rule(
        "list number",
        (r"^[^\w(\[.$£€-]*(?:[(\[]?\d{1,2}[)\]]|\d{1,2}\.|\(?[a-c]\)|[a-c]\.(?= (?:an?|the|to) ))\.? (?=[^\d])", ""),
        (r"^1\.(?=[a-z])", ""),
        (r"\(1\)(.*?)\(2\)(?:(.*?)\(3\))?(?:(.*?)\(4\))?", r" \1 \2 \3 "),
        (r"(?<=: )1[.)] (.*?) 2[.)] (?:(.*?) 3[.)] )?(?:(.*?) 4[.)] )?", r"\1, \2, \3, "),
        only_with=r"[.)\]]",
    ),
    rule(
        "label",
        (rf"[(\[]{_GRAMMAR_NOTE}\.?[)\]]|(?:;|--|—)[ —-]*{_GRAMMAR_NOTE}\W*$", " "),
        (r"[(\[](?:pl\.|plural|also (?:written|spelt|spelled)|(?:written|spelt|spelled) also) [\w -]+\.?[)\]]", " "),
        (_BRACKETED, _unlabelled),
        (rf"^\W*({_SHORT_PART})\. ", where(_is_a_short_part, "")),
        (rf"^[ .,:;]*((?:[\w-]+[.,]? ){{0,3}}?[\w-]+[.:]) (?={OPENER}|\()", where(_is_a_leading_label, "")),
        (rf"^\W*(?:{PART}|{_SHORT_PART}|obs|archaic|slang|dialect|informal|colloq) ?(?::|(?<=obs)\.) ", ""),
        only_with=r"[(\[{.:;—-]",
    ),
    rule(
        "brackets",
        (r"(?<=[a-z])\(([a-z]{1,3})\)|(?<![\w)])\(([a-z]{1,4})\)(?=[a-z])", r"\1\2"),
        (_BRACKETED, _unbracketed),
        only_with=r"[)\]}]",
    ),
)
