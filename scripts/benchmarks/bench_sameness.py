"""How well, how fast and in how much memory duplicates are found, beside plain similarity and plain entailment."""

import random
import statistics
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np

from rigs.sameness_pairs import for_tuning, held_out
from voicegame.language.embedding import installed_embedder
from voicegame.language.entailment import installed_reasoner
from voicegame.words.decks.loading import load_cards
from voicegame.words.sameness import comparing
from voicegame.words.sameness.pairing import wordings_of

FAKES = 12
READINGS = 30
KINDS = {"free": "paraphrases", "telling": "one telling word", "near": "other near misses"}


def resident_megabytes():
    [line] = [line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmRSS")]
    return int(line.split()[1]) / 1000


def loading():
    installed_embedder()
    comparing.first_look("a hat", "a cap")
    before, start = resident_megabytes(), time.process_time()
    if not (installed_embedder() and installed_reasoner()):
        raise SystemExit("this needs the meaning extra and `voicegame models fetch minilm deberta`")
    comparing.warm_up()
    seconds = time.process_time() - start
    for pair in for_tuning()[::20]:
        installed_reasoner().infer(*wordings_of(pair.a, pair.b).texts)
    print(f"DeBERTa loads in {seconds:.1f} s of CPU, and in use takes {resident_megabytes() - before:.0f} MB")


def report(name, same):
    merged = {kind: [same(pair.a, pair.b) for pair in held_out() if pair.kind == kind] for kind in KINDS}
    print(f"  {name:36}", *(f"{KINDS[kind]} {sum(each):3}/{len(each)} " for kind, each in merged.items()))


def entailed_both_ways(a, b):
    a, b = wordings_of(a, b).texts
    return min(installed_reasoner().infer(a, b).follows, installed_reasoner().infer(b, a).follows) > 0


def accuracy():
    print("Held-out pairs merged")
    report("voicegame", comparing.same_definition)
    with patch.object(comparing, "installed_embedder", lambda: None):
        report("without the models", comparing.same_definition)
    report("DeBERTa's entailment, both ways", entailed_both_ways)
    closeness = installed_embedder().closeness
    bar = np.quantile([closeness(pair.a, pair.b) for pair in for_tuning() if pair.kind == "free"], 0.25)
    report("MiniLM alone, tuned to catch 75%", lambda a, b: closeness(a, b) > bar)


def timed(truths, fakes):
    """Every two slips, and each fake against the truth's other wordings."""
    reasoner = installed_reasoner()
    installed_embedder().vector.cache_clear()
    comparing._weighed.cache_clear()
    with patch.object(reasoner, "infer", wraps=reasoner.infer) as infer:
        start, texts = time.process_time(), [truths[0], *fakes]
        merged = [(texts[i], texts[j]) for i, j in comparing.same_pairs(texts)]
        merged += [(truths[0], fake) for fake in fakes if comparing.same_as_any(fake, truths[1:])]
        return time.process_time() - start, infer.call_count, set(merged)


def readings():
    rng, closeness = random.Random(1), installed_embedder().closeness
    cards = [card for card in load_cards(None) if card.part == "noun"]

    def fakes_from(others):
        return [rng.choice(card.truths) for card in others]

    def on_any_subject(card):
        return fakes_from(rng.sample([other for other in cards if other is not card], FAKES))

    def on_one_subject(card):
        nearest = sorted(cards[:900], key=lambda other: -closeness(card.definition, other.definition))
        return fakes_from([other for other in nearest if other is not card][:FAKES])

    dealt = rng.sample(cards, READINGS)
    for title, write in (("any subject", on_any_subject), ("the truth's own subject", on_one_subject)):
        tables = [(card.truths, write(card)) for card in dealt]
        seconds, passes, merged = zip(*(timed(*table) for table in tables), strict=True)
        print(
            f"A truth and {FAKES} other cards on {title}: median {statistics.median(seconds):.2f} s of CPU and "
            f"{statistics.median(passes):.0f} passes of DeBERTa, at worst {max(seconds):.2f} s and {max(passes)}"
        )
        print(f"  merged in {READINGS} readings:", [pair for each in merged for pair in each])


if __name__ == "__main__":
    loading()
    accuracy()
    readings()
