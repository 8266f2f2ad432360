"""Write voicegame/words/lists/lexicon.txt from WordNet: each word's parts of speech, and the article a noun takes.

WordNet does not mark a noun as countable, but its glosses use it: "of a boat" and "boats", against "of water". A noun
that they seldom use is taken to be like the nouns nearest to it in the hierarchy.

It also writes rare_words.txt, for which it needs Debian's dict-gcide.
"""

import math
import re
import textwrap
from collections import Counter, defaultdict
from functools import cache
from itertools import takewhile
from pathlib import Path

from spellchecker import SpellChecker

from voicegame.first_names import first_names
from voicegame.words import wordnet
from voicegame.words.tidying import lexicon, spelling
from voicegame.words.tidying.spelling import spellings
from voicegame.words.wordlists import word_set

TARGET = Path(wordnet.__file__).parent / "lists" / "lexicon.txt"
HEADER = """\
# Written by scripts/tools/derive_lexicon.py. Each line has marks, a colon, and the words that bear those marks.
# noun, verb, adjective, adverb, and irregular plural and past: with n, the word is used so about 2 ** n times.
# count: takes "a". mixed: takes "a" after an adjective. the: takes "the" before "of". compound: names a thing.
#
"""
RARE_HEADER = """\
# Written by scripts/tools/derive_lexicon.py. Real words and names that the spelling dictionary lacks, and that lie near
# enough to a common word to be taken for typos. They are headwords of Webster's dictionary of 1913 (as GCIDE indexes
# it) and of WordNet 3.0, whose licence is in lexicon.txt, and first names.
"""
WEBSTER = Path("/usr/share/dictd/gcide.index")
NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
TAGGED_AS = dict(zip("12345", "nvara", strict=True))
THINGS = {5, 6, 18}  # the lexicographer files of animals, artifacts and people
ANIMALS, FOODS, PLANTS = 5, 13, 20
STUFF = word_set("matter substance fabric rope trimming")
COUNTING = word_set("a an each every another one")
BEFORE_A_BARE_NOUN = word_set("of with in from for into on without containing much")
BARE_AFTER_OF = word_set("kind kinds type types sort sorts form forms genus variety breed species style piece part")
KIN = 4  # how many uses of its own a noun's neighbours are worth
COUNT, MIXED = 0.78, 0.65


def lines(name):
    return [line for line in (wordnet.folder() / name).read_text().splitlines() if not line.startswith(" ")]


@cache
def index(part):
    rows = map(str.split, lines(f"index.{wordnet.PARTS[part]}"))
    return {row[0]: [(part, int(offset)) for offset in row[-int(row[2]) :]] for row in rows}


@cache
def entries(part):
    return {(part, int(line[:8])): line for line in lines(f"data.{wordnet.PARTS[part]}")}


@cache
def sense(address):
    return wordnet.sense(address)


def irregular(part):
    return {form: base for form, base, *_ in map(str.split, lines(f"{wordnet.PARTS[part]}.exc")) if form != base}


@cache
def weights():
    """How often each word is each part of speech. A sense that nobody tagged counts for a little."""
    found = defaultdict(Counter)
    for part, name in NAMES.items():
        for word, addresses in index(part).items():
            found[word][name] = len(addresses)
    for key, _, count in map(str.split, lines("cntlist.rev")):
        word, _, kind = key.partition("%")
        if word in index(TAGGED_AS[kind[0]]):
            found[word][NAMES[TAGGED_AS[kind[0]]]] += 2 * int(count)
    for part, name in (("n", "plural"), ("v", "past")):
        for form, base in irregular(part).items():
            if base in index(part) and (part == "n" or not form.endswith(("ing", "s"))):
                found[form][name] = found[base][NAMES[part]]
    return dict(found)


def share(word, name):
    counts = weights().get(word)
    return counts[name] / counts.total() if counts and word not in lexicon.FUNCTION_WORDS else 0


def glosses():
    for part in NAMES:
        for line in entries(part).values():
            for place, clause in enumerate(line.partition(" | ")[2].split(";")):
                defines = part == "n" and not place
                yield int(line[9:11]) if defines else None, re.findall(r"[a-z][a-z'-]*|[^\sa-z]", clause.lower())


def opener(words, at):
    """The words before the noun phrase that ends at `at`, the nearest first."""
    before = words[:at][::-1]
    modifiers = takewhile(lambda word: share(word, "adjective") > 0.3 or share(word, "noun") > 0.7, before)
    return [*before[len(list(modifiers)) :], "", ""][:2]


