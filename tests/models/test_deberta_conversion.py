import json
import math

import numpy as np
import pytest

from voicegame.language.entailment import Reasoner
from voicegame.models import deberta_conversion

tokenizers = pytest.importorskip("tokenizers")

WIDTH, HEADS, LAYERS, BUCKETS = 32, 2, 2, 256
LABELS = {"contradiction": 0, "entailment": 1, "neutral": 2}
PIECES = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", "▁Paris", "▁It", "▁猫", "▁means", ".", "▁a", "▁hat", "▁red", "▁cap"]


def shapes():
    yield "deberta.embeddings.word_embeddings.weight", (len(PIECES), WIDTH)
    yield "deberta.encoder.rel_embeddings.weight", (2 * BUCKETS, WIDTH)
    linears, norms = ["pooler.dense"], ["deberta.embeddings.LayerNorm", "deberta.encoder.LayerNorm"]
    for layer in (f"deberta.encoder.layer.{number}" for number in range(LAYERS)):
        linears += [f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        linears += [f"{layer}.{part}.dense" for part in ("attention.output", "intermediate", "output")]
        norms += [f"{layer}.{part}.LayerNorm" for part in ("attention.output", "output")]
    yield from ((f"{name}.weight", (WIDTH, WIDTH)) for name in linears)
    yield from ((f"{name}.weight", (WIDTH,)) for name in norms)
    yield from ((f"{name}.bias", (WIDTH,)) for name in linears + norms)
    yield from (("classifier.weight", (3, WIDTH)), ("classifier.bias", (3,)))


@pytest.fixture
def published(tmp_path):
    """The files of a tiny DeBERTa with random weights. Returns those, and its tokenizer."""
    rng = np.random.default_rng(1)
    weights = {name: rng.normal("Norm.weight" in name, 0.2, shape).astype("<f2") for name, shape in shapes()}
    index, start = {}, 0
    for name, array in weights.items():
        index[name] = {"dtype": "F16", "shape": array.shape, "data_offsets": [start, start := start + array.nbytes]}
    header = json.dumps(index).encode()
    arrays = b"".join(array.tobytes() for array in weights.values())
    (tmp_path / "model.safetensors").write_bytes(len(header).to_bytes(8, "little") + header + arrays)

    config = {"hidden_size": WIDTH, "num_attention_heads": HEADS, "num_hidden_layers": LAYERS}
    config |= {"position_buckets": BUCKETS, "layer_norm_eps": 1e-7, "label2id": LABELS}
    (tmp_path / "config.json").write_text(json.dumps(config))

    tokenizer = tokenizers.Tokenizer(tokenizers.models.Unigram([(piece, -1.0) for piece in PIECES], 3))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace()
    tokenizer.post_processor = tokenizers.processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    return {name: array.astype(float) for name, array in weights.items()}, tokenizer


def as_in_the_paper(weights, tokens):
    """The logits and the first token's last state, with no rounding and no short cut."""

    def linear(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    def gelu(x):
        return x * (1 + np.vectorize(math.erf)(x / 2**0.5)) / 2

    def heads(x, name):
        return linear(x, name).reshape(*x.shape[:-1], HEADS, -1)

    places = np.arange(len(tokens))
    apart = norm(weights["deberta.encoder.rel_embeddings.weight"], "deberta.encoder")[
        places[:, None] - places + BUCKETS
    ]
    x = norm(weights["deberta.embeddings.word_embeddings.weight"][tokens], "deberta.embeddings")
    for layer in (f"deberta.encoder.layer.{number}" for number in range(LAYERS)):
        query, key, value = (f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value"))
        scores = np.einsum("ihd,jhd->hij", heads(x, query), heads(x, key))
        scores += np.einsum("ihd,ijhd->hij", heads(x, query), heads(apart, key))
        scores += np.einsum("jhd,ijhd->hij", heads(x, key), heads(apart, query))
        shares = np.exp(scores / math.sqrt(3 * WIDTH / HEADS))
        attended = np.einsum("hij,jhd->ihd", shares / shares.sum(-1, keepdims=True), heads(x, value)).reshape(x.shape)
        x = norm(x + linear(attended, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        x = norm(x + linear(gelu(linear(x, f"{layer}.intermediate.dense")), f"{layer}.output.dense"), f"{layer}.output")
    return linear(gelu(linear(x[0], "pooler.dense")), "classifier"), x[0]


@pytest.mark.parametrize(("given", "claimed"), [("a red hat", "a cap"), ("red " * 80 + "cap", "a hat")])
def test_the_converted_model_computes_what_the_published_one_does(published, tmp_path, given, claimed):
    weights, tokenizer = published
    (folder := tmp_path / "converted").mkdir()
    deberta_conversion.convert(tmp_path, folder)
    found = Reasoner(folder).infer(given, claimed)

    logits, state = as_in_the_paper(weights, tokenizer.encode(f"It means {given}.", f"It means {claimed}.").ids)
    chances = np.exp(logits) / np.exp(logits).sum()
    odds = np.log(chances / (1 - chances))
    assert found.state == pytest.approx(state, abs=0.08)
    assert (found.follows, found.conflicts) == pytest.approx(odds[[1, 0]], abs=0.08)
