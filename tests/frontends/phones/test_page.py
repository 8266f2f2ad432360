"""The page in real Chromium, with the test as the mod."""

import pytest

from rigs.phone_stage import CARD, CODE, SLIPS, Stage
from tests.frontends.phones.chromium import box, button, expect
from voicegame.dialogue.remote import Action
from voicegame.frontends.phones.server import PhoneServer
from voicegame.game import facts
from voicegame.game.card import Card
from voicegame.game.rules import LONGEST_FAKE, LONGEST_NAME, MOST_PLAYERS
from voicegame.game.scene import Phase, Question
from voicegame.game.scoring import Slip
from voicegame.game.state import Game


@pytest.fixture
def ann(stage, devices):
    """Ann's phone, while she, Bob and Gran write."""
    token = stage.seat("Ann")
    stage.seat("Bob")
    stage.seat("Gran", on_phone=False)
    stage.draw()
    return devices.open(f"http://{stage.address}/#{CODE}", tokens=[token])


def asked(stage):
    request = stage.request()
    stage.grant(request)
    return request.action, request.word, request.number, request.text


def test_a_typed_code_and_a_tapped_name_take_a_seat(stage, devices):
    stage.seat("Gran", on_phone=False)
    stage.seat("Bob")
    page = devices.open(f"http://{stage.address}")
    button(page, "Come in").tap()
    expect(page.get_by_role("alert")).to_contain_text("Type the code first")
    page.get_by_label("The code").fill("1111")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That is not the code for this game.")
    page.get_by_label("The code").fill("48 21")
    page.keyboard.press("Enter")
    expect(page.get_by_role("group").get_by_role("button")).to_have_text(["Gran"])
    button(page, "Gran").tap()
    stage.request().settle("Somebody was quicker.")
    expect(page.get_by_role("alert")).to_have_text("Somebody was quicker.")
    button(page, "Gran").tap()
    stage.grant_join()
    button(page, "Everyone’s here").tap()
    button(page, "Tap again").tap()
    assert asked(stage)[0] is Action.START


def test_a_join_whose_answer_is_lost_still_seats_the_phone(stage, devices):
    stage.show()
    page = devices.open(f"http://{stage.address}/#{CODE}")
    page.get_by_label("Your name").fill("Ann")
    button(page, "Join").tap()
    request = stage.request()
    page.reload()
    expect(page.get_by_label("Your name")).to_be_visible()
    stage.grant_join(request)
    expect(page.get_by_role("heading", name="Hello, Ann")).to_be_visible()


def test_updates_leave_the_typing_the_caret_and_the_focus_alone(stage, ann):
    box(ann).fill("a hat")
    for _ in "hat":
        ann.keyboard.press("ArrowLeft")
    stage.show(facts.HandedIn(1, "Bob", "a boat"), notices={"Ann": "A notice."}, caption="Bob is done.", paused=True)
    expect(ann.get_by_role("region", name="What the mod says")).to_have_text("Bob is done.")
    expect(ann.get_by_text("Paused")).to_be_visible()
    expect(ann.get_by_role("main")).to_contain_text("A notice.")
    ann.keyboard.type("felt ")
    expect(box(ann)).to_have_value("a felt hat")


def test_a_pause_can_be_ended_from_a_phone(stage, ann):
    stage.show(paused=True)
    button(ann, "Carry on").tap()
    assert stage.request().action == "start"


