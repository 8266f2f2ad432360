"""How like a sound is to the prints that have been fitted to it, by other measures than the one that fitted them."""

import math

import numpy as np

from voicegame.hearing.candidates import Evidence, clipped
from voicegame.hearing.prints.groups import Group, Groups
from voicegame.hearing.prints.spectra import BANDS, Spectra
from voicegame.hearing.prints.warping import misfit

_COSINES = np.cos(np.pi * np.arange(BANDS) * (np.arange(BANDS)[:, None] + 0.5) / BANDS).astype(np.float32)
_VOWELS, _PITCH = slice(1, 13), slice(13, None)  # of the cepstrum


def agreement(groups: Groups, group: Group) -> Evidence:
    mixture, placements, score = groups.mixture, groups.placements[group].values(), groups.scores[group]
    fitted = mixture.floor
    for placement in placements:
        fitted = placement.over(fitted)
    during = slice(min(each.start for each in placements), max(each.end for each in placements))
    heard, expected, floor = mixture.spectra[during], fitted[during], mixture.floor[during]
    sound = float(misfit(heard - floor).sum()) + 1e-6
    weights = (heard + expected - 2 * floor).mean(axis=1, keepdims=True) + 1e-6
    ours, theirs = (np.log(each + 0.05) @ _COSINES for each in (heard, expected))
    return {
        "fair fit": clipped(-score, 0, 1),
        "good fit": clipped(-score - 1, 0, 1.2),
        "fit while it lasts": clipped(-math.log(float(misfit(heard - expected).sum()) / sound + 1e-3), 0, 2.5),
        "sound outside": math.sqrt(max(1 - sound / groups.whole, 0)),
        # Less their means, which are the microphone's and the room's.
        "same vowels": _likeness(_changes(ours[:, _VOWELS], weights), _changes(theirs[:, _VOWELS], weights), weights),
        "same pitch": _likeness(ours[:, _PITCH], theirs[:, _PITCH], weights),
        "same rhythm": _likeness(_changes(heard, weights), _changes(expected, weights), np.ones_like(weights)),
        "stretched": max(abs(math.log(len(each.path) / len(each.template))) for each in placements),
        "little sound": clipped(1.5 - math.log(groups.whole), 0, 2),
    }


def _changes(frames: Spectra, weights: Spectra) -> Spectra:
    return np.asarray(frames - (frames * weights).sum(axis=0) / weights.sum())


def _likeness(one: Spectra, other: Spectra, weights: Spectra) -> float:
    """A correlation, spread out where it nears 1."""
    together, first, second = (float((a * b * weights).sum()) for a, b in ((one, other), (one, one), (other, other)))
    return -math.log(1.03 - together / math.sqrt(first * second + 1e-12))
