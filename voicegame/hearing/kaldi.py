"""Vosk as a witness. It is sure of wrong words, so its evidence is only ever a small push towards a candidate.

Each vocabulary has a recogniser of its own, since changing a grammar can kill the process, and each utterance is
ended with FinalResult, since Reset leaks its sound into the next.
"""

import json
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from voicegame.audio.detector import pcm
from voicegame.audio.samples import RATE, Samples
from voicegame.audio.segmenter import Segment
from voicegame.errors import Refusal
from voicegame.hearing.candidates import Candidate, Kind
from voicegame.hearing.vocabulary import Vocabulary, word_list
from voicegame.plain import folded

_ALTERNATIVES = 10
ByMeaning = dict[Hashable, float]


@cache
def _model(folder: Path) -> Any:
    vosk.SetLogLevel(-2)
    if not (folder / "graph" / "Gr.fst").is_file() and not (folder / "Gr.fst").is_file():
        raise Refusal(f"the Vosk model in {folder} takes no grammar: use a small or an lgraph model")
    try:
        return vosk.Model(str(folder))  # without a path it would download one
    except Exception as error:  # it raises nothing narrower
        raise Refusal(f"the Vosk model in {folder} is damaged") from error


class Vosk:
    def __init__(self, folder: Path) -> None:
        self._model = _model(folder)
        self._grammar = lru_cache(maxsize=12)(self._compile)

    def knows(self, words: str) -> bool:
        """Vosk drops from a grammar any word outside its lexicon, and says nothing that a caller can see."""
        return bool(words) and all(self._model.vosk_model_find_word(word) >= 0 for word in words.split())

    @property
    def knows_english(self) -> bool:
        return bool(np.mean([self.knows(word) for word in word_list("everyday_words")]) > 0.9)

    def testify(self, segment: Segment, vocabulary: Vocabulary, candidates: Sequence[Candidate]) -> bool:
        alone, anywhere = self.posteriors(segment.samples, vocabulary)
        for candidate in candidates:
            if candidate.kind is not Kind.NONE and candidate.phrase in vocabulary.phrases:
                heard = anywhere if candidate.kind is Kind.MEMBER else alone
                candidate.evidence["vosk"] = heard.get(vocabulary.phrases[candidate.phrase], 0.0)
        return bool(anywhere)

    def posteriors(self, samples: Samples, vocabulary: Vocabulary) -> tuple[ByMeaning, ByMeaning]:
        """Its alternatives summed by meaning: those that are one phrase, and those that hold it among other words."""
        alone: ByMeaning = defaultdict(float)
        anywhere: ByMeaning = defaultdict(float)
        recogniser, meanings = self._grammar(vocabulary)
        if not recogniser:
            return alone, anywhere
        recogniser.AcceptWaveform(pcm(samples))
        alternatives = json.loads(recogniser.FinalResult()).get("alternatives", [])
        total = np.logaddexp.reduce([each["confidence"] for each in alternatives])  # which are log-likelihoods
        for each in alternatives:
            text, posterior = each["text"].strip(), np.exp(each["confidence"] - total)
            if (bare := text if text in meanings else vocabulary.unpadded(text)) in meanings:
                alone[meanings[bare]] += posterior
            for meaning in {meaning for words, meaning in meanings.items() if f" {words} " in f" {text} "}:
                anywhere[meaning] += posterior
        return alone, anywhere

    def transcribe(self, samples: Samples) -> str:
        recogniser = vosk.KaldiRecognizer(self._model, RATE)
        recogniser.AcceptWaveform(pcm(samples))
        return " ".join(word for word in json.loads(recogniser.FinalResult())["text"].split() if word != "[unk]")

    def _compile(self, vocabulary: Vocabulary) -> tuple[Any, dict[str, Hashable]]:
        """A recogniser, and the meaning of each of its phrases. It has no say on a name outside its lexicon."""
        spelt = [(vocabulary.spelt(phrase).lower(), meaning) for phrase, meaning in vocabulary.phrases.items()]
        meanings = {way: meaning for words, meaning in spelt for way in (words, folded(words)) if self.knows(way)}
        if not meanings:  # an empty grammar kills the process
            return None, meanings
        others = filter(self.knows, [*vocabulary.hesitations, *vocabulary.trailers, *vocabulary.decoys(), "[unk]"])
        recogniser = vosk.KaldiRecognizer(self._model, RATE, json.dumps([*meanings, *others], ensure_ascii=False))
        recogniser.SetMaxAlternatives(_ALTERNATIVES)
        return recogniser, meanings
