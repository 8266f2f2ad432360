"""The installed game through a virtual sound card."""

import json
import os
import re
import signal

import pytest

from rigs.live_game import LiveGame
from rigs.places import SHARED
from rigs.recorded_voices import recorded_voice
from rigs.virtual_card import RATE, VirtualCard
from voicegame.language.phrases import POSITIONS
from voicegame.simulation.talkers import synthetic

QUICK = ("--voice", "espeak", "--rate", 230)
TRUTHS = {"snood": "a net for hair", "zarf": "a holder for a cup"}
FAKES = ["a wooden spoon", "the cry of Jarvis", "a kind of ladder", "a sleepy goat"]


@pytest.fixture
def card():
    with VirtualCard() as card:
        card.hiss()
        yield card


class Players:
    """On the first word Amelia falls for Jarvis's fake and he finds the truth. On the second both find it."""

    def __init__(self, card, game):
        self._card, self._game = card, game
        self._voices = {
            name: recorded_voice(SHARED / "voices", seat, 0) for seat, name in enumerate(["Amelia", "Jarvis"])
        }
        self._wanted, self._positions, self._said_back = {}, {}, {}
        self._offered = 0

    def follow(self, caption):
        caption = caption.removeprefix("Mod: ")
        if word := re.search(r"meanings for: (\w+)", caption):
            truth = TRUTHS[word[1]]
            self._wanted = {"Amelia": truth if self._wanted else FAKES[1], "Jarvis": truth}
            self._positions, self._said_back = {}, {}
        elif read := re.fullmatch(r"(\d)\. ([^.]+)\.", caption):
            again, self._offered = read[2].lower() in self._positions, int(read[1])
            self._positions[read[2].lower()] = self._offered
            if again:
                self._say_names()
        elif caption == "Who was that?":
            self._say_names()
        elif asked := re.match(r"(\w+), (which number|just say a number)", caption):
            self._answer(asked[1], POSITIONS[self._position(asked[1])])
        elif asked := re.search(r"(Amelia|Jarvis)(, say your name.*|\?)$", caption):
            self._answer(asked[1], asked[1])
        elif asked := re.fullmatch(r"Number (\d)\?", caption):
            self._answer("Amelia", "yes" if int(asked[1]) == self._position(self._asked) else "no")
        elif asked := re.match(r"(\w+), I have you on (\d)", caption):
            self._answer(asked[1], "yes" if int(asked[2]) == self._position(asked[1]) else "no")
        elif caption in ("Play again?", "Sorry, yes or no?", "Is a vote wrong?"):
            self._answer("Amelia", "no")

    def _position(self, name):
        self._asked = name
        return self._positions.get(self._wanted[name].lower())

    def _say_names(self):
        names = [name for name in self._wanted if self._position(name) == self._offered]
        if names and self._game.wait_for_tone():
            for name in names:  # on top of each other
                self._card.speak(self._voices[name](name), wait=False)

    def _answer(self, name, text):
        if self._game.wait_for_tone():
            self._card.speak(self._voices[name](text), wait=False)


@pytest.mark.parametrize(("engine", "jarvis", "amelia"), [("pocketsphinx", 3, 1), ("vosk", 2, 0)])
def test_a_whole_game_with_echo_ends_on_the_scores_that_the_players_meant(
    card, tmp_path, voicegame, request, engine, jarvis, amelia
):
    listening = ["--engine", engine]
    if engine == "vosk":  # one word wins, since this is played in real time
        listening += ["--model", request.getfixturevalue("toy_vosk"), "--goal", 2]
    deck = tmp_path / "deck.txt"
    deck.write_text("".join(f"{word}: {truth}\n" for word, truth in TRUTHS.items()))
    card.echo()
    arguments = ("--players", "Amelia,Jarvis", "--entry", "keyboard", "--deck", deck, "--seed", 1, *QUICK, *listening)
    with card.recording() as tape, LiveGame(card, tape, *arguments, typed="\n".join(FAKES) + "\n") as game:
        players = Players(card, game)
        for caption in game:
            players.follow(caption)
        assert game.process.wait() == 0
    transcript = "\n".join(game.captions)
    assert f"Scores: Jarvis, {jarvis}. Amelia, {amelia}." in transcript, transcript
    assert f"The winner, with {jarvis} points, is Jarvis!" in transcript
    assert "Jarvis" in json.dumps(json.loads(voicegame("history", "--json").stdout))
    assert not game.processes()


def test_it_wakes_when_asked_waits_out_a_lost_device_and_stops_cleanly(card):
    say = synthetic(0)
    with (
        card.recording() as tape,
        LiveGame(
            card, tape, "--wait", "--players", "Ann", "--entry", "house", "--engine", "pocketsphinx", *QUICK
        ) as game,
    ):
        for _ in range(20):
            if any("Hello" in caption for caption in game.captions):
                break
            card.speak(say("let's play"))
            card.speak(say("let's play") * 0)
        word = game.wait_for(r"first word is: (\w+)")[1]
        card.kill()
        game.wait_for("I've lost the microphone")
        card.start()
        game.wait_for("That's better")
        game.wait_for(f"meanings for: {word}")
        os.killpg(game.process.pid, signal.SIGINT)  # as Ctrl-C does
        assert game.process.wait(20) == 130
    assert "Traceback" not in "\n".join(game.captions)
    assert not game.processes()


def test_a_missing_microphone_is_said_as_well_as_printed(card, voicegame):
    with card.recording() as tape:
        result = voicegame("play", "--mic", "gramophone", env=card.env)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1) and "gramophone" in result.stderr
    assert (abs(tape.samples) > 0.02).sum() > RATE
