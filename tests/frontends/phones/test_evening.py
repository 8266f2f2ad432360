"""An evening run from phones alone, in real Chromium against the real mod."""

from rigs.phone_stage import CARD, FAKES, eventually
from rigs.tabletop import terms
from tests.frontends.phones.chromium import TV, box, button, expect, hand_in, tap
from tests.frontends.phones.party import CODE, DRAWN, PLAYED, READ, VOTED
from voicegame.game import facts
from voicegame.game.player import Player
from voicegame.game.scene import Phase, Scene
from voicegame.language import lines
from voicegame.mod.evening import Plan

ONE_WORD = terms(words=1)


def newcomer(party, devices, name):
    phone = party.phone(devices)
    phone.get_by_role("textbox").fill(name)
    button(phone, "Join").tap()
    return phone


def joined(party, devices, name):
    phone = newcomer(party, devices, name)
    expect(button(phone, f"{name}: menu")).to_be_visible()
    return phone


def leave(phone):
    button(phone, ": menu").tap()
    tap(phone, "Leave the game", twice=True)
    expect(phone.get_by_role("alert")).to_contain_text("You have left")


def test_a_game_is_set_up_from_a_phone_without_waiting_for_the_mod(either_party, devices):
    party = either_party
    party.begin(Plan(terms(), phones=True))
    party.run_to_line(lines.WHO_PLAYS)
    ann, anne = joined(party, devices, "Ann"), joined(party, devices, "Anne")
    call = party.game.players["Anne"].call
    expect(anne.locator(".notice b")).to_have_text(call)
    assert call and not party.game.players["Ann"].call
    party.run_until(lambda: len(party.said(lines.ON_PHONE)) == 2)
    assert f"you say: {call}" in party.guests.lines[-1].text
    party.run_for(8)
    tap(ann, "Everyone’s here", twice=True)
    expect(anne.locator(".doing")).to_have_text("Getting ready to start…")
    began = party.table.now
    party.run_until(lambda: party.scene.asking)
    tap(anne, "Play Deck Around")
    party.run_until(lambda: party.scene.asking)
    expect(ann.locator(".poll")).to_contain_text("Deck Around. First to 15")
    tap(ann, "Start")
    party.run_to(Phase.DRAWING)
    assert party.game.terms.rules == "deck-around" and party.table.now - began < 2


def test_the_name_is_said_before_the_numbers(party):
    party.begin(Plan(terms(), phones=True))
    party.run_to_line(lines.PHONES_NAMED)
    spoken = " ".join(part.spoken for part in party.guests.lines[-1].parts)
    assert 0 < spoken.index("dot, local, colon") < spoken.index("1 2 7, dot")


def test_a_listed_name_that_is_typed_takes_its_seat_only_after_a_yes(party, devices):
    party.begin(Plan(terms(), [Player("Gran"), Player("Zoë")], phones=True))
    party.run_to_line(lines.PHONES_READY)
    phone = newcomer(party, devices, "gran")
    expect(phone.get_by_text("Gran is playing already. Is that you?")).to_be_visible()
    button(phone, "No, I’m new").tap()
    expect(phone.get_by_text("Add an initial")).to_be_visible()
    assert not party.game.seats
    phone.get_by_role("textbox").fill("ZOE ♥")
    button(phone, "Join").tap()
    tap(phone, "Yes, that’s me")
    assert list(party.game.seats) == ["Zoë"] and len(party.game.players) == 2


def test_the_offer_to_resume_shows_the_game_and_is_answered_even_from_a_pause(either_party, devices):
    party = either_party
    party.resume(DRAWN, resume=None)
    ann = party.phone(devices, "Ann")
    box(ann).fill("a hat")
    expect(ann.locator(".poll")).to_contain_text("Shall we carry on with it?")
    party.run_until(lambda: party.scene.paused or not party.table.spoken)
    tap(ann, "Yes")
    phases = set()
    party.run_until(lambda: phases.add(party.scene.phase) or party.said(lines.WRITE_ON_PHONES))
    assert phases == {Phase.WRITING}
    expect(box(ann)).to_have_value("a hat")


def test_whoever_declines_the_offer_from_a_phone_keeps_their_seat_and_the_code(party, devices):
    party.resume(*READ, resume=None)
    ann = party.phone(devices, "Ann")
    expect(ann.locator(".reading .text")).to_have_count(4)
    tap(ann, "No", twice=True)
    party.run_to_line(lines.WHO_PLAYS)
    expect(ann.get_by_role("heading", name="Hello, Ann")).to_be_visible()
    assert (party.game.phone_code, party.game.present, party.game.draws) == (CODE, ["Ann"], 0)


def test_a_game_resumed_in_the_lobby_keeps_its_code_and_seats(party, devices):
    party.resume()
    ann = party.phone(devices, "Ann")
    party.run_to_line(lines.WHO_PLAYS)
    expect(button(ann, "Everyone’s here")).to_be_visible()
    assert (party.game.phone_code, list(party.game.seats)) == (CODE, ["Ann", "Bob"])


