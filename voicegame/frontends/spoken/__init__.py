"""The table by speaker and microphone."""
