"""What the product asks of a language model, whoever hosts it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from third_brain.config import LanguageModels
from third_brain.errors import ModelUnavailable
from third_brain.masking import mask_secrets
from third_brain.models.provider import Completion, Media, Request, Round, ToolSpec
from third_brain.models.service import Service

__all__ = ["LARGEST_UPLOAD", "LanguageModel", "Media", "masked"]

Answer = TypeVar("Answer", bound=BaseModel)

LARGEST_UPLOAD = 12_000_000  # stays under the 20 MB of a request once in base64
# In multiples of `model_timeout_seconds`.
_PATIENCE_WHEN_ANSWERING = 2
_PATIENCE_WITH_LONG_JOBS = 6


class LanguageModel:
    """Each answer is one request. It masks secrets in what it sends, and raises ModelUnavailable on any failure."""

    def __init__(self, service: Service, names: LanguageModels, seconds: float) -> None:
        self.account = service.account
        self._service = service
        self._names = names
        self._seconds = seconds

    def prepare(self) -> None:
        """Load the SDK now, without a request."""
        self._service.prepare()

    def write(self, instructions: str, prompt: str, *, media: Sequence[Media] = (), model: str | None = None) -> str:
        """Plain text, never empty. `model` overrides the configured name."""
        name = model or self._names.rag
        return self._complete(name, instructions, prompt, _PATIENCE_WITH_LONG_JOBS, media=media).text.strip()

    def extract(
        self, shape: type[Answer], instructions: str, prompt: str, *, media: Sequence[Media] = (), quickly: bool = False
    ) -> Answer:
        """An answer that fits the shape. `quickly` is for when the owner is waiting."""
        name, patience = self._names.classification, 1 if quickly else _PATIENCE_WITH_LONG_JOBS
        text = self._complete(name, instructions, prompt, patience, media=media, schema=shape.model_json_schema()).text
        try:
            # Servers that do not enforce the schema may put a code fence around it.
            return shape.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
        except ValidationError:
            raise ModelUnavailable(f"{self.account.name} sent an unreadable answer.") from None

    def use_tools(
        self, instructions: str, prompt: str, tools: Sequence[ToolSpec], rounds: Sequence[Round]
    ) -> Completion:
        """The next step after these rounds: more calls, or text."""
        safe = [replace(past, results=masked(past.results)) for past in rounds]
        return self._complete(self._names.rag, instructions, prompt, _PATIENCE_WHEN_ANSWERING, tools=tools, rounds=safe)

    def _complete(self, model: str, instructions: str, prompt: str, patience: int, **rest: Any) -> Completion:
        request = Request(
            model=self.account.model_name(model),
            instructions=mask_secrets(instructions),
            prompt=mask_secrets(prompt),
            seconds=self._seconds * patience,
            **rest,
        )
        completion: Completion = self._service.call(
            request.model, request.seconds, lambda provider: provider.complete(request)
        )
        if not (completion.calls or completion.text.strip()):
            raise ModelUnavailable(f"{self.account.name} sent an empty answer.")
        return completion


def masked(value: Any) -> Any:
    """JSON values with the secrets in every string masked. Once encoded, escapes would hide them."""
    if isinstance(value, str):
        return mask_secrets(value)
    if isinstance(value, Mapping):
        return {name: masked(inner) for name, inner in value.items()}
    return [masked(inner) for inner in value] if isinstance(value, list | tuple) else value
