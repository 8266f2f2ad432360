"""Free wording, through the path of `voicegame hear`. The peer is the closed vocabulary alone.

Four synthetic voices take turns. Each wording is heard alone, in a real room of its own.
"""

import argparse
import os
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do, before numpy loads

from rigs.hearing_scenes import Recordings
from rigs.intent_lessons import crowd
from rigs.places import SHARED
from rigs.spoken_wordings import PLAYERS, VOICES, heard_alone, said
from rigs.wording_marks import Wording, mark, tally, wordings
from voicegame.language import phrases
from voicegame.language.heard import Dictated, Expect
from voicegame.language.meanings import FAKE, TALK
from voicegame.language.typed import understand_typed


def groups(name, intents):
    table = wordings(name)
    crowds = [Wording(Expect.YESNO, intent, "", text) for intent, text in crowd(intents, held_out=True)]
    requests = [each for each in table if each.intent not in (TALK, FAKE)]
    return {
        "Natural table wording": requests,
        'The same after "hey mod"': [each._replace(text=f"Hey mod, {each.text}") for each in requests[::5]],
        "Crowd wordings of yes, no and repeat": [each for each in crowds if each.intent in ("yes", "no", "repeat")],
        "Table talk ignored": [each for each in table if each.intent == TALK],
        "Requests for a voice assistant ignored": [each for each in crowds if each.intent == TALK],
        "Fakes taken with no question": [each for each in table if each.intent == FAKE],
    }


def spoken(some, recordings, **options):
    """Pairs of a wording and what was heard."""
    for number, each in enumerate(some):
        yield each, heard_alone(said(each.text, VOICES[number % len(VOICES)]), each.expect, recordings, **options)


def typed_to_the_peer(each):
    listed = phrases.look_up(each.text, each.expect, PLAYERS)
    return listed or [Dictated(each.text)] * (each.expect is Expect.DICTATION)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "more-voices", help="for its rooms")
    parser.add_argument("--wordings", choices=["held_out", "tuning"], default="held_out")
    parser.add_argument("--dry", action="store_true", help="with no room, as if close to the microphone")
    arguments = parser.parse_args()
    print(
        "| Right (mistaken) | Spoken | Spoken, closed vocabulary | Typed | Typed, closed vocabulary |\n"
        + "|---" * 5
        + "|"
    )
    for title, some in groups(arguments.wordings, SHARED / "intents").items():
        results = [
            *(spoken(some, Recordings(arguments.folder), dry=arguments.dry, free=free) for free in (True, False)),
            ((each, understand_typed(each.text, each.expect, PLAYERS)) for each in some),
            ((each, typed_to_the_peer(each)) for each in some),
        ]
        print(f"| {title} | {' | '.join(tally(mark(*pair) for pair in pairs) for pairs in results)} |", flush=True)


if __name__ == "__main__":
    main()
