"""The sound card, echo, and where an utterance begins and ends."""
