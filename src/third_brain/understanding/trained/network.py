"""Running the shipped model."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from third_brain.errors import ModelUnavailable
from third_brain.understanding.trained.layout import Layouts, Row

if TYPE_CHECKING:
    from third_brain.understanding.trained.clauses import Clause

SHIPPED = Path(__file__).parent / "model"


class Network:
    def __init__(self, folder: Path = SHIPPED) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._loaded: tuple[Layouts, Any] | None = None

    def read(self, text: str, rows: Sequence[Row] = (), *, is_whole: bool = False) -> "list[Clause]":
        """The message's clauses; with `is_whole`, all of it as one. Raises ModelUnavailable."""
        import numpy as np

        from third_brain.understanding.trained.clauses import decode

        layouts, session = self.prepare()
        layout = layouts.of(text, rows)
        own, pairs = session.run(None, {"tokens": np.array([layout.tokens], np.int64)})
        return decode(text, rows, layout, own[0], pairs[0], is_whole=is_whole)

    def prepare(self) -> tuple[Layouts, Any]:
        with self._lock:
            self._loaded = self._loaded or self._load()
            return self._loaded

    def _load(self) -> tuple[Layouts, Any]:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            session = onnxruntime.InferenceSession(str(self._folder / "reader.onnx"), options)
            return Layouts(self._folder / "tokenizer.json"), session
        except Exception as error:  # neither library has a root for its errors
            raise ModelUnavailable("My reading model cannot be loaded: install Third Brain again.") from error
