"""Emptying the outbox."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from third_brain.errors import ThirdBrainError
from third_brain.masking import mask_secrets
from third_brain.store import outbox
from third_brain.store.database import Database
from third_brain.store.outbox import Outgoing

logger = logging.getLogger(__name__)

_LEASE_SECONDS = 120
_LONGEST_PAUSE = 600

Sender = Callable[[Outgoing], str | None]
"""Sends one message and returns the channel's name for it, if it has one. Raises SendFailed."""


@dataclass
class SendFailed(ThirdBrainError):
    reason: str
    is_permanent: bool = False  # this message can never be sent, so the ones behind it go on
    retry_after: float | None = None


class Courier:
    def __init__(self, database: Database, senders: Mapping[str, Sender]) -> None:
        self._database = database
        self._senders = senders

    def deliver_waiting(self, *channels: str) -> int:
        """Try everything that is due on these channels, by default all. Returns how many were sent."""
        configured = [name for name in self._senders if name in channels or not channels]
        sent = 0
        while configured and (outgoing := outbox.lease(self._database, configured, _LEASE_SECONDS)):
            sent += self._deliver(outgoing)
        return sent

    def _deliver(self, outgoing: Outgoing) -> bool:
        try:
            sent_ref = self._senders[outgoing.channel](outgoing)
        except SendFailed as failure:
            reason = mask_secrets(failure.reason)
            logger.warning("Sending %s by %s failed: %s", outgoing.key, outgoing.channel, reason)
            pause = failure.retry_after or min(2 ** (outgoing.attempts - 2), _LONGEST_PAUSE)
            outbox.settle(
                self._database, outgoing, "failed" if failure.is_permanent else "waiting", error=reason, pause=pause
            )
            return False
        outbox.settle(self._database, outgoing, "sent", sent_ref=sent_ref)
        return True
