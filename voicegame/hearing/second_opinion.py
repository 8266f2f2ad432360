"""Whisper as a witness. Its errors are unlike the others', but it costs more than all of them together."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from voicegame.audio.segmenter import Segment
from voicegame.first_names import familiar_names
from voicegame.hearing.candidates import Candidate, Evidence, Kind, clipped
from voicegame.hearing.excerpt import Opinion
from voicegame.hearing.phonetics.likeness import distance
from voicegame.hearing.phonetics.pronouncing import word_sounds
from voicegame.hearing.ration import Ration
from voicegame.hearing.vocabulary import Vocabulary, word_list
from voicegame.plain import folded

SECONDS = 6.0  # of sound and padding; shorter is hardly cheaper, and errs more
_UNHEARD_OF, _SURE_TOKEN = -12.0, -1.2  # log probabilities
_INTRODUCED = re.compile(
    r"\W*(?:(?:um|hi|hello)\W+)*(?:(?:i'm|i am|my name is|my name's|it's|this is) )?"
    r"(?-i:([A-Z][^\W\d_]+(?:[ -][A-Z][^\W\d_]+)?))(?:[.,!?].*)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class SecondOpinion:
    ration: Ration

    def testify(self, segment: Segment, vocabulary: Vocabulary, candidates: Sequence[Candidate]) -> bool:
        hint = "" if vocabulary.strangers else _hint(vocabulary, candidates)  # no list would be fair to a rare name
        steps = 3 + round(4.5 * segment.spoken) + 4 * vocabulary.strangers
        opinion = self.ration.ask(lambda whisper: whisper.opinion(segment.samples, hint, steps, SECONDS))
        if opinion is None:
            return False
        words = _first_sentence(opinion.text, vocabulary)
        for candidate in candidates[1:]:
            listed = folded(f"{hint} {vocabulary.spelt(candidate.phrase)}").split()
            others = {
                word for word in folded(opinion.text).split() if not any(each.startswith(word) for each in listed)
            }
            candidate.evidence["whisper other words"] = clipped(len(others) - 1, 0, 2)
            candidate.evidence["whisper another word"] = float(bool(others))
            if candidate.kind is not Kind.RUN:
                candidate.evidence |= _evidence(candidate, opinion, words, vocabulary) | _name_or_word(opinion, words)
            if candidate.kind is Kind.STRANGER:
                candidate.evidence["whisper wrote a name"] = float(bool(introduced(opinion)))
        members = sorted(each.evidence["whisper anywhere"] for each in candidates if each.kind is Kind.MEMBER)
        for run in (each for each in candidates if each.kind is Kind.RUN):
            run.evidence |= dict(zip(("whisper first name", "whisper second name"), members[::-1], strict=False))
        return True


def introduced(opinion: Opinion) -> str:
    """The name that Whisper is sure of, if any."""
    match = _INTRODUCED.fullmatch(re.sub(r"\b(\w+)\W+\1\b.*", r"\1", opinion.text))
    if match is None or opinion.worst_token < _SURE_TOKEN:
        return ""
    return "" if match[1].split()[0].lower() in word_list("everyday_words") else match[1]


def _hint(vocabulary: Vocabulary, candidates: Sequence[Candidate]) -> str:
    """Whisper favours what it has just read, so every serious rival must be there, the nearest other word too."""
    answers = [phrase for phrase in vocabulary.phrases if phrase in vocabulary.answers]
    ways: dict[Hashable, str] = {}
    for phrase in [*answers, *(each.phrase for each in candidates[:3])]:
        ways.setdefault(vocabulary.phrases.get(phrase), vocabulary.spelt(phrase))
    return " ".join(f"{way[:1].upper()}{way[1:]}." for way in ways.values())


def _first_sentence(text: str, vocabulary: Vocabulary) -> list[str]:
    """Without padding, and without Whisper's repeating of itself."""
    in_words = {figure: word for word, figure in vocabulary.figures.items()}
    for sentence in re.split(r"[.!?]", text):
        words = list(dict.fromkeys(in_words.get(word, word) for word in folded(sentence).split()))
        if bare := vocabulary.unpadded(" ".join(words)).split():
            return bare
    return []


def _evidence(candidate: Candidate, opinion: Opinion, words: list[str], vocabulary: Vocabulary) -> Evidence:
    meaning = vocabulary.phrases.get(candidate.phrase)
    same = [phrase for phrase in vocabulary.answers if " " not in phrase and vocabulary.phrases[phrase] == meaning]
    phrases = {candidate.phrase, *same}
    spellings = [vocabulary.spelt(phrase) for phrase in phrases]
    spellings += [" ".join(vocabulary.figures.get(word, word) for word in each.split()) for each in spellings]
    first, anywhere = (max(opinion.log_probability(spellings, anywhere=each), _UNHEARD_OF) for each in (False, True))
    heard = " ".join(phones for word in words for phones in word_sounds(word)[:1])
    ways = [way for phrase in phrases for way in vocabulary.pronunciations(phrase)]
    unlike = min(distance(heard, way) / max(3, len(way.split())) for way in ways)
    unlike *= " ".join(words) not in map(folded, spellings)
    return {
        "whisper": first,
        "whisper anywhere": anywhere,
        "whisper near": max(first, -3.0),
        "whisper sounds unlike": clipped(unlike, 0, 1.2),
        "whisper more words": clipped(len(words) - len(vocabulary.spelt(candidate.phrase).split()), 0, 2),
        "whisper unsure": max(opinion.worst_token, -4.0),
    }


def _name_or_word(opinion: Opinion, words: list[str]) -> Evidence:
    return {
        "whisper common name": float(any(word.capitalize() in familiar_names() for word in words)),
        "whisper ordinary words": float(all(word.isdigit() or opinion.is_ordinary(word) for word in words)),
    }
