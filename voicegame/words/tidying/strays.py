"""What a speaker or a recogniser tacks on once the sense is complete."""

import re

from voicegame.words.tidying.articles import head_of
from voicegame.words.tidying.lexicon import ARTICLES, FUNCTION_WORDS, INDEFINITES, QUESTION_WORDS, usage, words_of
from voicegame.words.tidying.unfinished import breaks_off
from voicegame.words.wordlists import word_set

# Noises, and remarks that are never the end of a definition. They need no comma before them, and Vosk writes none.
_NOISE = (
    r"(?:uh-)?h+u+h+|e+h+|a+h+a?|o+h+|hah?|heh|m+-?h+m+|mm+|uh-?oh|y(?:ea|e|a)h|yea|y[eu]p|nah|meh|innit|oops|whoops"
    r"|phew|(?:i )?dunno|idk|y'?know"
)
_REMARK = (
    r"(?:(?:and|so) )?that(?:'s| is| was) (?:it|all|the end|my (?:final )?(?:answer|definition|guess|bluff|fake|one))"
    r"|(?:or|and) (?:whatever|whatnot|some such|summat)|or (?:something|anything) like (?:that|this)"
    r"|and (?:stuff|things) like that|(?:that|this) (?:kind|sort|type) of thing|(?:if )?you know what i mean"
    r"|i (?:guess|suppose|reckon|think)(?: so)?|(?:is|was)n't it|i'm (?:done|finished|not sure)"
    r"|that(?:'ll| will) do|does that make sense|thanks for (?:watching|listening)|ok(?:ay)?|alright"
)
# Words that may well end a definition, and are tags only when they are set off.
_TAG = (
    r"yes|no|nope|right|all right|so|like|then|please|thanks|thank you(?: very much| so much)?|cheers|sorry|hey|wow"
    r"|(?:good ?)?bye(?:-bye| bye)?|see you(?: later| soon| next time)?|guys|you (?:know|see)"
    r"|i (?:mean|believe|don't know)"
    r"|i'd say|maybe|perhaps|probably|possibly|basically|actually|really|obviously|apparently|honestly|anyway|whatever"
    r"|(?:kind|sort) of|kinda|sorta|pretty much|more or less|something like that|and stuff|end of"
    r"|there (?:you|we) go|final answer|over and out|how(?:'s| about| is) that|(?:get|got) it"
    r"|(?:is|are|was|do|does|did|would|wo|ca|ai)(?:n't)? (?:it|they|you|he|she)"
)
_DANGLING = r"an?|the|and|or|but|because|(?:and|but) (?:then|also|so|it's)|which(?: is)?"
# Whisper makes these up out of silence.
_SENTENCE = r"you|i|well|now|good|great|sure|done|finished|over|(?:please )?(?:like and )?subscribe"

_OWN_SENTENCE = re.compile(rf"(?<=\w)[.!?…]+\s+(?:(?:{_NOISE}|{_REMARK}|{_TAG}|{_SENTENCE})\b[\s.,!?…]*){{1,4}}$")
_LAST = re.compile(rf"(?:(?P<comma>,) (?:{_TAG})|,? (?:(?P<noise>{_NOISE})|{_REMARK}|(?P<dangling>{_DANGLING})))$")
_QUOTING = re.compile(
    r"\b(?:(?:say|shout|yell|mutter|whisper|utter|answer|mean|spell|add|repeat|exclaim)(?:s|ing|ed)?|said|replies|reply"
    r"|replying|cry|cries|crying|goes|go|going"
    r"|the (?:words?|letter|sound|noise|expression|exclamation)"
    r"|(?:word|slang|name|term|short|cry|shout|sound|noise|ish|ese|french|latin) (?:for|of|like))$"
)
# A definition is often a list of synonyms, and a tag may be the last of them: "correct, right", "a farewell, goodbye".
_ONLY_A_TAG = re.compile(
    rf"{_NOISE}|(?!ok|alright)(?:{_REMARK})|you|i|.*subscribe|(?:you|i|i'd|there|how|how's) .+|\w+n't .+"
)
_OF_SPEECH = re.compile(
    r"\b(?:greeting|farewell|parting|toast|apology|gratitude|exclamation|interjection|expression|cry of|shout of|reply"
    r"|answer|refusal|agreement|assent)\b"
)
_ALSO_VERBS = word_set("like please okay ok right")
_START_OF_A_PAIR = word_set("all anything nothing either now there so")  # "now and then", "all but"
_NEEDS_AN_ADJECTIVE = re.compile(
    r"\b(?:mak(?:e|es|ing)|made|(?:feel|look|seem|keep|find|turn|tell|do|go)(?:s|es|ing)?|is|are|be|being)\b"
)


