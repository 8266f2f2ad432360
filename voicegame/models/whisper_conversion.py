"""OpenAI's Whisper weights as an int8 CTranslate2 model.

CTranslate2's own converter loads the model through PyTorch and transformers, a gigabyte that a Pi can do without.
The weights are only arrays, so they are put straight into its model specification. Each layer is quantised as soon as
it is read, so that little more than the result, a quarter of the download, is ever in memory.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from ctranslate2.specs.common_spec import EmbeddingsSpec
from numpy.typing import NDArray
from safetensors import safe_open

_ROWS_AT_ONCE = 4096  # of the embeddings, which are a sixth of the small model in one tensor


def convert(original: Path, folder: Path) -> None:
    shape = json.loads((original / "config.json").read_bytes())
    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    weights = _Weights(original / "model.safetensors", "model")
    _fill_encoder(spec.encoder, weights / "encoder")
    _fill_decoder(spec.decoder, weights / "decoder")

    generation = json.loads((original / "generation_config.json").read_bytes())
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.register_vocabulary(_vocabulary(original / "tokenizer.json"))

    spec.validate()
    spec.optimize()  # only finds what is stored twice: quantising again would lose the scales
    spec.save(str(folder))
    shutil.copyfile(original / "tokenizer.json", folder / "tokenizer.json")


class _Weights:
    """The tensors under one dotted name.

    The file is opened for each read, because every page read stays mapped, and so resident, until it is closed.
    """

    def __init__(self, path: Path, prefix: str) -> None:
        self._path = path
        self._prefix = prefix

    def __truediv__(self, name: str) -> "_Weights":
        return _Weights(self._path, f"{self._prefix}.{name}")

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        with safe_open(self._path, framework="numpy") as tensors:
            tensor: NDArray[np.float32] = tensors.get_tensor(f"{self._prefix}.{name}")
        return tensor

    def shape(self, name: str) -> list[int]:
        with safe_open(self._path, framework="numpy") as tensors:
            return list(tensors.get_slice(f"{self._prefix}.{name}").get_shape())

    def rows(self, name: str, rows: slice) -> NDArray[np.float32]:
        with safe_open(self._path, framework="numpy") as tensors:
            tensor: NDArray[np.float32] = tensors.get_slice(f"{self._prefix}.{name}")[rows]
        return tensor


def _fill_encoder(encoder: Any, weights: _Weights) -> None:
    _fill_linear(encoder.conv1, weights / "conv1")
    _fill_linear(encoder.conv2, weights / "conv2")
    _fill_stack(encoder, weights)


def _fill_decoder(decoder: Any, weights: _Weights) -> None:
    _fill_embeddings(decoder.embeddings, weights / "embed_tokens")
    decoder.projection.weight = decoder.embeddings.weight  # tied, and stored once; the scales follow when it loads
    _fill_stack(decoder, weights)
    for number, layer in enumerate(decoder.layer):
        own = weights / f"layers.{number}"
        _fill_norm(layer.attention.layer_norm, own / "encoder_attn_layer_norm")
        _fill_attention(layer.attention, own / "encoder_attn", fused=("q", "kv"))


def _fill_embeddings(embeddings: Any, weights: _Weights) -> None:
    """Every row has a scale of its own, so a few at a time come out the same as all at once."""
    count, width = weights.shape("weight")
    embeddings.weight, embeddings.weight_scale = np.empty((count, width), np.int8), np.empty(count, np.float32)
    for start in range(0, count, _ROWS_AT_ONCE):
        rows = slice(start, min(start + _ROWS_AT_ONCE, count))
        part = EmbeddingsSpec()
        part.weight = weights.rows("weight", rows)
        _quantise(part)
        embeddings.weight[rows], embeddings.weight_scale[rows] = part.weight.numpy(), part.weight_scale.numpy()


def _fill_stack(stack: Any, weights: _Weights) -> None:
    """What the encoder and the decoder have in common."""
    stack.position_encodings.encodings = weights["embed_positions.weight"]
    _fill_norm(stack.layer_norm, weights / "layer_norm")
    for number, layer in enumerate(stack.layer):
        own = weights / f"layers.{number}"
        _fill_norm(layer.self_attention.layer_norm, own / "self_attn_layer_norm")
        _fill_attention(layer.self_attention, own / "self_attn", fused=("qkv",))
        _fill_norm(layer.ffn.layer_norm, own / "final_layer_norm")
        _fill_linear(layer.ffn.linear_0, own / "fc1")
        _fill_linear(layer.ffn.linear_1, own / "fc2")


def _fill_attention(attention: Any, weights: _Weights, fused: tuple[str, ...]) -> None:
    """CTranslate2 wants the projections that read the same input stacked into one."""
    biases = {"q": weights["q_proj.bias"], "v": weights["v_proj.bias"]}
    biases["k"] = np.zeros_like(biases["q"])  # Whisper's keys have none
    *inputs, output = attention.linear
    for linear, parts in zip(inputs, fused, strict=True):
        linear.weight = np.concatenate([weights[f"{part}_proj.weight"] for part in parts])
        linear.bias = np.concatenate([biases[part] for part in parts])
        _quantise(linear)
    _fill_linear(output, weights / "out_proj")


def _fill_linear(linear: Any, weights: _Weights) -> None:
    linear.weight, linear.bias = weights["weight"], weights["bias"]
    _quantise(linear)


def _quantise(layer: Any) -> None:
    layer.validate()  # wraps the arrays, which optimize would otherwise pass over
    layer.optimize(quantization="int8")


def _fill_norm(norm: Any, weights: _Weights) -> None:
    norm.gamma, norm.beta = weights["weight"], weights["bias"]


def _vocabulary(path: Path) -> list[str]:
    tokenizer = json.loads(path.read_bytes())
    numbers = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    return sorted(numbers, key=numbers.__getitem__)
