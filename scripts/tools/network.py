"""Fitting a network of one hidden layer to sparse clues and a dense vector, by Adam with dropout."""

import numpy as np

HIDDEN, EPOCHS, BATCH = 128, 14, 128
RATE, DECAY = 0.004, 0.05
DROP_CLUES, DROP_MEANING, DROP_HIDDEN = 0.35, 0.15, 0.3
MEANING_SCALE = 8.0  # a unit vector's parts are tiny beside clues, which are ones


def fitted(rows, vectors, labels, clue_count, seed=0):
    """`rows` lists each lesson's clues by number. `vectors` may have no columns."""
    random = np.random.default_rng(seed)
    vectors, classes = vectors * np.float32(MEANING_SCALE), labels.max() + 1
    shapes = {
        "clues": (clue_count, HIDDEN), "meaning": (vectors.shape[1], HIDDEN), "hidden bias": (HIDDEN,),
        "out": (HIDDEN, classes), "out bias": (classes,),
    }  # fmt: skip
    weights = {name: random.standard_normal(shape, np.float32) * 0.03 for name, shape in shapes.items()}
    means, squares = ({name: np.zeros_like(each) for name, each in weights.items()} for _ in range(2))
    batches = [
        each for _ in range(EPOCHS) for each in np.array_split(random.permutation(len(rows)), len(rows) // BATCH)
    ]

    def dropping(shape, share):
        return (random.random(shape, np.float32) > share) / np.float32(1 - share)

    for step, batch in enumerate(batches, 1):
        used, columns = np.unique(np.concatenate([rows[at] for at in batch]), return_inverse=True)
        present = np.zeros((len(batch), len(used)), np.float32)
        owners = np.repeat(np.arange(len(batch)), [len(rows[at]) for at in batch])
        present[owners, columns] = dropping(len(columns), DROP_CLUES)
        dense = vectors[batch] * dropping(vectors[batch].shape, DROP_MEANING)
        hidden = present @ weights["clues"][used] + dense @ weights["meaning"] + weights["hidden bias"]
        kept = (hidden > 0) * dropping(hidden.shape, DROP_HIDDEN)
        scores = (hidden * kept) @ weights["out"] + weights["out bias"]
        error = np.exp(scores - scores.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        error[np.arange(len(batch)), labels[batch]] -= 1
        back = error @ weights["out"].T * kept
        slopes = {
            "clues": present.T @ back, "meaning": dense.T @ back, "hidden bias": back.sum(axis=0),
            "out": (hidden * kept).T @ error, "out bias": error.sum(axis=0),
        }  # fmt: skip
        rate = RATE * (1 - step / len(batches))
        for name, slope in slopes.items():
            part = used if name == "clues" else slice(None)
            means[name][part] = mean = 0.9 * means[name][part] + 0.1 * slope
            squares[name][part] = square = 0.99 * squares[name][part] + 0.01 * slope**2
            weights[name][part] -= rate * (mean / (np.sqrt(square) + 0.1) + DECAY * weights[name][part])
    return weights | {"meaning": weights["meaning"] * np.float32(MEANING_SCALE)}
