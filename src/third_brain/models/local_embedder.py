"""A sentence-embedding model run on this machine with ONNX Runtime."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from third_brain.errors import ModelUnavailable

if TYPE_CHECKING:
    from third_brain.models.embeddings import Vectors

_LONGEST_INPUT = 256
_BATCH = 32


class LocalEmbedder:
    def __init__(self, name: str) -> None:
        self.name = name
        self._lock = threading.Lock()
        self._loaded: tuple[Any, Any] | None = None

    def embed(self, texts: Sequence[str]) -> "Vectors":
        import numpy as np

        by_length = sorted(range(len(texts)), key=lambda index: len(texts[index]))
        batches = (by_length[start : start + _BATCH] for start in range(0, len(texts), _BATCH))
        vectors = np.concatenate([self._embed_batch([texts[index] for index in batch]) for batch in batches])
        return vectors[np.argsort(by_length)]

    def _embed_batch(self, texts: list[str]) -> "Vectors":
        import numpy as np

        tokenizer, session = self._load()
        encodings = tokenizer.encode_batch(texts)
        ids = np.array([encoding.ids for encoding in encodings])
        mask = np.array([encoding.attention_mask for encoding in encodings])
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        summed = (session.run(None, inputs)[0] * mask[..., None]).sum(axis=1, dtype=np.float32)
        unit: Vectors = summed / np.linalg.norm(summed, axis=1, keepdims=True)
        return unit

    def _load(self) -> tuple[Any, Any]:
        import onnxruntime
        from huggingface_hub import hf_hub_download, try_to_load_from_cache
        from tokenizers import Tokenizer

        def fetch(file: str) -> str:
            try:
                return str(try_to_load_from_cache(self.name, file) or hf_hub_download(self.name, file))
            except OSError as error:
                raise ModelUnavailable(f"Cannot download {self.name}. Check the network.") from error

        with self._lock:
            if self._loaded is None:
                tokenizer = Tokenizer.from_file(fetch("tokenizer.json"))
                tokenizer.enable_truncation(_LONGEST_INPUT)
                tokenizer.enable_padding()
                options = onnxruntime.SessionOptions()
                options.add_session_config_entry("session.intra_op.allow_spinning", "0")
                self._loaded = (tokenizer, onnxruntime.InferenceSession(fetch("onnx/model_quantized.onnx"), options))
            return self._loaded
