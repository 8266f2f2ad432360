"""Taking the mod's own voice out of what the microphone hears."""
