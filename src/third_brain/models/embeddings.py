"""An embedder, with a short memory so that one message is embedded once."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Protocol, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Vectors: TypeAlias = "NDArray[np.float32]"
_REMEMBERED = 64


class Embedder(Protocol):
    name: str

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit-length row for each text. Raises ModelUnavailable."""


class Embeddings:
    def __init__(self, embedder: Embedder) -> None:
        self.name = embedder.name
        self.many = embedder.embed
        self._lock = threading.Lock()
        self._recent: dict[str, Future[Vectors]] = {}
        self._pool = ThreadPoolExecutor(4, "embed")

    def prefetch(self, text: str) -> "Future[Vectors]":
        """Start on a text now, while something else is being waited for."""
        with self._lock:
            known = self._recent.get(text)
            if known is None or (known.done() and known.exception()):
                known = self._recent[text] = self._pool.submit(self.many, [text])
            if len(self._recent) > _REMEMBERED:
                del self._recent[next(iter(self._recent))]
            return known

    def one(self, text: str) -> Vectors:
        vector: Vectors = self.prefetch(text).result()[0]
        return vector
