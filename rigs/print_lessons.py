"""The scenes that the weights for known voices are fitted on: tables of every size, and prints of every quality."""

from dataclasses import replace

import numpy as np

from rigs.hearing_scenes import NOISES, Recordings, flite, spoken_part
from rigs.judge_lessons import VOICES
from rigs.known_voices import TOGETHER, Speaker, sample, seat_some, speakers
from voicegame.audio.samples import RATE
from voicegame.frontends.spoken.vocabularies import vocabulary_for
from voicegame.game.player import Player
from voicegame.language.heard import Expect, Named, command_in

IN_A_ROW = (0.3, 0.9)  # seconds
EXCLAMATIONS = ("ha ha", "ha ha ha", "ha ha ha ha", "heh heh heh", "ho ho ho", "ooh", "hmm", "huh", "wow", "ah")
TALK = 25  # seconds for each table


def lessons(takes_folder, folder, seed):
    """One table's vocabulary, its samples by name, and scenes whose turns' values are meanings."""
    takes, rest = Recordings(takes_folder, 2000 + seed), Recordings(folder, 2000 + seed)
    chance, some = rest.random, rest.some
    rest.rooms.append(np.ones(1, np.float32))  # close to the microphone
    room, noise = rest.room(), some([None, None, None, *NOISES], 1)[0]
    table = _with_longer_names(seat_some(takes, speakers(takes, held_out=False), chance.integers(3, 7)), rest)
    known = table[: -chance.integers(1, len(table))] if chance.random() < 0.25 else table
    elsewhere, sample_noise = rest.room() if chance.random() < 0.4 else room, noise if chance.random() < 0.5 else None
    given = [(each.name, take) for each in known for take in each.takes[: some([1, 2, 2, 2], 1)[0]]]
    words, sentences = rest.clips("word"), [clip for _, clip in rest.clips("sentence")]
    given += [(known[0].name, words[0][1])] * (chance.random() < 0.15)  # a bad take
    samples = [(name, sample(rest, take, elsewhere, sample_noise)) for name, take in given]
    vocabulary = vocabulary_for(Expect.NAME, tuple(Player(each.name) for each in table))

    def call(voices):
        return [(Named(each.name), some(each.takes[2:], 1)[0]) for each in some(table, voices)]

    named = {word for each in table for word in each.name.lower().split()}
    commands = {command_in(meaning): text for text, meaning in some([*vocabulary.phrases.items()], 999)}
    said = [call(voices) for voices in [1] * 9 + [2] * 5 + [3] * 3]
    said += [[(None, some(each.other_words, 1)[0])] for each in some(table, 2) if each.other_words]
    said += [[(None, clip)] for text, clip in words if text not in named][:2]
    said.append([(None, sentences[0])])
    said += [[(None, rest.in_a_sentence(call(1)[0][1], sentence))] for sentence in sentences[1:3]]
    said += [[(None, clip), (None, other)] for (text, clip), (too, other) in [words[-2:]] if not {text, too} & named]
    # A voice that is not itself today, or somebody who calls for a player.
    said += [
        [(Named(text.title()), clip)] for text, clip in words if Named(text.title()) in vocabulary.phrases.values()
    ][:1]
    for text in some([text for command, text in commands.items() if command], 2):
        said.append([(vocabulary.phrases[text], flite(vocabulary.spelt(text), *some(VOICES, 1)))])
    options = {"decibels_down": chance.uniform(7, 16), "room": room, "unequal": 3.0}
    scenes = [
        rest.scene(Expect.NAME, (), some(said, 99), noise, apart=TOGETHER, **options),
        rest.scene(Expect.NAME, (), [call(2), call(2), call(3)], noise, apart=IN_A_ROW, **options),
    ]
    talk = rest.talk(600)
    at = chance.integers(len(talk.samples) - TALK * RATE)
    scenes.append(replace(talk, samples=talk.samples[at:][: TALK * RATE]))
    laughs = [flite(text, *some(VOICES, 1)) for text in some(EXCLAMATIONS, 2)] + [rest.laugh()]
    scenes.append(rest.scene(Expect.NAME, (), [[(None, clip)] for clip in laughs], noise, **options))
    return vocabulary, samples, scenes


def _with_longer_names(table, recordings):
    """Real names are longer than the recorded words, so one or two players say two words in one breath."""
    used = {each.name.lower() for each in table} | {"go", "no"}
    longer = []
    for each in table:
        spare = [word for word in each.words if word not in used]
        if spare and recordings.random.random() < 0.6:
            used.add(spare[0])
            pairs = zip(each.takes, each.words[spare[0]], strict=False)
            takes = [np.pad(np.concatenate([clip[slice(*spoken_part(clip))] for clip in pair]), 4000) for pair in pairs]
            each = Speaker(f"{each.name} {spare[0].title()}", takes, each.words)
        longer.append(each)
    return [replace(each, words={word: each.words[word] for word in each.words if word not in used}) for each in longer]
