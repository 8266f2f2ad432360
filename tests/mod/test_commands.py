import random

import pytest

from rigs.tabletop import Tabletop, play, terms
from voicegame.game.player import Player
from voicegame.game.rules import Entry, Voting
from voicegame.game.state import Game
from voicegame.language import lines
from voicegame.language.heard import Command, Expect, described
from voicegame.language.phrases import vocabulary


def undisturbed():
    return play(Tabletop())


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("scores", lines.ALL_LEVEL),
        ("spell it", lines.WORD_AGAIN),
        ("help", lines.HELP_WRITING),
        ("explain the rules", lines.HOW_TO_PLAY),
        ("pause", lines.CARRYING_ON),
        ("slower", lines.ADJUSTED),
        ("read number two", lines.NOT_NOW),
        ("undo", lines.NOTHING_TO_UNDO),
        ("use phones", lines.NO_PHONES),
    ],
)
def test_a_harmless_command_is_answered_and_the_game_is_the_same(command, reply):
    table = Tabletop(script=[(lines.ANYONE_KNOW, command)])
    assert play(table).scores == undisturbed().scores
    assert table.said(reply)


@pytest.mark.parametrize("answer", ["no", "", "mumble"])
@pytest.mark.parametrize(
    ("command", "question"),
    [
        ("end the game", lines.CONFIRM_END),
        ("Bob is leaving", lines.CONFIRM_LEAVING),
        ("we know that one", lines.CONFIRM_REDRAW),
    ],
)
def test_a_command_that_loses_something_needs_a_yes(command, question, answer):
    table = Tabletop(script=[(lines.LAST_CHANCE, command)], always={question: answer, lines.YES_OR_NO: answer})
    assert play(table).scores == undisturbed().scores
    assert table.said(question)


def test_lets_play_ends_a_pause_and_starts_another_game():
    table = Tabletop(
        script=[(lines.ANYONE_KNOW, "pause"), (lines.PAUSED, "let's play"), (lines.PLAY_AGAIN, "let's play")]
    )
    play(table)
    assert len(table.said(lines.PLAY_AGAIN)) == 2 and not table.said(lines.YES_OR_NO)


def test_ending_early_names_the_winner_so_far():
    table = Tabletop(script=[(lines.WORD, ""), (lines.ANYONE_KNOW, "end the game"), (lines.CONFIRM_END, "yes")])
    game = play(table)
    assert game.ended and len(game.scored) == 1
    assert (table.said(lines.WINNER) or table.said(lines.WINNERS)) and not table.said(lines.PLAY_AGAIN)


def test_undo_reopens_the_last_word_for_a_vote_to_be_put_right():
    before = undisturbed()
    table = Tabletop(always={lines.VOTE: "", lines.LAST_CHANCE: "", lines.VOTE_RIGHT: "yes"})
    table.script += [
        (lines.WORD, ""),
        (lines.ANYONE_KNOW, "undo"),
        (lines.CONFIRM_UNDO, "yes"),
        (lines.WHOSE_VOTE, "Bob"),
        (lines.WHICH_NUMBER, str(other := before.scored[0].votes["Bob"] % 4 + 1)),
    ]
    game = play(table)
    assert game.scored[0].votes == before.scored[0].votes | {"Bob": other}
    assert [word.card for word in game.scored] == [word.card for word in before.scored]


def test_a_fake_can_be_ruled_true_after_the_reveal():
    before = undisturbed()
    word = before.scored[-1]
    position = next(vote for vote in word.votes.values() if vote != word.truth)
    script = [(lines.LAST_WORD, f"number {position} was the truth"), (lines.CONFIRM_TRUTH, "yes")]
    game = play(Tabletop(script=script))
    assert game.scored[-1].merges == [(word.truth, position)]
    assert game.scores != before.scores


def test_a_leaver_is_not_asked_again_and_returns_to_their_score():
    script = [
        (lines.WORD, ""),
        (lines.ANYONE_KNOW, "Ann is leaving"),
        (lines.CONFIRM_LEAVING, "yes"),
        (lines.LAST_WORD, "new player"),
        (lines.NEWCOMER, "ann"),
    ]
    table = Tabletop(script=script)
    game = play(table)
    assert ["Ann" in word.votes for word in game.scored] == [True, False, False]
    assert game.present == ["Ann", "Bob", "Cy"] and table.said(lines.WELCOME_BACK)


def test_a_latecomer_plays_from_the_next_word_and_brings_a_word_to_the_circuit():
    table = Tabletop(
        ["Ann", "Bob", "Di"],
        script=[(lines.LAST_CHANCE, "new player"), (lines.NEWCOMER, "Di")],
    )
    table.always[lines.WELCOME] = ""
    game = play(table, players=[Player("Ann"), Player("Bob")])
    assert ["Di" in word.votes for word in game.scored] == [False, True, True]


@pytest.mark.parametrize("seed", range(40))
def test_any_phrase_at_any_moment_leaves_a_game_that_ends_and_adds_up(seed):
    chance = random.Random(seed)
    players = tuple(Player(name) for name in ("Ann", "Bob", "Cy"))
    by_meaning = {}
    for expect in Expect:
        for phrase, meaning in vocabulary(expect, players).items():
            by_meaning.setdefault(described(meaning)[1], []).append(phrase)
    del by_meaning[Command.ONE_MORE_CIRCUIT], by_meaning[Command.END]
    phrases = [*by_meaning.values(), *[["yes"]] * 12, [""], ["mumble"], ["Zed"]]
    table = Tabletop(seed=seed)
    follow, heckles = table.minds.follow, [60]

    def heckle(line):
        remarks = follow(line)
        if line.wording is not lines.PLAY_AGAIN and heckles[0] and chance.random() < 0.3:
            heckles[0] -= 1
            return [("", chance.choice(chance.choice(phrases)))]
        return remarks

    table.minds.follow = heckle
    entry = chance.choice(list(Entry))
    rotating = entry is Entry.PAPER or chance.random() < 0.3
    game = play(table, terms(entry=entry, rotating=rotating, voting=chance.choice(list(Voting)), batch=seed % 2 + 1))
    assert game.ended
    for word in game.scored:
        assert word.mod not in word.votes and sum(slip.real for slip in word.slips) == 1
    assert Game(table.sitting.memory.facts).scores == game.scores
