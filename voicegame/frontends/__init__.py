"""The ways in and out: speaker and microphone, terminal, phones."""
