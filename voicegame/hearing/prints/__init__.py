"""Voiceprints: how each player says their own name. They are held in memory, as spectra and never as sound."""