def without_stray_sentence(text: str, part: str) -> str:
    """For a text that still has its full stops: "A small net. You." """
    found = _OWN_SENTENCE.search(text.lower().replace("’", "'"))
    if not found:
        return text
    rest = found.string[: found.start()]
    words = re.findall(r"[\w'-]+", rest)
    goes_on = FUNCTION_WORDS.issuperset(words[-1:]) and breaks_off(words)  # a full stop may be only a pause
    first = re.split(r"[.,!?…]", found[0].lstrip(".!?… \t\n"))[0].strip()
    return text if goes_on or _quotes(" ".join(words)) or _may_be_a_synonym(first, words, part) else rest


def without_stray_ending(text: str, part: str) -> str:
    """For a styled text. The longest run of strays goes that leaves the sense complete."""
    rest = kept = text
    set_off = ""
    while not rest.endswith(" an a") and (found := _LAST.search(rest)):
        rest = rest[: found.start()]
        if _quotes(rest):
            return set_off or text  # in "to say oh yeah, huh", only the comma ends what is quoted
        if _is_stray(found, rest) and not _may_be_a_synonym(found[0].strip(", "), words_of(rest), part):
            kept = rest
            set_off = rest if found[0].startswith(",") else set_off
    return kept


def _quotes(rest: str) -> bool:
    """Whether these words bring in a quotation, as "to cry" may and "a loud cry" does not."""
    is_a_noun = re.search(r"\ban? (?:[\w'-]{4,} ){0,2}(?:cry|shout|yell|whisper|spell|answer|reply)$", rest)
    return bool(_QUOTING.search(rest)) and not is_a_noun


def _may_be_a_synonym(ending: str, words: list[str], part: str) -> bool:
    if not words or re.fullmatch(_DANGLING, ending):
        return False
    is_a_remark = (" " in ending or ending in ("you", "i")) and _ONLY_A_TAG.fullmatch(ending)
    if not is_a_remark and (part == "interjection" or _OF_SPEECH.search(" ".join(words[-4:]))):
        return True
    if _ONLY_A_TAG.fullmatch(ending):
        return False
    if words[0] == "to" and words[1:2] != ["be"]:
        return ending in _ALSO_VERBS and len(words) < 5
    is_a_thing = words[0] in ARTICLES | INDEFINITES | {"when"} or (len(words) > 1 and head_of(words) is not None)
    last_synonym = " ".join(words).rpartition(",")[2].split()
    return not is_a_thing and len(last_synonym) < 4 and not ending.startswith(("thank", "bye"))


def _is_stray(found: re.Match[str], rest: str) -> bool:
    words, ending = words_of(rest), found[0].strip(", ")
    if not words:
        return False
    if found["noise"] and found[0].startswith(","):
        return True
    if breaks_off(words):
        return False
    if found[0].startswith(","):
        return not (found["comma"] and words[-1] in ("yes", "no", "left", "please"))  # a list
    if found["dangling"]:
        if re.fullmatch(f"{_NOISE}|um|er|hmm", words[-1]) and breaks_off(words[:-1]):
            return False  # "to ooh and aah"
        if ending == "a":  # with nothing to set it off, it is as likely the letter: "hepatitis a"
            return False
        return words[-1] not in _START_OF_A_PAIR
    if ending in ("ok", "okay", "alright"):
        return usage(words[-1]).nominal > 0.1 and words[-2:-1] != ["to"] and not _NEEDS_AN_ADJECTIVE.search(rest)
    return not (ending.startswith("i ") and words[-1] in {*QUESTION_WORDS, "something", "someone", "thing", "things"})
