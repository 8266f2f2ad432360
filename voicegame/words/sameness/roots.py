"""The plainer words that a word may be built on: "woven" on "weave", "sadness" on "sad"."""

from functools import lru_cache

from voicegame.words.tidying import spelling
from voicegame.words.wordlists import word_set

_IRREGULAR = dict(
    pair.split(">")
    for pair in word_set(
        "men>man women>woman children>child feet>foot teeth>tooth geese>goose mice>mouse lice>louse oxen>ox "
        "fungi>fungus ate>eat beaten>beat bent>bend bitten>bite blew>blow blown>blow born>birth bought>buy "
        "broke>break broken>break brought>bring built>build burnt>burn came>come caught>catch chosen>choose "
        "drank>drink drawn>draw driven>drive dug>dig eaten>eat fed>feed fell>fall fallen>fall felt>feel flew>fly "
        "flown>fly forgot>forget forgotten>forget fought>fight found>find frozen>freeze gave>give given>give gone>go "
        "went>go got>get grew>grow grown>grow heard>hear held>hold hid>hide hidden>hide hung>hang kept>keep "
        "knew>know known>know laid>lay left>leave lost>lose made>make met>meet paid>pay ran>run ridden>ride "
        "rung>ring said>say sang>sing sung>sing sat>sit saw>see seen>see sent>send shot>shoot shown>show slept>sleep "
        "sold>sell spent>spend spoke>speak spoken>speak spun>spin stole>steal stolen>steal stood>stand struck>strike "
        "stuck>stick sunk>sink taken>take took>take taught>teach thought>think threw>throw thrown>throw told>tell "
        "torn>tear wore>wear worn>wear woven>weave won>win wrote>write written>write dying>die lying>lie tying>tie "
        "worst>bad best>good flight>fly length>long strength>strong depth>deep width>wide height>high belief>believe "
        "growth>grow dead>die"
    )
)
# Each ending, and what it may have replaced.
_INFLECTIONS = {
    "s": ("",),
    "es": ("",),
    "ies": ("y",),
    "ves": ("f", "fe"),
    "men": ("man",),
    "ied": ("y",),
} | dict.fromkeys(("ed", "ing"), ("", "e"))
_DERIVATIONS = {
    **dict.fromkeys(
        ("er", "or", "est", "y", "ish", "en", "al", "ous", "able", "ion", "ation", "ive", "ure"), ("", "e")
    ),
    **dict.fromkeys(("ily", "ier", "iest", "iness", "iful", "ist"), ("y",)),
    **dict.fromkeys(("ness", "ful", "ment", "like", "ity", "ery"), ("",)),
    "ly": ("", "le"),
    "ally": ("",),
}
_NOT_BUILT = word_set(
    "mother butter corner flower hammer ladder letter litter matter manner master number pepper shoulder shower "
    "tower summer supper sweater slipper badger banner bitter dinner drawer liver copper offer proper temper whisker "
    "sewer belly party early army body bully bunny busy carry city county fairy ferry holy jelly lady many only "
    "penny pony puppy story tiny ugly very forest finish polish kitten mitten garden oven listen metal sandal signal "
    "mineral king ring string spring thing wing evening morning pudding herring ceiling stocking earring seed weed "
    "feed speed need shed sled news mission passion lion onion pasture manure capable table factor tailor mayor "
    "manor"
)


@lru_cache(maxsize=4096)
def stems(word: str) -> frozenset[str]:
    """The word, and what it may be an inflection of."""
    found = {word, _IRREGULAR.get(word, word)} | _stripped(word, _INFLECTIONS)
    found |= set(filter(spelling.uses, spelling.spellings(word)))
    return frozenset(
        found
        | {stem for each in found - {word} if word.endswith("s") and len(each) < len(word) for stem in stems(each)}
    )


@lru_cache(maxsize=4096)
def roots(word: str) -> frozenset[str]:
    """Its stems, and what they may be derived from."""
    bases = {base for stem in stems(word) for base in _stripped(stem, _DERIVATIONS)}
    return stems(word).union(*map(stems, bases))


def _stripped(word: str, endings: dict[str, tuple[str, ...]]) -> set[str]:
    if word in _NOT_BUILT:
        return set()
    found = set()
    for ending, originals in endings.items():
        start = word.removesuffix(ending)
        if start == word or len(start) < 2 or (ending == "s" and start.endswith("s")):
            continue
        guesses = {start + original for original in originals}
        if ending[0] in "aeioy" and start[-1] == start[-2]:
            guesses.add(start[:-1])
        elif ending[0] in "aeioy" and _would_double(start) and ending != "es":
            guesses.discard(start)  # "hoping" is not from "hop"
        found |= {guess for guess in guesses if (len(guess) > 2 or guess in ("go", "do")) and spelling.is_word(guess)}
    return found


def _would_double(start: str) -> bool:
    vowels = [letter in "aeiou" for letter in start]
    return sum(vowels) == 1 and vowels[-2] and start[-1] not in "wxy"
