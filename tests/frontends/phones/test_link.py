"""The page's link to the game, in real Chromium: whatever WebSocket does, and when to try again."""

import asyncio
import threading

import pytest

from rigs.phone_stage import CARD, CODE, Stage, eventually
from tests.frontends.phones.chromium import button, expect, type_code
from voicegame.dialogue.remote import Action
from voicegame.frontends.phones import guards
from voicegame.frontends.phones.server import PhoneServer
from voicegame.frontends.phones.site import Site
from voicegame.game import facts

SPY = """
window.spied = { sockets: [], closedEarly: 0, alarmed: false, heard: 0 };
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(window.refusing ? url + "/nowhere" : url);
    spied.sockets.push(this);
    this.addEventListener("message", ({ data }) => (spied.heard += data.includes('"table"')));
  }
  close() {
    spied.closedEarly += this.readyState === 0;
    super.close();
  }
};
new MutationObserver(() => (spied.alarmed ||= document.body?.textContent.includes("Reconnecting")))
  .observe(document, { subtree: true, childList: true, characterData: true });
"""
FAULTS = {
    "missing": "delete window.WebSocket",
    "throwing": "window.WebSocket = function () { throw new DOMException('no', 'SecurityError') }",
    "refused": "window.refusing = true",
    "hanging": "window.WebSocket = class { static OPEN = 1; readyState = 0; close() { spied.closedEarly++ } }",
    "mute": "Object.defineProperty(WebSocket.prototype, 'onmessage', {set() {}})",
}
WAKE = "dispatchEvent(new Event('online')); document.dispatchEvent(new Event('visibilitychange'))"


def spied_on(devices, address, fault="", code=CODE, tokens=()):
    """A phone whose timers the test can wind on."""
    page = devices.open(f"http://{address}/icon.svg", tokens=tokens)
    page.clock.install()
    page.add_init_script(SPY + fault)
    page.goto(f"http://{address}/#{code}")
    return page


def soon(page, condition):
    eventually(lambda: page.evaluate(condition))


@pytest.mark.parametrize("fault", ["throwing", "refused", "hanging"])
def test_a_phone_joins_hands_in_and_votes_without_a_websocket(stage, devices, fault):
    stage.seat("Bob")
    stage.seat("Gran", on_phone=False)
    page = spied_on(devices, stage.address, FAULTS[fault])
    page.clock.fast_forward(2000)
    page.get_by_label("new name").fill("Ann")
    page.keyboard.press("Enter")
    stage.grant_join()
    stage.draw()
    page.get_by_role("textbox", name="Your fake").fill("a hat")
    page.clock.fast_forward(1000)  # past the guard against double taps
    button(page, "Hand it in").tap()
    request = stage.request()
    assert (request.action, request.text) == (Action.HAND_IN, "a hat")
    stage.grant(request, facts.HandedIn(1, "Ann", "a hat"))
    stage.read_out()
    expect(button(page, CARD.definition)).to_be_visible()
    page.clock.fast_forward(1000)
    button(page, CARD.definition).tap()
    stage.grant(stage.request(), facts.Voted(1, "Ann", 2))
    expect(page.get_by_role("button", pressed=True)).to_contain_text(CARD.definition)
    assert page.evaluate("[spied.alarmed, spied.closedEarly]") == [False, 0]


def test_a_connecting_socket_is_neither_closed_nor_doubled_and_takes_over_if_it_opens(
    threaded_stage, devices, monkeypatch
):
    answering, watch = threading.Event(), Site._watch

    async def late(*arguments):
        await asyncio.to_thread(answering.wait, 20)
        return await watch(*arguments)

    monkeypatch.setattr(Site, "_watch", late)
    threaded_stage.show(caption="Hello.")
    page = spied_on(devices, threaded_stage.address)
    page.clock.fast_forward(2000)
    expect(page.get_by_text("Hello.")).to_be_visible()
    for _ in range(3):
        page.evaluate(WAKE)
    answering.set()
    soon(page, "spied.heard")
    polls = []
    page.on("request", lambda request: polls.append(request.url))
    threaded_stage.show(caption="By socket.")
    expect(page.get_by_text("By socket.")).to_be_visible()
    assert (polls, page.evaluate("[spied.sockets.length, spied.closedEarly, spied.alarmed]")) == ([], [1, 0, False])


