"""A DeBERTa-v3 entailment model's weights as an int8 ONNX model, made without PyTorch.

The model takes the `tokens` of one premise and hypothesis. It gives three logits (entailed, left open, contradicted),
and the last layer's state, from which they were read.
"""

import json
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicegame.models.onnx_graph import TYPES, Graph

MOST_TOKENS = 96  # up to 128 apart, DeBERTa counts distances exactly, so its buckets for longer ones are left out
_ROWS_AT_ONCE = 4096  # of the embeddings, which are half of the model in one tensor
_KEPT_PIECE = re.compile(r"▁?[a-z0-9'.,-]*|▁It|\[[A-Z]+\]")  # definitions are compared in small letters

Array = NDArray[np.float32]


def convert(original: Path, folder: Path) -> None:
    config = json.loads((original / "config.json").read_bytes())
    kept = _write_tokenizer(original / "tokenizer.json", folder / "tokenizer.json")
    graph = Graph(folder / "model.onnx", folder / "weights.bin")
    _Network(graph, _Weights(original / "model.safetensors"), config).build(kept)


def _write_tokenizer(original: Path, path: Path) -> list[int]:
    """Returns the former numbers of the pieces that are kept. The rest would double the tokenizer's memory."""
    tokenizer = json.loads(original.read_bytes())
    pieces = tokenizer["model"]["vocab"]
    kept = [number for number, (piece, _) in enumerate(pieces) if _KEPT_PIECE.fullmatch(piece)]
    tokenizer["model"]["vocab"] = [pieces[number] for number in kept]
    # The marks that are used come first, and so keep their numbers.
    tokenizer["added_tokens"] = [token for token in tokenizer["added_tokens"] if token["id"] < len(kept)]
    tokenizer["truncation"] = {"max_length": MOST_TOKENS, "strategy": "LongestFirst", "stride": 0}
    tokenizer["padding"] = None
    path.write_text(json.dumps(tokenizer), encoding="utf-8")
    return kept


