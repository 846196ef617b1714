"""An embedder with a short memory, so that a message is embedded once, and with limited patience."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

from third_brain.errors import ModelUnavailable
from third_brain.models.background import in_background
from third_brain.models.local_embedder import LocalEmbedder

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Vectors: TypeAlias = "NDArray[np.float32]"
PATIENCE_SECONDS = 3.0
_REMEMBERED = 32


class Embedder(Protocol):
    name: str

    def prepare(self) -> None:
        """Load what the first request needs, so that this is not taken for a slow answer."""

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit-length row for each text. Raises ModelUnavailable."""


class _Request(NamedTuple):
    answer: "Future[Vectors]"
    started: "Future[float]"


class Embeddings:
    def __init__(self, embedder: Embedder) -> None:
        self.name = embedder.name
        self._embedder = embedder
        self.many = embedder.embed
        self._is_hosted = not isinstance(embedder, LocalEmbedder)
        self._lock = threading.Lock()
        self._recent: dict[tuple[str, ...], _Request] = {}
        self._overdue: Future[Vectors] | None = None

    def prefetch(self, *texts: str) -> None:
        """Start on texts now, while something else is being waited for."""
        self._forget_failure(texts)
        self._request(texts)

    def one(self, text: str) -> Vectors:
        vector: Vectors = self.promptly(text)[0]
        return vector

    def promptly(self, *texts: str) -> Vectors:
        """As `many`, for when someone is waiting. A hosted embedder that is slow counts as unavailable."""
        request = self._request(texts)
        try:
            return self._wait_a_little(request) if self._is_hosted else request.answer.result()
        finally:
            self._forget_failure(texts)

    def knows(self, word: str) -> bool:
        """Whether a local model's vocabulary holds this word. A hosted one does not tell."""
        return isinstance(self._embedder, LocalEmbedder) and self._embedder.knows(word)

    def _wait_a_little(self, request: _Request) -> Vectors:
        is_stuck = self._overdue is not None and not self._overdue.done()
        patience = request.started.result() + PATIENCE_SECONDS - time.monotonic()
        try:
            return request.answer.result(0 if is_stuck else patience)
        except TimeoutError:
            self._overdue = self._overdue if is_stuck else request.answer
            raise ModelUnavailable(f"{self.name} is slow to answer.") from None

    def _forget_failure(self, texts: tuple[str, ...]) -> None:
        with self._lock:
            if (request := self._recent.get(texts)) and request.answer.done() and request.answer.exception():
                del self._recent[texts]

    def _request(self, texts: tuple[str, ...]) -> _Request:
        with self._lock:
            request = self._recent.pop(texts, None) or self._start(texts)
            self._recent[texts] = request
            if len(self._recent) > _REMEMBERED:
                del self._recent[next(iter(self._recent))]
            return request

    def _start(self, texts: Sequence[str]) -> _Request:
        started: Future[float] = Future()

        def answer() -> Vectors:
            try:
                self._embedder.prepare()
            finally:
                started.set_result(time.monotonic())
            vectors = self.many(texts)
            self._overdue = None
            return vectors

        return _Request(in_background(answer, may_abandon=self._is_hosted), started)
