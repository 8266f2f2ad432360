import json
import random
import subprocess

import soundfile

from rigs.places import COMMAND

DEMO = ("demo", "--players", "Alice,Bruno,Victor", "--rules", "deck-around", "--goal", "3", "--voice", "espeak")


def test_a_demo_killed_again_and_again_ends_as_one_left_alone(voicegame, tmp_path):
    whole = voicegame(*DEMO, "--out", tmp_path / "whole")
    result = json.loads((tmp_path / "whole/result.json").read_text())
    assert whole.returncode == 0
    assert whole.stdout.startswith((tmp_path / "whole/transcript.txt").read_text())
    assert soundfile.info(tmp_path / "whole/game.wav").duration > 60
    assert result["winners"] == [max(result["scores"], key=result["scores"].get)]
    assert result["scores"] == {name: sum(w["points"][name] for w in result["words"]) for name in result["scores"]}

    chance, again = random.Random(0), [*DEMO, "--out", tmp_path / "cut", "--resume"]
    for _ in range(4):
        with subprocess.Popen([COMMAND, *again], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as demo:
            for _ in range(chance.randint(15, 36)):
                demo.stdout.readline()
            demo.kill()
    assert "back to the game" in voicegame(*again).stdout
    assert json.loads((tmp_path / "cut/result.json").read_text()) == result
    assert "Alice" not in voicegame("history").stdout
