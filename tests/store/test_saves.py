import contextlib
import errno
import os
import resource
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from rigs.killed_games import on_disk, survives_kills
from tests.store.every_fact import EVERY_FACT, NIAMH, until
from voicegame.errors import Refusal
from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.player import Player
from voicegame.store import framing
from voicegame.store.journal import read_journal
from voicegame.store.past_games import read_history
from voicegame.store.saves import Saves

WRITING = until(facts.Shuffled)


@pytest.fixture
def journal(data):
    return data / "games" / "000001.journal"


def save(folder, *games):
    with Saves(folder, pytest.fail) as saves:
        for game in games:
            saves.begin()
            for fact in game:
                saves.record(fact)


def reopen(folder):
    said = []
    with Saves(folder, said.append) as saves:
        return saves.unfinished(), said


def set_aside(folder):
    return [path.read_bytes() for path in sorted(folder.glob("set-aside/*"))]


@contextlib.contextmanager
def room_for(size):
    """The kernel writes up to this size of a file and refuses the rest, as it does on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_game_stopped_after_every_fact_goes_on_and_is_filed_once(data):
    for count, fact in enumerate(EVERY_FACT):
        with Saves(data, pytest.fail) as saves:
            assert saves.unfinished() == EVERY_FACT[:count]
            saves.record(fact)
    assert reopen(data) == ([], [])
    assert [game.finished for game in read_history(data, pytest.fail).games] == [True]


def test_beginning_again_keeps_the_unfinished_game_in_history_only(data):
    save(data, WRITING)
    save(data, [], [])
    assert reopen(data) == ([], [])
    save(data, EVERY_FACT)
    assert [(game.game, game.finished) for game in read_history(data, pytest.fail).games] == [(1, False), (2, True)]


def test_words_and_players_are_remembered_in_order_across_games(data):
    bob = Player("Bob", call="green")
    save(data, EVERY_FACT)
    with Saves(data, pytest.fail) as saves:
        saves.begin()
        saves.record(facts.Joined(bob))
        saves.record(facts.Drawn(1, Card("QUAB", "a fish"), "Bob", 1))
        remembered = saves.played(), list(saves.regulars().values())
    assert remembered == ({"yex": 1, "zarf": 2, "quab": 3}, [bob, NIAMH, Player("Zoë"), Player("Ann")])
    for _ in range(2):
        with Saves(data, pytest.fail) as saves:
            assert (saves.played(), list(saves.regulars().values())) == remembered
        (data / "voicegame.memory").unlink()


def test_start_up_reads_only_the_memory_and_the_last_game(data, monkeypatch):
    save(data, *[until(facts.Discarded)] * 6)
    read, read_bytes = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.append(path.name) or read_bytes(path))
    reopen(data)
    assert read == ["voicegame.memory", "000006.journal"]


def test_a_fact_and_its_folders_are_synced_before_record_returns(data, journal, monkeypatch):
    synced, fsync = {}, os.fsync

    def watched(descriptor):
        fsync(descriptor)
        synced[os.fstat(descriptor).st_ino] = os.fstat(descriptor).st_size

    monkeypatch.setattr(os, "fsync", watched)
    with Saves(data, pytest.fail) as saves:
        for fact in WRITING:
            saves.record(fact)
            assert synced[journal.stat().st_ino] == journal.stat().st_size
            assert {folder.stat().st_ino for folder in journal.parents[:3]} <= synced.keys()


def test_kills_lose_no_acknowledged_fact(data):
    assert survives_kills(data, kills=4)


def test_a_write_torn_at_any_byte_loses_only_itself(data, journal):
    save(data, WRITING[:1])
    before = journal.stat().st_size
    with Saves(data, pytest.fail) as saves:
        saves.record(WRITING[1])
    whole = journal.read_bytes()
    for cut in range(len(whole) - 1):
        journal.write_bytes(whole[:cut])
        with Saves(data, pytest.fail) as saves:
            kept = saves.unfinished()
            saves.record(facts.Joined(NIAMH))
        assert kept == WRITING[: cut >= before - 1]
        assert on_disk(data) == [*kept, facts.Joined(NIAMH)]


def test_a_change_to_any_byte_is_noticed(data, journal):
    save(data, WRITING[:3])
    whole = journal.read_bytes()
    for place in range(len(whole)):
        journal.write_bytes(whole[:place] + bytes([whole[place] ^ 0x40]) + whole[place + 1 :])
        saved = read_journal(journal)
        assert saved.trouble and saved.facts == WRITING[: max(whole.count(b"\n", 0, place) - 2, 0)]


@pytest.mark.parametrize(
    ("harm", "kept"),
    [
        (lambda whole: whole + bytes(4096), len(WRITING)),
        (lambda whole: whole[:-20] + b"\xff" * 20, len(WRITING) - 1),
        (lambda whole: whole + whole.splitlines(keepends=True)[-1], len(WRITING)),
        (lambda whole: whole.replace(b"hatt", b"hatz"), len(until(facts.HandedIn))),
        (lambda whole: b"nonsense", 0),
        (lambda whole: bytes(len(whole)), 0),
    ],
    ids=["page of zeros", "last line", "line twice", "middle", "not ours", "all zeros"],
)
def test_damage_is_set_aside_and_play_goes_on_from_before_it(data, journal, harm, kept):
    save(data, WRITING)
    damaged = harm(journal.read_bytes())
    for times in (1, 2):
        journal.write_bytes(damaged)
        unfinished, (said,) = reopen(data)
        assert unfinished == WRITING[:kept] and "damaged" in said
        assert set_aside(data) == [damaged] * times
        assert reopen(data) == (unfinished, [])


def test_play_does_not_go_back_to_a_word_whose_truth_is_out(data, journal):
    save(data, EVERY_FACT[:-1])
    journal.write_bytes(journal.read_bytes().replace(b"hatt", b"hatz"))
    unfinished, (said,) = reopen(data)
    assert unfinished == [] and "damaged" in said
    assert reopen(data) == ([], [])
    assert on_disk(data) == until(facts.HandedIn)


@pytest.mark.parametrize(
    "fact", [facts.Voted(9, "Bob", 1), facts.Voted(2, "Nobody", 1), facts.Voted(2, "Bob", 5), facts.Merged(2, 0, 1)]
)
def test_facts_that_make_no_game_are_damage(data, fact):
    save(data, [*until(facts.Voted), fact])
    unfinished, (said,) = reopen(data)
    assert unfinished == until(facts.Voted) and "damaged" in said


def test_a_newer_game_is_set_aside_and_no_older_one_is_offered(data):
    save(data, WRITING, WRITING)
    newer = b"voicegame format %d\nwho knows\n" % (framing.VERSION + 1)
    (data / "games" / "000002.journal").write_bytes(newer)
    unfinished, (said,) = reopen(data)
    assert unfinished == [] and "newer" in said
    assert reopen(data) == ([], [])
    assert set_aside(data) == [newer]


def test_a_damaged_memory_is_set_aside_and_made_again(data):
    save(data, EVERY_FACT, [])
    (data / "voicegame.memory").write_bytes(b"nonsense")
    said = []
    with Saves(data, said.append) as saves:
        assert list(saves.played()) == ["quab", "yex", "zarf"]
    assert len(said) == 1 and set_aside(data) == [b"nonsense"]
    assert reopen(data) == ([], [])


def test_a_full_disk_is_announced_once_and_caught_up_with(data):
    said = []
    with Saves(data, said.append) as saves:
        with room_for(700):
            for fact in EVERY_FACT:
                saves.record(fact)
            saves.begin()
            saves.record(WRITING[0])
            assert saves.unfinished() == WRITING[:1] and len(saves.played()) == 3
        saves.record(WRITING[1])
        assert on_disk(data) == EVERY_FACT + WRITING[:2]
    assert len(said) == 1 and "can't save" in said[0]
    assert reopen(data) == (WRITING[:2], [])


def test_damage_stays_untouched_until_there_is_room_for_its_copy(data, journal):
    save(data, WRITING)
    journal.write_bytes(damaged := journal.read_bytes() + b"\xff")
    with room_for(100), Saves(data, [].append) as saves:
        saves.record(facts.Left("Ann"))
        assert saves.unfinished() == [*WRITING, facts.Left("Ann")]
    assert journal.read_bytes() == damaged and set_aside(data) == []


@pytest.mark.parametrize(
    ("number", "cause"), [(errno.ENOSPC, "full"), (errno.EROFS, "read-only"), (errno.EIO, "wrong")]
)
def test_a_failed_sync_is_explained_and_the_fact_is_saved_once(data, monkeypatch, number, cause):
    def fail(descriptor):
        raise OSError(number, os.strerror(number))

    said = []
    with Saves(data, said.append) as saves:
        saves.record(WRITING[0])
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fail)
            saves.record(WRITING[1])
    assert cause in said[0] and on_disk(data) == WRITING[:2]


def test_games_on_a_disk_that_appears_late_are_not_overwritten(data, tmp_path):
    save(tmp_path / "stick", WRITING)
    data.write_text("not a folder yet")
    said = []
    with Saves(data, said.append) as saves:
        saves.record(EVERY_FACT[0])
        data.unlink()
        (tmp_path / "stick").rename(data)
        saves.record(EVERY_FACT[1])
    assert len(said) == 1 and on_disk(data) == WRITING + EVERY_FACT[:2]


def test_a_folder_removed_in_mid_game_is_made_again_and_locked(data):
    with Saves(data, pytest.fail) as saves:
        saves.record(WRITING[0])
        shutil.rmtree(data)
        saves.record(WRITING[1])
        with pytest.raises(Refusal):
            reopen(data)
    assert reopen(data) == (WRITING[:2], [])


def test_a_second_copy_is_refused_until_the_first_is_dead(data):
    hold = (
        "import sys, pathlib, voicegame.store.saves as s\n"
        "with s.Saves(pathlib.Path(sys.argv[1]), print): print(flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", hold, data], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        with pytest.raises(Refusal, match="already running"):
            reopen(data)
        first.kill()
    assert reopen(data) == ([], [])


def test_everything_is_private_and_no_descriptor_stays_open(data, journal):
    descriptors, mask = len(list(Path("/dev/fd").iterdir())), os.umask(0)
    try:
        save(data, WRITING)
        journal.write_bytes(journal.read_bytes() + b"\xff")
        reopen(data)
        save(data, EVERY_FACT)
    finally:
        os.umask(mask)
    modes = [(path.is_dir(), stat.S_IMODE(path.stat().st_mode)) for path in [data, *data.rglob("*")]]
    assert sorted(modes) == [(False, 0o600)] * 4 + [(True, 0o700)] * 3
    assert len(list(Path("/dev/fd").iterdir())) == descriptors
