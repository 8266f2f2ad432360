"""Whisper, asked how likely a few given phrases are, where the engine is in doubt.

Its errors are unlike the engine's, so the two together are much better than either. It is given two seconds of sound
in place of its usual thirty, which costs a tenth as much; it then tends to repeat itself, which does no harm here.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicegame.audio.samples import RATE, Samples
from voicegame.errors import Refusal

_TASK = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>")
_UNSEEN_TOKEN = -0.7  # the log chance of each token after the first one that Whisper itself did not choose
_UNHEARD_OF = -12.0


def _tokens(tokenizer: Any, text: str) -> list[int]:
    return list(tokenizer.encode(text, add_special_tokens=False).ids)


class Opinion:
    """The log chance of every token at each step of Whisper's own likeliest transcript."""

    def __init__(self, tokenizer: Any, chances: NDArray[np.float32]) -> None:
        self._tokenizer, self._chances = tokenizer, chances
        self._chosen = chances.argmax(axis=1).tolist()
        self.text: str = tokenizer.decode(self._chosen)
        self.worst_token = float(chances.max(axis=1)[:4].min())

    def chance(self, spellings: Iterable[str], *, anywhere: bool) -> float:
        """The log chance that the utterance begins with one of these, or that some word of it does."""
        cased = {way for text in spellings for way in (text, text.lower(), text[:1].upper() + text[1:])}
        ways = [_tokens(self._tokenizer, f" {way}") for way in cased]
        starts = range(len(self._chosen) if anywhere else 1)
        found = np.logaddexp.reduce([[self._follow(way, start) for way in ways] for start in starts], axis=1)
        return max(_UNHEARD_OF, float(found.max()))

    def _follow(self, tokens: list[int], start: int) -> float:
        chance = 0.0
        for at, token in enumerate(tokens, start):
            chance += float(self._chances[at, token])
            if token != self._chosen[at] or at + 1 == len(self._chosen):
                return chance + _UNSEEN_TOKEN * (start + len(tokens) - at - 1)
        return chance


class SecondOpinion:
    def __init__(self, folder: Path) -> None:
        import ctranslate2
        from faster_whisper.feature_extractor import FeatureExtractor
        from tokenizers import Tokenizer

        try:
            self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # the tokenizer raises nothing narrower
            raise Refusal(
                f"the whisper model in {folder} does not load: run `voicegame models fetch whisper`"
            ) from error
        self._stored, self._features = ctranslate2.StorageView.from_array, FeatureExtractor()

    def ask(self, samples: Samples, hint: str, steps: int, seconds: float = 2.0) -> Opinion:
        """`hint` is given as the text that came before, which teaches Whisper how names are spelt."""
        levelled = samples[: 29 * RATE] * np.float32(0.1 / (samples.std() + 1e-9))
        padded = np.pad(levelled, (0, max(int(seconds * RATE) - len(levelled), RATE // 2)))
        features = self._features(padded, padding=0)[None, :, : len(padded) // 320 * 2]
        earlier = [self._tokenizer.token_to_id("<|startofprev|>"), *_tokens(self._tokenizer, f" {hint}")[:100]]
        prompt = (earlier if hint else []) + [self._tokenizer.token_to_id(token) for token in _TASK]
        [result] = self._model.generate(
            self._stored(np.ascontiguousarray(features, np.float32)),
            [prompt],
            beam_size=1,
            max_length=max(len(prompt) + steps, 2 * steps),  # it never generates more than half of this
            return_logits_vocab=True,
        )
        logits = np.stack([np.array(step).ravel() for step in result.logits[0]])
        logits -= logits.max(axis=1, keepdims=True)
        return Opinion(self._tokenizer, logits - np.log(np.exp(logits.clip(-40)).sum(axis=1, keepdims=True)))
