"""Calling a hosted service within a deadline, and saying why it failed."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from third_brain.errors import ModelUnavailable
from third_brain.masking import mask_secrets
from third_brain.models.accounts import Account
from third_brain.models.background import within
from third_brain.models.pauses import Pauses
from third_brain.models.provider import Completion, Declined, Embedded, Provider, Refusal
from third_brain.text import excerpt

logger = logging.getLogger(__name__)

Counted = TypeVar("Counted", Completion, Embedded)
Meter = Callable[[str, tuple[int, int] | None], None]


class Service:
    def __init__(self, account: Account, pauses: Pauses, meter: Meter) -> None:
        self.account = account
        self._pauses = pauses
        self._meter = meter
        self._lock = threading.Lock()
        self._provider: Provider | None = None

    def call(self, model: str, seconds: float, request: Callable[[Any], Counted]) -> Counted:
        """One attempt with the provider. Raises ModelUnavailable, at once during a pause."""
        if self.account.lacks_key:
            raise ModelUnavailable(self.account.missing_key)
        if reason := self._pauses.reason_for(model):
            raise ModelUnavailable(reason)
        try:
            provider = self._connected()
            result = within(seconds, lambda: request(provider))
        except Exception as error:  # the SDKs raise anything from socket errors to KeyError on a bad answer
            self._meter(model, None)
            raise ModelUnavailable(self._note_failure(model, error)) from None
        self._pauses.note_success(model)
        self._meter(model, result.tokens)
        return result

    def prepare(self) -> None:
        with suppress(Exception):  # `call` meets the same fault, and explains it
            self._connected()

    def close(self) -> None:
        with self._lock:
            provider, self._provider = self._provider, None
        if provider:
            provider.close()

    def _connected(self) -> Provider:
        with self._lock:
            self._provider = self._provider or self.account.connect()
            return self._provider

    def _note_failure(self, model: str, error: Exception) -> str:
        detail = str(error).replace(self.account.key, "") if self.account.key else str(error)
        logger.warning("%s failed: %s %s", model, type(error).__name__, excerpt(mask_secrets(detail), 300))
        reason = explain(self.account, model, error)
        self._pauses.note_failure(model, error, reason)
        return reason


def explain(account: Account, model: str, error: Exception) -> str:
    """One sentence for the owner. It never quotes the service, which may echo a key."""
    match error:
        case Refusal(status=401 | 403):
            fault = f"refused the key: check {account.key_variable or 'model_server.api_key_variable in config.json'}"
        case Refusal(status=402):
            fault = "has no credit left"
        case Refusal(status=404):
            fault = f"has no model {model}: check its name in config.json"
        case Refusal(status=429):
            fault = "is out of quota for now"
        case Refusal(status=status):
            fault = f"answered with error {status}"
        case Declined():
            fault = f"declined to answer ({error})"
        case TimeoutError():
            fault = "did not answer in time"
        case UnicodeEncodeError():
            fault = f"cannot take the key, which has a stray character: check {account.key_variable}"
        case ValueError() | LookupError() | TypeError() | AttributeError():
            fault = "sent an unreadable answer"
        case _:
            fault = "cannot be reached"
    return f"{account.name} {fault}."
