from contextlib import ExitStack

import pytest

from rigs.phone_stage import Stage
from rigs.phone_visitor import Visitor
from tests.frontends.phones.chromium import Devices, chromium
from tests.frontends.phones.party import Party
from tests.frontends.phones.threaded import ThreadedServer
from voicegame.frontends.phones.server import PhoneServer


@pytest.fixture
def stage(capfd):
    with PhoneServer("127.0.0.1", 0, announce=lambda text: None) as server:
        yield Stage(server)
    assert not capfd.readouterr().err, "nothing that a phone does belongs on the game's terminal"


@pytest.fixture
def threaded_stage():
    """It reads its limits when it is first shown something."""
    with ThreadedServer() as server:
        yield Stage(server)


@pytest.fixture
def party():
    with ExitStack() as stack:
        yield Party(stack, spoken=False)


@pytest.fixture(params=["typed", "spoken"])
def either_party(request):
    """For what hangs on timing."""
    with ExitStack() as stack:
        yield Party(stack, spoken=request.param == "spoken")


@pytest.fixture
def visitor(stage):
    with Visitor(stage.address) as visitor:
        yield visitor


@pytest.fixture(scope="module")
def browser():
    """Not for the session: while playwright runs, no other test could start an event loop."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def devices(browser):
    devices = Devices(browser)
    yield devices
    devices.close()
    assert not devices.faults
