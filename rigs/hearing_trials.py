"""The rows of the hearing benchmark: the scenes that each is measured on, and the figure that it gives."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rigs.hearing_marks import Result
from rigs.hearing_scenes import NOISES, WORD_TABLES, Recordings, Scene
from voicegame.language.heard import Expect

Rows = dict[str, Callable[[Result], str]]


def trials(recordings: Recordings) -> Iterator[tuple[list[Scene], Rows]]:
    yield [recordings.names()], {"Name, quiet room": Result.accuracy, "End of name to decision, median": Result.delay}
    yield [recordings.names(noise, 100) for noise in NOISES], {"Name, noise 10 dB down": Result.accuracy}
    yield [recordings.short_names(table) for table in WORD_TABLES], {"Short words as names": Result.accuracy}
    yield (
        [recordings.short_names(table, noise) for table in WORD_TABLES for noise in NOISES],
        {"Short words as names, noise 10 dB down": Result.accuracy},
    )
    yield [recordings.overlaps(100)], {"Two names overlapping": Result.accuracy}
    yield [recordings.numbers(), recordings.yes_and_no()], {"Numbers, yes and no": Result.accuracy}
    for expect, asked in ((Expect.YESNO, "yes or no"), (Expect.NUMBER, "a number"), (Expect.NAME, "a name")):
        yield (
            [recordings.among_other_words(expect, 200)],
            {f"Other words taken for {asked}": Result.taken, f"Among them, {asked} heard": Result.accuracy},
        )
    yield (
        [recordings.among_other_words(Expect.NEWCOMER, 100)],
        {
            "Other words taken for a newcomer": Result.taken,
            "Among them, a newcomer noticed": Result.answered,
            "And their name": Result.accuracy,
        },
    )
    talk = recordings.talk(420)
    yield [talk], {"False votes or commands in talk and noise": Result.false}
    yield [recordings.named_in_talk(100)], {"Votes from names inside sentences": Result.taken}
    yield [replace(talk, expect=Expect.WAKE)], {"False wakings in talk": Result.false}
    yield [recordings.game()], {"Share of a core over one word of a game": Result.load}
    if recordings.clips("command"):
        yield (
            [recordings.lone_commands(noise) for noise in (None, *NOISES)],
            {"Lone commands, in quiet and noise": Result.accuracy},
        )
