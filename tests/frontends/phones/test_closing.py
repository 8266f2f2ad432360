"""When the game goes, however it goes, every page is told."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from rigs.phone_stage import CODE
from rigs.phone_visitor import Visitor

CLOSED = {"refused": "The mod has stopped.", "why": "closed", "wait": 2}
GAME = """
import signal, time
from rigs.phone_stage import Stage
from voicegame.frontends.phones.server import PhoneServer

signal.signal(signal.SIGINT, signal.default_int_handler)
with PhoneServer("127.0.0.1", 0, lambda text: None) as server:
    stage = Stage(server)
    print(stage.address, stage.seat("Ann"), sep="\\n", flush=True)
    stage.request()
    stage.show(caption="Goodbye.")
    time.sleep(60)
"""


def test_every_screen_gets_the_last_view_and_then_a_refusal(stage, visitor):
    token = stage.seat("Ann")
    screens = [visitor.watch(token), visitor.watch(code=CODE), visitor.poll(token), visitor.poll(code=CODE)]
    assert all("table" in screen.next() for screen in screens)
    with ThreadPoolExecutor(len(screens)) as threads:
        heard = threads.map(lambda screen: (screen.next()["table"]["caption"], screen.next()), screens)
        stage.show(caption="Goodbye.")
        stage.server.__exit__()
        assert list(heard) == [("Goodbye.", CLOSED)] * len(screens)


@pytest.mark.parametrize("end", [signal.SIGINT, signal.SIGKILL])
def test_screens_and_waiting_requests_hear_of_ctrl_c_and_of_a_crash(end, pytestconfig):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([sys.executable, "-c", GAME], cwd=pytestconfig.rootpath, **pipes) as game:
        address, token = game.stdout.readline().strip(), game.stdout.readline().strip()
        with Visitor(address) as visitor:
            watch, poll = visitor.watch(token), visitor.poll(token)
            answer = visitor.act(token, "start")
            assert watch.until("Goodbye.") and poll.until("Goodbye.")
            game.send_signal(end)
            assert (poll.next(), watch.next(), watch.next()) == (CLOSED, CLOSED, None)
            assert (answer.result().status, answer.result()["why"]) == (504, "unsettled")
