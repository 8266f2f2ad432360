"""A hands-free, offline mod for the dictionary bluffing game.

The public surface is the command line and `same_definition`. Every submodule is internal.
"""

import os

__all__ = ["same_definition"]

# Left alone, onnxruntime reports to its makers over the internet. It reads this as it loads, here and in workers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def same_definition(a: str, b: str) -> bool:
    """Whether two short definitions mean the same. In doubt they do not, since a wrong merge robs a player."""
    from voicegame.words.sameness import comparing  # here, so that `import voicegame` stays light

    return comparing.same_definition(a, b)
