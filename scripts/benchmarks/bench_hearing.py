"""How well the mod hears real people, beside a stock loop on the same audio.

The stock loop is what each library's own examples show: a grammar of the answers, and default endpointing,
fed everything that the microphone hears. The judge is fitted on ../shared/voices, so the default is another folder.
"""

import argparse
import json
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do, before numpy loads

from rigs.hearing_marks import Answer, Loop, measure, ours
from rigs.hearing_scenes import Recordings, Scene
from rigs.hearing_trials import trials
from rigs.places import SHARED
from voicegame.audio.detector import pcm
from voicegame.audio.samples import RATE
from voicegame.language.heard import Expect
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

    def loop(scene: Scene) -> list[Answer]:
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


def stock_pocketsphinx(scene: Scene) -> list[Answer]:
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


def _found(words: list[tuple[str, float, float]], answers: dict[str, str | int], now: float) -> list[Answer]:
    by_last_word = {phrase.split()[-1]: value for phrase, value in answers.items()}
    return [Answer(by_last_word[word], start, end, now) for word, start, end in words if word in by_last_word]


def column(folder: Path, model: Path | None, title: str) -> dict[str, str]:
    loop = {
        "voicegame": lambda: ours("pocketsphinx"),
        "With Vosk": lambda: ours("vosk", model),
        "Without Whisper": lambda: ours("pocketsphinx", whisper=False),
        "Stock PocketSphinx": lambda: stock_pocketsphinx,
        "Stock Vosk": lambda: stock_vosk(model),
    }[title]()
    measure(loop, [Recordings(folder).names("babble", 4)])  # loading the models is no part of any row
    figures = {}
    for scenes, rows in trials(Recordings(folder)):
        fair = not title.startswith("Stock") or scenes[0].expect not in (Expect.NEWCOMER, Expect.COMMAND)
        result = fair and measure(loop, scenes)
        figures |= {row: figure(result) if result else "" for row, figure in rows.items()}
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED / "more-voices")
    parser.add_argument("--model", help="a Vosk model (default: the one that a game would find, if any)")
    parser.add_argument("--columns", nargs="+", metavar="TITLE", help="only these")
    arguments = parser.parse_args()
    if not (arguments.folder / "manifest.csv").is_file():
        parser.error(f"{arguments.folder} has no manifest.csv of recordings")
    if not find("whisper"):
        parser.error("needs the model: voicegame models fetch whisper")
    model = find("vosk", arguments.model)
    titles = ["voicegame", "With Vosk", "Without Whisper", "Stock PocketSphinx", "Stock Vosk"]
    titles = [title for title in arguments.columns or titles if model or "Vosk" not in title]
    with ProcessPoolExecutor() as pool:
        columns = list(pool.map(partial(column, arguments.folder, model), titles))
    print(f"| | {' | '.join(titles)} |\n|{'---|' * (len(titles) + 1)}")
    for row in columns[0]:
        print(f"| {row} | {' | '.join(figures[row] for figures in columns)} |")


if __name__ == "__main__":
    main()
