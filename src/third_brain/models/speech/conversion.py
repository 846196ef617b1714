"""Turning a Whisper model, as its publisher offers it, into CTranslate2's format without PyTorch."""

import json
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs
from ctranslate2.specs import WhisperSpec
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from third_brain.errors import ModelUnavailable

_COPIED = ("tokenizer.json", "preprocessor_config.json")
_NEEDED = ("config.json", "generation_config.json", "model*.safetensors", *_COPIED)


def converted(name: str) -> Path:
    """The folder of the converted model. The first call for a name, by any of the user's brains, makes it."""
    folder = platformdirs.user_cache_path("third-brain") / "speech" / name.replace("/", "--")
    if not folder.is_dir():
        source = _download(name)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            made = Path(scratch, "model")
            try:
                _convert(source, made)
            except (KeyError, FileNotFoundError, TypeError):
                raise ModelUnavailable(f"{name} is not a Whisper model in safetensors. Check speech_model.") from None
            with suppress(OSError):  # another process was quicker
                made.rename(folder)
    return folder


def _download(name: str) -> Path:
    try:
        return Path(name if Path(name).is_dir() else snapshot_download(name, allow_patterns=list(_NEEDED)))
    except Exception as error:  # the hub's client lets its HTTP library's errors through
        raise ModelUnavailable(f"Cannot download the speech model {name}. Check the network and its name.") from error


def _convert(source: Path, target: Path) -> None:
    shape, generation = (json.loads((source / file).read_bytes()) for file in _NEEDED[:2])
    sizes = (shape[f"{half}_{size}"] for half in ("encoder", "decoder") for size in ("layers", "attention_heads"))
    spec = WhisperSpec(*sizes)
    files = source.glob("model*.safetensors")
    _Weights({name: tensor for file in files for name, tensor in load_file(file).items()}).fill(spec)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation.get("alignment_heads", [])
    target.mkdir()
    for file in _COPIED:
        shutil.copyfile(source / file, target / file)
    spec.register_vocabulary(_vocabulary(source / "tokenizer.json", shape["vocab_size"]))
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))


def _vocabulary(tokenizer_file: Path, size: int) -> list[str]:
    """Older tokenizers leave out the timestamps, which come last, one for every 20 ms."""
    ids = Tokenizer.from_file(str(tokenizer_file)).get_vocab()
    return sorted(ids, key=ids.__getitem__) + [f"<|{step / 50:.2f}|>" for step in range(size - len(ids))]


class _Weights:
    def __init__(self, tensors: Mapping[str, Any]) -> None:
        self._tensors = {name.removeprefix("model."): tensor.astype(np.float32) for name, tensor in tensors.items()}

    def fill(self, spec: Any) -> None:
        self._linear(spec.encoder.conv1, "encoder.conv1")
        self._linear(spec.encoder.conv2, "encoder.conv2")
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = self._tensors["decoder.embed_tokens.weight"]
        for name, half in (("encoder", spec.encoder), ("decoder", spec.decoder)):
            half.position_encodings.encodings = self._tensors[f"{name}.embed_positions.weight"]
            self._norm(half.layer_norm, f"{name}.layer_norm")
            for number, layer in enumerate(half.layer):
                at = f"{name}.layers.{number}"
                self._attention(layer.self_attention, f"{at}.self_attn", ("q", "k", "v"), ("out",))
                if half is spec.decoder:
                    self._attention(layer.attention, f"{at}.encoder_attn", ("q",), ("k", "v"), ("out",))
                self._linear(layer.ffn.linear_0, f"{at}.fc1")
                self._linear(layer.ffn.linear_1, f"{at}.fc2")
                self._norm(layer.ffn.layer_norm, f"{at}.final_layer_norm")

    def _attention(self, spec: Any, at: str, *groups: tuple[str, ...]) -> None:
        for linear, projections in zip(spec.linear, groups, strict=True):
            self._linear(linear, *(f"{at}.{projection}_proj" for projection in projections))
        self._norm(spec.layer_norm, f"{at}_layer_norm")

    def _linear(self, spec: Any, *names: str) -> None:
        """Several layers are stacked into one. Whisper's keys have no bias."""
        weights = {name: self._tensors[f"{name}.weight"] for name in names}
        biases = [self._tensors.get(f"{name}.bias", np.zeros(len(it), np.float32)) for name, it in weights.items()]
        spec.weight, spec.bias = np.concatenate(list(weights.values())), np.concatenate(biases)

    def _norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self._tensors[f"{name}.weight"], self._tensors[f"{name}.bias"]
