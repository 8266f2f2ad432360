"""The form of every saved file: a heading with the format's version, then checksummed lines of JSON.

Each checksum starts from the one before it, so a line that is lost, repeated or moved is noticed as well.
"""

import json
import re
import zlib
from dataclasses import dataclass, field
from typing import Any

VERSION = 3  # the earlier ones lack only some facts, and some fields whose defaults they mean
HEADING = b"voicegame format %d\n" % VERSION
_KNOWN_HEADINGS = [b"voicegame format %d\n" % version for version in range(1, VERSION + 1)]

_ANY_HEADING = re.compile(rb"voicegame format (\d{1,9})\n")
_START_OF_A_LINE = re.compile(rb"[0-9a-f]{0,8}|[0-9a-f]{8} (\{[ -~]*)?")


@dataclass
class Contents:
    values: list[Any] = field(default_factory=list)  # as far as the file is sound
    rest: bytes = b""  # all that follows them, unless it is only a write that was cut short
    newer: bool = False


class Lines:
    """The bytes of a file, as it grows."""

    def __init__(self) -> None:
        self.data = bytearray(HEADING)
        self._checksum = 0

    def add(self, value: dict[str, Any]) -> None:
        text = json.dumps(value, separators=(",", ":")).encode()
        self._checksum = zlib.crc32(text, self._checksum)
        self.data += b"%08x %s\n" % (self._checksum, text)


def parse(data: bytes) -> Contents:
    heading = _ANY_HEADING.match(data)
    if heading is None and any(each.startswith(data) for each in _KNOWN_HEADINGS):
        return Contents()
    if heading is None or heading[0] not in _KNOWN_HEADINGS:
        return Contents(rest=data, newer=heading is not None and int(heading[1]) > VERSION)
    contents, checksum = Contents(), 0
    lines = data[heading.end() :].split(b"\n")
    for index, line in enumerate(lines):
        try:
            checksum, value = _checked(line, checksum)
        except ValueError:
            if index < len(lines) - 1 or not _cut_short(line, checksum):
                contents.rest = b"\n".join(lines[index:])
            break
        contents.values.append(value)
    return contents


def _checked(line: bytes, previous: int) -> tuple[int, Any]:
    checksum = zlib.crc32(line[9:], previous)
    if line[:9] != b"%08x " % checksum:
        raise ValueError("wrong checksum")
    return checksum, json.loads(line[9:])


def _cut_short(line: bytes, previous: int) -> bool:
    """A whole line with something in place of its line end was written in full, and harmed later."""
    whole = line[:8] == b"%08x" % zlib.crc32(line[9:-1], previous) and len(line) > 10
    return not whole and _START_OF_A_LINE.fullmatch(line) is not None
