"""Putting an ear together from the witnesses that this device has."""

from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from voicegame import notices
from voicegame.audio.detector import Detector, Silero, WebRtc
from voicegame.audio.echo.control import Echo
from voicegame.audio.echo.delay import LONGEST_DELAY
from voicegame.audio.segmenter import Segmenter
from voicegame.errors import Refusal
from voicegame.frontends.spoken.dictation.desk import Desk
from voicegame.frontends.spoken.ear import Ear
from voicegame.frontends.spoken.interpreter import Interpreter
from voicegame.hearing.dictation.scribe import Larger, Scribe
from voicegame.hearing.dictation.spelt_words import SpeltWords
from voicegame.hearing.endpointer import Endpointer
from voicegame.hearing.judge import Judge
from voicegame.hearing.listener import AtOnce, Listener
from voicegame.hearing.ration import Ration
from voicegame.hearing.second_opinion import SecondOpinion
from voicegame.hearing.speller import Speller
from voicegame.hearing.sphinx import Sphinx
from voicegame.hearing.whisper import Whisper
from voicegame.models.catalogue import MODELS
from voicegame.models.shelf import find
from voicegame.words.tidying.spelling import common_words
from voicegame.words.tidying.unfinished import unfinished

if TYPE_CHECKING:
    from voicegame.hearing.kaldi import Vosk


def open_ear(
    engine: str | None = None,
    model: Path | str | None = None,
    barge_in: bool | None = None,
    echo_delay: float | None = None,
    whisper: bool = True,
    notify: Callable[[str], None] = notices.notify,
    worker: Executor | None = None,
    aside: Executor | None = None,
    small: bool = True,
) -> Ear:
    """Models are shared by all the ears of a process. Live sound needs a `worker` and an `aside`: a thread each."""
    if echo_delay is not None and not 0 <= echo_delay <= LONGEST_DELAY:
        raise Refusal(f"--echo-delay is in seconds, from 0 to {LONGEST_DELAY:g}, as in --echo-delay 0.25")
    sphinx, vosk = Sphinx(), open_vosk(engine, model)
    loading = loading_whisper() if whisper else None

    @cache
    def loaded() -> Whisper | None:
        try:
            return loading.result() if loading else None
        except Refusal as refusal:
            notify(f"Listening without Whisper: {refusal}")
            return None

    judge = Judge(sphinx, [vosk] if vosk else [], SecondOpinion(Ration("answers", loaded, notify)))
    plain = vosk if vosk and vosk.knows_english else sphinx
    dictation, live = Ration("dictation", loaded, notify), aside is not None
    load_small = partial(_small_if_sound, notify) if whisper and small else lambda: None
    larger = Larger(load_small, ThreadPoolExecutor(1) if live else AtOnce(), timed=live)
    scribe = Scribe(larger, dictation, plain.transcribe, SpeltWords(common_words), hears_whispers=bool(loading))
    endpointer = Endpointer(Segmenter(open_detector(notify)), judge, Speller(sphinx, dictation))
    listener = Listener(Echo(barge_in, echo_delay), endpointer, worker or AtOnce())
    interpreter, aside = Interpreter(Ration("free wording", loaded, notify)), aside or AtOnce()
    return Ear(listener, judge.prints.album, interpreter, Desk(scribe, aside, unfinished), aside)


def open_vosk(engine: str | None, model: Path | str | None) -> "Vosk | None":
    if engine == "pocketsphinx" and model:
        raise Refusal("--model names a Vosk model, which --engine pocketsphinx cannot use")
    if folder := engine != "pocketsphinx" and find("vosk", model):
        from voicegame.hearing.kaldi import Vosk

        return Vosk(folder)
    if engine == "vosk":
        raise Refusal("there is no Vosk model: run `voicegame models fetch vosk`, or name one with --model")
    return None


def open_detector(notify: Callable[[str], None]) -> Detector:
    if folder := find("silero"):
        return Silero(folder / "silero_vad.onnx")
    notify("Silero's voice detector is not here, so a lesser one is used (`voicegame models fetch` gets it).")
    return WebRtc()


def loading_whisper(name: str = "whisper") -> Future[Whisper] | None:
    """It loads in the background, behind the mod's words."""
    folder = find(name) if MODELS[name].usable and MODELS[name].fits else None
    return _load(folder, name) if folder else None


def _small_if_sound(notify: Callable[[str], None]) -> Whisper | None:
    try:
        return loading.result() if (loading := loading_whisper("whisper-small")) else None
    except Refusal as refusal:
        notify(f"Taking dictation without Whisper small: {refusal}")
        return None


@cache
def _load(folder: Path, name: str) -> Future[Whisper]:
    return ThreadPoolExecutor(1).submit(Whisper, folder, name)
