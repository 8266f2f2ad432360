import json

import numpy as np
import pytest

ctranslate2 = pytest.importorskip("ctranslate2")
safetensors = pytest.importorskip("safetensors.numpy")

from voicegame.models import whisper_conversion  # noqa: E402 - needs the whisper extra

WIDTH, TOKENS = 8, 23


def shapes():
    """Of a Whisper with one layer each way."""
    yield "encoder.conv1.weight", (WIDTH, 80, 3)
    yield "encoder.conv2.weight", (WIDTH, WIDTH, 3)
    yield "decoder.embed_tokens.weight", (TOKENS, WIDTH)
    vectors = ["encoder.conv1.bias", "encoder.conv2.bias"]
    for stack, attentions in {"encoder": ["self_attn"], "decoder": ["self_attn", "encoder_attn"]}.items():
        layer = f"{stack}.layers.0"
        yield f"{stack}.embed_positions.weight", (10, WIDTH)
        for linear in ["fc1", "fc2", *(f"{name}.{part}_proj" for name in attentions for part in [*"qkv", "out"])]:
            yield f"{layer}.{linear}.weight", (WIDTH, WIDTH)
            vectors += [] if linear.endswith("k_proj") else [f"{layer}.{linear}.bias"]
        for norm in [f"{stack}.layer_norm", *(f"{layer}.{name}_layer_norm" for name in ["final", *attentions])]:
            vectors += [f"{norm}.weight", f"{norm}.bias"]
    yield from ((name, (WIDTH,)) for name in vectors)


@pytest.fixture
def convert(tmp_path):
    chance = np.random.default_rng(0)
    tensors = {f"model.{name}": chance.standard_normal(shape, np.float32) for name, shape in shapes()}
    safetensors.save_file(tensors, tmp_path / "model.safetensors")
    about = {
        "config": {
            "encoder_layers": 1,
            "decoder_layers": 1,
            "encoder_attention_heads": 2,
            "decoder_attention_heads": 2,
        },
        "generation_config": {
            "suppress_tokens": [],
            "begin_suppress_tokens": [],
            "alignment_heads": [],
            "lang_to_id": {},
        },
        "tokenizer": {"model": {"vocab": {f"t{number}": number for number in range(TOKENS)}}, "added_tokens": []},
    }
    for name, facts in about.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(facts))

    def into(name):
        (tmp_path / name).mkdir()
        whisper_conversion.convert(tmp_path, tmp_path / name)
        return tmp_path / name

    return into


def test_the_result_loads_as_int8(convert):
    model = ctranslate2.models.Whisper(str(convert("model")))
    assert model.compute_type.startswith("int8")


@pytest.mark.parametrize("rows", [1, 5, TOKENS, 4096])
def test_quantising_piece_by_piece_gives_the_same_bytes_as_all_at_once(convert, monkeypatch, rows):
    monkeypatch.setattr(whisper_conversion, "_ROWS_AT_ONCE", rows)
    in_pieces = convert("pieces")

    spec = ctranslate2.specs.WhisperSpec
    optimize = spec.optimize
    monkeypatch.setattr(spec, "optimize", lambda self: optimize(self, quantization="int8"))
    monkeypatch.setattr(whisper_conversion, "_quantise", lambda layer: None)
    monkeypatch.setattr(whisper_conversion, "_fill_embeddings", lambda to, read: setattr(to, "weight", read["weight"]))

    assert (in_pieces / "model.bin").read_bytes() == (convert("whole") / "model.bin").read_bytes()
