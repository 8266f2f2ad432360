"""From spelling to ARPAbet phones, by the CMU dictionary and espeak-ng's rules."""

import itertools
import re
import subprocess
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from voicegame.plain import folded

_MOST_WAYS = 6

_IPA = {
    "tʃ": "CH", "dʒ": "JH", "aɪ": "AY", "aʊ": "AW", "eɪ": "EY", "oʊ": "OW", "əʊ": "OW", "ɔɪ": "OY", "eə": "EH",
    "oːɹ": "AO R", "ɜːɹ": "ER", "ɚɹ": "ER", "n̩": "AH N", "ææ": "AE", "tɕh": "CH", "tɕ": "CH",
    "dʑ": "JH", "əiː": "IY", "ɑu": "AW", "ai": "AY", "ɯ": "UW", "ä": "AA", "ɽ": "R", "ħ": "HH", "χ": "HH", "ø": "ER",
    "a": "AA", "ɑ": "AA", "ɒ": "AA", "æ": "AE", "ɐ": "AH", "ə": "AH", "ʌ": "AH", "ɔ": "AO", "o": "OW", "e": "EY",
    "ɛ": "EH", "ɜ": "ER", "ɚ": "ER", "ɪ": "IH", "ᵻ": "IH", "ɨ": "IH", "i": "IY", "y": "UW", "ʊ": "UH", "u": "UW",
    "b": "B", "β": "B", "d": "D", "ð": "DH", "f": "F", "ɡ": "G", "ɣ": "G", "h": "HH", "ç": "HH", "x": "K", "j": "Y",
    "k": "K", "c": "K", "q": "K", "l": "L", "ɬ": "L", "ɭ": "L", "ʎ": "L Y", "m": "M", "n": "N", "ɲ": "N Y", "ŋ": "NG",
    "p": "P", "ɹ": "R", "r": "R", "ʁ": "R", "s": "S", "ʃ": "SH", "ɕ": "SH", "t": "T", "ɾ": "T", "ʔ": "T", "θ": "TH",
    "v": "V", "ʋ": "V", "w": "W", "z": "Z", "ʒ": "ZH",
}  # fmt: skip
_IPA_SYMBOL = re.compile("|".join(sorted(_IPA, key=len, reverse=True)))

# espeak-ng's voices for spellings that English rules would mangle, and for other scripts.
_TELLING_SPELLINGS = {
    "ga": r"mh|[aeiou]bh|[aeiou]dh|aoi|^eoi|^ois|^sin[eé]a|^roi|^gr[aá]i|^ai[ns]",
    "cmn-latn-pinyin": r"^x[iu]|q[^u]|^zh|[a-z]xi[aun]",
    "pl": r"sz|cz|rz|wo?jc|ł",
    "es": r"^j[aou].*[aeiou]$|^jua|^joa|ñ|^x[aei]",
    "it": r"^gi[aou]|cc[ei]|chi",
}
_SCRIPTS = {
    "CYRILLIC": "ru", "GREEK": "el", "ARABIC": "ar", "DEVANAGARI": "hi", "BENGALI": "bn", "TAMIL": "ta", "HANGUL": "ko",
    "HIRAGANA": "ja", "KATAKANA": "ja", "HEBREW": "he", "ARMENIAN": "hy", "GEORGIAN": "ka", "THAI": "th",
}  # fmt: skip
_PLAIN_VOWELS = "id"  # Indonesian reads letters as most of the world's romanisations mean them


def model_folder() -> Path:
    from pocketsphinx import get_model_path

    return Path(get_model_path()) / "en-us"


@cache
def _dictionary() -> str:
    return "\n" + (model_folder() / "cmudict-en-us.dict").read_text(encoding="utf-8")


@cache
def _page(letter: str) -> int:
    return _dictionary().find(f"\n{letter}")


@lru_cache(maxsize=4096)
def looked_up(word: str) -> tuple[str, ...]:
    """Searching the text takes a millisecond, where a table of it would take 30 MB."""
    text = _dictionary()
    at = text.find(f"\n{word} ", max(0, _page(word[:1]) - 1000))
    if at < 0:
        return ()
    return tuple(re.findall(rf"\n{re.escape(word)}(?:\(\d\))? (.+)", text[at : at + 1000]))


@lru_cache(maxsize=1024)
def by_rule(word: str, voice: str = "en-us") -> str:
    """Empty if espeak-ng is missing or can make nothing of the word."""
    try:
        command = ["espeak-ng", "-q", "--ipa", "-b", "1", "-v", voice]
        ipa = subprocess.run(command, input=word.encode(), capture_output=True, timeout=10).stdout.decode()
    except (OSError, subprocess.TimeoutExpired):
        return ""
    bare = re.sub(r"\(.*?\)|[ˈˌ]", "", ipa)  # brackets mark a change of language
    if not voice.startswith("en"):
        bare = bare.replace("ɾ", "r")  # the flap that is an American's t is everyone else's r
    phones = " ".join(_IPA[symbol] for symbol in _IPA_SYMBOL.findall(bare)).split()
    return " ".join(phone for phone, _ in itertools.groupby(phones))


def word_sounds(word: str) -> tuple[str, ...]:
    return looked_up(word) or tuple(filter(None, [by_rule(word)]))


@lru_cache(maxsize=256)
def name_sounds(name: str) -> tuple[str, ...]:
    """The ways in which a name may be said, likeliest first."""
    words = [_part_sounds(part) for part in re.split(r"[\s._-]+", name.lower()) if folded(part)]
    ways = sorted(itertools.product(*(enumerate(ways) for ways in words[:4] if ways)), key=_rank)
    return tuple(filter(None, (" ".join(phones for _, phones in way) for way in ways[:_MOST_WAYS])))


def _rank(way: tuple[tuple[int, str], ...]) -> int:
    return sum(rank for rank, _ in way)


def _part_sounds(part: str) -> list[str]:
    bare = folded(part)
    script = unicodedata.name(bare[0], " ").partition(" ")[0]
    if script == "CJK":  # espeak-ng would say "Chinese letter" for each
        return []
    if voice := _SCRIPTS.get(script):
        return [*filter(None, [by_rule(part, voice)])]
    known = looked_up(bare)
    spelt = part.replace("’", "'") if re.fullmatch(r"\w['’]\w+", part) else bare  # O'Neil is not "oneil"
    ways = [*known, by_rule(spelt), by_rule(spelt, "en-gb")]  # Britain and Australia drop the r of Martha
    if bare.isalpha() and len(bare) > 3:
        voices = [voice for voice, telling in _TELLING_SPELLINGS.items() if re.search(telling, part)]
        ways += [by_rule(part, voice) for voice in voices[:1] or ([] if known else [_PLAIN_VOWELS])]
    return [*dict.fromkeys(filter(None, ways))]
