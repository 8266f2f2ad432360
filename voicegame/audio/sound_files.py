"""A recording as the blocks that a microphone would have given."""

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicegame.audio.channels import BestChannel
from voicegame.audio.samples import AUDIBLE, BLOCK, RATE, STEP, Block, Samples, rms
from voicegame.errors import Refusal

_LOWEST_RATE = 4_000


def blocks_of(samples: Samples) -> Iterator[Block]:
    """The last block is filled up with silence."""
    for block in np.pad(samples, (0, -len(samples) % BLOCK)).reshape(-1, BLOCK):
        yield Block(block)


def read_blocks(path: Path) -> Iterator[Block]:
    """Any rate and any number of channels, in constant memory."""
    spare = np.zeros(0, np.float32)
    for samples in _read(path):
        spare = np.concatenate([spare, samples])
        whole = len(spare) - len(spare) % BLOCK
        yield from blocks_of(spare[:whole])
        spare = spare[whole:]
    yield from blocks_of(spare)


def with_played(heard: Iterable[Block], played: Iterable[Block]) -> Iterator[Block]:
    """Both start together. As from a sound card, what is played comes a block early, lest it come after its echo."""
    early = itertools.islice(played, 1, None)
    for block in heard:
        sound = next(early, None)
        if sound and rms(sound.samples) > AUDIBLE / 10:
            block = Block(block.samples, sound.samples, speaking=True)
        yield block


def _read(path: Path) -> Iterator[Samples]:
    try:
        with path.open("rb") as file, soundfile.SoundFile(file.fileno(), closefd=False) as recording:
            if recording.samplerate < _LOWEST_RATE:
                raise Refusal(f"{path} has {recording.samplerate} samples a second, too few to hold speech")
            resampler = soxr.ResampleStream(recording.samplerate, RATE, 1)
            channel, step = BestChannel(recording.channels, recording.samplerate), round(recording.samplerate * STEP)
            while len(frames := recording.read(step, dtype="float32", always_2d=True)):
                yield resampler.resample_chunk(channel.of(np.clip(np.nan_to_num(frames), -8, 8)))
            yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)
    except OSError as error:
        raise Refusal(f"cannot read {path}: {error.strerror}") from error
    except soundfile.SoundFileError as error:
        raise Refusal(f"{path} is not a WAV or FLAC recording, or is damaged") from error
