"""The TV view in real Chromium. Its clock stands still unless a test moves it."""

import itertools
import json
import re

import pytest

from rigs.phone_stage import CARD, CODE, SLIPS
from tests.frontends.phones.chromium import TV, button, expect, type_code
from voicegame.frontends.phones import guards
from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.rules import LONGEST_FAKE, LONGEST_NAME, MOST_PLAYERS, Terms
from voicegame.game.scene import Phase, Question, Told
from voicegame.game.scoring import Slip
from voicegame.words.decks.cards import LONGEST_DEFINITION

PROSE = "a small wooden peg that holds the lid of a herring barrel shut while the cooper goes home for lunch, "
NAMES = [letter.ljust(LONGEST_NAME, "W") for letter in "ABCDEFGHIJKL"[:MOST_PLAYERS]]
FILLINGS = [PROSE, "W", "鼹鼠在月光下偷偷跳舞", "🦆👩‍👩‍👧", "<img src=x onerror=alert(1)> "]
FAKES = [(f"{number} " + FILLINGS[number % 5] * LONGEST_FAKE)[:LONGEST_FAKE].strip() for number in range(len(NAMES))]
TRUTH = (PROSE * 10)[:LONGEST_DEFINITION].strip()
LONG_CARD = Card("W" * 45, TRUTH, "adjective", other_senses=(PROSE, "W" * 60))
SCORE_LINE = " ".join(f"{name} has {number} points." for number, name in enumerate(NAMES))

# The server's heartbeats keep real time, so the link's ten seconds of patience must not run on the test's clock.
PATIENT_LINK = """() => {
  const start = setTimeout;
  window.setTimeout = (task, delay) => (delay === 10_000 ? 0 : start(task, delay));
}"""

FAULTS = """(smallest) => {
  const faults = [], lines = [];
  const inside = (a, b) => a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const walker = document.createTreeWalker(document.getElementById("page"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, text = node.data.trim().slice(0, 30);
    if (!text || node.parentElement.closest(".unseen")) continue;
    const size = parseFloat(getComputedStyle(node.parentElement).fontSize);
    if (size < smallest) faults.push(`${size} px: ${text}`);
    const frames = [screen];
    for (let each = node.parentElement; each; each = each.parentElement)
      if (getComputedStyle(each).overflow !== "visible" || each.matches(".panel, main, aside, footer"))
        frames.push(each.getBoundingClientRect());
    const range = new Range();
    range.selectNodeContents(node);
    if (!range.getClientRects().length) faults.push(`hidden: ${text}`);
    for (const { left, right, top, height } of range.getClientRects()) {
      const line = { node, text, left, right, top: top + (height - size) / 2, bottom: top + (height + size) / 2 };
      if (!frames.every((frame) => inside(line, frame))) faults.push(`cut off: ${text}`);
      lines.push(line);
    }
  }
  for (const node of document.querySelectorAll(".qr")) {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    lines.push({ node, text: "the QR code", left, right, top, bottom });
    if (!inside({ left, right, top, bottom }, screen)) faults.push("cut off: the QR code");
  }
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  for (const [index, a] of lines.entries())
    for (const b of lines.slice(0, index))
      if (a.node !== b.node && meet(a, b)) faults.push(`overlap: ${a.text} / ${b.text}`);
  return [...new Set(faults)];
}"""

PANELS = """() => [...document.querySelectorAll(".panel")].map((panel) => {
  const [number, count] = (panel.querySelector(".folio")?.textContent ?? "1 of 1").match(/\\d+/g).map(Number);
  const sheet = panel.querySelector(".sheet").cloneNode(true);
  sheet.querySelectorAll(".number, h2").forEach((repeated) => repeated.remove());
  return [panel.classList[1], number, count, sheet.textContent];
})"""


class Television:
    def __init__(self, stage, devices):
        self.stage, self.smallest, self._shown = stage, 24, itertools.count()
        stage.show()
        self.page = devices.open(f"http://{stage.address}/tv", TV)
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)
        self.page.evaluate(PATIENT_LINK)
        type_code(self.page, CODE)

    def show(self, *happenings, caption="", **scene):
        """Returns once the page has the view, which it knows by a number in front of the caption."""
        mark = f"[{next(self._shown)}]"
        self.stage.show(*happenings, caption=f"{mark} {caption}", **scene)
        expect(self.page.locator(".caption")).to_contain_text(mark)

    def resize(self, width, height, smallest):
        self.smallest = smallest
        self.page.set_viewport_size({"width": width, "height": height})
        self.show()

    def check(self):
        assert self.page.evaluate(FAULTS, self.smallest) == []

    def pages(self):
        return {name: (number, count) for name, number, count, _ in self.page.evaluate(PANELS) if count > 1}

    def watch(self):
        """Check every page as it comes round, and return what each panel has shown, without spaces."""
        seen = {}
        for _ in range(500):
            faults, panels = self.page.evaluate(f"[({FAULTS})({self.smallest}), ({PANELS})()]")
            assert faults == []
            for name, number, count, text in panels:
                seen.setdefault(name, [None] * count)[number - 1] = text
            if all(None not in pages for pages in seen.values()):
                return {name: squeezed("".join(pages)) for name, pages in seen.items()}
            self.page.clock.fast_forward(10**6)  # each timer fires once, so each panel turns one page
        raise AssertionError(f"some pages never came: {seen}")


