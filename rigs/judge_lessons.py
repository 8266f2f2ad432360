"""The scenes that the judge is fitted on. Their mix stands for an evening, and so sets how wary it is.

Few names and no commands have been recorded, so everyday words also play names and one-word commands, and the
shortest read sentences play longer commands.
"""

import re
from dataclasses import replace

import numpy as np

from rigs.hearing_scenes import NOISES, NUMBERS, Recordings, flite
from voicegame.first_names import familiar_names
from voicegame.frontends.spoken.clashes import clash, too_alike
from voicegame.frontends.spoken.vocabularies import sounds, vocabulary_for
from voicegame.game.player import Player
from voicegame.hearing.phonetics.pronouncing import looked_up
from voicegame.language.heard import Expect, Named, Newcomer, No, Number, Yes, command_in

VOICES = ("rms", "slt", "awb", "kal16")
MOMENTS = (Expect.COMMAND, Expect.VERDICT, Expect.NUMBER, Expect.YESNO, Expect.NAME, Expect.READ_BACK)
# Spellings that hide a name's sound, as Ruaridh does.
RESPELLINGS = (("a", "aigh"), ("e", "ea"), ("i", "y"), ("o", "eo"), ("c", "kh"), ("s", "ss"), ("$", "dh"), ("r", "rh"))


def lessons(folder, seed):
    """Scenes, each with its vocabulary. A turn's values are meanings."""
    teacher = _Teacher(Recordings(folder, 1000 + seed))
    kinds = teacher.names, teacher.answers, teacher.commands, teacher.newcomers, teacher.talk
    for lesson in (*kinds, teacher.banter, teacher.longer_answers):
        yield from lesson()


def _counts(sentence):
    """Some of the read sentences are strings of digits."""
    return sum(word in NUMBERS for word in sentence.lower().split()) > 1


