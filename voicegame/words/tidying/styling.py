"""One style for every definition, so that nothing but its meaning says who wrote it or how.

Capitals are thrown away first and given back last, from a list. No step between can depend on them, which is why a
name comes out the same from a shouting typist, a recogniser that knows no capitals, and the deck.
"""

import html
import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from voicegame.language.numbers import in_words
from voicegame.plain import folded, plain
from voicegame.words.tidying import spelling
from voicegame.words.wordlists import items_of, lines_of, word_set

Rule = tuple[re.Pattern[str], str]


def _rules(*rules: tuple[str, str]) -> list[Rule]:
    return [(re.compile(pattern), replacement) for pattern, replacement in rules]


_PART = r"(?:noun|verb|adjective|adverb|interjection)"
_SHORT_PART = r"(?:n|v|vb|vt|vi|v\. ?[ti]|adj|adv|pl|interj)"
_USAGE = (
    r"(?:archaic|obsolete|obs|rare|dated|dialect|dial|slang|informal|formal|colloq|colloquial|literary|humorous|chiefly"
    r"|scot|brit|fig|plural|transitive|intransitive)"
)
_LABEL = rf"(?:{_PART}|{_SHORT_PART}|{_USAGE})"
_OPENER = r"(?:an?|the|to|someone|somebody|something|when|having|being|one who)\b"
_LONE = r"(?<![\w'-])"  # with _END, makes a word of what stands between them
_END = r"(?![\w'-])"
_NOT_A_LETTER_NAME = r"(?<!\ba )(?<!\ban )(?<!\bthe )(?<!letter )(?<!vitamin )(?<!capital )"

