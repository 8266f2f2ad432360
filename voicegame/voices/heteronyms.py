"""Words that espeak, from which both voices take their phonemes, can say only once they are respelt.

It says every "lead" as in "leader", and knows little of context. Where nothing here decides, its guess stands.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

_TOKEN = re.compile(r"[^\W_]+(?:'[a-z]+)?|[,;:]", re.IGNORECASE)
_SENTENCE = re.compile(r"[^.!?]+")


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


_BEFORE_A_VERB = _words("to who which i you we they he she will would can could should must might cannot can't don't")
_BEFORE_A_NOUN = _words("a an the my your his its our their every each any some no another of for with from in on by")
_OBJECTS = _words("a an the your his her its their my it them him someone something somebody yourself")
_AFTER_A_NOUN = (
    _BEFORE_A_NOUN | _BEFORE_A_VERB | _words(", ; : and or but that is was has at as over used made worn now")
)
_ADVERBS = _words("not never always often also just only then sometimes")

_NAMING_A_LETTER = ("letter", "vitamin", "capital", "grade", "plan", "silent", "extra", " an", " the")
_LETTER_A = re.compile(
    r"(?<![\w'])'a'(?!\w)|(?<=\b[a-z]-)a\b(?!-\w\w)"
    rf"|(?:{'|'.join(f'(?<={name} )' for name in _NAMING_A_LETTER)})"
    r"a(?= (?:in|on|at|and|or|is|to|as|of|for|with|that|which|from|when|\w+[^su']s)\b)"
)
_INITIALS = re.compile(r"\b(?:vip|iq|raf)\b", re.IGNORECASE)  # those that espeak takes for words


@dataclass(frozen=True)
class _Sound:
    respelling: str
    roles: frozenset[str]
    phrases: tuple[str, ...]
    subject: frozenset[str]


def respelt(text: str) -> str:
    text = _INITIALS.sub(lambda found: "-".join(found[0]), text)
    return _SENTENCE.sub(lambda found: _sentence(found[0]), _LETTER_A.sub("eigh", text))


def _sentence(sentence: str) -> str:
    found = list(_TOKEN.finditer(sentence))
    words = [each[0].lower() for each in found]
    for at, each in reversed(list(enumerate(found))):
        word, mark, ending = words[at].partition("'")
        if word in _sounds() and (sound := _chosen(words[:at], word, words[at + 1 :])):
            sentence = sentence[: each.start()] + sound.respelling + mark + ending + sentence[each.end() :]
    return sentence


def _chosen(before: list[str], word: str, after: list[str]) -> _Sound | None:
    sounds = _sounds()[word]
    role = _role(before, word, after)
    around = " ".join([*before[-4:], "_", *after[:4], ","])
    # "To lead soldiers" is no "lead soldiers": what follows a verb cannot make it a noun.
    settling = [
        ((not phrase.startswith("_"), len(phrase)), sound)
        for sound in sounds
        for phrase in sound.phrases
        if _fits(phrase, around) and not (role == "verb" and phrase.startswith("_") and _is_never_a_verb(sound, sounds))
    ]
    if settling:  # what stands before a word says more than what follows: "a wound on a leg"
        return max(settling, key=lambda each: each[0])[1]
    possible = [sound for sound in sounds if role != "verb" or not _is_never_a_verb(sound, sounds)]
    nearest_first = sorted([*enumerate(after), *enumerate(reversed(before))])
    for _, near in nearest_first:
        bare = re.sub(r"(?:'s|s|ed|ing|ly)$", "", near)
        for sound in possible:
            if not sound.subject.isdisjoint((near, bare, f"{bare}e")):
                return sound
    describes = role == "noun" and before[-1:] != ["the"] and bool(after) and after[0] not in _AFTER_A_NOUN
    usual = (
        sound for each in (["describing"] if describes else []) + [role] for sound in sounds if each in sound.roles
    )
    return next(usual, None)


def _is_never_a_verb(sound: _Sound, sounds: list[_Sound]) -> bool:
    return sound.roles.isdisjoint(("verb", "either")) and any("verb" in other.roles for other in sounds)


def _fits(phrase: str, around: str) -> bool:
    pattern = phrase.replace("*", r"[\w']*").replace("$", "[,;:]")
    return re.search(rf"(?<!\S){pattern}(?!\S)", around) is not None


def _role(before: list[str], word: str, after: list[str]) -> str:
    """Either "verb", "noun", or "" if the neighbouring words do not say."""
    leading = [each for each in before if each not in _ADVERBS and not re.fullmatch(r"\w{3,}(?<!mi)(?<!l)ly", each)]
    earlier, last = ["", "", *leading][-2:]
    following = after[0] if after else ""
    if last in _BEFORE_A_NOUN or last.endswith("'s"):
        return "noun"
    if last in _BEFORE_A_VERB or (last == "that" and following not in ("of", "is", "")):
        return "verb"
    if word.endswith("s") and not word.endswith("ss") and (earlier in ("a", "an") or last.endswith(("one", "body"))):
        return "verb"  # "clay that a potter uses"
    if (
        leading[-3:-2] in (["that"], ["which"], ["when"], ["where"])
        and earlier in ("the", "your")
        and following != "of"
    ):
        return ""
    if following == "of" or (earlier in _BEFORE_A_NOUN and last.isalpha() and not last.endswith("s")):
        return "noun" if last not in ("and", "or", "people") else ""
    return "verb" if following in _OBJECTS else ""


@cache
def _sounds() -> dict[str, list[_Sound]]:
    sounds = defaultdict(list)
    for line in files(__package__).joinpath("heteronyms.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        forms, respellings, roles, listed = line.split("|")
        cues = [cue.strip() for cue in listed.split(",")]
        phrases = tuple(cue for cue in cues if "_" in cue)
        for form, respelling in zip(forms.split(), respellings.split(), strict=True):
            sounds[form].append(_Sound(respelling, _words(roles), phrases, frozenset(cues) - {"", *phrases}))
    return dict(sounds)
