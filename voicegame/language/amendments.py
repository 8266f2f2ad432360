"""How a writer puts a read-back right: "no, burp", "burp, not part", "B-U-R-P", "and it smells"."""

import re
from dataclasses import dataclass

_DENIAL = r"(?:no+|nope|nah|wrong|not quite|not that|that's (?:wrong|not right|not it)|sorry|almost|nearly|oops)"
_ASSENT = r"(?:yes|yeah|yep|right|okay|ok|oh|um|uh|er)"
_OPENING = re.compile(rf"(?i)\W*(?:(?:(?P<denial>{_DENIAL})|{_ASSENT})\b(?!-| one\b| longer\b)\W*)*(?:but\b\W*)?")
_FRAME = re.compile(
    r"(?:i (?:said|meant|mean)|make (?:it|that)|(?:(?:it|that|the (?:first |last )?word)"
    r"(?:'s| is| was| should be| should say)|should be)(?: spel[tl](?:ed)?)?|spel[tl](?:ed)?)\b\W+",
    re.IGNORECASE,
)
_SWAPS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"not (?P<old>.+?)(?:[,.;!]+ (?:but )?| but | (?=it's |i said ))(?P<new>.+)",
        r"(?:change|replace|swap) (?P<old>.+?) (?:to|with|for) (?P<new>.+)",
        r"(?P<old>.+?),? should (?:be|say) (?P<new>.+)",
        r"(?P<new>.+?)\W+(?:and not|not|instead of|rather than) (?P<old>.+)",
    )
]
_ADDITION = re.compile(r"(?:(?:and )?add\W+(?P<rest>.+)|(?:and|or|but|also|plus)\b.+)", re.IGNORECASE)
_CONTINUATION = re.compile(r"(?i)(?:which|that|who|whose|with|without|for|from|used|made|usually|especially) ")
_SAID_BEFORE_SPELLING = re.compile(r"\w+(?:[,.:]|,? spel[tl](?:ed)?\W*)\s*$")
_LETTERS = re.compile(r"(?<![\w'’])(?:[a-z][-., ]+){2,}[a-z](?![\w'’])", re.IGNORECASE)


@dataclass(frozen=True)
class Amendment:
    words: str  # all that was said after any "no" or "I said"
    swap: tuple[str, str] | None = None  # the wrong words and the right ones, if it can be read so
    denies: bool = False
    adds: bool = False
    spelt: str = ""  # a word among them that was given letter by letter


def amendment(text: str) -> Amendment:
    opening = _OPENING.match(text)
    assert opening  # every part of it is optional
    words, denies = _bare(text[opening.end() :]), bool(opening["denial"])
    letters = _LETTERS.search(words)
    spelt = re.sub(r"\W", "", letters[0]).lower() if letters else ""
    if letters:
        words = _SAID_BEFORE_SPELLING.sub("", words[: letters.start()]) + spelt + words[letters.end() :]
    if swap := next(filter(None, (pattern.fullmatch(words) for pattern in _SWAPS)), None):
        return Amendment(words, (_bare(swap["old"]), _bare(swap["new"])), denies, spelt=spelt)
    if addition := _ADDITION.fullmatch(words):
        return Amendment(addition["rest"] or words, denies=denies, adds=True, spelt=spelt)
    return Amendment(words, denies=denies, adds=not denies and bool(_CONTINUATION.match(words)), spelt=spelt)


def _bare(words: str) -> str:
    frame = _FRAME.match(words)
    return re.sub(r"^\W+|(?:\W+please)?\W*$", "", words[frame.end() :] if frame else words)
