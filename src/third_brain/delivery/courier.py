"""Emptying the outbox."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from third_brain.errors import StoreError, ThirdBrainError
from third_brain.masking import mask_secrets
from third_brain.store import leases, outbox
from third_brain.store.database import Call, Database
from third_brain.store.outbox import Outgoing

logger = logging.getLogger(__name__)

LEASE_SECONDS = 60
_LONGEST_PAUSE = 600
# Every later reply waits behind a failed one, so a laptop that is online again must not sit out a long pause.
_LONGEST_PAUSES = {"telegram": 10}

Sender = Callable[[Outgoing], str | None]
"""Sends one message and returns the channel's name for it, if it has one. Raises SendFailed."""

Revise = Callable[[Outgoing], list[Call] | None]
"""Asked just before each send. None lets the message go; calls, even none, take its place."""


@dataclass
class SendFailed(ThirdBrainError):
    reason: str
    is_permanent: bool = False  # this message can never be sent, so the ones behind it go on
    retry_after: float | None = None

    def __str__(self) -> str:
        return self.reason


class Courier:
    def __init__(self, database: Database, senders: Mapping[str, Sender], revise: Revise = lambda _: None) -> None:
        self._database = database
        self._senders = senders
        self._revise = revise

    def deliver_waiting(self, *channels: str) -> int:
        """Try everything that is due on these channels, by default all. Returns how many were sent."""
        configured = (name for name in self._senders if name in channels or not channels)
        # Leasing writes to the database, which an idle service should not do every few seconds.
        due = [name for name in configured if outbox.seconds_until_next(self._database, name) == 0]
        sent = 0
        while due and (outgoing := outbox.lease(self._database, due, LEASE_SECONDS)):
            sent += self._deliver(outgoing)
        return sent

    def _deliver(self, outgoing: Outgoing) -> bool:
        try:
            with self._working_on(outgoing):
                if (instead := self._revise(outgoing)) is not None:
                    self._database.commit([outbox.withdraw(outgoing), *instead])
                    return False
                sent_ref = self._senders[outgoing.channel](outgoing)
        except SendFailed as failure:
            reason = mask_secrets(failure.reason)
            logger.warning("Sending %s by %s failed: %s", outgoing.key, outgoing.channel, reason)
            longest = _LONGEST_PAUSES.get(outgoing.channel, _LONGEST_PAUSE)
            pause = failure.retry_after or min(2 ** (outgoing.attempts - 2), longest)
            outbox.settle(
                self._database, outgoing, "failed" if failure.is_permanent else "waiting", error=reason, pause=pause
            )
            return False
        outbox.settle(self._database, outgoing, "sent", sent_ref=sent_ref)
        return True

    @contextmanager
    def _working_on(self, outgoing: Outgoing) -> Iterator[None]:
        """The lease is kept up, or another courier would send a slow upload a second time."""
        try:
            with leases.kept(lambda: outbox.renew(self._database, outgoing, LEASE_SECONDS), LEASE_SECONDS):
                yield
        except (SendFailed, StoreError):
            raise
        except Exception as error:  # recorded like any failure, so that `doctor` shows it and other recipients go on
            raise SendFailed(f"{type(error).__name__}: {error}") from error
