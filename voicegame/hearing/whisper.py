"""Dictation by Whisper, which hears free speech far better than the recogniser does, but invents words for noise."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voicegame.audio.samples import RATE, Samples
from voicegame.errors import Refusal

THREADS = max(1, min(4, (os.cpu_count() or 1) - 1))  # one core stays with the sound card

_WINDOW = 30 * RATE  # what the model was trained on, and all that it takes at once
_SHORT_WINDOW = 12 * RATE  # room for a definition, at a fraction of the cost
_ROOM_TO_STOP = 4 * RATE  # silence after the speech, without which a short window makes the model run on
_STRETCH = 4 * _WINDOW  # searched for speech at a time, so that memory does not grow with the recording
_TOKENS_A_SECOND = 8  # about twice a fast talker; a decoder that has gone round in circles is stopped here
_MOST_TOKENS = 224
_SURE = -0.5  # mean log probability of a token
_DOUBTFUL = -1.0  # below this the words are invented or garbled, and the player is better asked again
_LOOP = re.compile(r"\b([a-z].{0,200}?)(?:\W+\1\b){3,}", re.IGNORECASE)  # people say a thing three times at most
_GRUNTS = re.compile(r"(?:\W|\b(?:[aeou]+h+|ha|huh|h?m+|um+)\b)*", re.IGNORECASE)  # made of laughter and crying


@dataclass(frozen=True)
class _Guess:
    text: str
    confidence: float
    ran_on: bool


class Whisper:
    def __init__(self, folder: Path) -> None:
        from faster_whisper import WhisperModel
        from faster_whisper.tokenizer import Tokenizer

        advice = f"the whisper model in {folder} does not load: run `voicegame models fetch whisper`"
        if not (folder / "tokenizer.json").is_file():  # faster-whisper would look for what it lacks online
            raise Refusal(advice)
        try:
            self._model = WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=THREADS)
        except Exception as error:  # the tokenizer raises nothing narrower
            raise Refusal(advice) from error
        self._tokenizer = Tokenizer(self._model.hf_tokenizer, self._model.model.is_multilingual, "transcribe", "en")

    def transcribe(self, samples: Samples) -> str:
        """What was said, with Whisper's own capitals and punctuation; empty if nothing could be made out."""
        return " ".join(filter(None, map(self._decode, _windows(_speech(samples)))))

    def _decode(self, speech: Samples) -> str:
        """The encoder's cost is set by the window, not the speech, so the full one is kept for a second opinion."""
        guess = self._guess(speech, _SHORT_WINDOW) if len(speech) + _ROOM_TO_STOP <= _SHORT_WINDOW else None
        if guess is None or guess.confidence < _SURE or guess.ran_on:
            guess = self._guess(speech, _WINDOW)
        return "" if guess.confidence < _DOUBTFUL or _GRUNTS.fullmatch(guess.text) else without_loops(guess.text)

    def _guess(self, speech: Samples, window: int) -> _Guess:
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
        ran_on = len(tokens) >= most_tokens or without_loops(text) != text
        return _Guess(text, result.scores[0], ran_on)


def without_loops(text: str) -> str:
    return _LOOP.sub(r"\1", text)


def _speech(samples: Samples) -> Iterator[Samples]:
    """The parts in which somebody speaks, none longer than a window. Whisper never hears the rest."""
    from faster_whisper.vad import VadOptions, get_speech_timestamps

    options = VadOptions(min_speech_duration_ms=150, min_silence_duration_ms=1000, max_speech_duration_s=29)
    for start in range(0, len(samples), _STRETCH):
        stretch = np.nan_to_num(samples[start : start + _STRETCH]).clip(-1, 1)
        for part in get_speech_timestamps(stretch, options):
            yield stretch[part["start"] : part["end"]]


def _windows(parts: Iterator[Samples]) -> Iterator[Samples]:
    """Parts joined up as far as they fit, since a sentence is best heard whole."""
    window: list[Samples] = []
    for part in parts:
        if window and sum(map(len, window)) + len(part) > _WINDOW:
            yield np.concatenate(window)
            window = []
        window.append(part)
    if window:
        yield np.concatenate(window)