class _Weights:
    """A safetensors file. It is mapped anew for each read, since a page once read stays resident while it is mapped."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            self._index = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            self._start = file.tell()

    def __call__(self, name: str, rows: slice | list[int] = slice(None)) -> Array:
        entry = self._index[name]
        dtype, offset = {"F16": "<f2", "F32": "<f4"}[entry["dtype"]], self._start + entry["data_offsets"][0]
        return np.array(np.memmap(self._path, dtype, "r", offset, tuple(entry["shape"]))[rows], np.float32)


class _Network:
    def __init__(self, graph: Graph, weights: _Weights, config: dict[str, Any]) -> None:
        self._add, self._weights, self._config = graph, weights, config
        self._heads: int = config["num_attention_heads"]
        self._width: int = config["hidden_size"]

    def build(self, kept: list[int]) -> None:
        add = self._add
        tokens = add.input("tokens", "int64", rank=1)
        state = self._norm(self._embedded(tokens, kept), "deberta.embeddings.LayerNorm")
        span, distances = self._distances(tokens)
        last = self._config["num_hidden_layers"] - 1
        for number in range(last + 1):
            layer = f"deberta.encoder.layer.{number}"
            attended = self._attention(state, f"{layer}.attention.self", span, distances)
            if number == last:  # only the first token is classified
                state, attended = (add("Gather", each, _ints(0)) for each in (state, attended))
            state = self._added_to(state, attended, f"{layer}.attention.output")
            widened = add("Gelu", self._linear(state, f"{layer}.intermediate.dense"))
            state = self._added_to(state, widened, f"{layer}.output")
        logits = self._exact_linear(add("Gelu", self._exact_linear(state, "pooler.dense")), "classifier")
        order = _ints(*(self._config["label2id"][label] for label in ("entailment", "neutral", "contradiction")))
        add.output(add("Gather", logits, order, axis=1), "float32", rank=2)
        add.output(state, "float32", rank=2)
        add.save()

    def _embedded(self, tokens: str, kept: list[int]) -> str:
        """Each row has a scale of its own, which need not be stored: the layer norm that follows undoes any."""

        def pieces() -> Iterator[NDArray[np.int8]]:
            for start in range(0, len(kept), _ROWS_AT_ONCE):
                rows = self._weights("deberta.embeddings.word_embeddings.weight", kept[start : start + _ROWS_AT_ONCE])
                yield _quantised(rows)[0]

        table = self._add.table(pieces(), (len(kept), self._width), "int8")
        return self._add("Cast", self._add("Gather", table, tokens), to=TYPES["float32"])

    def _distances(self, tokens: str) -> tuple[tuple[str, str], str]:
        """The span of the distance tables that a text of this length needs, and each two tokens' place in that span."""
        add = self._add
        length = add("Shape", tokens)
        span = add("Sub", _ints(MOST_TOKENS), length), add("Add", _ints(MOST_TOKENS), length)
        places = add("Range", np.array(0, np.int64), add("Squeeze", length), np.array(1, np.int64))
        apart = add("Add", add("Sub", add("Unsqueeze", places, _ints(1)), places), length)
        return span, add("Expand", apart, _ints(self._heads, 1, 1))

    def _attention(self, state: str, name: str, span: tuple[str, str], distances: str) -> str:
        """A score has three parts: word to word, word to distance, and distance to word."""
        add = self._add
        by_head = _ints(0, self._heads, -1)
        query, key, value = (
            add("Transpose", add("Reshape", self._linear(state, f"{name}.{part}_proj"), by_head), perm=[1, 0, 2])
            for part in ("query", "key", "value")
        )

        def turned(matrices: str) -> str:
            return add("Transpose", matrices, perm=[0, 2, 1])

        def against_distance(words: str, projection: str, places: str) -> str:
            table = add("Slice", self._distance_table(f"{name}.{projection}"), *span, _ints(2))
            return add("GatherElements", add("MatMul", words, table), places, axis=2)

        scores = add(
            "Sum",
            add("MatMul", query, turned(key)),
            against_distance(query, "key_proj", distances),
            turned(against_distance(key, "query_proj", turned(distances))),
        )
        shares = add("Softmax", add("Div", scores, _float(math.sqrt(3 * self._width / self._heads))))
        return add("Reshape", add("Transpose", add("MatMul", shares, value), perm=[1, 0, 2]), _ints(0, -1))

    def _distance_table(self, projection: str) -> Array:
        """By head, feature and distance. It does not depend on the text, so it is worked out here, once."""
        weights, middle = self._weights, self._config["position_buckets"]
        rows = weights("deberta.encoder.rel_embeddings.weight", slice(middle - MOST_TOKENS, middle + MOST_TOKENS))
        rows -= rows.mean(axis=1, keepdims=True)
        rows /= np.sqrt(rows.var(axis=1, keepdims=True) + self._config["layer_norm_eps"])
        rows = rows * weights("deberta.encoder.LayerNorm.weight") + weights("deberta.encoder.LayerNorm.bias")
        projected = weights(f"{projection}.weight") @ rows.T + weights(f"{projection}.bias")[:, None]
        return projected.reshape(self._heads, -1, len(rows))

    def _added_to(self, state: str, change: str, name: str) -> str:
        return self._norm(self._add("Add", state, self._linear(change, f"{name}.dense")), f"{name}.LayerNorm")

    def _norm(self, state: str, name: str) -> str:
        scale, bias = self._weights(f"{name}.weight"), self._weights(f"{name}.bias")
        return self._add("LayerNormalization", state, scale, bias, epsilon=self._config["layer_norm_eps"])

    def _linear(self, state: str, name: str) -> str:
        """Each token is scaled by itself: a few have values so large that one scale for all would flatten the rest."""
        add = self._add
        weight, weight_scale = _quantised(self._weights(f"{name}.weight"))
        scale = add("Div", add("ReduceMax", add("Abs", state), _ints(1)), _float(127))
        zero = np.array(128, np.uint8)
        rounded = add("QuantizeLinear", add("Div", state, scale), _float(1), zero)
        # Unsigned weights, because x86 processors without VNNI overflow on unsigned times signed.
        product = add("MatMulInteger", rounded, weight.T.view(np.uint8) ^ zero, zero, zero)
        scaled = add("Mul", add("Mul", add("Cast", product, to=TYPES["float32"]), scale), weight_scale)
        return add("Add", scaled, self._weights(f"{name}.bias"))

    def _exact_linear(self, state: str, name: str) -> str:
        return self._add("Gemm", state, self._weights(f"{name}.weight"), self._weights(f"{name}.bias"), transB=1)


def _quantised(rows: Array) -> tuple[NDArray[np.int8], Array]:
    scales = np.abs(rows).max(axis=1) / 127
    return np.rint(rows / scales[:, None]).astype(np.int8), scales


def _ints(*values: int) -> NDArray[np.int64]:
    return np.array(values, np.int64)


def _float(value: float) -> Array:
    return np.array(value, np.float32)
