"""Leaving a failing model alone for a while. Pauses are stored, so that each new command need not learn them again."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass

from third_brain.clock import Clock
from third_brain.errors import ThirdBrainError
from third_brain.models.accounts import Account
from third_brain.models.provider import Declined, Refusal
from third_brain.store import state
from third_brain.store.database import Database

_FAILURES_BEFORE_PAUSE = 3
_FIRST_PAUSE = 15
_LONGEST_PAUSE = 300
_LONGEST_QUOTA_PAUSE = 3600


@dataclass(frozen=True)
class _Trouble:
    failures: int  # in a row
    reason: str
    paused_until: float


class Pauses:
    """Quotas belong to a model, so each is paused on its own. A process reads the stored pause once."""

    def __init__(self, account: Account, database: Database, clock: Clock) -> None:
        self._account = account
        self._database = database
        self._clock = clock
        self._troubles: dict[str, _Trouble | None] = {}

    def reason_for(self, model: str) -> str | None:
        """None unless the model is paused."""
        trouble = self._trouble(model)
        return trouble.reason if trouble and self._clock().timestamp() < trouble.paused_until else None

    def note_success(self, model: str) -> None:
        if self._trouble(model):
            self._keep(model, None)

    def note_failure(self, model: str, error: Exception, reason: str) -> None:
        if not _is_about_the_request(error):
            earlier = self._trouble(model)
            failures = earlier.failures + 1 if earlier else 1
            self._keep(model, _Trouble(failures, reason, self._clock().timestamp() + _seconds(error, failures)))

    def _trouble(self, model: str) -> _Trouble | None:
        if model not in self._troubles:
            with suppress(ThirdBrainError):
                stored = state.get(self._database, self._name(model))
                self._troubles.setdefault(model, _Trouble(**stored) if stored else None)
        return self._troubles.get(model)

    def _keep(self, model: str, trouble: _Trouble | None) -> None:
        self._troubles[model] = trouble
        with suppress(ThirdBrainError):
            self._database.commit([state.put(**{self._name(model): trouble or {}})])

    def _name(self, model: str) -> str:
        """A new key or address starts afresh."""
        digest = hashlib.sha256(f"{self._account.base_url} {self._account.key}".encode(errors="ignore")).hexdigest()
        return f"pause:{model}:{digest[:8]}"


def _is_about_the_request(error: Exception) -> bool:
    return isinstance(error, Declined) or (isinstance(error, Refusal) and error.status in (400, 413, 422))


def _seconds(error: Exception, failures: int) -> float:
    if isinstance(error, Refusal) and error.retry_after:
        return min(_LONGEST_QUOTA_PAUSE, error.retry_after)
    # Trying again costs little after a quick error, but a whole wait after a time-out.
    is_costly = isinstance(error, TimeoutError) or (isinstance(error, Refusal) and error.status in (402, 429))
    doublings = failures - (1 if is_costly else _FAILURES_BEFORE_PAUSE)
    return 0 if doublings < 0 else min(_FIRST_PAUSE << doublings, _LONGEST_PAUSE)
