"""Whisper hears free speech far better than the other recognisers, but invents words for noise."""

import os
from pathlib import Path

import numpy as np

from voicegame.audio.samples import RATE, Samples
from voicegame.errors import Refusal
from voicegame.hearing.excerpt import Excerpt, Opinion

_THREADS = max(1, min(4, (os.cpu_count() or 1) - 1))  # one core stays with the sound card
_AT_ONCE = 2  # questions, so that a name does not wait behind a sentence of talk

_WINDOW = 30 * RATE  # what the model was trained on, and all that it takes at once


class Whisper:
    def __init__(self, folder: Path, name: str = "whisper") -> None:
        from faster_whisper import WhisperModel
        from faster_whisper.tokenizer import Tokenizer

        advice = f"the {name} model in {folder} does not load: run `voicegame models fetch {name}`"
        if not (folder / "tokenizer.json").is_file():  # faster-whisper would look for what it lacks online
            raise Refusal(advice)
        try:
            self._model = WhisperModel(
                str(folder), device="cpu", compute_type="int8", cpu_threads=_THREADS, num_workers=_AT_ONCE
            )
        except Exception as error:  # the tokenizer raises nothing narrower
            raise Refusal(advice) from error
        self._tokenizer = Tokenizer(self._model.hf_tokenizer, self._model.model.is_multilingual, "transcribe", "en")

    def opinion(self, samples: Samples, hint: str, steps: int, seconds: float) -> Opinion:
        """From so many seconds in place of the usual thirty, which is far cheaper and makes it repeat itself.

        `hint` is given as the text that came before, which teaches it how names are spelt.
        """
        return self.excerpt(samples, hint, seconds).opinion(steps)

    def excerpt(self, samples: Samples, hint: str, seconds: float) -> Excerpt:
        levelled = samples[: _WINDOW - RATE] * np.float32(0.1 / (samples.std() + 1e-9))
        padded = np.pad(levelled, (0, max(int(seconds * RATE) - len(levelled), RATE // 2)))
        features = self._model.feature_extractor(padded, padding=0)[:, : len(padded) // 320 * 2]
        encoded = self._model.encode(np.ascontiguousarray(features, np.float32))
        return Excerpt(self._model.model, self._tokenizer, encoded, hint)
