"""Players who go by style alone, and how often each finds the truth at tables that write in different ways.

The tables' fakes are model-written, by models that saw the words and none of the cards. The guessers share no code with
the game's own measures of style.
"""

from collections import Counter, defaultdict
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from statistics import fmean

from wordfreq import zipf_frequency

from voicegame.plain import folded
from voicegame.words.tidying.tidy import tidy

FOLDER = Path(__file__).with_name("tables")


@cache
def _zipfs(text):
    return [zipf_frequency(word, "en") for word in folded(text).split()]


def _letter_pairs(text):
    return {text[at : at + 2] for at in range(len(text) - 1)}


def _longest_run(word, text):
    return SequenceMatcher(None, word, text, autojunk=False).find_longest_match().size


MEASURES = {
    "words": lambda word, text: len(text.split()),
    "letters": lambda word, text: len(text),
    "distance from seven words": lambda word, text: abs(len(text.split()) - 7),
    "rarity of the rarest word": lambda word, text: -min(_zipfs(text)),
    "mean rarity": lambda word, text: -fmean(_zipfs(text)),
    "number of rare words": lambda word, text: sum(zipf < 3.5 for zipf in _zipfs(text)),
    "commas": lambda word, text: text.count(","),
    "letter pairs shared with the word": lambda word, text: len(_letter_pairs(word) & _letter_pairs(text.lower())),
    "longest run shared with the word": lambda word, text: _longest_run(word, text.lower()),
    "likeness to the word": lambda word, text: SequenceMatcher(None, word, text.lower()).ratio(),
}


@cache
def _measured(word, text):
    return [measure(word, text) for measure in MEASURES.values()]


def guesses(word, texts):
    """For each guesser, the chance that it picks each text. Ties are broken by lot."""
    for name, values in zip(MEASURES, zip(*(_measured(word, text) for text in texts), strict=True), strict=True):
        mean = fmean(values)
        off = [abs(value - mean) for value in values]
        marks = {"most": values, "least": [-each for each in values], "oddest": off, "most usual": [-o for o in off]}
        for way, each in marks.items():
            yield f"{way} {name}", [(mark == max(each)) / each.count(max(each)) for mark in each]


def edges(readings):
    """By how many points each guesser beats chance. A reading is a word, its texts, and the places of those to find."""
    totals, count = Counter(), 0
    for word, texts, sought in readings:
        count += 1
        for name, chances in guesses(word, texts):
            totals[name] += sum(chances[at] for at in sought) / len(sought) - 1 / len(texts)
    return {name: 100 * total / count for name, total in totals.items()}


def tables(name, cards):
    """For each kind of table, its rounds: a card, and the four fakes written for it, tidied as in a game."""
    by_word, found = {card.word: card for card in cards}, defaultdict(list)
    for line in (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        word, kind, *fakes = line.split(" | ")
        if card := by_word.get(word):
            found[kind].append((card, [tidy(fake, word, card.part) for fake in fakes]))
    return found


def lent(rounds, cards, rng):
    """The same fakes for other words, as from a table that never plays on a word's sound."""
    by_part = {part: [card for card in cards if card.part == part] for part in {card.part for card in cards}}
    return [(rng.choice(by_part[card.part]), fakes) for card, fakes in rounds]


def evening(rounds, writers, rng):
    """Each round once, in games of about six words: the card, what was written for it, and what had been before."""
    games = [rounds[start : start + 6] for start in range(0, len(rounds), 6)]  # neighbours have the same players
    for game in games:
        seats, earlier = rng.sample(range(4), writers), []
        for card, fakes in rng.sample(game, len(game)):
            written = [fakes[seat] for seat in seats]
            yield card, written, earlier
            earlier = earlier + written
