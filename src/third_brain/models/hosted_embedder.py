"""Embeddings from OpenRouter or another OpenAI-compatible server."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from third_brain.errors import ModelUnavailable
from third_brain.masking import mask_secrets
from third_brain.models.provider import Embedded
from third_brain.models.service import Service

if TYPE_CHECKING:
    from third_brain.models.embeddings import Vectors

# A token is at least a byte, so these keep within OpenAI's 8,192 tokens an input and 300,000 a request.
_INPUT_BYTES = 8_000
_REQUEST_BYTES = 280_000
_REQUEST_INPUTS = 256
_INPUTS_FOR_EACH_WAIT = 64


class HostedEmbedder:
    def __init__(self, name: str, service: Service | None, seconds: float) -> None:
        self.name = name
        self._service = service
        self._seconds = seconds

    def prepare(self) -> None:
        """Load the SDK now, without a request."""
        if self._service:
            self._service.prepare()

    def embed(self, texts: Sequence[str]) -> "Vectors":
        import numpy as np

        rows = [row for batch in _batches(texts) for row in self._request(batch)]
        try:
            vectors = np.array(rows, dtype=np.float32, ndmin=2)
            with np.errstate(divide="ignore", invalid="ignore"):
                unit: Vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
            if not texts or (unit.size and np.isfinite(unit).all()):
                return unit[: len(texts)]
        except (ValueError, TypeError):
            pass
        raise ModelUnavailable(f"{self.name} sent unusable vectors.")

    def _request(self, texts: list[str]) -> list[list[float]]:
        if self._service is None:
            raise ModelUnavailable(f"{self.name} has no server: set model_server in config.json.")
        seconds = self._seconds * (1 + len(texts) // _INPUTS_FOR_EACH_WAIT)
        answer: Embedded = self._service.call(self.name, seconds, lambda it: it.embed(self.name, texts, seconds))
        return answer.rows


def _batches(texts: Sequence[str]) -> list[list[str]]:
    batches: list[list[str]] = []
    size = 0
    for text in texts:
        encoded = mask_secrets(text).encode(errors="ignore")[:_INPUT_BYTES].strip() or b"-"  # empty is refused
        if not batches or len(batches[-1]) == _REQUEST_INPUTS or size + len(encoded) > _REQUEST_BYTES:
            batches.append([])
            size = 0
        batches[-1].append(encoded.decode(errors="ignore"))
        size += len(encoded)
    return batches
