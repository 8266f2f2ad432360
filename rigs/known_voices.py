"""Tables of five whose voices have been heard before, made of speakers who were recorded saying words five times."""

from dataclasses import dataclass, replace

from rigs.hearing_scenes import Recordings, Scene
from voicegame.audio.samples import Samples
from voicegame.language.heard import Expect

TOGETHER = (0.0, 0.3)  # seconds between the starts of names that are called together


@dataclass(frozen=True)
class Speaker:
    name: str  # the word that stands in for it
    takes: list[Samples]
    words: dict[str, list[Samples]]  # the takes of each other word

    @property
    def other_words(self) -> list[Samples]:
        return [take for takes in self.words.values() for take in takes]


def speakers(recordings: Recordings, *, held_out: bool) -> list[str]:
    """Every other speaker is kept from the fit, for the figures."""
    return recordings.speakers("take")[held_out::2]


def seat_some(recordings: Recordings, among: list[str], size: int = 5) -> list[Speaker]:
    """ "Go" and "no" never share a table, where a game would offer one of them a call name."""
    table: list[Speaker] = []
    while len(table) < size:
        table = []
        for speaker in recordings.some(among, len(among)):
            taken = {each.name.lower() for each in table}
            taken |= {"go", "no"} if taken & {"go", "no"} else set()
            clips = recordings.clips("take", speaker=speaker)
            if (word := next((text for text, _ in clips if text not in taken), None)) and len(table) < size:
                words = {text: [clip for other, clip in clips if other == text] for text, _ in clips}
                table.append(Speaker(word.title(), words.pop(word), words))
    return table


def calls(
    recordings: Recordings, table: list[Speaker], voices: int, count: int, noise: str | None = None, lead: int = 2
) -> Scene:
    """So many `voices` at a time, in one room. Two takes of each player are samples, and are never among the calls."""
    said = [
        [(each.name, recordings.some(each.takes[2:], 1)[0]) for each in recordings.some(table, voices)]
        for _ in range(count)
    ]
    room = recordings.room()
    scene = recordings.scene(
        Expect.NAME, tuple(each.name for each in table), said, noise, lead, room=room, apart=TOGETHER
    )
    samples = [(each.name, sample(recordings, take, room)) for each in table for take in each.takes[:2]]
    return replace(scene, known=tuple(samples))


def sample(recordings: Recordings, take: Samples, room: Samples, noise: str | None = None) -> Samples:
    return recordings.scene(Expect.NAME, (), [[(None, take)]], noise, lead=1, room=room).samples