def uses():
    """For each noun, how often it is counted or bare, and before "of" how often it has "the" or not."""
    found = defaultdict(Counter)
    for topic, words in glosses():
        for at, (word, after) in enumerate(zip(words, [*words[1:], "."], strict=False)):
            if word not in index("n") and word.endswith("s") and share(word[:-1], "noun") > 0.7:
                found[word[:-1]]["counted"] += 0.5
            ends = after in lexicon.FUNCTION_WORDS - {"and", "or"} or after in '.)"' or after.endswith("ed")
            if word not in index("n") or not ends:
                continue
            first, second = opener(words, at)
            weight = 3 if topic and not (second if first else first) else 1  # a definition's own head says most
            if first in COUNTING:
                found[word]["counted"] += weight
            elif first in BEFORE_A_BARE_NOUN and second not in BARE_AFTER_OF:
                found[word]["bare"] += 1
            elif topic and not first:  # animals, plants and the like are defined telegraphically
                found[word]["bare"] += 0.2 if topic in {*THINGS, PLANTS} else 1.5
            if after == "of" and first in lexicon.ARTICLES and words[at - 1] == first:
                found[word]["the" if first == "the" else "a"] += weight
    return found


def common_senses(word):
    """Without the names of single people and places."""
    for address in index("n").get(word, ()):
        lower_case = f" {word} " in entries("n")[address].partition("|")[0]
        if not sense(address).linked("@i") and (lower_case or sense(address).topic in THINGS):
            yield address


def parent(address):
    return min(sense(address).linked("@"), default=None)


def countabilities(used):
    """The share of each noun's uses in which it is counted."""
    homes = {word: home for word in index("n") if word.isalpha() and (home := next(common_senses(word), None))}
    pooled = defaultdict(Counter)
    for word, address in homes.items():
        seen = used[word]["counted"] + used[word]["bare"]
        while seen and address:
            pooled[address].update({kind: used[word][kind] / max(seen, 2) for kind in ("counted", "bare")})
            address = parent(address)

    def smoothed(counts, prior, worth):
        return (counts["counted"] + worth * prior) / (counts["counted"] + counts["bare"] + worth)

    @cache
    def of_kin(address):
        return smoothed(pooled[address], of_kin(parent(address)), 2) if address else 0.5

    def countability(word, home):
        prior = of_kin(home)
        if sense(home).topic in THINGS and prior > 0.5:
            prior = max(prior, 0.9)
        others = [address for address in list(common_senses(word))[1:3] if sense(address).topic != FOODS]
        if sense(home).topic == ANIMALS:
            others = []  # a fox is seldom meant as fur
        found = smoothed(used[word], min(prior, 0.3) if any(map(is_stuff, [home, *others])) else prior, KIN)
        if found < COUNT and any(map(is_stuff, others)):
            return 0  # "heavy lace" is no shoelace
        is_material = is_stuff(home) and sense(home).topic != FOODS and found < 0.93
        return min(found, MIXED) if is_material else found  # "a coarse fabric", but "fabric for sails"

    found = {word: countability(word, home) for word, home in homes.items()}
    return {word: min(found.get(spelt, 1) for spelt in spellings(word)) for word in found}  # the glosses are American


def is_stuff(address):
    return bool(address) and (sense(address).words[0] in STUFF or is_stuff(parent(address)))


def takes_the(word, countability, used):
    """Whether it is "the" before "of": the act of, the fear of, but a type of."""
    home = next(common_senses(word), None)
    if not home or is_stuff(home):
        return False
    if countability >= COUNT:
        return used["the"] >= 2 and used["the"] > 1.5 * used["a"]
    return used["the"] >= 1 and used["the"] > used["a"] / 3


def marks(word, countability, used):
    found = [f"{name}{round(math.log2(count))}" for name, count in sorted(weights()[word].items()) if count]
    if countability >= MIXED:
        found.append("count" if countability >= COUNT else "mixed")
    return ",".join([*found, "the"] if takes_the(word, countability, used) else found)


def write_rare_words():
    known = SpellChecker().word_frequency.dictionary
    headwords = [line.partition("\t")[0].lower() for line in WEBSTER.read_text().splitlines()]
    headwords += [*first_names(), *(word for part in NAMES for word in index(part))]
    words = {word for headword in headwords for word in re.findall(r"[a-z]{4,}", headword)}
    at_risk = sorted(word for word in words if word not in known and spelling.guess(word) != word)
    TARGET.with_name("rare_words.txt").write_text(RARE_HEADER + textwrap.fill(" ".join(at_risk), 120) + "\n")


def main():
    write_rare_words()
    known, used = SpellChecker().word_frequency.dictionary, uses()
    countability = countabilities(used)
    groups = defaultdict(list)
    for word in sorted(weights()):
        first, _, second = word.partition("_")
        if word.isalpha() and (any(spelt in known for spelt in spellings(word)) or weights()[word].total() > 2):
            groups[marks(word, countability.get(word, 0), used[word])].append(word)
        elif first.endswith("ing") and first.isalpha() and second in known and weights()[word].keys() == {"noun"}:
            groups["compound"].append(word)
    notice = (wordnet.folder() / "data.noun").read_text().splitlines()
    clauses = (line.strip().partition(" ")[2].strip() for line in takewhile(lambda line: line[0] == " ", notice))
    licence = "".join(f"# {clause}\n" for clause in clauses if clause)
    body = "".join(f"{marked}: {' '.join(words)}\n" for marked, words in sorted(groups.items()))
    TARGET.write_text(HEADER + licence + body, encoding="utf-8")


if __name__ == "__main__":
    main()
