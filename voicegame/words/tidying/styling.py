"""One style for every definition, so that nothing but its meaning says who wrote it or how.

Capitals are thrown away, even those of names. One recogniser writes none and typists differ, so to keep them would show
how a text arrived, and no list could give them back to every name.
"""

import re
from functools import lru_cache

from voicegame.plain import folded, plain
from voicegame.words.tidying import spelling
from voicegame.words.tidying.apparatus import LABELS, headword
from voicegame.words.tidying.fillers import BROKEN_WORD, HEDGE, HESITATION, PREAMBLE, REPEAT
from voicegame.words.tidying.lexicon import FUNCTION_WORDS, NAMED_BY_A_LETTER, NUMBERS
from voicegame.words.tidying.markup import MARKUP
from voicegame.words.tidying.punctuation import PUNCTUATION, SIGNS
from voicegame.words.tidying.quantities import QUANTITIES
from voicegame.words.tidying.roman import ROMAN_NUMERALS
from voicegame.words.tidying.shorthand import FIGURES_FOR_WORDS, LETTERS_FOR_WORDS, respelling
from voicegame.words.tidying.steps import LONE, Draft, Found, Rule, before, rule
from voicegame.words.wordlists import word_set

_VOWEL_SOUND = re.compile(
    r"(?!e[uw]|onc?e\b|oui|uni(?![mn]|de|ro)|unanim|u[bfkrstv][aeiou]|uk|usb?\b|u\b)[aeiou]"
    r"|h(?:our|onest|onou?r|eir)|[fhlmnrsx]\b"
)
_TAKES_AN_ARTICLE = re.compile(r"(?:^|, |\b(?:of|for|in|on|at|to|by|with|from|like|as|or|and|is|into|under) )$")
_NEVER_AFTER_AN_ARTICLE = FUNCTION_WORDS - NUMBERS - word_set("inside outside off")
_MOST_PASSES = 20


def styled(text: str, word: str = "") -> str:
    """A definition of `word` in that style: empty if nothing sayable is left, and the same if styled again."""
    draft = Draft(text)
    style(draft, word)
    return draft.text


def style(draft: Draft, word: str) -> None:
    rules = _rules_for(plain(word).lower())
    for _ in range(_MOST_PASSES):  # removing one thing can uncover another: "um, it means, like, n. a hat"
        if not draft.follow(rules):
            break
    if not folded(draft.text):
        draft.text = ""


@lru_cache(maxsize=8)
def _rules_for(word: str) -> tuple[Rule, ...]:
    """Whatever needs a sign or a stop comes before the punctuation goes."""
    return (
        *(*MARKUP, headword(word), *LABELS, ROMAN_NUMERALS, FIGURES_FOR_WORDS, *QUANTITIES, SIGNS, BROKEN_WORD),
        *(PUNCTUATION, HESITATION, REPEAT, PREAMBLE, HEDGE, LETTERS_FOR_WORDS, *respelling(word), _A_OR_AN),
    )


def _a_or_an(found: Found) -> str:
    following = folded(found[1]).partition(" ")[0]
    is_a_letter = found[0] == "a" and before(found) in {"an", *NAMED_BY_A_LETTER}  # "grade a eggs"
    # "Herb" is right either way, by the side of the Atlantic.
    if is_a_letter or following.startswith("herb") or found[1] in _NEVER_AFTER_AN_ARTICLE:
        return found[0]
    if _VOWEL_SOUND.match(following):
        return "an"
    is_spelt_out = not re.search("[aeiouy]", following) or (len(following) < 5 and not spelling.uses(following))
    if is_spelt_out and len(following) > 1:
        return found[0]  # "an mp"
    # Elsewhere a stray "an" is as likely to be "and".
    return "a" if _TAKES_AN_ARTICLE.search(found.string[max(found.start() - 8, 0) : found.start()]) else found[0]


_A_OR_AN = rule("a or an", (rf"{LONE}an?(?= ([a-z][\w-]*))", _a_or_an))
