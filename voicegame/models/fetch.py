"""Putting a model on the shelf: whole or not at all, whatever is killed and however many try at once."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from voicegame.errors import Refusal
from voicegame.models import machine, shelf
from voicegame.models.catalogue import Model, model_named
from voicegame.models.sources import Unavailable, obtain, origin
from voicegame.notices import notify


def fetch(name: str) -> Path:
    """The model's folder, downloading it unless a sound copy is here already."""
    model = model_named(name)
    if own := shelf.own_copy(model):
        return own
    if not model.usable:
        raise Refusal(f"the {name} model needs the {model.extra} extra: pip install '.[{model.extra}]' in the checkout")
    place = shelf.place(model).absolute()
    try:
        with _workbench(place) as bench:
            if shelf.damage(place, thorough=True):
                _shelve(_from_any_source(model, bench), place, bench)
    except OSError as error:
        raise Refusal(f"cannot keep the {name} model in {place.parent}: {error.strerror or error}") from error
    return place


def lacks_room(model: Model) -> bool:
    """Whether it has yet to be downloaded, to a disk too full for it."""
    place = shelf.place(model)
    if not model.room or shelf.own_copy(model) or not shelf.damage(place):
        return False
    with suppress(OSError):  # the fetch will say what is wrong with the shelf
        abandoned = sum(path.stat().st_size for path in _bench(place).rglob("*"))  # which a fetch clears first
        return machine.free_room(place.parent) + abandoned < model.room * 1e6
    return False


def _bench(place: Path) -> Path:
    return place.with_name(f".{place.name}.partial")


@contextmanager
def _workbench(place: Path) -> Iterator[Path]:
    """An empty folder on the shelf's own file system, which nobody else is using."""
    place.parent.mkdir(parents=True, exist_ok=True)
    bench = _bench(place)
    with place.with_name(f".{place.name}.lock").open("w") as lock:  # released by the kernel if we are killed
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            notify(f"Waiting for another fetch of {place.name}")
            fcntl.flock(lock, fcntl.LOCK_EX)
        shutil.rmtree(bench, ignore_errors=True)
        bench.mkdir()
        try:
            yield bench
        finally:
            shutil.rmtree(bench, ignore_errors=True)


def _from_any_source(model: Model, bench: Path) -> Path:
    failures = []
    for attempt, source in enumerate(model.sources):
        folder, scratch = bench / f"model-{attempt}", bench / f"scratch-{attempt}"
        folder.mkdir()
        scratch.mkdir()
        notify(f"Fetching {model.name} from {origin(source)}")
        try:
            obtain(source, folder, scratch)
        except Unavailable as reason:
            failures.append(f"{origin(source)}: {reason}")
            continue
        if not shelf.first_lacking(model, folder):
            return folder
        failures.append(f"{origin(source)}: the archive holds no model")
    raise Refusal(f"could not fetch {model.name} ({'; '.join(failures)}); without it {model.without}")


def _shelve(folder: Path, place: Path, bench: Path) -> None:
    shelf.write_packing_list(folder)
    for path in (*folder.rglob("*"), folder):
        _sync(path)  # or a power cut could keep the rename and lose the contents
    if os.path.lexists(place):
        place.rename(bench / "damaged")
    folder.rename(place)
    _sync(place.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