def test_a_latecomer_is_told_and_a_leaver_is_not_waited_for(party, devices):
    party.resume(DRAWN, facts.HandedIn(1, "Ann", FAKES["Ann"]))
    party.run_to_line(lines.WRITE_ON_PHONES)
    dee = joined(party, devices, "Dee")
    expect(dee.locator(".notice")).to_contain_text("You play from the next word")
    leave(party.phone(devices, "Bob"))
    party.run_to(Phase.READING)
    assert party.game.present == ["Ann", "Dee"] and "from the next word" in party.said(lines.ON_PHONE)[0].text


def test_play_again_during_the_fanfare_starts_a_game(either_party, devices):
    party = either_party
    party.resume(*PLAYED, agreed=ONE_WORD)
    party.run_to_line(lines.WINNER)
    finished = party.game
    tap(party.phone(devices, "Ann"), "Play again", twice=True)
    party.run_to(Phase.DRAWING)
    assert finished.ended and not party.game.scored and list(party.game.seats) == ["Ann", "Bob"]


def test_the_mod_waits_with_the_final_scores_while_phones_come_and_go(either_party, devices):
    party = either_party
    party.resume(*PLAYED, agreed=ONE_WORD)
    party.run_to_line(lines.NO_HURRY)
    party.run_for(20)
    finished, bob = party.game, party.phone(devices, "Bob")
    dee = joined(party, devices, "Dee")
    leave(party.phone(devices, "Ann"))
    expect(bob.get_by_text("In the next game: Bob and Dee")).to_be_visible()
    expect(bob.get_by_role("heading", name="Ann wins")).to_be_visible()
    tap(dee, "Play again", twice=True)
    party.run_to(Phase.DRAWING)
    assert finished.present == ["Ann", "Bob"] and party.game.present == list(party.game.seats) == ["Bob", "Dee"]


def test_after_an_early_end_phones_have_a_minute_to_ask_for_another_game(party):
    party.resume(DRAWN)
    party.guests.to_type += ["end the game", "yes"]
    party.run_to_line(lines.NO_HURRY)
    began = party.table.now
    party.run_to_line(lines.GOODBYE)
    assert 60 <= party.table.now - began < 65


def test_a_change_outlives_a_power_cut(party, devices):
    party.resume(DRAWN)
    ann = party.phone(devices, "Ann")
    hand_in(ann, "a hat")
    tap(ann, "Change it")
    box(ann).fill("a hat for a")
    hand_in(party.phone(devices, "Bob"), "a boat")
    assert Scene.of(party.game).phase is Phase.WRITING
    party.scene.changing.clear()
    expect(button(ann, "Change it")).to_be_visible()
    ann.reload()
    expect(box(ann)).to_have_value("a hat for a")
    eventually(lambda: party.sitting.awaited == ["Ann"])


def test_when_the_evening_ends_the_page_says_so(party, devices):
    party.resume(*PLAYED, agreed=ONE_WORD)
    party.run_to_line(lines.PLAY_AGAIN)
    ann = party.phone(devices, "Ann")
    tap(ann, "Finish for tonight", twice=True)
    party.run_out()
    expect(ann.locator(".banner")).to_have_text("The mod has switched off. Good night!")
    expect(button(ann, "Play again")).to_have_count(0)
    expect(ann.get_by_role("heading", name="Ann wins")).to_be_visible()


def test_a_box_that_has_said_good_night_is_woken_by_play_again(party, devices):
    def appliance(plan):
        while True:
            party.evening.wait_to_be_woken(plan)
            party.evening.host(plan)

    party.resume(*PLAYED, agreed=ONE_WORD, host=appliance)
    party.run_to_line(lines.GOODBYE)
    assert party.table.now > 15 * 60
    party.run_for(30)
    tap(party.phone(devices, "Ann"), "Play again", twice=True)
    party.run_to(Phase.DRAWING)
    assert list(party.game.seats) == ["Ann", "Bob"]


def test_a_ruling_is_confirmed_on_a_phone_and_the_reveal_then_agrees_with_the_points(party, devices):
    party.resume(*VOTED)
    ann = party.phone(devices, "Ann")
    party.run_until(lambda: party.game.words[1].revealed)
    party.guests.to_type.append("number four was the truth")
    party.run_to_line(lines.CONFIRM_TRUTH)
    tap(ann, "Yes")
    party.run_to_line(lines.ALL_LEVEL)
    ruled = "The truth Found by Bob. Ann wrote the same. Counts as one with number 2."
    expect(ann.locator(".real .text")).to_have_text([CARD.definition, FAKES["Ann"]])
    expect(ann.locator(".verdict").last).to_have_text(ruled)
    expect(ann.locator(".gained")).to_contain_text(["+1", "+1"])
    party.run_to(Phase.WRITING)
    box(ann).fill("a draft")
    button(ann, "See the last reveal").tap()
    expect(ann.locator(".verdict").last).to_have_text(ruled)
    ann.go_back()
    expect(box(ann)).to_have_value("a draft")


