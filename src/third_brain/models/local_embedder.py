"""A sentence-embedding model run on this machine with ONNX Runtime."""

import os
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any

from third_brain.errors import ModelUnavailable
from third_brain.text import storable

if TYPE_CHECKING:
    from third_brain.models.embeddings import Vectors

_TOKENIZER = ("tokenizer.json",)
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx")
_MOST_TOKENS = 256
_MOST_CHARACTERS = 4000  # more than those tokens hold; spares the tokenizer the rest
_TOKENS_A_BATCH = 512  # small enough for the processor's cache
_MOST_THREADS = 8
_SECONDS_BETWEEN_DOWNLOADS = 60


class LocalEmbedder:
    """`name` is a model on Hugging Face, or a folder laid out like one."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._lock = threading.Lock()
        self._tokenizer: Any = None
        self._session: Any = None
        self._may_download_at = 0.0

    def prepare(self) -> None:
        self._loaded_session()

    def embed(self, texts: Sequence[str]) -> "Vectors":
        import numpy as np

        tokenizer = self._loaded_tokenizer()
        tokens = [tokenizer.encode(storable(text[:_MOST_CHARACTERS])).ids for text in texts]
        if len(tokens) == 1:
            return self._run(tokens)
        if not tokens:
            return self.embed([""])[:0]
        by_length = sorted(range(len(tokens)), key=lambda index: len(tokens[index]))
        # A thread for each batch gets more out of the cores than several threads on one batch.
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
            vectors = np.concatenate(list(pool.map(self._run, _batches([tokens[index] for index in by_length]))))
        return vectors[np.argsort(by_length)]

    def knows(self, word: str) -> bool:
        """Whether the model's vocabulary holds this word whole, which makes it a small dictionary."""
        return self._loaded_tokenizer().token_to_id(word) is not None

    def _run(self, tokens: list[list[int]]) -> "Vectors":
        import numpy as np

        lengths = np.array([len(row) for row in tokens])
        mask = np.arange(lengths.max()) < lengths[:, None]
        ids = np.zeros(mask.shape, dtype=np.int64)
        ids[mask] = np.concatenate(tokens)
        inputs = {"input_ids": ids, "attention_mask": mask.astype(np.int64), "token_type_ids": np.zeros_like(ids)}
        session = self._loaded_session()
        states = session.run(None, {wanted.name: inputs[wanted.name] for wanted in session.get_inputs()})[0]
        summed = (states * mask[..., None]).sum(axis=1, dtype=np.float32)
        unit: Vectors = summed / np.linalg.norm(summed, axis=1, keepdims=True)
        return unit

    def _loaded_tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        with self._lock:
            if self._tokenizer is None:
                self._tokenizer = Tokenizer.from_file(self._file(_TOKENIZER))
                self._tokenizer.enable_truncation(_MOST_TOKENS)
                self._tokenizer.no_padding()
            return self._tokenizer

    def _loaded_session(self) -> Any:
        import onnxruntime

        with self._lock:
            if self._session is None:
                options = onnxruntime.SessionOptions()
                options.intra_op_num_threads = 1
                self._session = onnxruntime.InferenceSession(self._file(_WEIGHTS), options)
            return self._session

    def _file(self, choices: Sequence[str]) -> str:
        """The first of these files that the model has."""
        from huggingface_hub.constants import HF_HUB_CACHE

        # The hub's own look-up takes longer to import than the model takes to load.
        snapshots = Path(HF_HUB_CACHE, "--".join(["models", *self.name.split("/")]), "snapshots")
        folders = [Path(self.name).expanduser(), *snapshots.glob("*")]
        present = (folder / choice for choice in choices for folder in folders if (folder / choice).is_file())
        return str(next(present, None) or self._download(choices))

    def _download(self, choices: Sequence[str]) -> str:
        from huggingface_hub import hf_hub_download
        from huggingface_hub.errors import RemoteEntryNotFoundError

        failure = ModelUnavailable(f"Cannot download {self.name}. Check its name and the network.")
        if time.monotonic() < self._may_download_at:
            raise failure
        if choices == _WEIGHTS:
            print(f"Downloading {self.name}, once.", file=sys.stderr)
        for choice in choices:
            try:
                return str(hf_hub_download(self.name, choice))
            except RemoteEntryNotFoundError:
                continue
            except Exception as error:  # the hub lets its HTTP library's errors through
                self._may_download_at = time.monotonic() + _SECONDS_BETWEEN_DOWNLOADS
                raise failure from error
        raise ModelUnavailable(f"{self.name} has no {choices[-1]}. Choose a model with ONNX weights.")


def _batches(shortest_first: Sequence[list[int]]) -> Iterator[list[list[int]]]:
    batch: list[list[int]] = []
    for tokens in shortest_first:
        if batch and len(tokens) * (len(batch) + 1) > _TOKENS_A_BATCH:
            yield batch
            batch = []
        batch.append(tokens)
    yield batch