def test_a_fake_is_handed_in_changed_and_sent_back_without_retyping(stage, ann):
    box(ann).fill("x" * (LONGEST_FAKE + 3))
    expect(ann.get_by_text("3 too many")).to_be_visible()
    ann.keyboard.press("Enter")
    expect(ann.get_by_role("alert")).to_contain_text(f"{LONGEST_FAKE} characters at most")
    box(ann).fill("A HAT!!")
    ann.keyboard.press("Enter")
    request = stage.request()
    assert (request.action, request.word, request.text) == (Action.HAND_IN, 1, "A HAT!!")
    stage.grant(request, facts.HandedIn(1, "Ann", "a hat"))
    button(ann, "Change it").tap()
    expect(box(ann)).to_have_value("a hat")
    expect(box(ann)).to_be_focused()
    assert stage.request().action is Action.CHANGE
    button(ann, "Keep the last one").tap()
    assert asked(stage) == (Action.KEEP, 1, 0, "")
    expect(ann.get_by_text("Waiting for Bob and Gran")).to_be_visible()
    button(ann, "Go on without them").tap()
    button(ann, "Tap again").tap()
    assert asked(stage) == (Action.GO_ON, 1, 0, "")
    stage.show(facts.SentBack(1, "Ann"))
    expect(box(ann)).to_have_value("a hat")


def test_each_word_of_a_batch_has_its_own_slip_and_buttons(stage, ann):
    stage.draw(Card("nudiustertian", "of the day before yesterday"))
    expect(box(ann)).to_have_count(2)
    button(ann, "I know this word").first.tap()
    button(ann, "Bluff for me").last.tap()  # and the single tap before it asks nothing
    assert asked(stage) == (Action.BLUFF, 2, 0, "")
    button(ann, "I know this word").first.tap()
    button(ann, "Tap again").tap()
    assert asked(stage) == (Action.KNOW, 1, 0, "")


def test_a_draft_does_not_follow_its_player_into_the_next_game(stage, ann):
    box(ann).fill("a hat")
    stage.show(phase=Phase.OVER)
    button(ann, "Play again").tap()
    button(ann, "Tap again").tap()
    assert asked(stage)[0] is Action.START
    stage.game = Game()
    stage.seat("Ann")
    stage.draw(Card("nudiustertian", "of the day before yesterday"))
    expect(box(ann)).to_have_value("")


def test_a_private_question_takes_a_choice_or_writing(stage, ann):
    stage.show(questions={"Ann": Question(7, "Keep this word?", ("It means a hat.",), ("Yes", "No"))})
    expect(ann.get_by_role("form", name="Keep this word?")).to_contain_text("It means a hat.")
    button(ann, "Yes").tap()
    assert asked(stage) == (Action.ANSWER, 0, 7, "Yes")
    stage.show(questions={"Ann": Question(8, "In your own words?")})
    ann.get_by_role("textbox", name="In your own words?").fill("a cap")
    ann.reload()
    button(ann, "Send").tap()
    assert asked(stage) == (Action.ANSWER, 0, 8, "a cap")


def test_definitions_come_as_read_and_a_tap_votes(stage, ann):
    stage.show(facts.Shuffled(1, SLIPS, False), phase=Phase.READING, read=2, current=2)
    definitions = ann.get_by_role("list", name="Definitions")
    expect(definitions.get_by_role("listitem")).to_have_count(2)
    expect(definitions.get_by_role("button")).to_have_count(0)
    stage.show(phase=Phase.VOTING, read=4)
    button(ann, CARD.definition).tap()
    request = stage.request()
    assert (request.action, request.word, request.number) == (Action.VOTE, 1, 2)
    stage.grant(request, facts.Voted(1, "Ann", 2))
    expect(ann.get_by_role("button", pressed=True)).to_contain_text(CARD.definition)
    stage.show(facts.Voted(1, "Bob", 4), facts.Closed(1), phase=Phase.REVEAL, unmasked=[1, 3, 4, 2])
    expect(definitions.locator(".verdict")).to_have_text(
        [
            "Fake by Bob Fooled nobody.",
            "The truth Found by Ann.",
            "Fake by Gran Fooled nobody.",
            "Fake by Ann Picked by Bob.",
        ]
    )
    expect(ann.locator(".score")).to_have_text(["2", "0", "0"])


