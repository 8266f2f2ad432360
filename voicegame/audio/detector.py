"""Whether a block holds a voice."""

from functools import cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from voicegame.audio.samples import BLOCK, RATE, Samples
from voicegame.errors import Refusal


class Detector(Protocol):
    def probability(self, samples: Samples) -> float:
        """That the next block holds a voice."""

    def reset(self) -> None: ...


@cache
def _session(file: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no other base
        raise Refusal(f"the voice detector {file} is damaged; fetch it again with `voicegame models`") from error


class Silero:
    _CONTEXT = 64  # samples of the block before, which the model expects in front of each block

    def __init__(self, file: Path) -> None:
        self._session, self._rate = _session(file), np.array(RATE, np.int64)
        self.reset()

    def reset(self) -> None:
        self._state = np.zeros((2, 1, 128), np.float32)
        self._window = np.zeros((1, self._CONTEXT + BLOCK), np.float32)

    def probability(self, samples: Samples) -> float:
        self._window[0, : self._CONTEXT] = self._window[0, -self._CONTEXT :]
        self._window[0, self._CONTEXT :] = samples
        inputs = {"input": self._window, "state": self._state, "sr": self._rate}
        probability, self._state = self._session.run(None, inputs)
        return float(probability[0, 0])


class WebRtc:
    """Needs no model, and takes dishes and music for voices."""

    _CHIMES = slice(950 * BLOCK // RATE, 1700 * BLOCK // RATE)  # the mod's own, which would run into the answer

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        from pocketsphinx import Vad

        self._vad = Vad(Vad.STRICT, RATE, 0.03)

    def probability(self, samples: Samples) -> float:
        power = np.abs(np.fft.rfft(samples)) ** 2
        chime = power[self._CHIMES].sum() > 0.7 * power.sum()
        return float(self._vad.is_speech(pcm(samples * (not chime))[: self._vad.frame_bytes]))


def pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()
