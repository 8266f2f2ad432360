import time

import numpy as np
import pytest

from voicegame.voices import speed


@pytest.fixture(autouse=True)
def record(tmp_path, monkeypatch):
    monkeypatch.setattr(speed, "models_folder", lambda: tmp_path / "models")
    return tmp_path / "models" / "speed.json"


def test_each_engine_is_judged_by_its_latest_record():
    assert not speed.too_slow("piper")
    speed.record("piper", 2.0)
    speed.record("whisper", 2.0)
    assert speed.too_slow("piper") and not speed.too_slow("whisper")
    speed.record("piper", 0.6)
    assert not speed.too_slow("piper")


def test_a_record_from_another_device_does_not_count(monkeypatch):
    speed.record("piper", 2.0)
    monkeypatch.setattr(speed.platform, "machine", lambda: "another")
    assert speed.recorded("piper") is None


def test_a_torn_record_is_no_record(record):
    speed.record("piper", 2.0)
    whole = record.read_bytes()
    for damaged in [*(whole[:end] for end in range(len(whole))), b"[]", b"\xff", whole.replace(b"2.0", b"null")]:
        record.write_bytes(damaged)
        assert speed.recorded("piper") is None


def test_a_folder_that_cannot_be_written_is_no_error(record):
    record.parent.touch()
    speed.record("piper", 2.0)
    assert not speed.too_slow("piper")


def test_whisper_is_timed_once_on_words_and_by_its_own_work(monkeypatch):
    cpu = iter([0, 10, 12, 500, 900])
    monkeypatch.setattr(time, "process_time", lambda: next(cpu))
    monkeypatch.setattr(speed, "THREADS", 2)
    texts = iter(["", "a hat", "a coat"])
    whisper, second = speed.TimedWhisper(lambda _: next(texts)), np.zeros(16_000, np.float32)
    assert [whisper.transcribe(second) for _ in range(3)] == ["", "a hat", "a coat"]
    assert speed.recorded("whisper") == (12 - 10) / 2