def squeezed(text):
    return re.sub(r"\s", "", text)


@pytest.fixture
def tv(stage, devices):
    return Television(stage, devices)


def seat(stage, names):
    for name in names:
        stage.seat(name)


def read_the_longest(stage):
    stage.read_out((*(Slip(text, (name,)) for text, name in zip(FAKES, NAMES, strict=True)), Slip(TRUTH, real=True)))


def all_fall_for_the_first(stage):
    stage.show(*(facts.Voted(1, name, 1) for name in NAMES[1:]), facts.Closed(1), phase=Phase.REVEAL)


def has_all(shown, texts):
    return all(squeezed(text) in shown for text in texts)


def test_the_fullest_table_is_whole_and_legible_in_every_phase(stage, tv):
    stage.show(facts.Agreed(Terms(rotating=True, goal=15)))
    seat(stage, NAMES)
    question = Question(1, f"Is that {NAMES[0]}, or {NAMES[1]}, or somebody else? {PROSE}")
    tv.show(caption=SCORE_LINE, paused=True, asking=question)
    shown = tv.watch()
    assert has_all(shown["standings"], NAMES) and has_all(shown["welcome"], [stage.address, CODE])
    assert has_all(shown["said"], [SCORE_LINE]) and has_all(shown["asking"], [question.prompt])
    assert tv.page.get_by_role("img", name="QR code").bounding_box()["height"] > 300
    expect(tv.page.locator(".address")).to_have_text(list(filter(None, [stage.server.named_address, stage.address])))

    tv.show(phase=Phase.DRAWING, consulting=NAMES[0])
    assert NAMES[0] in tv.watch()["notice"]

    stage.draw(LONG_CARD)
    tv.show(facts.Worded(1, LONG_CARD), facts.Doubled(1), consulting=None)
    shown = tv.watch()
    assert shown["entry"] == LONG_CARD.word + LONG_CARD.part
    assert has_all(shown["notes"], [*NAMES, *LONG_CARD.other_senses, "count double"])

    read_the_longest(stage)
    tv.show(phase=Phase.READING, current=13)
    assert tv.watch()["hand"] == squeezed(TRUTH)

    tv.show(phase=Phase.VOTING, current=None)
    assert tv.watch()["rest"] == squeezed("".join([*FAKES, TRUTH]))

    all_fall_for_the_first(stage)
    tv.show(current=1, told=Told.ALL, unmasked=[1])
    assert has_all(tv.watch()["story"], NAMES)

    tv.show(facts.Ended(), phase=Phase.OVER, current=None)
    tv.watch()


@pytest.mark.parametrize(
    ("width", "height", "smallest"), [(1280, 720, 24), (1920, 1080, 36), (1024, 768, 19), (768, 1024, 21)]
)
def test_after_the_reveal_the_truth_stays_while_the_rest_come_round(stage, tv, width, height, smallest):
    seat(stage, NAMES)
    tv.resize(width, height, smallest)
    tv.watch()
    stage.draw(LONG_CARD)
    read_the_longest(stage)
    all_fall_for_the_first(stage)
    tv.show(unmasked=list(range(1, 14)), caption=SCORE_LINE)
    shown = tv.watch()
    assert shown["hand"] == squeezed(TRUTH)
    assert has_all(shown["rest"], [*FAKES, *(f"Fake by {name}" for name in NAMES)])
    assert has_all(shown["standings"], [f"{NAMES[0]} +11 makes 11", *(f"{name} 0" for name in NAMES[1:])])


def test_twelve_share_a_win(stage, tv):
    seat(stage, NAMES)
    stage.draw()
    stage.read_out((Slip(CARD.definition, real=True), Slip("a hat")))
    tv.show(facts.Closed(1), facts.Revealed(1), facts.Ended(), phase=Phase.OVER, unmasked=[1, 2], signed_off=True)
    assert has_all(tv.watch()["notice"], [*NAMES, "share the win", "Good night"])


def test_an_ordinary_table_needs_no_pages_and_keeps_the_way_in(stage, tv):
    names = ["Ann", "Bob", "Gran", "Chloe", "Victor", "Niamh"]
    seat(stage, names)
    fakes = [Slip(PROSE[start : start + 60], (name,)) for start, name in enumerate(names)]
    stage.draw(Card(CARD.word, CARD.definition, CARD.part, other_senses=("a kind of fishing net",)))
    stage.read_out((*fakes, Slip(CARD.definition, real=True)))

    def nothing_is_paged(*happenings, **scene):
        tv.show(*happenings, **scene)
        tv.check()
        assert not tv.pages()
        expect(tv.page.locator(".text")).to_have_count(7)
        expect(tv.page.get_by_role("img", name="QR code")).to_be_visible()

    nothing_is_paged(phase=Phase.READING, current=6)
    nothing_is_paged(phase=Phase.VOTING, current=None)
    votes = [facts.Voted(1, name, 1) for name in names[1:]]
    nothing_is_paged(*votes, facts.Closed(1), phase=Phase.REVEAL, current=1, unmasked=[1, 2, 3, 4, 5, 6])
    nothing_is_paged(current=None, unmasked=[1, 2, 3, 4, 5, 6, 7])