def test_a_passed_phone_shows_nobody_another_players_draft(stage, ann):
    box(ann).fill("a secret of Ann’s")
    button(ann, "Ann: menu").tap()
    button(ann, "Add a player").tap()
    button(ann, "Gran").tap()
    stage.grant_join()
    expect(box(ann)).to_have_value("")
    box(ann).fill("a secret of Gran’s")
    button(ann, "Pass the phone").tap()
    expect(box(ann)).to_have_count(0)
    ann.reload()
    expect(button(ann, "I’m")).to_have_text(["I’m Ann", "I’m Gran"])
    assert "secret" not in ann.content()
    button(ann, "I’m Ann").tap()
    expect(box(ann)).to_have_value("a secret of Ann’s")
    button(ann, "Hand it in").tap()
    assert stage.request().seat == stage.game.seats["Ann"]
    stage.show(facts.Left("Ann"))
    expect(button(ann, "I’m")).to_have_text(["I’m Gran"])
    assert "Ann’s" not in ann.evaluate("JSON.stringify(localStorage)")


def test_a_phone_gives_up_its_seat_and_may_take_it_again(stage, ann):
    button(ann, "Ann: menu").tap()
    button(ann, "Carry on without a phone").tap()
    button(ann, "Tap again").tap()
    request = stage.request()
    assert request.action is Action.RELEASE
    stage.grant(request, facts.Seated("Ann", None))
    expect(ann.get_by_role("group").get_by_role("button")).to_have_text(["Ann", "Gran"])


def cut_the_power(server):
    """The web server dies with no goodbye, and is not replaced."""
    child, server._child = server._child, None
    child.kill()
    server._keeper.join()


@pytest.mark.parametrize(
    ("end", "banner"),
    [(cut_the_power, "Reconnecting…"), (PhoneServer.__exit__, "The mod has been stopped. Reconnecting…")],
    ids=["power cut", "stopped"],
)
def test_a_phone_comes_back_by_itself_with_its_draft(stage, ann, end, banner):
    box(ann).fill("a hat")
    end(stage.server)
    expect(ann.locator(".banner")).to_have_text(banner)
    with PhoneServer("127.0.0.1", stage.port, announce=lambda text: None) as server:
        resumed = Stage(server)
        expect(ann.get_by_text("The game is starting…")).to_be_visible()
        resumed.game, resumed.scene = stage.game, stage.scene
        resumed.show(caption="Welcome back.")
        expect(ann.get_by_text("Welcome back.")).to_be_visible()
        expect(box(ann)).to_have_value("a hat")
        ann.keyboard.press("Enter")
        assert asked(resumed) == (Action.HAND_IN, 1, 0, "a hat")


def test_markup_stays_text_and_the_fullest_table_fits_a_phone(stage, devices):
    markup = "<img src=x onerror=alert(1)><script>alert(2)</script>"
    tokens = [stage.seat(f"<b>{number}".ljust(LONGEST_NAME, "w")) for number in range(MOST_PLAYERS)]
    stage.draw(Card("floccinaucinihilipilification", markup, "noun", other_senses=(markup,)))
    text = (markup + " and a long tail" * 20)[:LONGEST_FAKE]
    stage.read_out((Slip(text, real=True), *(Slip(text, (name,)) for name in stage.game.present)))
    stage.show(facts.Closed(1), phase=Phase.REVEAL, unmasked=list(range(1, 14)), current=13, caption=text)
    phone = devices.open(f"http://{stage.address}", tokens=tokens[:1])
    expect(phone.locator(".text")).to_have_text([text] * 13)
    expect(phone.locator("body img, body script, .name b")).to_have_count(0)
    assert not cut_off(phone)


def cut_off(page):
    """Text that is clipped or past the side of the screen. What scrolls up and down can be read."""
    return page.evaluate("""() => [...document.querySelectorAll("#page *:not(.unseen, svg *)")].filter((each) => {
        const { left, right } = each.getBoundingClientRect();
        const { overflowY } = getComputedStyle(each);
        const past = left < -1 || right > document.documentElement.clientWidth + 1;
        const wide = each.clientWidth && each.scrollWidth > each.clientWidth + 1;
        const bounded = overflowY === "hidden" || each.matches("header, button");
        const tall = bounded && each.scrollHeight > each.clientHeight + 4;
        return past || wide || tall;
    }).map((each) => each.outerHTML.slice(0, 100))""")


