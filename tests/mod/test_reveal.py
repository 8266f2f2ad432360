from rigs.tabletop import Tabletop, play, terms
from voicegame.game import views
from voicegame.game.card import Card
from voicegame.game.player import Player
from voicegame.game.rules import Entry, Voting
from voicegame.language import lines

FAKES = {"Ann": "a hat for a horse", "Bob": "a small green ladder", "Cy": "the sound of distant bells"}


def table_where(picks, script=(), fakes=FAKES, **always):
    """`picks` has, for each word, whose fake each player votes for. Anybody not in it finds the truth."""

    def vote(line):
        word, voter = table.sitting.scene.word, line.about["name"].name
        author = picks[min(len(table.sitting.game.scored), len(picks) - 1)].get(voter)
        return str(next((at for at, slip in enumerate(word.slips, 1) if author in slip.authors), word.truth))

    quiet = dict.fromkeys([lines.DEFINITION, lines.VOTE, lines.LAST_CHANCE], "")
    writing = {lines.YOUR_FAKE: lambda line: fakes[line.about["name"].name], lines.READ_BACK: "yes"}
    table = Tabletop(list(fakes), script, quiet | writing | {lines.WHICH_NUMBER: vote})
    table.always |= {getattr(lines, name): reply for name, reply in always.items()}
    return table


def in_turn(**changes):
    return terms(voting=Voting.IN_TURN, **changes)


def first_reveal(table):
    said = [line.wording for line in table.public]
    return table.public[said.index(lines.LAST_CHANCE) + 1 : said.index(lines.TRUTH_COMING)]


def names(line, key):
    return [player.name for player in line.about[key]]


def test_each_fake_is_read_again_then_its_victims_then_its_author_and_the_best_comes_last():
    table = table_where([{"Ann": "Cy", "Bob": "Cy", "Cy": "Ann"}])
    play(table, in_turn(words=1))
    _, unpicked, signed, *punchlines = first_reveal(table)
    assert (unpicked.about["text"], names(signed, "authors")) == (FAKES["Bob"], ["Bob"])
    told = [
        (text.about["text"], names(victims, "victims"), names(author, "authors"))
        for text, victims, author in zip(*[iter(punchlines)] * 3, strict=True)
    ]
    assert told == [(FAKES["Ann"], ["Cy"], ["Ann"]), (FAKES["Cy"], ["Ann", "Bob"], ["Cy"])]


def test_no_screen_shows_an_author_before_the_mod_names_them():
    table, shown = table_where([{"Ann": "Cy"}]), []

    def watch():
        if table.public[-1].wording in (lines.READ_AGAIN, lines.VICTIMS):
            view = views.public_view(table.sitting.game, table.sitting.scene)
            shown.append(view.current in [slip.position for slip in view.unmasked])

    table.watch = watch
    play(table, in_turn(words=1))
    assert len(shown) == 4 and not any(shown)


def test_a_big_table_hears_every_players_fake_and_no_house_bluff_that_nobody_picked():
    things = ["kettle", "walrus", "trumpet", "ladder", "pudding", "lantern", "glove", "barrel"]
    fakes = {f"Player {letter}": f"a {thing}" for letter, thing in zip("BCDFGHJK", things, strict=True)}
    table = table_where([{}], fakes=fakes | {"Zoe": "bluff for me"})
    play(table, in_turn(words=1))
    assert {line.about["text"] for line in table.said(lines.READ_AGAIN)} == set(fakes.values())


def progress(table):
    wordings = (lines.FIRST_WORD, lines.WORD, lines.FINAL_WORD, lines.ANOTHER_WORD)
    return [line.text.partition(":")[0] for line in table.public if line.wording in wordings]


def test_the_table_hears_how_far_the_game_has_got():
    table = Tabletop(script=[(lines.WORD, ""), (lines.ANYONE_KNOW, "we know that one")])
    play(table, terms(entry=Entry.HOUSE, words=4))
    assert progress(table) == ["Your first word is", "Word 2 of 4", "Try this one", "Word 3 of 4", "Last word"]


def test_a_game_to_a_goal_promises_no_last_word():
    table = table_where([{"Bob": "Ann", "Cy": "Ann"}])
    play(table, in_turn(goal=7))
    assert progress(table) == ["Your first word is", "Word 2", "Word 3"]


def remarks(table):
    wordings = (lines.NEW_LEADER, lines.FIRST_POINT, lines.STREAK, lines.SAME_VICTIM)
    return [line.text for line in table.public if line.wording in wordings]


def test_the_mod_notices_a_new_leader_a_first_point_a_streak_and_the_same_victim():
    picks = [{"Bob": "Ann", "Cy": "Bob"}, {"Bob": "Cy", "Cy": "Cy"}, {"Bob": "Ann", "Cy": "Cy"}, {}]
    table = table_where(picks)
    play(table, in_turn(words=4))
    assert remarks(table) == [
        "First points for Cy!",
        "That's 3 truths in a row for Ann!",
        "That's twice Ann has convinced Bob.",
        "That's 4 truths in a row for Ann!",
    ]
    table = table_where([{"Ann": "Bob", "Cy": "Cy"}, {"Bob": "Ann", "Cy": "Ann"}, {}])
    play(table, in_turn(words=3))
    assert remarks(table)[0] == "Ann takes the lead!"


def test_a_latecomer_is_announced_on_the_score_that_they_keep():
    script = [(lines.LAST_CHANCE, "new player"), (lines.NEWCOMER, "Di")]
    table, on_screen = table_where([{}], script, FAKES | {"Di": "a cake made from turnips"}), {}

    def watch():
        if table.sitting.scene.word and table.sitting.scene.word.number == 1:
            standings = views.public_view(table.sitting.game, table.sitting.scene).standings
            on_screen[tuple(standing.score for standing in standings)] = None

    table.watch = watch
    table.voices_learnt += FAKES
    play(table, in_turn(words=2), players=[Player(name) for name in FAKES])
    assert [line.text for line in table.said(lines.ALL_LEVEL)] == [f"Scores: everyone's on {n}." for n in (1, 2)]
    assert list(on_screen) == [(0, 0, 0), (0, 0, 0, 0), (1, 1, 1, 1)]


def test_a_truth_that_was_cut_down_to_blend_in_is_then_given_in_full():
    deck = [Card("snood", "a net that holds the hair at the back of the head", "noun", wordings=("a hairnet",))]
    table = table_where([{}], fakes={"Ann": "a fish", "Bob": "a ladder", "Cy": "a cake"})
    play(table, in_turn(words=1), deck=deck)
    assert table.said(lines.TRUTH)[0].text == f"A hairnet. In full: {deck[0].definition}."
