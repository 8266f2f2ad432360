"""The one Whisper. It hears free speech far better than the other recognisers, but invents words for noise."""

import os
import re
from pathlib import Path

import numpy as np

from voicegame.audio.samples import RATE, Samples
from voicegame.errors import Refusal
from voicegame.hearing.excerpt import Excerpt, Opinion

_THREADS = max(1, min(4, (os.cpu_count() or 1) - 1))  # one core stays with the sound card
_AT_ONCE = 2  # questions, so that a name does not wait behind a sentence of talk

_WINDOW = 30 * RATE  # what the model was trained on, and all that it takes at once
_SHORT_WINDOW = 12 * RATE  # room for a definition, at a fraction of the cost
_ROOM_TO_STOP = 4 * RATE  # silence after the speech, without which a short window makes the model run on
_TOKENS_A_SECOND = 8  # about twice a fast talker; a decoder that has gone round in circles is stopped here
_MOST_TOKENS = 224
_SURE = -0.5  # mean log probability of a token
_DOUBTFUL = -1.0  # below this the words are invented or garbled, and the player is better asked again
_LOOP = re.compile(r"\b([a-z].{0,200}?)(?:\W+\1\b){3,}", re.IGNORECASE)  # people say a thing three times at most
_GRUNTS = re.compile(r"(?:\W|\b(?:[aeou]+h+|ha|huh|h?m+|um+)\b)*", re.IGNORECASE)  # made of laughter and crying


class Whisper:
    def __init__(self, folder: Path) -> None:
        from faster_whisper import WhisperModel
        from faster_whisper.tokenizer import Tokenizer

        advice = f"the whisper model in {folder} does not load: run `voicegame models fetch whisper`"
        if not (folder / "tokenizer.json").is_file():  # faster-whisper would look for what it lacks online
            raise Refusal(advice)
        try:
            self._model = WhisperModel(
                str(folder), device="cpu", compute_type="int8", cpu_threads=_THREADS, num_workers=_AT_ONCE
            )
        except Exception as error:  # the tokenizer raises nothing narrower
            raise Refusal(advice) from error
        self._tokenizer = Tokenizer(self._model.hf_tokenizer, self._model.model.is_multilingual, "transcribe", "en")

    def transcribe(self, samples: Samples) -> str:
        """Up to thirty seconds, with Whisper's own capitals and punctuation; empty if nothing could be made out."""
        from faster_whisper.vad import VadOptions, get_speech_timestamps

        samples = np.nan_to_num(samples[:_WINDOW]).clip(-1, 1)
        parts = get_speech_timestamps(samples, VadOptions(min_speech_duration_ms=150, min_silence_duration_ms=1000))
        return self._decode(np.concatenate([samples[part["start"] : part["end"]] for part in parts])) if parts else ""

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

    def _decode(self, speech: Samples) -> str:
        """The encoder's cost is set by the window, not the speech, so the full one is kept for a second try."""
        for window in (_SHORT_WINDOW, _WINDOW) if len(speech) + _ROOM_TO_STOP <= _SHORT_WINDOW else (_WINDOW,):
            text, confidence, ran_on = self._hypothesis(speech, window)
            if confidence >= _SURE and not ran_on:
                break
        return "" if confidence < _DOUBTFUL or _GRUNTS.fullmatch(text) else without_loops(text)

    def _hypothesis(self, speech: Samples, window: int) -> tuple[str, float, bool]:
        """The text, its tokens' mean log probability, and whether the decoder ran on."""
        features = self._model.feature_extractor(np.pad(speech, (0, window - len(speech))), padding=0)
        most_tokens = min(_MOST_TOKENS, 12 + _TOKENS_A_SECOND * len(speech) // RATE)
        (result,) = self._model.model.generate(
            self._model.encode(features),
            [[*self._tokenizer.sot_sequence, self._tokenizer.no_timestamps]],
            beam_size=5,
            max_length=2 * most_tokens,  # CTranslate2 keeps half for the prompt
            return_scores=True,
        )
        tokens = result.sequences_ids[0]
        text = self._tokenizer.decode(tokens).strip()
        return text, result.scores[0], len(tokens) >= most_tokens or without_loops(text) != text


def without_loops(text: str) -> str:
    return _LOOP.sub(r"\1", text)