def test_the_tv_keeps_step_with_the_voice_through_a_reveal(either_party, devices):
    party = either_party
    party.resume(*VOTED)
    tv = devices.open(f"{party.url}/tv#{CODE}", TV)
    party.run_to_line(lines.VICTIMS)
    expect(tv.locator(".hand .text")).to_have_text(FAKES["Ann"])
    expect(tv.locator(".story")).to_have_text("Picked by Bob.")
    party.run_to_line(lines.AUTHOR)
    expect(tv.locator(".story")).to_have_text("Fake by Ann Picked by Bob.")
    party.run_until(lambda: 2 in party.scene.unmasked)
    shown = party.table.now
    party.run_until(lambda: shown - 0.1 <= party.table.began <= party.table.now)
    assert party.guests.lines[-1].wording is lines.TRUTH and party.table.began - shown < 0.1, "under the drum roll"
    expect(tv.locator(".story")).to_have_text("The truth")
    expect(tv.locator(".score")).to_have_text(["0", "0"])
    party.run_to_line(lines.FOUND_BY)
    expect(tv.locator(".story")).to_have_text("The truth Found by Ann.")
    expect(tv.locator(".score")).to_have_text(["2", "0"])


def test_a_shared_phone_draws_its_curtain_before_the_next_words_truth(party, devices):
    played = (DRAWN, facts.Worded(1, CARD), *VOTED[1:])
    party.resume(*played, agreed=terms(rotating=True))
    shared = party.phone(devices, "Ann", "Bob")
    button(shared, "I’m Bob").tap()
    expect(button(shared, "Bob: menu")).to_be_visible()
    for _ in "the next word", "and the one that replaces it":
        party.run_until(lambda: party.scene.questions)
        truth = party.scene.word.card.definition
        expect(shared.get_by_text("Waiting for Bob, the mod, to choose a word")).to_be_visible()
        expect(shared.get_by_role("heading", name="Pass the phone")).to_be_visible()
        assert truth not in shared.locator("body").text_content()
        button(shared, "I’m Bob").tap()
        expect(shared.locator(".question")).to_contain_text(truth)
        answer(party, shared, "Yes")
        tap(shared, "No")
        party.run_to_line(lines.ANYONE_KNOW)
        button(shared, "I’m Bob").tap()
        party.guests.to_type.append("we know that one")


def answer(party, phone, choice):
    tap(phone, choice)
    party.run_until(lambda: party.scene.questions)
    expect(phone.locator("#prompt")).to_have_text(next(iter(party.scene.questions.values())).prompt)


def test_the_mod_sees_the_card_while_rewording_and_can_go_back(party, devices):
    party.resume(DRAWN, agreed=terms(rotating=True))
    party.run_until(lambda: party.scene.questions)
    ann = party.phone(devices, "Ann")
    for choice in ("Yes", "Yes"):
        answer(party, ann, choice)
    expect(ann.locator(".notes li")).to_contain_text([CARD.word, CARD.definition])
    answer(party, ann, "Go back")
    expect(ann.locator("#prompt")).to_contain_text("Play this one?")


def test_the_table_gets_past_a_mod_whose_phone_is_flat_and_the_next_mods_truth_is_curtained(party, devices):
    party.resume(DRAWN, names=("Ann", "Bob", "Gran"), agreed=terms(rotating=True))
    party.run_until(lambda: party.scene.asking)
    shared = party.phone(devices, "Bob", "Gran")
    button(shared, "I’m Gran").tap()
    assert party.said(lines.WAITING_FOR_MOD)
    tap(shared, "Ann has left", twice=True)
    party.run_to_line(lines.CONFIRM_LEAVING)
    tap(shared, "Yes")
    party.run_until(lambda: "Gran" in party.scene.questions)
    expect(shared.locator(".doing")).to_have_text("Waiting for Gran, the mod, to choose a word")
    expect(shared.locator(".question")).to_have_count(0)


def test_the_mod_sees_a_merge_and_undoes_it(party, devices):
    fakes = (facts.HandedIn(1, name, FAKES[name]) for name in ("Bob", "Gran"))
    party.resume(DRAWN, facts.Worded(1, CARD), *fakes, names=("Ann", "Bob", "Gran"), agreed=terms(rotating=True))
    party.run_until(lambda: party.scene.questions)
    ann, bob = party.phone(devices, "Ann"), party.phone(devices, "Bob")
    expect(bob.locator(".doing")).to_have_text("Waiting for Ann, the mod, to check the fakes")
    for choice in ("No", "No", "Yes", "2", "3"):
        answer(party, ann, choice)
    expect(ann.locator(".notes li").last).to_contain_text("Numbers 2 and 3 will be read as one")
    answer(party, ann, "Undo the merge of 2 and 3")
    expect(ann.locator(".notes li").last).to_have_text("Numbers 2 and 3 will each be read.")
    tap(ann, "Yes")
    party.run_to(Phase.READING)
    assert sorted(slip.authors for slip in party.game.words[1].slips if slip.authors) == [("Bob",), ("Gran",)]
