"""How well the mod hears real people, beside a stock loop on the same engine and the same audio.

The stock loop is what each library's own examples show: a grammar of the answers, and default endpointing,
fed everything that the microphone hears.
Thresholds were set on the "tuning" half of the speakers and noises, and never on the "held-out" half.
"""

import argparse
import json
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do, before numpy loads

from rigs.hearing_marks import Loop, Result, measure, ours
from rigs.hearing_scenes import NOISES, WORD_TABLES, Recordings, Scene
from voicegame.audio.detector import pcm
from voicegame.audio.samples import RATE
from voicegame.language.heard import Expect, Heard, Kind
from voicegame.language.phrases import POSITIONS
from voicegame.models.shelf import find


def _answers(scene: Scene) -> dict[str, str | int]:
    if scene.expect is Expect.NUMBER:
        return {word: number for number, word in POSITIONS.items()}
    if scene.expect is Expect.WAKE:
        return {"let's play": "let's play"}
    return (
        {"yes": "yes", "no": "no"} if scene.expect is Expect.YESNO else {name.lower(): name for name in scene.players}
    )


def stock_vosk(folder: Path) -> Loop:
    import vosk

    vosk.SetLogLevel(-2)
    model = vosk.Model(str(folder))

    def loop(scene: Scene) -> list[Heard]:
        answers, heard = _answers(scene), []
        recogniser = vosk.KaldiRecognizer(model, RATE, json.dumps([*answers, "[unk]"]))
        recogniser.SetWords(True)
        for count, block in enumerate(scene.blocks(), 1):
            if recogniser.AcceptWaveform(pcm(block.samples)):
                now, words = count * len(block.samples) / RATE, json.loads(recogniser.Result()).get("result", [])
                said = [(word["word"], word["start"], word["end"]) for word in words]
                heard += _found(said, answers, now)
        return heard

    return loop


def stock_pocketsphinx(scene: Scene) -> list[Heard]:
    from pocketsphinx import Decoder, Endpointer

    from voicegame.hearing.phonetics.pronouncing import word_sounds

    decoder, endpointer = Decoder(lm=None, loglevel="FATAL"), Endpointer()
    answers, heard, begun = _answers(scene), [], False
    for word in " ".join(answers).split():
        if not decoder.lookup_word(word):
            decoder.add_word(word, word_sounds(word)[0])
    repeat = "+" if scene.expect is Expect.NAME else ""
    decoder.add_jsgf_string("answers", f"#JSGF V1.0; grammar g; public <a> = ({' | '.join(answers)}){repeat};")
    decoder.activate_search("answers")
    data, size = pcm(scene.samples), endpointer.frame_bytes
    for at in range(0, len(data) - size, size):
        if (speech := endpointer.process(data[at : at + size])) is None:
            continue
        if not begun:
            decoder.start_utt()
        decoder.process_raw(speech)
        if not (begun := endpointer.in_speech):
            decoder.end_utt()
            origin = endpointer.speech_start
            words = [
                (s.word.split("(")[0], origin + s.start_frame / 100, origin + s.end_frame / 100)
                for s in decoder.seg() or ()
            ]
            heard += _found(words, answers, (at + size) / 2 / RATE)
    return heard


def _found(words: list[tuple[str, float, float]], answers: dict[str, str | int], now: float) -> list[Heard]:
    by_last_word = {phrase.split()[-1]: value for phrase, value in answers.items()}
    return [
        Heard(Kind.NAME, by_last_word[word], (), start, end, now) for word, start, end in words if word in by_last_word
    ]


Rows = dict[str, Callable[[Result], str]]


def trials(recordings: Recordings) -> Iterator[tuple[list[Scene], Rows]]:
    yield [recordings.names()], {"Name, quiet room": Result.accuracy, "End of name to decision, median": Result.delay}
    yield (
        [recordings.names(noise, 36) for noise in NOISES],
        {"Name, babble, dishes or music 10 dB down": Result.accuracy},
    )
    yield [recordings.short_names(table) for table in WORD_TABLES], {"Short words as names, quiet": Result.accuracy}
    yield [recordings.overlaps(40)], {"Two names overlapping": Result.accuracy}
    talk = recordings.talk(420)
    yield [talk], {"False votes or commands in talk and noise": Result.false}
    yield [recordings.named_in_talk(30)], {"False votes from 30 names inside sentences": Result.false}
    yield [recordings.stray_words(40)], {"False votes from 40 other words, each said alone": Result.false}
    yield [recordings.numbers(), recordings.yes_and_no()], {"Numbers, yes and no": Result.accuracy}
    yield [recordings.game()], {"Processor time over one word of a game": Result.load}
    yield [replace(talk, expect=Expect.WAKE)], {"False starts while asleep": Result.false}
    yield [recordings.empty_room(60)], {"Processor time asleep in a quiet room": Result.load}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path(__file__).resolve().parents[3] / "shared" / "voices"
    )
    parser.add_argument("--half", choices=["held-out", "tuning"], default="held-out")
    parser.add_argument("--without-whisper", action="store_true")
    arguments = parser.parse_args()
    if not (arguments.folder / "manifest.csv").is_file():
        parser.error(f"{arguments.folder} has no manifest.csv of recordings")
    recordings, vosk = Recordings(arguments.folder, arguments.half), find("vosk")
    whisper = not arguments.without_whisper and find("whisper") is not None
    engine, stock = ("Vosk", stock_vosk(vosk)) if vosk else ("PocketSphinx", stock_pocketsphinx)
    loops = ours(whisper), stock
    measure(loops[0], [recordings.names("babble", 4)])  # loading the models is no part of any row

    print(
        f"The {arguments.half} half. Accuracy is: right (wrong); their counts; what was heard when nobody answered.\n"
    )
    print(f"| | voicegame on {engine}{' and Whisper' * whisper} | Stock {engine} |\n|---|---|---|")
    for scenes, rows in trials(recordings):
        results = [measure(loop, scenes) for loop in loops]
        for title, figure in rows.items():
            print(f"| {title} | {' | '.join(map(figure, results))} |", flush=True)
    cutting_in = measure(ours(whisper, barge_in=True), [recordings.over_the_mod(loudness) for loudness in (1, 2)])
    print(f"| Synthetic commands over the mod, 0 and 6 dB above its echo | {cutting_in.accuracy()} | |")


if __name__ == "__main__":
    main()
