"""The seam between the product and a hosted service's SDK."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol


@dataclass(frozen=True)
class Media:
    data: bytes
    mime_type: str


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    schema: Mapping[str, Any]


@dataclass(frozen=True)
class ToolCall:
    id: str | None
    name: str
    arguments: Mapping[str, Any]


@dataclass(frozen=True)
class Completion:
    text: str
    tokens: tuple[int, int]  # input and output
    calls: tuple[ToolCall, ...] = ()
    original: Any = None  # the service's own message, which must go back unchanged for its signatures


@dataclass(frozen=True)
class Round:
    """A completion that called tools, and the result of each call."""

    completion: Completion
    results: Sequence[Mapping[str, Any]]


@dataclass(frozen=True, kw_only=True)
class Request:
    model: str
    instructions: str
    prompt: str
    seconds: float
    media: Sequence[Media] = ()
    schema: Mapping[str, Any] | None = None
    tools: Sequence[ToolSpec] = ()
    rounds: Sequence[Round] = ()


@dataclass(frozen=True)
class Embedded:
    rows: list[list[float]]
    tokens: tuple[int, int]


class Refusal(Exception):
    """An error that the service sent, with whatever HTTP status."""

    def __init__(self, status: int, detail: str, retry_after: float | None = None) -> None:
        super().__init__(f"{status}: {detail}")
        self.status = status
        self.retry_after = retry_after


class Declined(Exception):
    """The service is well, but blocked this one request or cut its answer short."""


class Provider(Protocol):
    """Each method is one attempt. Whatever it raises is a failure of the service."""

    def complete(self, request: Request) -> Completion: ...

    def check(self, model: str, seconds: float) -> None:
        """Try the key with a request that costs nothing."""

    def close(self) -> None: ...


def seconds_in(written: object) -> float | None:
    """A delay written as "55s" or "55"."""
    try:
        return float(str(written).removesuffix("s"))
    except ValueError:
        return None