class _Teacher:
    def __init__(self, recordings):
        self._recordings, self._random = recordings, recordings.random
        self._some = recordings.some
        self._words, self._names = recordings.clips("word"), recordings.clips("name")
        self._sentences = recordings.clips("sentence")
        recordings.rooms.append(np.ones(1, np.float32))  # close to the microphone

    def names(self):
        words = self._some(sorted({text for text, _ in self._words}), 99)
        tables = [(words[at : at + 4], self._words, 12) for at in range(0, len(words), 4)]
        tables += [(sorted({text for text, _ in self._names}), self._names[at::5], 99) for at in range(5)]
        for texts, clips, most in tables:
            players = self._table(texts)
            calls = [
                (Named(player.name), clip)
                for player in players
                for _, clip in self._some([each for each in clips if each[0] == player.name], most)
            ]
            groups = [self._some(calls, 2 + (self._random.random() < 0.25)) for _ in range(len(calls) // 3)]
            said = [[call] for call in calls] + [group for group in groups if len(dict(group)) == len(group)]
            for _, clip in self._some(calls, len(calls) // 4):
                said.append([(None, self._recordings.in_a_sentence(clip, self._some(self._sentences, 1)[0][1]))])
            yield self._lesson(vocabulary_for(Expect.NAME, players), said, others=len(calls) // 3)

    def answers(self):
        numbers = [[(Number(NUMBERS[text]), clip)] for text, clip in self._words if text in NUMBERS]
        for at in range(4):
            yield self._lesson(vocabulary_for(Expect.NUMBER, self._table([])), numbers[at::4], others=20)
        answers = [[(Yes() if text == "yes" else No(), clip)] for text, clip in self._words if text in ("yes", "no")]
        for at, expect in enumerate([Expect.YESNO, Expect.READ_BACK, Expect.YESNO, Expect.VERDICT]):
            yield self._lesson(vocabulary_for(expect, self._table([])), answers[at % 2 :: 2], others=25)

    def commands(self):
        short = [(text.lower(), clip) for text, clip in self._sentences if len(text.split()) <= 5]
        short = [(text, clip) for text, clip in short if all(map(looked_up, text.split()))]
        for expect in MOMENTS:
            vocabulary = vocabulary_for(expect, self._table([]))
            long_words = [each for each in self._words if len(each[0]) > 3 and each[0] not in NUMBERS]
            recorded = self._some(long_words, 6) + self._some(short, 4)
            said = [[(text, clip)] for text, clip in recorded] + self._synthetic(vocabulary, 8)
            yield self._lesson(replace(vocabulary, phrases=vocabulary.phrases | {t: t for t, _ in recorded}), said, 8)

    def newcomers(self):
        for _ in range(3):
            vocabulary = vocabulary_for(Expect.NEWCOMER, ())
            said = [[(Newcomer(""), clip)] for _, clip in self._some(self._names, 20)]
            for name in self._some(familiar_names(), 20):
                introduction = self._some(["", "", "", "I'm ", "my name is "], 1)[0]
                said.append([(Newcomer(""), flite(introduction + name, *self._some(VOICES, 1)))])
            answers = self._some([each for each in self._words if each[0] in ("yes", "no")], 6)
            said += [[(Yes() if text == "yes" else No(), clip)] for text, clip in answers]
            yield self._lesson(vocabulary, said, others=25)

    def talk(self):
        samples = self._recordings.talk(600).samples
        moments = self._some([*MOMENTS, Expect.NAME, Expect.NAME, Expect.WAKE, Expect.NEWCOMER], 99)
        for expect, part in zip(moments, np.array_split(samples, len(moments)), strict=True):
            yield replace(self._recordings.empty_room(0), samples=part), vocabulary_for(expect, self._table([]))

    def banter(self):
        """Talk begets talk, and much of it is about the players."""
        for _ in range(3):
            vocabulary = vocabulary_for(Expect.NAME, self._table(sorted({text for text, _ in self._names})))
            clips = zip(self._some(self._names, 30), self._some(self._sentences, 30), strict=True)
            said = [[(None, self._recordings.in_a_sentence(name, sentence))] for (_, name), (_, sentence) in clips]
            yield self._lesson(vocabulary, said, others=0)

    def longer_answers(self):
        for expect in (Expect.NAME, Expect.NUMBER):
            vocabulary, said = vocabulary_for(expect, self._table([])), []
            for phrase in self._some(sorted(vocabulary.answers) * 3, 15) + sorted(vocabulary.rare & {*NUMBERS}):
                text = self._some(["{}", "um {}", "oh {}", "{} please"], 1)[0].format(vocabulary.spelt(phrase))
                said.append([(vocabulary.phrases[phrase], flite(text, *self._some(VOICES, 1)))])
            yield self._lesson(vocabulary, said, others=4)

    def _synthetic(self, vocabulary, count):
        """Each command is as likely as any other, however many numbers it can take."""
        by_command = {
            command_in(meaning): (phrase, meaning)
            for phrase, meaning in self._some([*vocabulary.phrases.items()], 9999)
        }
        chosen = self._some([*by_command.values()], count)
        return [[(meaning, flite(vocabulary.spelt(phrase), *self._some(VOICES, 1)))] for phrase, meaning in chosen]

    def _lesson(self, vocabulary, said, others):
        """With lone words that mean nothing here, and now and then a sentence of table talk."""
        meant = [way for phrase in vocabulary.phrases if " " not in phrase for way in vocabulary.sounds(phrase)]
        strays = [clip for text, clip in self._words if not set(looked_up(text)) & set(meant)]
        remarks = [
            clip
            for text, clip in self._some(self._sentences, 3)
            if not _counts(text) and text.lower() not in vocabulary.phrases
        ]
        said = said + [[(None, clip)] for clip in self._some(strays, others) + remarks]
        noise = self._some([None, None, None, *NOISES], 1)[0]
        scene = self._recordings.scene(
            Expect.NOTHING, (), self._some(said, 999), noise, decibels_down=self._random.uniform(7, 16)
        )
        return scene, vocabulary

    def _table(self, texts):
        """Filled up with common names, of which a game would offer none a call name."""
        players = []
        for text in texts:
            player = Player(text)
            if not any(too_alike(sounds(player), sounds(other)) for other in players):
                [(letters, others)] = self._some([each for each in RESPELLINGS if re.search(each[0], text)], 1)
                sound = re.sub(letters, others, text, count=1) if self._random.random() < 0.2 else text
                players.append(Player(text, sound.title(), heard_as=sounds(player)))
        size = self._random.integers(5, 10)
        for name in self._some(familiar_names(), 30):
            if len(players) < size and not clash(Player(name), players):
                players.append(Player(name))
        return tuple(self._some(players, size))
