"""Signs and abbreviations become words, and every pause a comma."""

from voicegame.words.tidying import spelling
from voicegame.words.tidying.lexicon import (
    ARTICLES,
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    RELATIVES,
    usage,
)
from voicegame.words.tidying.measures import RATE
from voicegame.words.tidying.steps import END, LONE, OPENER, Found, after, before, rule, where

_POINTS = {"n": "north", "s": "south", "e": "east", "w": "west"}
_PLACES = r"(?:america|africa|asia|europe|atlantic|pacific|pole|sea|wales|ireland|england|india|indies)"
_KEPT_QUOTE = "\ue000"  # a private character, which no plain text has


def _full_stop(found: Found) -> str:
    """A recogniser puts one wherever the speaker drew breath: "A small. Net. For hair"."""
    last, following = before(found), after(found)
    if found[1] and following not in ("to", "when"):
        return " " if last in DETERMINERS | CONJUNCTIONS or last in ("of", "is") else ", "
    wants_more = last in DETERMINERS | PREPOSITIONS | CONJUNCTIONS | RELATIVES | AUXILIARIES or (
        usage(last).describing > 0.5 and not ARTICLES.isdisjoint((before(found, 2), before(found, 3)))
    )
    carries_on = following in (PREPOSITIONS | CONJUNCTIONS | RELATIVES) - {"to", "when"} or (
        usage(following).past > 0.5 and after(found, 2) in PREPOSITIONS
    )
    return " " if wants_more or carries_on or (following == "to" and usage(last).past > 0.5) else ", "


def _unquoted(found: Found) -> str:
    """Quotes stay where they alone show that a word is talked about: "an extra 'n'", "to say 'um'"."""
    word = found[2]
    is_inside = bool(before(found) or after(found).isalpha()) and word.isalpha()
    if is_inside and (len(word) < 3 or word in FUNCTION_WORDS or not spelling.is_word(word) or word in ("erm", "huh")):
        return f"{_KEPT_QUOTE}{word}{_KEPT_QUOTE}"
    return word


SIGNS = rule(
    "sign",
    (rf"{LONE}w/o(?:ut)?\b", "without"),
    (rf"{LONE}b/c\b", "because"),
    (rf"{LONE}s/o\b", "someone"),
    (rf"{LONE}w/", "with "),
    (r"\band ?/ ?or\b", "and or"),
    (r",? \(?e\. ?g\b\.?,?| eg\b\.?", " such as "),
    (r"\bi\. ?e\b\.?", ","),
    (rf"{LONE}(?<!\.)([nsew])\. ?(?={_PLACES})", lambda found: f"{_POINTS[found[1]]} "),
    (rf"{LONE}v\. (?=(\w+))", where(lambda found: usage(found[1]).adjective + usage(found[1]).adverb >= 0.5, "very ")),
    (r"\besp\.", "especially "),
    (r"(?<!\w)([-+])ve\b", lambda found: "negative" if found[1] == "-" else "positive"),
    (r"\b(espec|usu|orig|approx|vs|mr|mrs|ms|dr|st|mt)\.", r"\1 "),
    (r",? (?:etc\b\.?|&c\b\.?)", " and so on"),
    (r"(?<=\w) ?& ?(?=\w)|(?<=\w) \+ (?=\w)|(?<=\w\w)\+(?=\w)", " and "),
    (r"(?<=\b[a-z])\+", " plus "),
    (r"(?<=\b[a-g])[#♯]", " sharp "),
    (r"(?<=\b[a-g])♭", " flat "),
    (r"(?<=\w) @ (?=\w)", " at "),
    (r"(?<=\w) ?(?:->|→|=>) ?(?=\w)", " to "),
    (r"(?<=\w) ?(?:!=|≠) ?(?=\w)", " is not "),
    (
        rf"(?:(?<=s)|(?<=feet)|(?<=pence)|(?<=dollar)|(?<=pound)) ?/ ?(?={RATE})",
        " per ",
    ),
    (r"(?<=[a-z]) ?/ ?(?=[a-z])", " or "),
    only_with=r"[^a-z ,']|\be(?:g|tc)\b",
)
PUNCTUATION = rule(
    "punctuation",
    (r"(?<![\w.])[a-z](?:\.[a-z])+\b\.?", lambda found: "-".join(found[0].replace(".", ""))),
    (r"\.{2,}", " "),
    (rf"(?<!\b[a-z])[.!?]+ (?=({OPENER})?)", _full_stop),
    (r"(?<=\w)–(?=\w)", "-"),
    (r"[;:=–—]| -+ |--+", ", "),
    (rf"(?<![\w'])(['\"])([\w-]+)\1{END}", _unquoted),
    (rf"[^\w ,'{_KEPT_QUOTE}-]|_", " "),
    (r"(?<![\w'])'+([^']*\w)'+(?!\w)", r"\1"),
    (rf"(?<![\w{_KEPT_QUOTE}])['-]+|(?<![\ws])'|(?<!s)'(?!\w)|-+(?![\w{_KEPT_QUOTE}])", " "),
    (_KEPT_QUOTE, "'"),
    (r" ?,[ ,]*", ", "),
    (r"^[ ,]+|[ ,]+$", ""),
    # Dictated, it has no hyphen.
    (
        rf"{LONE}((?:twen|thir|for|fif|six|seven|eigh|nine)ty) "
        rf"(one|two|three|four|five|six|seven|eight|nine|first|third|(?:four|fif|six|seven|eigh|nin)th){END}",
        r"\1-\2",
    ),
)
