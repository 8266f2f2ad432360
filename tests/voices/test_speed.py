import pytest

from voicegame.voices import speed


@pytest.fixture(autouse=True)
def record(tmp_path, monkeypatch):
    monkeypatch.setattr(speed, "models_folder", lambda: tmp_path / "models")
    return tmp_path / "models" / "speed.json"


def test_piper_is_judged_by_its_latest_record():
    assert not speed.too_slow()
    speed.record(2.0)
    assert speed.too_slow()
    speed.record(0.6)
    assert not speed.too_slow()


def test_a_record_from_another_device_does_not_count(monkeypatch):
    speed.record(2.0)
    monkeypatch.setattr(speed.platform, "machine", lambda: "another")
    assert speed.recorded() is None


def test_a_torn_record_is_no_record(record):
    speed.record(2.0)
    whole = record.read_bytes()
    for damaged in [*(whole[:end] for end in range(len(whole))), b"[]", b"\xff", whole.replace(b"2.0", b"null")]:
        record.write_bytes(damaged)
        assert speed.recorded() is None


def test_a_folder_that_cannot_be_written_is_no_error(record):
    record.parent.touch()
    speed.record(2.0)
    assert not speed.too_slow()
