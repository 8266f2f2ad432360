"""The name on multicast DNS, on loopback alone. Each test has a name of its own, as other servers may be running."""

import contextlib
import random
import socket
import time
import uuid

import pytest
from zeroconf import DNSAddress, DNSIncoming, DNSOutgoing, DNSQuestion, ServiceInfo, Zeroconf

from rigs.phone_stage import CODE, Stage, eventually
from rigs.phone_visitor import Visitor
from voicegame.frontends.phones import address, local_name
from voicegame.frontends.phones.local_name import free_name
from voicegame.frontends.phones.server import PhoneServer

LOOPBACK, GROUP = "127.0.0.1", ("224.0.0.251", 5353)
A, AAAA, NSEC = 1, 28, 47


@pytest.fixture
def stem():
    return f"game{uuid.uuid4().hex[:8]}x"


@pytest.fixture
def server(stem, capfd):
    with PhoneServer(LOOPBACK, 0, print, stem) as server:
        yield server
    assert not capfd.readouterr().err


@pytest.fixture
def neighbour():
    with Zeroconf(interfaces=[LOOPBACK]) as neighbour:
        yield neighbour
        neighbour.generate_unregister_all_services()  # to skip its slow goodbyes


def answer_to(neighbour, name, *addresses):
    kind = "_workstation._tcp.local."
    service = ServiceInfo(kind, f"{name}.{kind}", 9, server=f"{name}.local.", parsed_addresses=list(addresses))
    neighbour.loop.call_soon_threadsafe(neighbour.registry.async_add, service)


def resolve(name, kind):
    """The first record of the first reply, asked for as by `dig`."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
        asker.bind((LOOPBACK, 0))
        asker.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(LOOPBACK))
        asker.settimeout(0.1)

        def reply():
            query = DNSOutgoing(0, multicast=False, id_=random.randrange(2**16))
            query.add_question(DNSQuestion(f"{name}.", kind, 1))
            asker.sendto(query.packets()[0], GROUP)
            with contextlib.suppress(TimeoutError):
                return DNSIncoming(asker.recv(9000)).answers()

        return eventually(reply)[0]


def welcome(server):
    stage = Stage(server)
    stage.show()
    with Visitor(stage.address) as visitor:
        return eventually(lambda: (watch := visitor.watch(code=CODE)).next() and watch.welcome)


def test_the_name_resolves_has_no_ipv6_address_and_is_withdrawn_at_the_end(stem, server, neighbour):
    server.open(CODE)
    assert socket.inet_ntoa(resolve(f"{stem}.local", A).address) == LOOPBACK
    denial = resolve(f"{stem}.local", AAAA)
    assert (denial.type, denial.name, denial.rdtypes) == (NSEC, f"{stem}.local.", [A])

    def cached():
        return [each for each in neighbour.cache.entries_with_name(f"{stem}.local.") if isinstance(each, DNSAddress)]

    eventually(cached)
    server.__exit__()
    eventually(lambda: not cached(), seconds=5)
    assert server.named_address == ""


def test_the_default_name_is_known_on_opening_and_follows_the_number_in_the_invitation():
    announced = []
    with PhoneServer(LOOPBACK, 0, announced.append) as server:
        began = time.monotonic()
        numeric = server.open(CODE)
        assert time.monotonic() - began < 3  # with room for a busy machine
        assert server.named_address == numeric.replace(LOOPBACK, "voicegame.local")
        links = [word for word in announced[0].split() if word.startswith("http://")]
        assert links[:2] == [f"http://{numeric}", f"http://{server.named_address}"]


def test_a_name_that_another_machine_has_is_passed_over(stem, server, neighbour, monkeypatch):
    monkeypatch.setattr(local_name, "_ROUND_SECONDS", 0.4)  # the neighbour shares a busy machine
    answer_to(neighbour, stem, "203.0.113.7")
    answer_to(neighbour, f"{stem}2", LOOPBACK, "203.0.113.8")
    assert welcome(server)["named"] == server.named_address
    assert server.named_address.startswith(f"{stem}3.local:")
    assert socket.inet_ntoa(resolve(f"{stem}3.local", A).address) == LOOPBACK


def test_this_machines_own_responder_is_no_rival(stem, neighbour, monkeypatch):
    monkeypatch.setattr(address, "_interfaces", lambda: [("lo", LOOPBACK), ("wlan0", "203.0.113.7")])
    answer_to(neighbour, stem, LOOPBACK, "203.0.113.7")
    assert resolve(f"{stem}.local", A)
    assert free_name(stem, LOOPBACK) == f"{stem}.local"


def test_replies_that_make_no_sense_are_ignored(stem, monkeypatch):
    monkeypatch.setattr(local_name, "_question", lambda ident, name: b"id")
    counts = b"id\x84\0\0\0\xff\xff\0\0\0\0"
    replies = [b"", b"id", b"not asked for", counts, counts + b"\x3fabc", counts + b"\0\0\1\0\1\0\0\0\0\0\4\1"]
    monkeypatch.setattr(local_name, "_replies", lambda asker, deadline: replies)
    assert free_name(stem, LOOPBACK) == f"{stem}.local"


def test_phones_are_served_without_a_name_when_the_port_is_not_shared(server, monkeypatch, capfd):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as miser:
        miser.bind((LOOPBACK, 0))
        monkeypatch.setattr(local_name, "_PORT", miser.getsockname()[1])
        assert welcome(server)["named"] == server.named_address == ""
    assert ".local" not in capfd.readouterr().out


def test_phones_are_served_without_a_name_when_zeroconf_fails(server, monkeypatch, tmp_path):
    (tmp_path / "zeroconf.py").write_text("raise RuntimeError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert welcome(server)["named"] == ""
    eventually(lambda: not server.named_address)


def test_that_name_and_no_other_is_taken_as_host_and_origin(stem, server):
    stage = Stage(server)
    stage.show()
    with Visitor(stage.address) as visitor:

        def token(host, origin=None):
            headers = {"Host": f"{host}:{stage.port}", "Origin": f"http://{origin or host}:{stage.port}"}
            return visitor.send("POST", "/token", headers, json={"code": CODE}).result()

        eventually(lambda: token(LOOPBACK).status == 200)
        for host in (f"{stem}.local", f"{stem}.local.", f"{stem.upper()}.Local."):
            answer = token(host)
            assert answer.status == 200 and f"ws://{host}:{stage.port};" in answer.headers["Content-Security-Policy"]
        for other in (f"{stem}2.local", f"a.{stem}.local", f"{stem}.local.example", f"{stem}.local..", stem):
            assert (token(other).status, token(f"{stem}.local", other).status) == (421, 403)
