"""Roman numerals. Capitals cannot be trusted, so "i", "v" and "mix" are numerals only in company that says so."""

import re

from voicegame.first_names import first_names
from voicegame.language.numbers import written_out
from voicegame.words.tidying import spelling
from voicegame.words.tidying.lexicon import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, is_a_common_noun, usage
from voicegame.words.tidying.steps import LONE, Found, after, before, headed_list, rule
from voicegame.words.wordlists import word_set

_NUMERAL = r"(?=[ivxlcm])m{0,2}(?:c[md]|d?c{0,3})(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})(?<=\w)"
_VALUES = dict(zip("ivxlcdm", (1, 5, 10, 50, 100, 500, 1000), strict=True))
_HAS_OTHER_USES = word_set("i v x vi xi xx xxx iv")
_COUNTED_IN_ORDER = word_set("century dynasty legion olympiad corps")
_OF_THE_SPEAKER = word_set("think guess reckon suppose know knew met like love hate mean saw believe don't can't")


def _value(numeral: str) -> int:
    values = [_VALUES[letter] for letter in numeral]
    return sum(-value if value < later else value for value, later in zip(values, [*values[1:], 0], strict=True))


def _is_a_rulers(found: Found, *, surely_a_numeral: bool) -> bool:
    name, listed = before(found), headed_list("numbered")
    if name in listed["series"] or not name.isalpha() or name in FUNCTION_WORDS:
        return False
    if name in listed["ruler"]:
        return before(found, 2) not in ("a", "an") or usage(after(found)).nominal > 0.5
    if surely_a_numeral and before(found, 2) in listed["ruler"]:
        return True
    is_a_name = not is_a_common_noun(name) and not (usage(name).verb + usage(name).describing + usage(name).plural)
    return is_a_name and (before(found, 2) in listed["title"] or (surely_a_numeral and name in first_names()))


def _is_in_a_series(found: Found) -> bool:
    """Not so in "the part I like" or "a mark x on a map"."""
    name, following = before(found), usage(after(found))
    if (before(found, 2), name) == ("world", "war"):
        return True
    if name not in headed_list("numbered")["series"]:
        return False
    if found[1] == "i":
        is_a_verb = following.verb + following.past + following.adverb > 0.3 or after(found) in AUXILIARIES
        return not is_a_verb and "'" not in after(found) and before(found, 2) not in DETERMINERS - {"a"}
    return found[1] != "x" or name in ("chapter", "book", "volume", "canto", "psalm", "part", "article")


def _in_words(found: Found) -> str:
    numeral = found[1]
    is_small = set(numeral) <= set("ivx")
    if not is_small and (len(numeral) < 2 or spelling.uses(numeral)):
        return found[0]
    sure = numeral not in _HAS_OTHER_USES and (is_small or len(numeral) > 3)
    number = _value(numeral)
    if is_small and _is_a_rulers(found, surely_a_numeral=sure or numeral == "iv"):
        is_the_speaker = numeral == "i" and after(found) in _OF_THE_SPEAKER
        return found[0] if is_the_speaker else f"the {written_out(number, 'ordinal')}"
    follows_a_name = before(found) == "the" and before(found, 2) in headed_list("numbered")["ruler"]
    if found[2] or follows_a_name or after(found) in _COUNTED_IN_ORDER:
        return written_out(number, "ordinal") if is_small and len(numeral) > 1 else found[0]
    if _is_in_a_series(found):
        return written_out(number)
    if is_small and re.search(r"\b(?:numerals?|letters|written|writing|clock)\b", found.string):
        return "-".join(numeral)  # the letters are the point
    if numeral == "iv":
        return "i-v" if before(found) in DETERMINERS else "four"
    return written_out(number, "year" if number > 1000 else "cardinal") if sure else found[0]


ROMAN_NUMERALS = rule(
    "roman numeral",
    (r"\bww ?(?=(?:ii?|[12])\b)", "world war "),
    (rf"{LONE}({_NUMERAL})(th)?(?![\w-]|'(?!s\b)|\.\w)", _in_words),
)
