"""How much memory and disk this machine has for a model."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

_OWN_GROUPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")


def memory() -> int:
    """Bytes in all, not those free just now, so that the answer is the same from one evening to the next."""
    return min([os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), *_group_limits()])


def free_room(folder: Path) -> int:
    """Bytes on the disk that holds a folder, or will once it is made."""
    folder = folder.absolute()
    return shutil.disk_usage(next(filter(os.path.exists, (folder, *folder.parents)))).free


def _group_limits() -> Iterator[int]:
    """A container or a service is held to its own control group's limit, and to that of each group above."""
    with suppress(OSError, ValueError):  # only Linux has them
        for line in _OWN_GROUPS.read_text(encoding="utf-8").splitlines():
            _, controllers, path = line.split(":", 2)
            if controllers not in ("", "memory"):  # version 2 names none
                continue
            name = "memory.limit_in_bytes" if controllers else "memory.max"
            own = PurePosixPath(path.lstrip("/"))
            for group in (own, *own.parents):
                with suppress(OSError, ValueError):  # no file, or "max"
                    yield int((_GROUPS / controllers / group / name).read_bytes())
