"""Chooses a `.local` name that no other machine answers to. `beacon`, in the web server's process, announces it.

The mod says the name as soon as phones are opened, and on a Pi that process takes seconds to start. So this one
question is asked from the game's process, on a bare socket.
"""

import contextlib
import secrets
import socket
import struct
import time
from collections.abc import Iterator

from voicegame.frontends.phones.address import own_addresses

_GROUP, _PORT = "224.0.0.251", 5353
_CANDIDATES = 9
_ROUNDS, _ROUND_SECONDS = 2, 0.15  # Wi-Fi loses multicast packets, and holds them back for a tenth of a second
_HEADER, _QUESTION, _RECORD = struct.Struct("!6H"), struct.Struct("!2H"), struct.Struct("!2HIH")
_TYPE_A = _CLASS_IN = 1


def free_name(stem: str, host: str) -> str:
    """Such as `voicegame.local` or `voicegame2.local`. Empty if none can be announced on the interface of `host`."""
    names = [f"{stem}{number if number > 1 else ''}.local" for number in range(1, _CANDIDATES + 1)]
    try:
        _check_port(host)
        ours = own_addresses() | {host}  # avahi may answer for this machine, with any of them
        taken = {name for name, address in _claims(names, host) if address not in ours}
    except OSError:
        return ""
    return next((name for name in names if name not in taken), "")


def _check_port(host: str) -> None:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as trial:
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        trial.bind((host, _PORT))
        trial.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(_GROUP) + socket.inet_aton(host))


def _claims(names: list[str], host: str) -> Iterator[tuple[str, str]]:
    """(name, address) pairs. A question from another port than 5353 is answered directly (RFC 6762, section 6.7)."""
    asked: dict[bytes, str] = {}
    idents = iter(secrets.SystemRandom().sample(range(2**16), _ROUNDS * len(names)))
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
        asker.bind((host, 0))
        asker.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(host))
        asker.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 255)
        for _ in range(_ROUNDS):
            for name in names:
                question = _question(next(idents), name)
                asked[question[:2]] = name
                asker.sendto(question, (_GROUP, _PORT))
            for reply in _replies(asker, time.monotonic() + _ROUND_SECONDS):
                with contextlib.suppress(LookupError, struct.error):  # anybody may send anything
                    yield from ((asked[reply[:2]], address) for address in _addresses(reply))


def _replies(asker: socket.socket, deadline: float) -> Iterator[bytes]:
    with contextlib.suppress(TimeoutError):
        while (left := deadline - time.monotonic()) > 0:
            asker.settimeout(left)
            yield asker.recv(9000)


def _question(ident: int, name: str) -> bytes:
    labels = b"".join(bytes([len(label)]) + label for label in name.encode().split(b"."))
    return _HEADER.pack(ident, 0, 1, 0, 0, 0) + labels + b"\0" + _QUESTION.pack(_TYPE_A, _CLASS_IN)


def _addresses(reply: bytes) -> Iterator[str]:
    _, _, questions, answers, _, _ = _HEADER.unpack_from(reply)
    at = _HEADER.size
    for _ in range(questions):
        at = _past_name(reply, at) + _QUESTION.size
    for _ in range(answers):
        at = _past_name(reply, at)
        kind, _, _, length = _RECORD.unpack_from(reply, at)
        at += _RECORD.size + length
        if kind == _TYPE_A and len(address := reply[at - length : at]) == 4:
            yield socket.inet_ntoa(address)


def _past_name(reply: bytes, at: int) -> int:
    """A name ends with an empty label, or with a two-byte pointer to the rest."""
    while 0 < reply[at] < 0xC0:
        at += 1 + reply[at]
    return at + (2 if reply[at] else 1)
