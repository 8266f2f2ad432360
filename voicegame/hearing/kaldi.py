"""Vosk, behind the engine's interface.

Each vocabulary has a recogniser of its own, since changing a grammar can kill the process, and each utterance is
ended with FinalResult, since Reset leaks its sound into the next.
"""

import json
import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import vosk

from voicegame.audio.detector import pcm
from voicegame.audio.samples import RATE, Samples
from voicegame.errors import Refusal
from voicegame.hearing.phonetics.sound_alikes import SoundAlikes
from voicegame.hearing.vocabulary import Guess, Name, Vocabulary
from voicegame.plain import folded

_ANSWER_WEIGHT = 5  # a grammar is counted like a text, so a phrase is made likelier by repeating it
_SUREST = 0.99
_AMONG_OTHER_WORDS = -2.0  # log odds: two names on top of each other come back as one name and a scrap
_SCRAP = 0.35  # seconds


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

    def stand_ins(self, name: Name) -> list[str]:
        """What the name may come back as."""
        spelt = [words for words in (name.spelling.lower(), folded(name.spelling)) if self.knows(words)]
        alike = [words for phones in name.sounds for words in self._sound_alikes.of(phones)[: 1 if spelt else 3]]
        return list(dict.fromkeys(spelt + alike))

    def decode(self, samples: Samples, background: Samples, vocabulary: Vocabulary) -> list[Guess]:
        return self._grammar(vocabulary).decode(samples)

    def transcribe(self, samples: Samples) -> str:
        recogniser = vosk.KaldiRecognizer(self._model, RATE)
        recogniser.AcceptWaveform(pcm(samples))
        return " ".join(word for word in json.loads(recogniser.FinalResult())["text"].split() if word != "[unk]")

    @cached_property
    def _sound_alikes(self) -> SoundAlikes:
        return SoundAlikes(self.knows)

    def _compile(self, vocabulary: Vocabulary) -> "_Grammar":
        stand_ins = {word: self.stand_ins(name) for word, name in vocabulary.names.items()}
        ranked = []
        for phrase in vocabulary.phrases:
            ways = [(0, "")]
            for word in phrase.split():
                choices = [*enumerate(stand_ins.get(word, [word]))]
                ways = [(rank + more, f"{words} {choice}".strip()) for rank, words in ways for more, choice in choices]
            ranked += [(rank, words, phrase) for rank, words in ways if self.knows(words)]
        phrases = {words: phrase for _, words, phrase in sorted(ranked, reverse=True)}  # the nearest claim wins
        answers = [words for words, phrase in phrases.items() if phrase in vocabulary.answers]
        others = [
            *vocabulary.hesitations,
            *vocabulary.trailers,
            *vocabulary.decoys(),
            *([] if vocabulary.forced else ["[unk]"]),
        ]
        sentences = [*phrases, *answers * _ANSWER_WEIGHT, *filter(self.knows, others)]
        return _Grammar(self._model, sentences, phrases, vocabulary)


class _Grammar:
    def __init__(self, model: Any, sentences: Iterable[str], phrases: dict[str, str], vocabulary: Vocabulary) -> None:
        self._phrases, self._vocabulary = phrases, vocabulary
        self._fillers = set(" ".join(vocabulary.hesitations + vocabulary.trailers).split())
        self._recogniser = None
        if phrases:  # an empty grammar kills the process
            self._recogniser = vosk.KaldiRecognizer(model, RATE, json.dumps(list(sentences), ensure_ascii=False))
            self._recogniser.SetWords(True)
        self._fed = 0  # samples; a recogniser times its words from the first that it was ever given

    def decode(self, samples: Samples) -> list[Guess]:
        if self._recogniser is None:
            return []
        self._recogniser.AcceptWaveform(pcm(samples))
        words = json.loads(self._recogniser.FinalResult()).get("result", [])
        for word in words:
            word["start"] -= self._fed / RATE
            word["end"] -= self._fed / RATE
        self._fed += len(samples)
        return self._whole(words) or self._run(words)

    def _whole(self, words: list[Any]) -> list[Guess]:
        """A grammar is only a bigram model, so any string of its words can come back."""
        meant = [at for at, word in enumerate(words) if word["word"] not in self._fillers]
        for first in range(meant[0] + 1 if meant else 0):
            if guess := self._guess(words[first:]) or self._guess(words[first : meant[-1] + 1]):
                return [replace(guess, hesitant=first > 0)]
        return []

    def _run(self, words: list[Any]) -> list[Guess]:
        guesses, scraps = [], 0.0
        while words:
            for length in range(len(words), 0, -1):
                if (guess := self._guess(words[:length])) and guess.phrase in self._vocabulary.run:
                    guesses.append(guess)
                    break
            else:
                scraps += 0 if words[0]["word"] in self._fillers else words[0]["end"] - words[0]["start"]
            words = words[length:]
        if scraps > _SCRAP:
            return []
        most = _AMONG_OTHER_WORDS if scraps else math.inf
        return [replace(each, odds=min(each.odds, most), alone=False) for each in guesses]

    def _guess(self, words: list[Any]) -> Guess | None:
        phrase = self._phrases.get(" ".join(word["word"] for word in words))
        if phrase is None:
            return None
        chance = min(max(min(word["conf"] for word in words), 1 - _SUREST), _SUREST)
        return Guess(phrase, words[0]["start"], words[-1]["end"], math.log(chance / (1 - chance)))
