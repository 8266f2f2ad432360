"""PocketSphinx's acoustic model, its features, and a Viterbi search over them."""