_MARKUP = _rules(
    (r"[‘’‚‛ʼ`′]", "'"),
    (r"[‐‑−]", "-"),
    (r"</?[a-z][\w:-]*(?: [^<>]*=[^<>]*)? ?/?>|<!--|-->|\[/?[biu]\]|\[sound:[^\[\]]*\]", " "),
    (r"\]\([^()\s]*\)|\b(?:https?://|www\.)\S+", " "),
    (r"(?<!\w):[a-z_]+:(?!\w)|(?<![\w])[:;=]['-]?[()dpo3/|*]+(?!\w)|(?<=\w)[:;]-?[()]+|<3+|\^_*\^|\bo_o\b", " "),
    (rf"[(\[] ?{_LABEL}\b(?:[.,; ]+{_LABEL}\b)*\.? ?[)\]]|\[\d+\]", " "),
    (r"(?<=[a-z])\(s\)", "s"),
    (r"\*+|~+", ""),
)
_SYMBOLS = _rules(
    (r"^\W*(?:\d{1,2}|[a-c])[.)] (?=\D)", ""),
    (rf"{_LONE}w/o(?:ut)?\b", "without"),
    (rf"{_LONE}b/c\b", "because"),
    (rf"{_LONE}s/o\b", "someone"),
    (rf"{_LONE}w/", "with "),
    (r"\band/or\b", "or"),
    (r",? \(?e\.g\b\.?,?| eg\b\.?", " such as "),
    (r"\bi\.e\b\.?", ","),
    (r"\b(esp|espec|usu|orig|approx|vs|mr|mrs|dr|st)\.", r"\1 "),
    (r",? etc\b\.?", " and so on"),
    (r"\b1[/⁄]2\b", " half "),
    (r"\b1[/⁄]4\b", " quarter "),
    (r"(?<=\d),(?=\d{3}\b)", ""),
    (r"\$(\d+)", r"\1 dollars"),
    (r"£(\d+)", r"\1 pounds"),
    (r"€(\d+)", r"\1 euros"),
    (r"\b1 (dollar|pound|euro)s\b", r"1 \1"),
    (r"(?<=\d) ?%", " percent"),
    (r"(?<=\d) ?°", " degrees "),
    (r"(?<=\w) ?[&+] ?(?=\w)", " and "),
    (r"(?<=\w) @ (?=\w)", " at "),
    (r"(?<=[a-z]) ?/ ?(?=[a-z])", " or "),
)
_PUNCTUATION = _rules(
    (r"(?<![\w.])([a-z])\.([a-z])(?:\.([a-z]))?\b\.?", r"\1-\2-\3"),
    (r"[.!?] (?:thank you|thanks(?: for watching)?|that's (?:it|all)|done)\W*$", ""),
    (r"\.{2,}", " "),
    (rf"[.!?]+ (?={_OPENER}|(?:it|they|usually|often|especially|also)\b)", ", "),
    (r"\b(\w{1,4})[-–—]+ (?=\1)", ""),
    (r"[;:=–—]| -+ |--+", ", "),
    (r"(?<!\d)\.|\.(?!\d)|[^\w ,'.-]|_", " "),
    (r"(?<![\w'])'+([^']*\w)'+(?!\w)", r"\1"),
    (r"(?<!\w)['-]+|(?<![\ws])'|(?<!s)'(?!\w)|-+(?!\w)", " "),
    (r" ?,[ ,]*", ", "),
    (r"^[ ,]+|[ ,']+$", ""),
)
_HESITATIONS = _rules(
    (
        rf"(?:, )?{_LONE}(?<!say )(?<!says )(?<!saying )(?<!word )(?<!sound )"
        rf"(?:u+m+|u+h+m*|e+r|e+r+m+|errr+|h+m+|mmm+|(?:ha){{2,}}h?|(?:he){{2,}}|lo+l(?:ol)*){_END},?",
        " ",
    ),
    (r", (?:like|you know|i mean|well|ah|oh),", " "),
    (rf"{_LONE}([^\W\daeiouy_]{{1,3}})-(?:\1-)*(?=\1\w)", ""),
    (rf"{_LONE}((?:an?|the|to|of|for|who|that|it's) (?:[\w']+ ){{0,2}}?[\w']+),? \1{_END}", r"\1"),
    (r"^an?,? (?=an? )", ""),
)
_PREAMBLES = _rules(
    (rf"^(?:(?:{_PART}|{_USAGE}|{_SHORT_PART}),? ){{1,3}}(?={_OPENER})(?<!rare )(?<!formal )(?<!dated )", ""),
    (rf"^(?:an? )?{_PART}(?:,| meaning| that means) ", ""),
    (rf"^(?:adjective|adverb|adj|adv|obs|(?:{_SHORT_PART}|archaic|obsolete|slang),) ", ""),
    (r"^(?:ok|okay|oh|ah|yeah|alright|all right|let's see|let me think),? ", ""),
    (rf"^(?:so|well|right|like|maybe|probably|perhaps|basically|obviously),? (?=it's |it |i |my |{_PART} )", ""),
    (rf"^(?:(?:so|well|right|like),|(?:so|well|maybe|probably|perhaps|basically|obviously),?(?= {_OPENER})) ", ""),
    (r"^i(?: think| reckon| guess| believe| say| would say|'d say|'ll say|'m going with)(?: that)?,? ", ""),
    (r"^(?:my (?:definition|answer|fake|bluff|guess)|the (?:definition|meaning|answer))(?: is|,),? ", ""),
    (r"^(?:it|this|that|this word|the word) (?:means|refers to|describes|is defined as),? ", ""),
    (r"^(?:it's|it is|this is|that's|definition,|def,|meaning,|means,|defined as|refers to),? ", ""),
    (r"^(?:(?:its|is|means) (?=an? |the |when |some)|(?:means|meaning) (?=to |an? |the ))", ""),
    (r"^(?:of or (?:pertaining|relating)|pertaining) to\b", "relating to"),
    (rf"(?:, (?:i think|i guess|i reckon|maybe|probably|right|you know|{_PART})| or something(?: like that)?)$", ""),
)
_SHORTHAND = _rules(
    (rf"{_LONE}ur(?= (?:an?|the|not|so|too) )", "you're"),
    (rf"{_LONE}{_NOT_A_LETTER_NAME}u{_END}(?! (?:shape|turn|bend|boat))", "you"),
    (rf"(?<=\w ){_NOT_A_LETTER_NAME}r(?= \w)", "are"),
    (rf"(?<=\w ){_NOT_A_LETTER_NAME}n(?= \w)", "and"),
    (r"(?<=\w )w(?= (?:an?|the|your|no) )", "with"),
    (r"\b(you|that|who|which) cant\b", r"\1 can't"),
    (r"\b(you|that|who|which) wont\b", r"\1 won't"),
    (r"\b(used|how|way|able|unable|wants?|going|trying) 2(?= [a-z]+(?<!s)\b)", r"\1 to"),
    (r"^2(?= [a-z]+(?<!s) (?:an?|the|your|someone|something)\b)|\b2(?= (?:an?|the|be|your) )", "to"),
    (r"(?<=[a-z] )4(?= (?:[a-z]{2,}ing|an?|the|your|someone)\b)", "for"),
    (r"\b(used|word|name|term|slang|tool) 4(?= [a-z])", r"\1 for"),
)

