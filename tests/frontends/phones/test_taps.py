"""Slow networks and real thumbs, in real Chromium against the real mod."""

import pytest

from rigs.phone_stage import FAKES, eventually
from rigs.tabletop import terms
from tests.frontends.phones.chromium import box, button, expect, hand_in, tap
from tests.frontends.phones.party import DRAWN, READ
from voicegame.game import facts
from voicegame.game.scene import Phase
from voicegame.language import lines


def hold_up_next_request(page):
    """Returns a function that lets it through, and gives the status of its answer."""
    held = []
    page.route("**/act", lambda route: route.continue_() if held else held.append(route))

    def let_through():
        with page.expect_response(lambda response: response.request == held[0].request) as answer:
            held[0].continue_()
        return answer.value.status

    return let_through


def slip(page, number):
    return page.locator("button.slip").nth(number - 1)


def double_tap(page, name, meanwhile=lambda: None):
    """On one spot, whatever is there by the second tap. The page's clock moves by a slow thumb's interval alone."""
    button(page, name).tap(trial=True)
    place = button(page, name).bounding_box()
    spot = place["x"] + place["width"] / 2, place["y"] + place["height"] / 2
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.touchscreen.tap(*spot)
    meanwhile()
    page.clock.run_for(450)
    assert page.evaluate("([x, y]) => !!document.elementFromPoint(x, y).closest('button')", spot), "nothing to hit"
    page.touchscreen.tap(*spot)
    page.clock.resume()


def with_a_clock(page):
    page.clock.install()
    page.reload()
    return page


@pytest.mark.parametrize("taps", [(1, 2), (4, 3, 4)], ids=str)
def test_of_votes_that_arrive_out_of_order_the_last_tapped_counts(either_party, devices, taps):
    party = either_party
    party.resume(*READ, facts.Voted(1, "Bob", 1))
    ann = party.phone(devices, "Ann")
    let_through = hold_up_next_request(ann)
    slip(ann, taps[0]).tap()
    for number in taps[1:]:
        with ann.expect_response("**/act"):
            slip(ann, number).tap()
    assert let_through() == 409 and party.game.words[1].votes["Ann"] == taps[-1]
    expect(slip(ann, taps[-1])).to_have_attribute("aria-pressed", "true")
    expect(ann.locator(".sending, .complaint p")).to_have_count(0)


def test_a_fake_that_arrives_after_the_bluff_that_replaced_it_is_not_taken(either_party, devices):
    either_party.resume(DRAWN)
    ann = either_party.phone(devices, "Ann")
    let_through = hold_up_next_request(ann)
    box(ann).fill("a hat")
    button(ann, "Hand it in").tap()
    tap(ann, "Bluff for me")
    assert let_through() == 409 and either_party.game.words[1].fakes == {"Ann": ""}
    expect(ann.get_by_text("The house will bluff for you.")).to_be_visible()


def test_a_tap_made_off_the_wifi_gets_through_later_and_its_bar_goes_and_never_hides_the_menu(party, devices):
    party.resume(DRAWN)
    ann = party.phone(devices, "Ann")
    ann.route("**/act", lambda route: route.abort())
    box(ann).fill("a hat")
    button(ann, "Hand it in").tap()
    expect(ann.get_by_role("alert")).to_contain_text("Still trying")
    button(ann, "Ann: menu").tap(trial=True, timeout=2000)
    ann.unroute("**/act")
    expect(button(ann, "Change it")).to_be_visible()
    expect(ann.get_by_role("alert")).to_be_empty()
    assert party.game.words[1].fakes == {"Ann": "a hat"}


def test_a_double_tap_only_arms_a_redraw(party, devices):
    party.resume(DRAWN, facts.HandedIn(1, "Bob", FAKES["Bob"]))
    ann = with_a_clock(party.phone(devices, "Ann"))
    double_tap(ann, "I know this word")
    expect(button(ann, "Tap again to redraw")).to_be_enabled()
    assert party.game.words[1].fakes
    tap(ann, "Tap again to redraw")
    assert not party.game.words