def test_a_socket_that_opens_when_it_is_no_longer_wanted_is_closed_unused(threaded_stage, devices):
    threaded_stage.show()
    fault = "window.WebSocket = class { readyState = 0; close() { this.closed = true } constructor() { late = this } }"
    page = spied_on(devices, threaded_stage.address, f"window.late = null; {fault}; WebSocket.OPEN = 1", code="0000")
    page.clock.fast_forward(2000)
    expect(page.get_by_role("alert")).to_contain_text("not the code")
    assert page.evaluate("const early = late.closed; late.readyState = 1; late.onopen(); !early && late.closed")


def test_a_code_that_went_both_ways_costs_one_guess(threaded_stage, devices, monkeypatch):
    monkeypatch.setattr(guards, "GUESSES_PER_ADDRESS", (2, 1 / 600))
    threaded_stage.show(caption="Hello.")
    page = spied_on(devices, threaded_stage.address, FAULTS["mute"], code="0000")
    soon(page, "spied.sockets[0].readyState")
    page.clock.fast_forward(2000)
    expect(page.get_by_role("alert")).to_contain_text("not the code")
    assert page.evaluate("spied.sockets.length") == 1
    type_code(page, CODE)
    expect(page.get_by_text("Hello.")).to_be_visible()


@pytest.mark.parametrize("fault", ["", FAULTS["missing"]], ids=["socket", "polling"])
def test_after_six_wrong_codes_and_the_wait_the_right_one_is_taken(threaded_stage, devices, monkeypatch, fault):
    now = 0
    monkeypatch.setattr("voicegame.frontends.phones.site.Lock", lambda code: guards.Lock(code, lambda: now))
    threaded_stage.show(caption="Hello.")
    page = spied_on(devices, threaded_stage.address, fault, code="")
    for number in range(6):
        type_code(page, f"000{number}")
        expect(page.get_by_role("alert")).to_contain_text("not the code" if number < 5 else "Try again in 30 s")
    now, sent = 30, []
    page.on("request", lambda request: sent.append(request))
    page.on("websocket", lambda socket: sent.append(socket))
    page.clock.fast_forward(31_000)
    page.evaluate(WAKE)
    page.wait_for_timeout(100)
    assert not sent
    type_code(page, CODE)
    expect(page.get_by_text("Hello.")).to_be_visible()


def test_a_polling_phone_hears_of_the_end_comes_back_and_gets_its_socket_again(stage, devices):
    page = spied_on(devices, stage.address, FAULTS["refused"], tokens=[stage.seat("Ann")])
    expect(button(page, "Ann: menu")).to_be_visible()
    stage.show(caption="Goodbye.")
    stage.server.__exit__()
    expect(page.get_by_text("Goodbye.")).to_be_visible()
    expect(page.get_by_text("The mod has been stopped")).to_be_visible()
    failure = page.evaluate("import('/link.js').then(({ post }) => post('/act', {}))")
    assert failure["why"] == "unsettled" and "the mod is on" in failure["refused"]
    with PhoneServer("127.0.0.1", stage.port, announce=lambda text: None) as server:
        resumed = Stage(server)
        resumed.game = stage.game
        resumed.show(caption="Welcome back.")
        page.clock.fast_forward(2000)
        expect(page.get_by_text("Welcome back.")).to_be_visible()
        page.evaluate("window.refusing = false")
        for caption in ("Still polling.", "And still."):  # so that silence is not what ends the polling
            page.clock.fast_forward(8000)
            resumed.show(caption=caption)
            expect(page.get_by_text(caption)).to_be_visible()
        soon(page, "spied.heard")


def test_the_page_works_by_name(stage, devices):
    stage.show(caption="Hello.")
    page = spied_on(devices, stage.server.named_address.replace(":", ".:"))
    expect(page.get_by_text("Hello.")).to_be_visible()
    soon(page, "spied.heard")
