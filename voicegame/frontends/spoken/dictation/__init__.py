"""One writer's private phrases, into a text and the answers to its read-back."""
