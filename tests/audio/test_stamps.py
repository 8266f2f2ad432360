"""Playback and Recording on a made-up clock."""

import numpy as np
import pytest
import soxr

from voicegame.audio.playback import Playback
from voicegame.audio.recording import BACKLOG, Recording
from voicegame.audio.samples import BLOCK, RATE, VOICE_RATE

PERIOD = 441  # 20 ms


def tone(seconds, rate=VOICE_RATE):
    return (0.3 * np.cos(2 * np.pi * 400 * np.arange(round(seconds * rate)) / rate)).astype(np.float32)


def run(playback, start, end, earliest=0.1, latest=0.2, jitter=0.0):
    """What a speaker is given between two times."""
    chance, out = np.random.default_rng(0), np.ones((round((end - start) * 50), PERIOD), np.float32)
    for number, buffer in enumerate(out):
        now = start + number / 50 + chance.uniform(0, jitter)
        playback.fill(buffer, now + earliest, now + latest)
    return out.ravel()


def stamps(playback, seconds):
    silence = np.zeros(BLOCK, np.float32)
    return [playback.stamp(silence, position, position / RATE) for position in range(0, round(seconds * RATE), BLOCK)]


def span(flags):
    return (np.flatnonzero(flags)[[0, -1]] + [0, 1]) * BLOCK / RATE


def played(blocks):
    return np.concatenate([np.zeros(BLOCK) if block.played is None else block.played for block in blocks])


def test_a_clip_is_speaking_for_as_long_as_it_can_be_audible():
    playback = Playback()
    ticket = playback.add(tone(1), True, 0)
    run(playback, 0.5, 2)
    blocks = stamps(playback, 2.5)
    assert span([block.speaking for block in blocks]) == pytest.approx([0.576, 1.728])  # whole blocks around 0.6 to 1.7
    assert [block.played is not None for block in blocks] == [block.speaking for block in blocks]
    assert np.flatnonzero(played(blocks))[0] / RATE == pytest.approx(0.6)
    assert span([block.finished == ticket for block in blocks])[0] == pytest.approx(1.696)


def test_a_cue_is_played_but_is_not_speech():
    playback = Playback()
    playback.add(tone(0.2), False, 0)
    run(playback, 0, 1)
    blocks = stamps(playback, 1)
    assert played(blocks).any() and not any(block.speaking for block in blocks)


def test_clips_follow_each_other_without_a_gap_whatever_the_jitter():
    playback, clips = Playback(), [tone(0.2), tone(0), tone(0.1), tone(0.02), tone(0.3)]
    assert [playback.add(clip, True, 0) for clip in clips] == [1, 2, 3, 4, 5]
    whole = np.concatenate(clips)
    assert np.allclose(run(playback, 0, 1, jitter=0.02)[: len(whole)], whole, atol=1e-4)
    blocks = stamps(playback, 1.2)
    expected = np.concatenate([soxr.resample(clip, VOICE_RATE, RATE) for clip in clips])
    assert np.allclose(np.trim_zeros(played(blocks)), expected)
    assert blocks[-1].finished == 5


@pytest.mark.parametrize("rate", [44_100, 48_000])
def test_clips_after_a_pause_keep_to_the_speakers_own_clock_within_a_sample(rate):
    playback, chance, given = Playback(), np.random.default_rng(0), []
    playback.rate = rate
    for number in range(100):
        if number % 25 == 3:
            playback.add(tone(0.2) * np.hanning(4410), True, 0)
        now = number * 941 / rate + chance.uniform(0, 0.02)
        playback.fill(buffer := np.zeros(941, np.float32), now + 0.1, now + 0.2)
        given.append(buffer)
    stamped, sent = played(stamps(playback, 2.5)), soxr.resample(np.concatenate(given), rate, RATE)
    lag = np.correlate(stamped[: len(sent) + 3000], sent).argmax()
    assert np.allclose(stamped[lag:][: len(sent)], sent, atol=0.002)


def test_hushed_clips_finish_once_what_was_sent_has_been_heard():
    playback = Playback()
    for _ in range(3):
        playback.add(tone(5), True, 0)
    run(playback, 0, 0.5)
    playback.hush()
    assert not run(playback, 0.5, 1).any()
    blocks = stamps(playback, 1)
    assert np.flatnonzero(played(blocks))[-1] / RATE == pytest.approx(0.6, abs=0.001)
    assert span([block.finished == 3 for block in blocks])[0] == pytest.approx(0.672)


def test_a_lead_in_comes_only_after_a_silence():
    playback = Playback(lead_in=0.5)

    def delay(now):
        playback.add(tone(0.1), True, now)
        out = run(playback, now, now + 1)
        return np.flatnonzero(np.abs(out) > 0.1)[0] / VOICE_RATE, out[:100].any()

    assert [delay(now) for now in (0, 1, 10)] == [(0.5, True), (0, True), (0.5, True)]
    assert stamps(playback, 12)[-1].finished == 3


def test_an_underrun_counts_only_if_it_breaks_into_a_sound():
    playback, buffer = Playback(), np.zeros(PERIOD, np.float32)
    playback.add(tone(1), True, 0)
    assert [playback.fill(buffer, 0, 0, gap=True) for _ in range(2)] == [False, True]


def deliver(recording, samples, rate, lateness=lambda: 0.0):
    for number, frames in enumerate(samples.reshape(-1, rate // 50, samples.shape[1]), 1):
        recording.deliver(frames, rate, 100 + number / 50 + lateness())


@pytest.mark.parametrize(("rate", "channels"), [(16_000, 1), (44_100, 2), (48_000, 6)])
def test_any_microphone_gives_mono_blocks_that_know_when_they_were_in_the_air(rate, channels):
    recording, chance = Recording(), np.random.default_rng(0)
    deliver(recording, np.tile(tone(2, rate)[:, None], channels), rate, lambda: chance.choice([0, 0.01, 0.015]))
    samples, positions, times = zip(*iter(lambda: recording.take(0), None), strict=True)
    assert np.allclose(np.concatenate(samples)[1000:30_000], tone(2, RATE)[1000:30_000], atol=0.01)
    assert times[10:] == pytest.approx([100 + position / RATE for position in positions[10:]], abs=0.001)


def test_only_a_very_long_stall_loses_sound_and_the_loss_is_counted():
    recording = Recording()
    deliver(recording, np.zeros((round(BACKLOG + 2) * RATE, 1), np.float32), RATE)
    taken = list(iter(lambda: recording.take(0), None))
    assert recording.dropped == pytest.approx(2 * RATE / BLOCK, abs=2)
    assert len(taken) == pytest.approx(BACKLOG * RATE / BLOCK, abs=2)
    assert taken[0][2] == pytest.approx(102, abs=0.03)


def test_an_overflow_is_counted_by_the_time_that_went_missing():
    recording, frames = Recording(), np.zeros((320, 1), np.float32)
    recording.deliver(frames, RATE, 0.02)
    recording.deliver(frames, RATE, 1.04, overflowed=True)
    assert recording.dropped == 32
