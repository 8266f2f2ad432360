"""How well and how fast duplicates are found, beside plain embedding similarity."""

import csv
import random
import statistics
import time
from collections import Counter
from pathlib import Path

import numpy as np

from rigs.sameness_pairs import equipments, for_tuning, forget, held_out, read
from voicegame.language.embedding import installed_embedder
from voicegame.words.sameness import comparing, weighing

READING = 13


def report(name, pairs, verdicts):
    merged = Counter(pair.same for pair, verdict in zip(pairs, verdicts, strict=True) if verdict)
    total = Counter(pair.same for pair in pairs)
    caught, wrong = (f"{merged[same]}/{total[same]} ({merged[same] / total[same]:.1%})" for same in (True, False))
    print(f"  {name:34} caught {caught:17} wrongly merged {wrong}")


def accuracy(title, pairs):
    print(title)
    for embedder in equipments():
        report(weighing.method(embedder), pairs, [comparing.judge(pair.a, pair.b, embedder) for pair in pairs])
    closeness = installed_embedder().closeness
    tuning = {same: [closeness(p.a, p.b) for p in for_tuning() if p.same == same] for same in (True, False)}
    for aim, bar in (("2% wrong", np.quantile(tuning[False], 0.98)), ("75% caught", np.quantile(tuning[True], 0.25))):
        report(f"minilm alone, tuned for {aim}", pairs, [closeness(pair.a, pair.b) > bar for pair in pairs])


def built_in_definitions():
    by_part = {}
    for path in sorted(Path(comparing.__file__).parents[1].glob("deck*.tsv")):
        with path.open(encoding="utf-8") as file:
            for card in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                by_part.setdefault(card["part"], {})[card["word"]] = card["definition"]
    return [list(cards.values()) for cards in by_part.values() if len(cards) >= READING]


def timed(texts):
    forget()
    installed_embedder.cache_clear()
    comparing.warm_up()
    start = time.process_time()
    merged = comparing.same_pairs(texts)
    return time.process_time() - start, [(texts[i], texts[j]) for i, j in sorted(merged)]


def readings(count=40):
    rng, parts = random.Random(1), built_in_definitions()
    unrelated = [rng.sample(part, READING) for part in rng.choices(parts, list(map(len, parts)), k=count)]
    similar = [[text for pair in rng.sample(held_out(), 7) for text in pair[2:]][:READING] for _ in range(10)]
    for title, group in (
        ("built-in cards of one part of speech", unrelated),
        ("six close pairs and one more", similar),
    ):
        seconds, merged = zip(*map(timed, group), strict=True)
        print(f"{READING} {title}: median {statistics.median(seconds):.3f} s of CPU, slowest {max(seconds):.3f} s")
        if group is unrelated:
            print(f"  merged, of {count * READING * (READING - 1) // 2} pairs:", [p for each in merged for p in each])


if __name__ == "__main__":
    accuracy("The held-out half of pairs.tsv", held_out())
    accuracy("Held-out pairs in freer wording", read("free_pairs.tsv"))
    readings()
