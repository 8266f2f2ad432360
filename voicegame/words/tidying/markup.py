"""What a keyboard or a web page adds to the words."""

import html
import re
import unicodedata

from voicegame.plain import plain
from voicegame.words.tidying.lexicon import DETERMINERS, FUNCTION_WORDS, PREPOSITIONS
from voicegame.words.tidying.steps import Found, Rule, after, before, rule

_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("´‘’‚‛ʼ`′", "'") | dict.fromkeys("“”„″«»", '"') | dict.fromkeys("‐‑−", "-") | dict.fromkeys("º˚", "°")
)
_TAGS = r"a|b|i|u|s|p|br|hr|em|strong|span|div|font|sub|sup|li|ul|ol|t[dr]|h\d|img|code|ref"
_PICTURE = r"[\u2600-\u27bf\U0001f300-\U0001faff]"


def _in_plain_letters(text: str) -> str:
    text = html.unescape(text).translate(_LOOK_ALIKES).replace("™", "")
    if not text.isascii():
        # Left to Unicode's own folding, 1½ would be 11/2 and 10² would be 102.
        text = re.sub(r"(?=[¼-¾⅐-⅞])|(?<=\d)(?=[⁰¹²³⁴-⁹]+[⁄/])", " ", text)
        text = re.sub(r"(?<=[\da-z])(?=⁻?[⁰¹²³⁴-⁹]+(?![⁄/⁰¹²³⁴-⁹]))", "^", text)
        text = re.sub(r"(?<!\w)- (?=[¼-¾⅐-⅞])", "-", text)
        text = unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES).replace("⁄", "/")
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    text = plain(text)
    if not text.isupper():
        text = re.sub(r"\bUS\b(?=[ -]\w)|(?<=\bthe )US\b|(?<=\b[aA]n )IT\b", lambda name: "-".join(name[0]), text)
    return plain(text.lower())


def _named_if_a_noun(picture: Found) -> str:
    """In "a 🐶 that sings" it is no decoration."""
    is_a_noun = before(picture) in DETERMINERS | PREPOSITIONS and after(picture) in {"", ".", ",", *FUNCTION_WORDS}
    name = unicodedata.name(picture[1], "").lower()
    return f" {name.removesuffix(' face')} " if is_a_noun and len(name.split()) < 3 else " "


MARKUP = (
    Rule("plain letters", _in_plain_letters),
    rule(
        "markup",
        (r"<([a-z][\w:-]*)>(?=.*</\1>)", " "),
        (
            rf"</[a-z][\w:-]*>|<(?:{_TAGS}) ?/?>|<[a-z][\w:-]* [^<>]*=[^<>]*>|<!--|-->|\[/?[biu]\]|\[sound:[^\[\]]*\]",
            " ",
        ),
        (r"\]\([^()\s]*\)", "]"),
        (r"\b(?:https?://|www\.)\S+|(?<=\S)\[\d+\]|(?<=[a-z]{3})\^\d\b", " "),
        (r"(?<=\d) ?\* ?(?=\d)", " times "),
        (r"(?<=\d) ?~ ?(?=\d)", "-"),
        (r"~ ?(?=[$£€]?\d)", " about "),
        (r"\*+|~+", ""),
        only_with=r"[<>\[\]*~^]|http|www",
    ),
    rule(
        "emoticon",
        (r"(?<!\w):[a-z_]+:(?!\w)|(?<!\w)(?<!\d )[:;=]['-]?[()dpo3/|]+(?!\w)|(?<=\w)[:;]-?[()]+(?!\w)", " "),
        (r"(?<!\d)(?<!\d )<3+(?=\W*$| lol| <3)|\^_*\^|\bo_o\b", " "),
        (rf"({_PICTURE})(?:{_PICTURE}|\ufe0f)*", _named_if_a_noun),
    ),
)
