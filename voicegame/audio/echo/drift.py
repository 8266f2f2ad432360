"""Two devices have two clocks, so the delay between them creeps. A fraction of a sample is enough to spoil a filter."""

import numpy as np

from voicegame.audio.echo.kalman import Powers, Spectrum, power
from voicegame.audio.samples import BLOCK

_RADIANS = np.linspace(0, np.pi, BLOCK + 1, dtype=np.float32)  # a sample, in each bin
_USUAL_RATE = 200e-6 * BLOCK  # samples a block
_JITTER, _WARMING = 0.02, 3e-4  # by which the delay, and its rate, may change in a block
_BLOCK_LATER = np.array([[1.0, 1.0], [0.0, 1.0]])


class Drift:
    """A Kalman filter on the delay and its rate of change."""

    def __init__(self, delay: float) -> None:
        self.delay, self.rate = delay, 0.0  # samples, and samples a block
        self._covariance = np.diag([0.0, _USUAL_RATE**2])

    def advance(self) -> None:
        self.delay += self.rate
        self._covariance = _BLOCK_LATER @ self._covariance @ _BLOCK_LATER.T + np.diag([_JITTER**2, _WARMING**2])

    def follow(self, echo: Spectrum, error: Spectrum, error_variance: Powers) -> None:
        """An echo that comes a little late leaves an error in the shape of its own slope."""
        weights = _RADIANS / error_variance
        information = float(weights @ (_RADIANS * power(echo)))
        lateness = -float(weights @ (error * echo.conj()).imag)  # times the information
        gain = self._covariance[0] / (1 + information * self._covariance[0, 0])
        self.delay += gain[0] * lateness
        self.rate += gain[1] * lateness
        self._covariance -= information * np.outer(gain, self._covariance[0])

    def jump(self, delay: float) -> None:
        self.delay = delay
        self._covariance = np.diag([1.0, self._covariance[1, 1]])
