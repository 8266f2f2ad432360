"""Before the reveal, moving the truth or an authorship to another slip changes nothing that others can perceive."""

import itertools

import pytest

from rigs.tabletop import NAMES, Notebook, PowerCut, Tabletop, play, terms
from voicegame.game import facts, views
from voicegame.game.card import Card
from voicegame.game.rules import Voting
from voicegame.language import lines

TEXTS = ("a hat for a horse", "a small green ladder", "the sound of distant bells", "a cake made from turnips")


def before_the_reveal(truth, fakes, voting=Voting.BY_NAME):
    """Everything said to the room, and every view that it and Ann's phone could have had. Everyone votes for 1."""
    always = {
        lines.YOUR_FAKE: lambda line: fakes[line.about["name"].name],
        lines.READ_BACK: "yes",
        lines.DEFINITION: "",
        lines.WHICH_NUMBER: "one",
        lines.VOTE: "",
        lines.LAST_CHANCE: "",
    }
    table, seen = Tabletop(always=always), []
    table.watch = lambda: seen.append(
        (
            views.public_view(table.sitting.game, table.sitting.scene),
            views.own_view(table.sitting.game, table.sitting.scene, "Ann"),
        )
    )
    memory = Notebook(cut_after=lambda saved: isinstance(saved[-1], facts.Closed))
    with pytest.raises(PowerCut):
        play(table, terms(voting=voting), memory=memory, deck=[Card("snood", truth, "noun")])
    return [line.parts for line in table.public], [public for public, _ in seen], [own for _, own in seen]


@pytest.mark.parametrize("voting", Voting)
def test_whoever_wrote_what_and_whichever_is_true(voting):
    heard, shown, anns = before_the_reveal(TEXTS[1], dict(zip(NAMES, (TEXTS[0], *TEXTS[2:]), strict=True)), voting)
    assert any(view.definitions for view in shown)
    for truth, *fakes in itertools.permutations(TEXTS):
        room, screens, own = before_the_reveal(truth, dict(zip(NAMES, fakes, strict=True)), voting)
        assert (room, screens) == (heard, shown)
        assert own == anns or fakes[0] != TEXTS[0]


def test_a_fake_that_matched_the_truth_sounds_like_two_that_matched_each_other():
    matched_truth = before_the_reveal(TEXTS[0], {"Ann": TEXTS[1], "Bob": TEXTS[2], "Cy": "A hat, for a HORSE!"})
    matched_fake = before_the_reveal(TEXTS[0], {"Ann": TEXTS[1], "Bob": TEXTS[2], "Cy": TEXTS[2]})
    assert matched_truth == matched_fake
    assert matched_truth[0].count(lines.REMOVED().parts) == 1


def test_asking_for_a_house_bluff_is_not_heard_in_the_room():
    room = before_the_reveal(TEXTS[0], {"Ann": TEXTS[1], "Bob": TEXTS[2], "Cy": "bluff for me"})[0]
    other = before_the_reveal(TEXTS[0], {"Ann": "bluff for me", "Bob": TEXTS[2], "Cy": TEXTS[1]})[0]
    assert room == other


def test_scores_on_screen_do_not_run_ahead_of_the_reveal():
    table, early = Tabletop(["Ann"]), []

    def watch():
        view = views.public_view(table.sitting.game, table.sitting.scene)
        if view.phase is views.Phase.REVEAL and not any(slip.real for slip in view.unmasked):
            early.append(view.standings[0].score)

    table.watch = watch
    table.always = {
        lines.DEFINITION: "", lines.VOTE: "", lines.LAST_CHANCE: "",
        lines.WHICH_NUMBER: lambda _: str(table.sitting.scene.word.truth),
    }  # fmt: skip
    assert play(table).scores == {"Ann": 1}
    assert early and not any(early)
