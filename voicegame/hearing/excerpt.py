"""What can be asked of Whisper about a few seconds of sound, once its encoder has been through them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

_BEAM = 6
_THE_USUAL = -1  # to CTranslate2, the symbols that are never speech
_LONGEST_HINT = 100  # tokens
_UNSEEN_TOKEN = -0.7  # the log probability of each token after the first one that Whisper itself did not choose


class Opinion:
    """The log probability of every token at each step of Whisper's own likeliest transcript."""

    def __init__(self, tokenizer: Any, steps: NDArray[np.float32]) -> None:
        self._tokenizer, self._steps = tokenizer, steps
        self._chosen = steps.argmax(axis=1).tolist()
        self.text: str = tokenizer.decode(self._chosen)
        self.worst_token = float(steps.max(axis=1)[:4].min())

    def log_probability(self, spellings: Iterable[str], *, anywhere: bool) -> float:
        """That the utterance begins with one of these, or that some word of it does."""
        cased = {way for text in spellings for way in (text, text.lower(), text[:1].upper() + text[1:])}
        ways = [self._tokenizer.encode(f" {way}") for way in sorted(cased)]
        starts = range(len(self._chosen) if anywhere else 1)
        return float(np.logaddexp.reduce([[self._follow(way, at) for way in ways] for at in starts], axis=1).max())

    def of_first_word(self, word: str) -> tuple[float, int]:
        """The log probability of as many of its tokens as were weighed, and how many were not."""
        tokens = _tokens(self._tokenizer, word)
        seen = next(
            (at + 1 for at, pair in enumerate(zip(tokens, self._chosen, strict=False)) if pair[0] != pair[1]), 0
        )
        seen = seen or min(len(tokens), len(self._chosen))
        return float(sum(self._steps[at, tokens[at]] for at in range(seen))), len(tokens) - seen

    def is_ordinary(self, word: str) -> bool:
        """Tokens are numbered by how common they are, and an ordinary word is commoner without a capital."""
        small, capital = (_tokens(self._tokenizer, way) for way in (word.lower(), word.capitalize()))
        return len(small) == 1 and (len(capital) > 1 or small < capital)

    def _follow(self, tokens: list[int], start: int) -> float:
        total = 0.0
        for at, token in enumerate(tokens, start):
            total += float(self._steps[at, token])
            if token != self._chosen[at] or at + 1 == len(self._chosen):
                return total + _UNSEEN_TOKEN * (start + len(tokens) - at - 1)
        return total


class Excerpt:
    def __init__(self, model: Any, tokenizer: Any, encoded: Any, hint: str) -> None:
        self._model, self._tokenizer, self._encoded = model, tokenizer, encoded
        earlier = [tokenizer.sot_prev, *tokenizer.encode(f" {hint}")[:_LONGEST_HINT]] if hint else []
        self._start = [*earlier, *tokenizer.sot_sequence]

    def opinion(self, steps: int, after: str = "") -> Opinion:
        """Of the whole, or of what comes `after` some opening words."""
        prefix = self._tokenizer.encode(f" {after.strip()}") if after.strip() else []
        result = self._generate(len(prefix) + steps, prefix, beam_size=1, return_logits_vocab=True)
        logits = np.stack([np.array(step).ravel() for step in result.logits[0][len(prefix) :]])
        logits -= logits.max(axis=1, keepdims=True)
        return Opinion(self._tokenizer, logits - np.log(np.exp(logits.clip(-40)).sum(axis=1, keepdims=True)))

    def transcripts(self, steps: int, *, figures: bool = True) -> list[tuple[str, float, int]]:
        """The likeliest few, each with its tokens' mean log probability and their number."""
        barred = [_THE_USUAL, *(() if figures else _figures(self._tokenizer))]
        result = self._generate(
            steps, beam_size=_BEAM, num_hypotheses=_BEAM, return_scores=True, suppress_tokens=barred
        )
        found = zip(result.sequences_ids, result.scores, strict=True)
        return [(self._tokenizer.decode(tokens).strip(), score, len(tokens)) for tokens, score in found]

    def no_speech(self) -> float:
        """Its belief that nobody spoke. It is asked without the hint, which makes it expect speech."""
        prompt = [*self._tokenizer.sot_sequence, self._tokenizer.no_timestamps]
        options = {"beam_size": 1, "max_length": len(prompt) + 1, "return_no_speech_prob": True}
        return float(self._model.generate(self._encoded, [prompt], **options)[0].no_speech_prob)

    def log_probabilities(self, beginnings: Sequence[str]) -> list[float]:
        """That the utterance begins with each of these."""
        from ctranslate2 import StorageView

        encoded = np.array(self._encoded).repeat(len(beginnings), axis=0)
        tokens = [self._tokenizer.encode(f" {text}") for text in beginnings]
        results = self._model.align(StorageView.from_array(encoded), self._start, tokens, 2 * encoded.shape[1])
        return [float(np.log(np.maximum(result.text_token_probs, 1e-9)).sum()) for result in results]

    def _generate(self, steps: int, prefix: Sequence[int] = (), **options: object) -> Any:
        prompt = [*self._start, self._tokenizer.no_timestamps, *prefix]
        most = max(len(prompt) + steps, 2 * steps)  # CTranslate2 keeps half for the prompt
        return self._model.generate(self._encoded, [prompt], max_length=most, **options)[0]


@lru_cache(maxsize=2)
def _figures(tokenizer: Any) -> tuple[int, ...]:
    tokens = tokenizer.tokenizer.get_vocab().items()
    return tuple(number for text, number in tokens if number < tokenizer.eot and re.search("[0-9]", text))


@lru_cache(maxsize=8192)
def _tokens(tokenizer: Any, word: str) -> tuple[int, ...]:
    return tuple(tokenizer.encode(f" {word}"))