def test_a_full_page_stays_a_quarter_of_a_minute_whatever_updates_come(stage, tv):
    seat(stage, NAMES)
    stage.draw()
    stage.read_out((*(Slip(PROSE * 2, (name,)) for name in NAMES), Slip(CARD.definition, real=True)))
    tv.show()
    for voter, page in zip(NAMES, (1, 1, 2), strict=False):
        tv.show(facts.Voted(1, voter, 1))
        tv.page.clock.run_for(5500)
        assert tv.pages()["rest"][0] == page
    tv.show(caption="Anybody else?", paused=True)
    expect(tv.page.locator(".rest .folio")).to_contain_text("page 2 of")


def test_the_reveal_keeps_step_with_the_mod_and_the_text_stays_put(stage, tv):
    seat(stage, ["Ann", "Bob", "Gran"])
    stage.draw()
    stage.read_out()
    votes = facts.Voted(1, "Ann", 1), facts.Voted(1, "Bob", 2), facts.Voted(1, "Gran", 1)
    text, story = tv.page.locator(".hand .text"), tv.page.locator(".story")
    tv.show(*votes, facts.Closed(1), phase=Phase.REVEAL, current=1, told=Told.TEXT)
    expect(text).to_have_text(SLIPS[0].text)
    expect(tv.page.locator(".verdict, .real")).to_have_count(0)
    place = text.bounding_box()
    assert place["height"] >= 36
    tv.show(told=Told.VICTIMS)
    expect(story).to_have_text("Picked by Ann and Gran.")
    assert text.bounding_box() == place
    tv.show(told=Told.ALL, unmasked=[1])
    expect(story).to_have_text("Fake by Bob Picked by Ann and Gran.")
    assert text.bounding_box() == place

    tv.show(current=None, unmasked=[1, 3, 4])
    expect(tv.page.locator(".hand, .real")).to_have_count(0)
    tv.show(current=2, told=Told.TEXT, unmasked=[1, 3, 4, 2])
    expect(story).to_have_text("The truth")
    tv.show(told=Told.ALL)
    expect(story).to_have_text("The truth Found by Bob.")
    tv.show(current=None)
    expect(tv.page.locator(".hand.real .text")).to_have_text(CARD.definition)
    assert tv.page.evaluate("document.getAnimations().length") == 0, "with reduced motion"


def test_a_question_is_shown_once_with_how_to_answer_it(stage, tv):
    footer = tv.page.locator("footer")
    tv.show(asking=Question(1, "Shall we start?"), caption="Shall we start?", everyone_here=True)
    expect(tv.page.get_by_role("heading", level=1)).to_have_text("Getting ready to start…")
    expect(footer).to_contain_text("Answer aloud or on a phone.")
    assert footer.inner_text().count("Shall we start?") == 1
    tv.show(asking=Question(2, "Are you there?", to="Ann"), caption="Sorry?")
    expect(tv.page.locator(".asking")).to_have_text("Are you there? That one is for Ann.")


def test_the_last_table_stays_when_the_program_ends(stage, tv):
    seat(stage, ["Ann"])
    tv.show(phase=Phase.OVER)
    stage.server.__exit__()
    expect(tv.page.get_by_role("status")).to_contain_text("switched off")
    expect(tv.page.get_by_role("alert")).to_be_empty()
    expect(tv.page.locator(".name")).to_have_text(["Ann"])
    tv.check()


def test_a_refused_code_is_forgotten(stage, devices):
    stage.show()
    page = devices.open(f"http://{stage.address}/tv", TV)
    button(page, "Come in").click()
    expect(page.get_by_role("alert")).to_contain_text("Type the code first")
    page.evaluate("localStorage.voicegame = JSON.stringify({code: '1111', seats: []})")
    page.reload()
    expect(page.get_by_label("The code")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_empty()  # nobody typed that one
    assert json.loads(page.evaluate("localStorage.voicegame"))["code"] == ""
    for refusal in ["not the code"] * (guards.GUESSES_PER_ADDRESS[0] - 1) + ["Too many wrong codes"]:
        type_code(page, "")  # so that the last refusal is not taken for this one
        expect(page.get_by_role("alert")).to_contain_text("Type the code first")
        type_code(page, "2222")
        expect(page.get_by_role("alert")).to_contain_text(refusal)
    assert page.evaluate(FAULTS, 24) == []
