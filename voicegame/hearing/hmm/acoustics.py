"""PocketSphinx's acoustic model, read from its files: the likelihood of each frame for each third of a phone.

The library itself tells only its one best path. Rejecting talk needs the likelihood of every rival on the same frames.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from voicegame.hearing.hmm.cepstra import Frames, streams
from voicegame.hearing.phonetics.pronouncing import model_folder

_STREAMS, _GAUSSIANS, _WIDTH, _STATES = 3, 128, 13, 3
_INSIDE, _FIRST, _LAST, _ONLY = range(4)  # a phone's place in its word, as the model numbers them
_UNDERFLOW = -25.0  # keeps sums clear of denormal numbers, which are slow


class Acoustics:
    """A senone is one state of a phone in context: a mixture of the 128 Gaussians that its phone has in each stream."""

    def __init__(self) -> None:
        self._read_definition(_file("mdef"))
        shape = (len(self.phones), _STREAMS, _GAUSSIANS, _WIDTH)
        means, variances = (_floats(_file(name)).reshape(shape).swapaxes(0, 1) for name in ("means", "variances"))
        variances = variances.clip(1.0)  # a few were trained on digital silence, and are needles
        constant = -0.5 * (means**2 / variances + np.log(variances)).sum(axis=-1, keepdims=True)
        terms = np.concatenate([-0.5 / variances, means / variances, constant], axis=-1)
        self._terms = terms.reshape(_STREAMS, -1, 2 * _WIDTH + 1)  # a log density is linear in x², x and 1
        size = _STREAMS * _GAUSSIANS * len(self._phone_of)
        packed = np.frombuffer(_file("sendump")[-size:], np.uint8).reshape(_STREAMS, _GAUSSIANS, -1)
        owned = [np.flatnonzero(self._phone_of == phone) for phone in range(len(self.phones))]
        self._mixtures = [(senones, _weights(packed[:, :, senones])) for senones in owned]

    def _read_definition(self, data: bytes) -> None:
        at = 12 + int.from_bytes(data[8:12], "little")
        phones, contexts, _, _, senones, _, sequences, _, nodes, _ = np.frombuffer(data, "<i4", 10, at).tolist()
        self.phones = [name.decode() for name in data[at + 40 : at + 400].split(b"\0")[:phones]]
        at += 40 + sum(len(name) + 1 for name in self.phones)
        at += -at % 4 + 8 * nodes
        rows = np.frombuffer(data, [("sequence", "<i4"), ("phone", "<i4"), ("context", "u1", 4)], contexts, at)
        self._sequences = np.frombuffer(data, "<i2", sequences * _STATES, at + rows.nbytes + 4).reshape(-1, _STATES)
        self._in_context = np.full((4, phones, phones, phones), -1, np.int32)
        self._in_context[tuple(rows["context"][phones:].T)] = rows["sequence"][phones:]
        self._phone_of = np.zeros(senones, np.intp)
        self._phone_of[self._sequences[rows["sequence"]]] = rows["phone"][:, None]

    def alone(self, phone: str) -> list[int]:
        """The senones of a phone whatever its neighbours."""
        return [int(senone) for senone in self._sequences[self.phones.index(phone)]]

    def senones(self, words: Sequence[str]) -> list[int]:
        """Of pronunciations said in one breath, between silences."""
        phones, places = ["SIL"], []
        for word in map(str.split, words):
            phones += word
            places += [_ONLY] if len(word) == 1 else [_FIRST, *[_INSIDE] * (len(word) - 2), _LAST]
        contexts = zip(places, phones[1:], phones, [*phones[2:], "SIL"], strict=False)
        return [senone for context in contexts for senone in self._senones_in(*context)]

    @lru_cache(maxsize=8192)  # noqa: B019 - the one instance lives as long as the process
    def _senones_in(self, place: int, phone: str, left: str, right: str) -> list[int]:
        known = self._in_context[:, self.phones.index(phone), self.phones.index(left), self.phones.index(right)]
        sequence = known[place] if known[place] >= 0 else known.max()
        return [int(senone) for senone in self._sequences[sequence]] if sequence >= 0 else self.alone(phone)

    def emissions(self, cepstra: Frames, step: int) -> Frames:
        """The log-likelihood of every senone in every `step`th frame, less that of the frame's best."""
        product = np.ones((len(self._phone_of), len(cepstra[::step])), np.float32)
        for stream, frames in enumerate(streams(cepstra)):
            densities = self._terms[stream] @ _powers(frames[::step]).T
            densities -= densities.max(axis=0)
            np.exp(densities.clip(_UNDERFLOW, out=densities), out=densities)
            for own, (senones, weights) in zip(
                densities.reshape(len(self.phones), _GAUSSIANS, -1), self._mixtures, strict=True
            ):
                product[senones] *= weights[stream] @ own
        return np.ascontiguousarray(np.log(product / product.max(axis=0)).T)


@cache
def acoustics() -> Acoustics:
    return Acoustics()


def _weights(packed: NDArray[np.uint8]) -> Frames:
    weights = np.exp(packed.swapaxes(1, 2) * np.float32(-1024 * np.log(1.0001)))
    return np.ascontiguousarray(weights / weights.sum(axis=-1, keepdims=True), np.float32)


def _powers(frames: Frames) -> Frames:
    return np.concatenate([frames**2, frames, np.ones((len(frames), 1), np.float32)], axis=1)


def _file(name: str) -> bytes:
    return (model_folder() / "en-us" / name).read_bytes()


def _floats(data: bytes) -> Frames:
    """After the header come a byte-order mark, six dimensions and the count."""
    at = data.index(b"endhdr\n") + 7 + 4 * 7
    return np.frombuffer(data, "<f4", int.from_bytes(data[at : at + 4], "little"), at + 4)
