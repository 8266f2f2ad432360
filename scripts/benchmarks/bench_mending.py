"""How often a lost "a", "the" or "to" is put back, and how often a definition is called unfinished.

The rules were tuned on every second card of the built-in deck. With --misses, those of that half are listed.
"""

import sys
import time
from collections import Counter

from voicegame.words.decks.loading import load_cards
from voicegame.words.tidying.tidy import tidy
from voicegame.words.tidying.unfinished import unfinished

OPENINGS = ("a", "an", "the", "to")
STRAYS = (", huh.", " eh", ", okay?", ". Bye.", ". You.", " and", ", I dunno", " or whatever", ". That's it.")


def share(count, total):
    return f"{count}/{total} ({count / total:.1%})"


def outcome(truth, stripped, mended):
    if mended in (truth, stripped):
        return "restored" if mended == truth else "left"
    articles = {truth.partition(" ")[0], mended.removesuffix(f" {stripped}")}
    return "other article" if articles <= set(OPENINGS[:3]) else "wrong"


def openings(cards, told, misses):
    for part in ("noun", "verb"):
        outcomes = Counter()
        for card in cards:
            opening, _, stripped = card.definition.partition(" ")
            if card.part == part and opening in OPENINGS:
                mended = tidy(stripped, card.word, part if told else "")
                found = outcome(card.definition.lower(), stripped.lower(), mended)
                outcomes[found] += 1
                if told and found != "restored":
                    misses.append(f"{found}: [{opening}] {mended}")
        kinds = ("restored", "other article", "left", "wrong")
        print(f"    {part}s:", ", ".join(f"{kind} {share(outcomes[kind], outcomes.total())}" for kind in kinds))


def report(title, cards):
    print(title)
    misses = []
    for told in (True, False):
        print("  with the part of speech" if told else "  without it")
        openings(cards, told, misses)
        truths = [(card.definition, card.word, card.part if told else "") for card in cards]
        harmed = [f"harmed: {tidy(*truth)}" for truth in truths if tidy(*truth) != truth[0].lower()]
        print("    truths unharmed", share(len(cards) - len(harmed), len(cards)))
        kept = [
            f"stray kept: {text + stray}"
            for (text, word, part), stray in zip(truths, STRAYS * len(cards), strict=False)
            if tidy(text + stray, word, part) != tidy(text, word, part)
        ]
        print("    stray endings cut", share(len(cards) - len(kept), len(cards)))
        whole = [f"called unfinished: {text}" for text, _, part in truths if unfinished(text, part)]
        split = [(text.split(), part) for text, _, part in truths]
        prefixes = [unfinished(" ".join(words[:end]), part) for words, part in split for end in range(1, len(words))]
        print("    unfinished: truths", share(len(whole), len(cards)), "prefixes", share(sum(prefixes), len(prefixes)))
        misses += harmed + (kept + whole if told else [])
    return misses


if __name__ == "__main__":
    deck = load_cards(None)
    listed = report("The tuning half", deck[::2])
    if "--misses" in sys.argv:
        print(*sorted(listed), sep="\n")
    else:
        report("The held-out half", deck[1::2])
        start = time.process_time()
        for card in deck:
            tidy(card.definition.partition(" ")[2], card.word, card.part)
        print(f"{(time.process_time() - start) / len(deck) * 1000:.2f} ms of CPU for each definition mended")