def test_text_at_twice_the_size_is_whole_on_a_small_phone(stage, devices):
    names = [f"Bartholomew {number}".ljust(LONGEST_NAME, "w") for number in range(4)]
    tokens = [stage.seat(name) for name in names]
    page = devices.open(f"http://{stage.address}", tokens=tokens[:2], viewport={"width": 320, "height": 568})
    page.evaluate("document.documentElement.style.fontSize = '200%'")

    def check(sight):
        if button(page, "I’m").count():
            assert not cut_off(page)
            button(page, "I’m").first.tap()
        expect(page.get_by_text(sight).first).to_be_visible()
        assert not cut_off(page)

    def show(*happenings, **scene):
        stage.show(*happenings, **scene)
        expect(button(page, "I’m")).to_have_count(2)

    show()
    check("Everyone’s here")
    stage.draw(Card("floccinaucinihilipilification", "a judging as worthless", "interjection"))
    show()
    check("I know this word")
    stage.read_out((Slip("a judging as worthless", real=True), Slip("a hat", (names[1],))))
    show(asking=Question(1, "Whose vote is wrong?", choices=tuple(names)))
    check("Tap the one you believe")
    stage.show(facts.Left(names[3]), facts.Voted(1, names[0], 2), asking=None)
    check("Your vote")
    button(page, ": menu").tap()
    check("Invite someone")


def test_back_returns_to_the_game_and_one_stray_swipe_does_not_leave_it(ann):
    button(ann, "Ann: menu").tap()
    ann.go_back()
    expect(box(ann)).to_be_visible()
    ann.go_back()
    expect(ann.get_by_role("alert")).to_contain_text("once more to leave")
    expect(box(ann)).to_be_visible()


@pytest.mark.parametrize("way_back", ["button", "swipe", "reload"])
def test_a_phone_handed_over_to_add_a_player_comes_back_behind_the_curtain(ann, way_back):
    box(ann).fill("a secret")
    button(ann, "Ann: menu").tap()
    button(ann, "Add a player").tap()
    if way_back == "reload":
        ann.reload()
    if way_back == "swipe":
        ann.go_back()
    else:
        button(ann, "Back to the game").tap()
    expect(button(ann, "I’m Ann")).to_be_visible()
    expect(box(ann)).to_have_count(0)


def test_the_tv_needs_the_code_and_shows_no_secret_even_on_a_seated_device(stage, ann):
    stage.show(facts.HandedIn(1, "Ann", "a secret"), questions={"Ann": Question(1, "A secret?")}, caption="Hello.")
    frames = []
    ann.on("websocket", lambda link: link.on("framereceived", lambda frame: frames.append(frame)))
    ann.goto(f"http://{stage.address}/tv#0000")
    ann.get_by_label("The code").fill(CODE)
    frames.clear()
    ann.keyboard.press("Enter")
    expect(ann.get_by_text("Hello.")).to_be_visible()
    assert CARD.word in "".join(frames) and "secret" not in "".join(frames) and CARD.definition not in "".join(frames)


def test_a_favourite_fake_is_tapped_as_a_vote_is(stage, ann):
    stage.read_out()
    stage.show(facts.Doubled(1), facts.Closed(1), phase=Phase.REVEAL, unmasked=[1, 2, 3, 4], favouring=True)
    expect(ann.get_by_text("Tap your favourite fake")).to_be_visible()
    expect(ann.get_by_text("all points count double")).to_be_visible()
    button(ann, "wading bird").tap()
    request = stage.request()
    assert (request.action, request.word, request.number) == (Action.VOTE, 1, 1)
    stage.grant(request, facts.Favoured(1, "Ann", 1))
    expect(button(ann, "wading bird")).to_contain_text("Your favourite")
