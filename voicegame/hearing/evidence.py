"""What speaks for and against a guess, besides the engine's own margins.

Everything is in log odds. The weights were fitted to real recordings by logistic regression, then rounded.
"""

from collections.abc import Hashable, Sequence

from voicegame.audio.segmenter import Segment
from voicegame.hearing.second_opinion import Opinion
from voicegame.hearing.vocabulary import Guess, Vocabulary
from voicegame.plain import folded

_ASKED_FOR, _UNASKED, _RARE = 2.5, -2.0, -1.5  # the answer to a direct question, a command, an unlikely answer
_COUNTING = "one two three four five six seven eight nine ten eleven twelve thirteen"
_DIGITS = {word: str(number) for number, word in enumerate(_COUNTING.split(), 1)}


def _between(low: float, value: float, high: float) -> float:
    return max(low, min(value, high))


def circumstances(segment: Segment) -> float:
    """An answer is a sure voice, at least a syllable long, that stands out from the room and from other voices."""
    return (
        5.0 * (segment.voice - 1)
        + 40.0 * min(0.0, segment.end - segment.start - 0.22)
        + 0.9 * min(0.0, segment.above_room - 14)
        + 0.23 * min(0.0, segment.contrast - 15)
        + 0.11 * _between(0, 32 - segment.above_room, 15)  # in noise even the right word fits badly
    )


def plausibility(
    guess: Guess, others: Sequence[Guess], segment: Segment, vocabulary: Vocabulary, chatter: float
) -> float:
    """Of this phrase, at this length and at this moment. `chatter` is the seconds of talk that have lately gone by."""

    def phones(phrase: str) -> int:
        return sum(len(vocabulary.sounds(word)[0].split()) for word in phrase.split())

    amid_talk = min(chatter, 1.0)
    # A long word is seldom heard by chance, above all where nobody has been chatting.
    lasted = segment.spoken if guess.alone else min(segment.spoken, guess.end - guess.start) - 0.15
    length = _between(0, min(phones(guess.phrase) / 3 - 1, lasted / 0.25 - 1), 1)
    odds = 2.5 * (1 - amid_talk) * length - 1.5 * amid_talk
    said = [guess] if guess.alone else [each for each in others if each is guess or each.odds > 0]
    spoken = min(segment.spoken, segment.end - guess.start) if guess.hesitant else segment.spoken
    too_long = max(0.0, spoken - sum(0.3 + 0.085 * phones(each.phrase) for each in said))  # to be nothing else
    if guess.phrase in vocabulary.run:
        return odds - 6.0 * too_long
    asked = _ASKED_FOR if guess.phrase in vocabulary.answers else _UNASKED
    return odds - 3.0 * too_long + asked + _RARE * (guess.phrase in vocabulary.rare)


def hint(vocabulary: Vocabulary, leading: Sequence[Guess]) -> str:
    """Whisper favours what it has just read, so every serious rival must be there."""
    first_ways: dict[Hashable, str] = {}
    answers = [phrase for phrase in vocabulary.phrases if phrase in vocabulary.answers]
    for phrase in (*answers, *(guess.phrase for guess in leading)):
        first_ways.setdefault(vocabulary.phrases[phrase], vocabulary.spelt(phrase))
    return " ".join(f"{way[:1].upper()}{way[1:]}." for way in first_ways.values())


def with_opinion(guess: Guess, opinion: Opinion, vocabulary: Vocabulary) -> float:
    """The engine's odds and Whisper's together."""
    meaning = vocabulary.phrases[guess.phrase]
    same = [phrase for phrase in vocabulary.answers if " " not in phrase and vocabulary.phrases[phrase] == meaning]
    spellings = [vocabulary.spelt(phrase) for phrase in (guess.phrase, *same)]
    spellings += [" ".join(_DIGITS.get(word, word) for word in spelling.split()) for spelling in spellings]
    chance = opinion.chance(spellings, anywhere=guess.hesitant or not guess.alone)
    in_a_sentence = guess.phrase in vocabulary.run and _in_a_sentence(opinion.text, vocabulary)
    return 0.55 * guess.odds + 0.6 * chance + 3.0 - 2.0 * in_a_sentence


def _in_a_sentence(text: str, vocabulary: Vocabulary) -> bool:
    """Whether Whisper heard a name among other words. Its last word may be cut short."""
    names = folded(" ".join(map(vocabulary.spelt, vocabulary.run))).split()
    allowed = [*names, *vocabulary.hesitations, *vocabulary.trailers]
    *words, last = folded(text).split() or [""]
    stray = any(word not in allowed for word in words) or not any(word.startswith(last) for word in allowed)
    return stray and any(word in names for word in (*words, last))