def test_a_double_tap_on_hand_it_in_arms_nothing(party, devices):
    party.resume(DRAWN)
    ann = with_a_clock(party.phone(devices, "Ann"))
    box(ann).fill("a hat")
    double_tap(ann, "Hand it in", expect(button(ann, "Go on without them")).to_be_visible)
    expect(button(ann, "Go on without them")).to_be_enabled()
    assert party.game.words[1].fakes == {"Ann": "a hat"} and not party.scene.changing


def test_a_double_tap_answers_one_of_the_mods_questions(either_party, devices):
    party = either_party
    party.resume(DRAWN, agreed=terms(rotating=True))
    party.run_until(lambda: party.scene.questions)
    ann = with_a_clock(party.phone(devices, "Ann"))

    def next_question():
        eventually(lambda: party.sitting.answers)
        party.run_until(lambda: party.scene.questions)
        expect(ann.get_by_role("heading", name="own words")).to_be_visible()
        # Whatever the two questions' lengths, the second tap is to land on a button.
        button(ann, "Yes").evaluate("yes => Object.assign(yes.style, {position: 'fixed', inset: 0, width: '100%'})")

    double_tap(ann, "Yes", next_question)
    expect(button(ann, "Yes")).to_be_enabled()
    assert not party.sitting.answers and "own words" in party.scene.questions["Ann"].prompt


def test_the_table_waits_for_a_change_and_the_last_writer_sees_their_fake_tidied(either_party, devices):
    party = either_party
    party.resume(DRAWN)
    party.run_to_line(lines.WRITE_ON_PHONES)
    ann, bob = party.phone(devices, "Ann"), party.phone(devices, "Bob")
    hand_in(ann, "a hat")
    tap(ann, "Change it")
    box(ann).fill("A HAT FOR A HORSE!!")
    hand_in(bob, "a boat")
    party.run_for(10)
    expect(bob.get_by_text("Waiting for Ann", exact=True)).to_be_visible()
    tap(ann, "Hand it in")
    party.run_for(3)
    expect(ann.locator(".done")).to_contain_text("a hat for a horse")
    tap(ann, "Change it")
    party.run_for(5)
    tap(ann, "Keep the last one")
    party.run_to(Phase.READING)
    expect(ann.locator(".done .text")).to_have_text("a hat for a horse")
    assert party.game.words[1].fakes["Ann"] == "a hat for a horse"
    party.run_to_line(lines.DEFINITION)
    expect(ann.locator(".done")).to_have_count(0)


def test_whoever_the_table_does_not_wait_for_is_told(party, devices):
    party.resume(DRAWN, names=("Ann", "Bob", "Cy"))
    party.run_to_line(lines.WRITE_ON_PHONES)
    ann, bob, cy = (party.phone(devices, name) for name in ("Ann", "Bob", "Cy"))
    hand_in(ann, "a hat")
    tap(ann, "Change it")
    hand_in(bob, "a boat")
    tap(bob, "Go on without them", twice=True)
    party.run_to(Phase.READING)
    expect(ann.locator(".notice")).to_contain_text("the one you handed in stands")
    expect(cy.locator(".notice")).to_contain_text("went on without your fake")
    expect(bob.locator(".notice")).to_have_count(0)
    party.run_to(Phase.VOTING)
    for phone in (ann, bob):
        with phone.expect_response("**/act"):
            slip(phone, 1).tap()
    party.run_to_line(lines.WHICH_NUMBER)
    expect(button(cy, "I pass")).to_be_visible()
    expect(button(ann, "I pass")).to_have_count(0)
    party.run_to_line(lines.ABSTAINS)
    expect(cy.get_by_text("Passed over, but you can still tap")).to_be_visible()
    party.run_to(Phase.REVEAL)
    expect(cy.locator(".notice")).to_contain_text("no vote from you")


def test_a_tab_hands_in_the_text_that_it_shows(party, devices):
    party.resume(DRAWN)
    first = party.phone(devices, "Ann")
    second = first.context.new_page()
    second.goto(party.url)
    box(first).fill("a hat")
    box(second).fill("a boat with a long name")
    party.run_to_line(lines.WRITE_ON_PHONES)
    expect(first.locator(".caption")).to_contain_text("write your fake")
    expect(first.locator(".room")).to_have_text("195 left")
    tap(first, "Hand it in")
    expect(second.locator(".done .text")).to_have_text("a hat")
