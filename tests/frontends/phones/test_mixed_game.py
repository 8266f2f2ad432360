"""The real mod, heard and hearing in the simulated room, with three phones and a TV in real browsers."""

import difflib
from contextlib import ExitStack

import pytest

from rigs.tabletop import cards, terms
from tests.frontends.phones.chromium import TV, button, chromium, expect
from tests.frontends.phones.firefox import firefox
from tests.frontends.phones.party import Party
from voicegame.game.player import Player
from voicegame.game.scene import Phase, Told
from voicegame.language import lines
from voicegame.mod.evening import Plan
from voicegame.simulation.guests import Guests
from voicegame.simulation.minds import Minds
from voicegame.simulation.room import Acoustics, Room
from voicegame.simulation.talkers import synthetic
from voicegame.store.saves import Saves

HOSTILE = "a <img src=x onerror=alert(1)> lamp \x1b[2J\x01 for [[h@l'oU]] \u202emoths <script>alert(2)</script>"
DICTATED = "a small boat for fishing"


class Speaker(Minds):
    def fake(self, name):
        return DICTATED


class Listeners(Guests):
    """Guests who remember every line to the room."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.lines = []

    def saying(self, line, *, private):
        self.lines += [] if private else [line]
        super().saying(line, private=private)


@pytest.fixture
def party(data):
    room = Room(Acoustics(), seed=1)
    guests = Listeners(room, Speaker(["Alice"], cards(), 1), [synthetic(0, 1)], 1, lambda text: None)
    with ExitStack() as stack:
        yield Party(stack, spoken=True, memory=stack.enter_context(Saves(data, print)), room=room, guests=guests)


@pytest.fixture(params=[chromium, firefox])
def browser(request):
    with request.param() as browser:
        yield browser


def press(target):
    """Over WebDriver BiDi, Playwright's tap does nothing."""
    if target.page.context.browser.browser_type.name == "firefox":
        target.click()
    else:
        target.tap()


def hand_in(phone, text):
    phone.get_by_role("textbox", name="Your fake").fill(text)
    press(button(phone, "Hand it in"))
    expect(button(phone, "Change it")).to_be_visible()


def vote(phone, text):
    press(phone.get_by_role("list", name="Definitions").get_by_role("button").filter(has_text=text))
    expect(phone.get_by_role("button", pressed=True)).to_contain_text(text)


def join(devices, link, name):
    phone = devices.open(link)
    phone.get_by_label("new name").fill(name)
    press(button(phone, "Join"))
    expect(phone.get_by_role("heading", name=f"Hello, {name}")).to_be_visible()
    return phone


def test_three_phones_and_a_speaking_player_play_a_whole_game(party, devices):
    party.begin(Plan(terms(goal=5), [Player("Alice")], resume=False, phones=True))
    party.run_to_line(lines.PHONES_READY)
    game, scene, address = party.game, party.scene, party.url
    phones = bruno, chloe, victor = [
        join(devices, f"{address}/#{game.phone_code}", name) for name in ("Bruno", "Chloe", "Victor")
    ]
    tv = devices.open(f"{address}/tv#{game.phone_code}", TV)
    press(button(bruno, "Everyone’s here"))
    with bruno.expect_response("**/act"):
        press(button(bruno, "Tap again"))

    for brunos, victors in (("a felt hat for a horse", HOSTILE), ("the sound of distant bells", None)):
        party.run_to(Phase.WRITING)
        word = scene.word
        expect(tv.get_by_role("heading", level=1)).to_have_text(word.card.word)
        hand_in(bruno, brunos)
        chloe.get_by_role("textbox").fill("a cake made")
        chloe.reload()
        expect(chloe.get_by_role("textbox")).to_have_value("a cake made")
        hand_in(chloe, "a cake made from turnips")
        if victors:
            hand_in(victor, victors)
        else:
            press(button(victor, "Bluff for me"))
        expect(tv.get_by_text("Waiting for Alice", exact=True)).to_be_visible()
        assert not any("turnips" in page.content() for page in (bruno, victor, tv))

        party.run_to(Phase.VOTING)
        for page in (*phones, tv):
            expect(page.locator(".reading .text")).to_have_text([slip.text for slip in word.slips])
            expect(page.locator("body img, body script, .verdict")).to_have_count(0)
        truth = word.slips[word.truth - 1].text
        vote(bruno, truth)
        vote(chloe, "turnips")
        vote(chloe, word.fakes["Bruno"])
        vote(victor, word.fakes["Bruno"])
        victor.reload()
        expect(victor.get_by_role("button", pressed=True)).to_contain_text(word.fakes["Bruno"])

        party.run_until(lambda: len(scene.unmasked) == len(scene.word.slips) and scene.told is Told.ALL)
        assert word.votes["Alice"] == party.guests.minds.intentions[word.card.word]["Alice"]
        for page in (*phones, tv):
            expect(page.locator(".real .text")).to_have_text(truth)
            expect(page.locator("li", has_text=word.fakes["Bruno"])).to_contain_text("Fake by Bruno")

    party.run_until(lambda: game.ended)
    expected = dict.fromkeys(game.players, 0) | {"Bruno": 6}
    for word in game.scored:
        picked = word.slips[word.votes["Alice"] - 1]
        for name in ["Alice"] if picked.real else set(picked.authors) - {"Alice"}:
            expected[name] += 1
    assert game.scores == expected
    assert difflib.get_close_matches(DICTATED, [word.fakes["Alice"] for word in game.scored], cutoff=0.7)
    for page in (*phones, tv):
        expect(page.get_by_role("heading", name="Bruno wins")).to_be_visible()
        expect(page.locator(".score")).to_have_text([str(score) for score in sorted(expected.values(), reverse=True)])

    read_out = [line.text for line in party.guests.lines if line.wording is lines.DEFINITION and "lamp" in line.text]
    assert read_out and not any(mark in text for text in read_out for mark in ("\x1b", "\x01", "\u202e", "[["))
