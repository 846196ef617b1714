"""What the product asks of a language model, whoever hosts it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from pydantic import BaseModel

Answer = TypeVar("Answer", bound=BaseModel)


@dataclass(frozen=True)
class Media:
    data: bytes
    mime_type: str


class LanguageModel(Protocol):
    """Each method is one request, masks secrets in what it sends, and raises ModelUnavailable on any failure."""

    def write(self, instructions: str, prompt: str, *, media: Sequence[Media] = (), model: str | None = None) -> str:
        """Plain text. `model` overrides the configured name."""

    def extract(self, shape: type[Answer], instructions: str, prompt: str) -> Answer:
        """An answer that fits the shape."""
