"""What the intents are fitted on: the examples, a share of the crowd's wordings, and Whisper's mishearings of both."""

import csv
import json
import zlib

import numpy as np

from rigs.hearing_scenes import Recordings
from rigs.spoken_wordings import PLAYERS, VOICES, as_cut, said
from voicegame.cli.ears import loading_whisper
from voicegame.frontends.spoken.vocabularies import vocabulary_for
from voicegame.hearing.transcript import transcribe
from voicegame.language.examples import examples
from voicegame.language.heard import Expect
from voicegame.language.meanings import TALK

_CROWD = {"oos": "talk"} | {
    same: same for same in ["yes", "no", "repeat", "help", "louder", "quieter", "slower", "faster"]
}
_MOMENTS = {
    **dict.fromkeys(("everyone", "introduce", "rename", "misnamed", "not a name"), Expect.NEWCOMER),
    **dict.fromkeys(("fictionary", "deck around", "goal", "paper", "guessing"), Expect.TERMS),
    **dict.fromkeys(("children", "all words", "favourite", "no favourite", "finale", "no finale"), Expect.TERMS),
    **dict.fromkeys(("vote", "vote about", "vote like", "correct", "abstain"), Expect.NUMBER),
    **dict.fromkeys(("name", "me"), Expect.NAME),
    **dict.fromkeys(("yes", "no"), Expect.YESNO),
}
_OTHERWISE = (Expect.COMMAND, Expect.NAME, Expect.NUMBER, Expect.YESNO)


def digest():
    """Of the examples. The weights carry it, so that a test can tell when they are out of date."""
    return str(_number(repr(list(examples()))))


def crowd(folder, *, held_out):
    """One wording in three is kept for measuring."""
    with (folder / "intents.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if row["intent"] in _CROWD]
    return [(_CROWD[row["intent"]], row["text"]) for row in rows if (_number(row["text"]) % 3 == 0) == held_out]


def misheard(lessons, voices, cache):
    """Whisper's likeliest few transcripts of each lesson, from one voice in one room. `cache` saves an hour."""
    known = dict(map(json.loads, cache.read_text().splitlines())) if cache.exists() else {}
    rooms = [None, *Recordings(voices).rooms]
    with cache.open("a") as file:
        for intent, text in lessons:
            if intent == TALK and _number(text) % 2:  # half is enough to show that nonsense is talk
                known[text] = [text]
            elif text not in known:
                random = np.random.default_rng(_number(text))
                segment = as_cut(said(text, random.choice(VOICES)), rooms[random.integers(len(rooms))], random)
                vocabulary = vocabulary_for(_MOMENTS.get(intent) or _OTHERWISE[random.integers(4)], PLAYERS)
                known[text] = list(transcribe(loading_whisper().result(), segment, vocabulary).wordings)
                print(json.dumps([text, known[text]]), file=file, flush=True)
            yield known[text]


def _number(text):
    return zlib.crc32(text.encode())
