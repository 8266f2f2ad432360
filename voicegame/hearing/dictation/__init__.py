"""Taking down what one player says in private, which may be a whisper."""
