"""Letters said aloud. B, D, E and P are hard to tell apart across a room, but few of their mix-ups spell a name."""

import difflib
import re
import string
from collections.abc import Iterable, Sequence

import numpy as np

from voicegame.audio.segmenter import Segment
from voicegame.first_names import FirstName, first_names
from voicegame.hearing.candidates import clipped
from voicegame.hearing.hmm.acoustics import acoustics
from voicegame.hearing.hmm.search import Chain, in_turn
from voicegame.hearing.naming import Proposal, listed, ranked, rarity
from voicegame.hearing.phonetics.pronouncing import looked_up
from voicegame.hearing.sphinx import Sound

_SOUNDS = (
    "EY, B IY, S IY, D IY, IY, EH F, JH IY, EY CH/HH EY CH, AY, JH EY, K EY, EH L, EH M, EH N, OW, P IY, K Y UW, "
    "AA R/AA, EH S, T IY, Y UW, V IY, D AH B AH L Y UW, EH K S, W AY, Z IY/Z EH D"
)
LETTERS = {letter: ways.split("/") for letter, ways in zip(string.ascii_lowercase, _SOUNDS.split(", "), strict=True)}
_ALIKE = ("bcdegptvz", "ajkh", "mnl", "fsx", "iyr", "quw", "o")
_FAMILY = {ord(letter): family[0] for family in _ALIKE for letter in family}
_PROPOSED = 60
_NO_SUCH_WORD = 2.0  # as unlikely as so many misheard letters


def spelt(letters: str, transcript: str) -> str:
    """PocketSphinx counts letters well, and Whisper tells them apart well, but tends to say everything again."""
    written = "".join(re.findall(r"[a-z]", transcript.lower()))
    if len(written) > len(letters) + 1:
        written = re.sub(r"^(.{3,}?)\1.*", r"\1", written)
    return (written if written and abs(len(written) - len(letters)) <= 1 else letters).capitalize()


def words_spelt(letters: str, expected: Iterable[str] = ()) -> list[tuple[str, float]]:
    """What was heard and the words `expected`, with the slips each takes. If it is no word, those a rhyme away too."""
    near = [
        f"{letters[:at]}{other}{letters[at + 1 :]}"
        for at, letter in enumerate(letters)
        for other in next((family for family in _ALIKE if letter in family), "")
    ]
    tried = {*expected, *([letters] if looked_up(letters) else near)}
    words = [(word, letters_apart(word, letters)) for word in sorted(tried) if looked_up(word)]
    return words if looked_up(letters) else [*words, (letters, _NO_SUCH_WORD)]


def names_spelt(segment: Segment, written: str) -> list[tuple[FirstName, float]]:
    """`written` is what the letters were taken for, and stays in the running though it is on no list."""
    return ranked(proposals(segment, written), "names by letter")


def proposals(segment: Segment, written: str) -> list[Proposal]:
    sound, heard = Sound(segment), _letters(written)
    names = {_letters(bare): name for bare, name in first_names().items() if abs(len(bare) - len(heard)) <= 2}
    nearest = sorted(filter(None, names), key=lambda name: letters_apart(name, heard) + 0.2 * names[name].rarity)[
        :_PROPOSED
    ]
    spellings = {each: names[each] for each in nearest} | ({heard: listed(written)} if heard else {})
    chains = {letter: Chain(letter, acoustics().senones(ways[:1])) for letter, ways in LETTERS.items()}
    said = [[chains[letter] for letter in spelling] for spelling in spellings]
    fits = in_turn(said, sound.emissions, sound.gaps)[-1] / sound.scale
    return [
        Proposal(
            [name],
            {
                "bias": 1.0,
                "behind by sound": clipped(fits.max() - fit, 0, 15),
                "unlike what was written": clipped(letters_apart(spelling, heard), 0, 5),
                "written": float(spelling == heard),
                "letters": float(np.sign(len(spelling) - len(heard))),
                **rarity(name),
            },
        )
        for (spelling, name), fit in zip(spellings.items(), fits, strict=True)
    ]


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


def letters_apart(one: str, other: str) -> float:
    """Letters that differ, of which those that rhyme count half."""
    return (_differing(one, other) + _differing(one.translate(_FAMILY), other.translate(_FAMILY))) / 2


def _differing(one: Sequence[str], other: Sequence[str]) -> int:
    blocks = difflib.SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks()
    return max(len(one), len(other)) - sum(block.size for block in blocks)
