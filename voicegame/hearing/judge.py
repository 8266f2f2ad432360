"""Witnesses propose, and one judge decides. They are heard from the cheapest up, for as long as there is doubt."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from voicegame.audio.segmenter import Segment
from voicegame.hearing.candidates import Candidate, Evidence, Kind, Priors, Witness, clipped
from voicegame.hearing.posteriors import Posteriors, score, softmax
from voicegame.hearing.prints.witness import Testimony, Voiceprints
from voicegame.hearing.sphinx import Sphinx
from voicegame.hearing.vocabulary import Vocabulary

# What a mistake costs, in units of asking again, by the witnesses heard: other words taken for an answer, and one
# answer for another.
_COSTS = {"all": (0.8, 2.0), "cheap": (1.0, 1.5)}
_UNASKED = 1.5  # times as much where talk is taken for a command, which is obeyed before anybody can object
_ANOTHER_NAME = 1.5  # times as much, since it spoils two votes
_ONE_OF_SEVERAL = 2.5  # either mistake, for one of a pile-up of known voices, where asking who else costs little
# Posteriors at which to act.
_CERTAIN = 0.95  # there is no need to wait and see whether a sentence follows
_NEAR, _NEAR_A_VOICE = 0.02, 0.06  # worth asking about; prints leave less to chance
_SETTLED, _SETTLED_BY_A_VOICE = 0.98, 0.9  # one way or the other, so that the costly witness is spared
_KNOWN, _NO_LIKENESS = 0.05, 0.9  # that it is not the nearest known voice
_PILE_UP = 0.3  # that there were more voices than were made out
# That the sound is a word or two from somebody at the table. Prints are cheap enough to try on almost anything.
_WORTH_A_LOOK, _WORTH_DECODING, _ADDRESSED = 0.005, 0.05, 0.5

_LONGEST_PHRASE, _LONGEST_ANSWER = 4.0, 1.6  # seconds
_DRAWN_OUT = 0.4  # the log of how much too long a sound is for its phrase
_TO_SPARE = 0.4  # seconds of a sound that no name accounts for


@dataclass(frozen=True)
class Verdict:
    understood: tuple[Candidate, ...] = ()  # in order of time
    unclear: bool = False  # it was near an answer, and some or all of it was not understood
    certain: bool = False
    like_an_answer: bool = False  # short, and plainly somebody at the table
    addressed: float = 0.0  # the belief that it is somebody at the table, by the sound alone
    more_was_said: bool = False  # perhaps, than what was understood


def circumstances(segment: Segment, chatter: float) -> Evidence:
    """An answer is a sure voice, at least a syllable long, that stands out from the room and from other voices."""
    return {
        "bias": 1.0,
        "unsure voice": 1 - segment.voice,
        "brief": clipped(0.25 - (segment.end - segment.start), 0, 1),
        "faint": clipped(14 - segment.above_room, 0, 14),
        "noisy": clipped(32 - segment.above_room, 0, 15),
        "other voices": clipped(15 - segment.contrast, 0, 20),
        "chatter": clipped(chatter, 0, 1.5),
        "long amid chatter": clipped(chatter, 0, 1.5) * clipped(segment.spoken - 0.6, 0, 0.5),
    }


class Judge:
    def __init__(self, sphinx: Sphinx, cheap: Sequence[Witness] = (), costly: Witness | None = None) -> None:
        self.prints = Voiceprints()
        self._sphinx, self._cheap, self._costly = sphinx, cheap, costly

    def weigh(self, segment: Segment, vocabulary: Vocabulary, setting: Evidence, priors: Priors) -> Verdict:
        addressed = softmax([0.0, score("sound", "addressed", setting)])[1]
        short = segment.spoken < _LONGEST_ANSWER
        if addressed < _WORTH_A_LOOK or segment.end - segment.start > _LONGEST_PHRASE or not vocabulary.phrases:
            return Verdict(addressed=addressed)
        voices = self.prints.examine(segment, vocabulary)
        if addressed < _WORTH_DECODING and not (
            voices and _weighed("prints", voices.candidates(setting), {}).none < _NO_LIKENESS
        ):
            return Verdict()
        by_phrase = {phrase: priors[meaning] for phrase, meaning in vocabulary.phrases.items() if meaning in priors}
        heard, posteriors = self._hear(segment, vocabulary, setting, voices, by_phrase)
        none, beliefs = posteriors.none, _by_meaning(posteriors, vocabulary)

        def worth_taking(belief: float, candidate: Candidate) -> bool:
            cost_of_none, cost_of_another = _COSTS[heard]
            cost_of_none *= _UNASKED if candidate.kind is Kind.UNASKED else 1
            cost_of_another *= _ANOTHER_NAME if vocabulary.run else 1
            care = _ONE_OF_SEVERAL if voices and candidate.kind is Kind.MEMBER else 1
            return belief > care * (cost_of_none * none + cost_of_another * (1 - belief - none))

        believed = sorted((each for belief, each in beliefs if worth_taking(belief, each)), key=lambda each: each.start)
        crowd = voices is not None and voices.count > 3  # more than the posteriors allow for
        pile_up = crowd or posteriors.of_more_voices_than(len(believed)) > _PILE_UP
        near = (short and crowd) or 1 - none > _NEAR_A_VOICE if voices else short and 1 - none > _NEAR
        unclear = pile_up if believed else near
        certain = bool(believed) and all(max(belief, 1 - belief) > _CERTAIN for belief, _ in beliefs)
        like_an_answer = short and (bool(believed) or addressed > _ADDRESSED)
        more = _in_a_frame(believed, vocabulary) if certain else _more_than(believed, segment)
        return Verdict(tuple(believed), unclear, certain, like_an_answer, addressed, more)

    def candidates(
        self, segment: Segment, vocabulary: Vocabulary, setting: Evidence, *, known_voices: bool = False
    ) -> list[Candidate]:
        """With the evidence of the cheap witnesses. "None of these" has none, and so scores 0."""
        candidates = self._sphinx.propose(segment, vocabulary, brief_runs=known_voices)
        for candidate in candidates[1:]:
            candidate.evidence |= setting
        for witness in self._cheap:
            witness.testify(segment, vocabulary, candidates)
        return candidates

    def _hear(
        self, segment: Segment, vocabulary: Vocabulary, setting: Evidence, voices: Testimony | None, priors: Evidence
    ) -> tuple[str, Posteriors]:
        """Whether all the witnesses were needed or only the cheap ones, and what came of it."""

        def together(heard: str) -> Posteriors:
            if voices is None:
                return _weighed(heard, candidates, priors)
            return _weighed(*with_prints(candidates, voices, vocabulary, setting, heard), priors)

        if voices and voices.count == 1:
            posteriors = _weighed("prints", voices.candidates(setting), priors)
            if posteriors.none < _KNOWN:
                return "cheap", posteriors
        candidates = self.candidates(segment, vocabulary, setting, known_voices=voices is not None)
        posteriors = together("cheap")
        known = [
            share
            for share, each in posteriors.each
            if voices and each.kind is Kind.NAME and each.phrase in voices.known
        ]
        settled = max(posteriors.rivals) > _SETTLED or max(known, default=0.0) > _SETTLED_BY_A_VOICE
        costly = None if settled or vocabulary.private else self._costly  # what is private is transcribed anyway
        if costly and costly.testify(segment, vocabulary, candidates):
            return "all", together("all")
        return "cheap", posteriors


def _more_than(believed: Sequence[Candidate], segment: Segment) -> bool:
    """Whisper heard other words, or there is sound to spare, or a phrase has a word that may be wrong."""
    if not believed:
        return False
    first = believed[0]
    if first.evidence.get("whisper other words"):
        return True
    if first.kind is Kind.MEMBER:  # one person's sentence can pass for a run of names: "count Kate in" for Tom and Kate
        return segment.end - segment.start - sum(each.end - each.start for each in believed) > _TO_SPARE
    drawn_out = first.evidence.get("too long", 0.0) > _DRAWN_OUT
    return bool(first.evidence.get("whisper more words")) or " " in first.phrase or drawn_out


def _in_a_frame(believed: Sequence[Candidate], vocabulary: Vocabulary) -> bool:
    """The words around an answer make it seem certain, whatever is between them: "the horse one" for "the fourth"."""
    return any(each.phrase in vocabulary.answers and len(each.phrase.split()) > 2 for each in believed)


def with_prints(
    candidates: Sequence[Candidate], voices: Testimony, vocabulary: Vocabulary, setting: Evidence, heard: str
) -> tuple[str, list[Candidate]]:
    """What the other witnesses have said of each candidate is summed up, and set beside what the prints say.

    Returns the name of the weights too: a sound that fits no print means less while some voices are unknown.
    """
    summed_up = []
    for each in candidates:
        cheap = score("cheap", each.kind, each.evidence)
        given = {"bias": 1.0, "spelling for": clipped(cheap, 0, 10), "spelling against": clipped(cheap, -15, 0)}
        if each.phrase in voices.known or each.kind is Kind.RUN:
            given |= setting if each.kind is not Kind.MEMBER else {}
        if heard == "all":
            given["whisper"] = clipped(score("all", each.kind, each.evidence) - cheap, -8, 8)
        summed_up.append(voices.on(each, given))
    return f"{'every print' if len(voices.known) == len(vocabulary.run) else 'some prints'} and {heard}", summed_up


def _weighed(heard: str, candidates: Sequence[Candidate], priors: Evidence) -> Posteriors:
    scores = [score(heard, each.kind, each.evidence) + priors.get(each.phrase, 0.0) for each in candidates[1:]]
    return Posteriors(candidates, [0.0, *scores])


def _by_meaning(posteriors: Posteriors, vocabulary: Vocabulary) -> list[tuple[float, Candidate]]:
    """A name may have been said alone or in a run. Each meaning's sum comes with its likeliest candidate."""
    meanings: dict[Hashable, list[tuple[float, Candidate]]] = defaultdict(list)
    for posterior, candidate in sorted(posteriors.each, key=lambda pair: -pair[0]):
        if candidate.kind not in (Kind.NONE, Kind.RUN):
            meanings[vocabulary.phrases.get(candidate.phrase)].append((posterior, candidate))
    return [(sum(posterior for posterior, _ in ways), ways[0][1]) for ways in meanings.values()]