_WORD = re.compile(r"[\w']+")
_SAID_TWICE = re.compile(rf"{_LONE}([\w']+)(?:,? \1{_END})+")
_MEANT_TWICE = word_set(
    "in on had bye can yo tom pom no so ha go cha choo tut chop hush night knock boo poo wee ding beep woof quack tick "
    "tap drip blah"
)
_ARTICLE = re.compile(
    rf"{_LONE}(?<!letter )(?<!vitamin )an?(?= (?!(?:and|or|is|in|on|of|at|as)\b)([a-z][\w-]*))",
)
_VOWEL_SOUND = re.compile(
    r"(?!e[uw]|onc?e\b|one-|oui|uni(?![mn]|de|ro)|unanim|u[bfkrstv][aeiou]|ukr|u\b)[aeiou]"
    r"|h(?:our|onest|onou?r|eir)|[fhlmnrsx]\b|fbi\b"
)
_TAKES_AN_ARTICLE = re.compile(r"(?:^|\b(?:of|for|in|on|at|to|by|with|from|like|as|or|and|is|into|under) )$")
_MOST_PASSES = 20


def styled(text: str, word: str = "") -> str:
    """A definition of `word` in that style: empty if nothing sayable is left, and the same if styled again."""
    word = plain(word).lower()
    for _ in range(_MOST_PASSES):  # removing one thing can uncover another: "um, it means, like, n. a hat"
        before, text = text, _one_pass(text, word)
        if text == before:
            break
    return _with_capitals(text) if folded(text) else ""


def _one_pass(text: str, word: str) -> str:
    text = plain(unicodedata.normalize("NFKC", html.unescape(text).replace("´", "'").replace("™", "")).lower())
    text = _applied(_MARKUP, text)
    text = re.sub(rf"^\W*{_SHORT_PART}\. ", "", _without_headword(text, word))
    text = _applied([*_SYMBOLS, *_PUNCTUATION, *_HESITATIONS, *_PREAMBLES, *_SHORTHAND], text)
    text = _WORD.sub(lambda found: _respelt(found[0], word), text)
    text = _SAID_TWICE.sub(_said_once, in_words(text))
    return _ARTICLE.sub(_article, text)


def _applied(rules: Iterable[Rule], text: str) -> str:
    for pattern, replacement in rules:
        text = " ".join(pattern.sub(replacement, text).split())
    return text


def _without_headword(text: str, word: str) -> str:
    if not word:
        return text
    named = (
        rf"^\W*(?:(?:the (?:word|definition of|meaning of)|my definition (?:of|for)|an?|the|to) )?\W?{re.escape(word)}"
    )
    link = r"(?:s?\W{0,2} (?:is defined as|is|are|means|meaning|refers to)\b|\W? ?(?:[:=,.–—]|- ))"
    return re.sub(rf"{named}(?:{link}|\W? (?={_OPENER}|{_LABEL}\b|/))(?: ?/[^/]+/)?[ ,:]*(?=\S)", "", text)


@cache
def _respellings() -> dict[str, str]:
    lines = (line.split(":") for line in lines_of("respellings"))
    return {written: said for said, forms in lines for written in items_of(forms)}


def _respelt(written: str, word: str) -> str:
    if any(len(part) > 2 and written.startswith(part[: max(4, len(part) - 2)]) for part in _WORD.findall(word)):
        return written
    if written in _respellings():
        return _respellings()[written]
    if re.search(r"([a-z])\1\1", written) and not spelling.is_word(written):
        shorter = (re.sub(r"([a-z])\1{2,}", kept, written) for kept in (r"\1\1", r"\1"))
        likeliest = max(shorter, key=spelling.uses)
        return likeliest if len(likeliest) > 1 and len(set(written)) > 1 and spelling.uses(likeliest) else written
    stem, mark, ending = written.partition("'")
    return written if mark and ending not in ("", "s") else spelling.corrected(stem) + mark + ending


def _said_once(repeat: re.Match[str]) -> str:
    meant = repeat[1] in _MEANT_TWICE or not (spelling.uses(repeat[1]) or "'" in repeat[1])
    return repeat[0] if meant else repeat[1]


def _article(found: re.Match[str]) -> str:
    if found[1].startswith("herb"):  # right either way, by the side of the Atlantic
        return found[0]
    if _VOWEL_SOUND.match(folded(found[1])):
        return "an"
    # Elsewhere a stray "an" is as likely to be "and".
    return "a" if _TAKES_AN_ARTICLE.search(found.string[max(found.start() - 8, 0) : found.start()]) else found[0]


@cache
def _proper_nouns() -> tuple[re.Pattern[str], dict[str, str]]:
    names = {name.lower(): name for line in lines_of("proper_nouns") for name in items_of(line)}
    longest_first = "|".join(sorted(names, key=len, reverse=True))
    return re.compile(rf"(?!^)(?<![\w'])(?!is\b)({longest_first})(?=s?\b)"), names


def _with_capitals(text: str) -> str:
    pattern, names = _proper_nouns()
    return pattern.sub(lambda found: names[found[1]], text)
