"""Taking messages from the inbox, each exactly once and in its chat's order."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from third_brain.conversation import buttons, responder
from third_brain.conversation.message import Message
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.errors import Conflict, DatabaseUnavailable, LeaseLost, ThirdBrainError
from third_brain.masking import mask_secrets
from third_brain.store import inbox, leases, media
from third_brain.store.database import Call, Database
from third_brain.store.inbox import Entry
from third_brain.text import excerpt

logger = logging.getLogger(__name__)

LEASE_SECONDS = 30
MOST_FAILURES = 3
MOST_ATTEMPTS = 10  # crashes and conflicts count too, so no message goes round for ever
_PAUSE_AFTER_FAILURE = 0.2


class Postponed(ThirdBrainError):
    """Raised by a channel or handler when a message cannot be handled yet. It does not count as a failure."""

    def __init__(self, reason: str, seconds: float) -> None:
        super().__init__(reason)
        self.seconds = seconds


class Channel(Protocol):
    """What differs between Telegram and a caller that waits for its reply."""

    def read(self, entry: Entry) -> Message:
        """The message in an inbox entry's payload."""

    def answer(self, entry: Entry, reply: Reply) -> list[Call]:
        """Calls that commit with the reply, such as queueing it in the outbox."""


class Worker:
    def __init__(self, database: Database, channel: Channel, begin: Callable[[Entry, Message], Turn]) -> None:
        self._database = database
        self._channel = channel
        self._begin = begin

    def lease(self, chat_pattern: str, except_pattern: str = "") -> Entry | None:
        """The next message of any chat whose name matches the LIKE pattern."""
        [row] = self._database.commit([inbox.lease(chat_pattern, LEASE_SECONDS, except_pattern)])
        return inbox.from_row(row) if row else None

    def handle(self, entry: Entry) -> Reply | None:
        """The committed reply; None if the message will be tried again or went to another worker.

        Raises DatabaseUnavailable, leaving the message in the inbox.
        """
        message = Message()
        try:
            with leases.kept(lambda: inbox.renew(self._database, entry, LEASE_SECONDS), LEASE_SECONDS):
                if entry.attempts <= MOST_ATTEMPTS + 1:  # after that, reading it may be what kills the worker
                    message = self._channel.read(entry)
                if entry.attempts > MOST_ATTEMPTS:
                    return self._set_aside(entry, message, "I was stopped again and again while handling it")
                turn = self._begin(entry, message)
                reply = self._finish(entry, responder.respond(turn), turn.text, turn.batch.calls)
        except LeaseLost:
            return None
        except Postponed as postponed:
            self._release(entry, postponed.seconds, error=None)
            return None
        except Exception as error:
            return self._after_failure(entry, message, error)
        for step in turn.after_commit:
            try:
                step()
            except Exception:
                logger.exception("A step after message %s failed", entry.id)
        return reply

    def _finish(self, entry: Entry, reply: Reply, said: str, effects: list[Call], error: str | None = None) -> Reply:
        finish = inbox.finish(entry, said, reply.for_storage(), error)
        self._database.commit([finish, *effects, *self._channel.answer(entry, reply)])
        return reply

    def _after_failure(self, entry: Entry, message: Message, error: Exception) -> Reply | None:
        """A conflict or a dropped connection usually passes, so it gets more tries and no pause."""
        is_passing = isinstance(error, Conflict | DatabaseUnavailable)
        if not is_passing:
            logger.error("Message %s failed", entry.id, exc_info=error)
        reason = excerpt(mask_secrets(f"{type(error).__name__}: {error}"), 200)
        if entry.error is not None and entry.attempts >= (MOST_ATTEMPTS if is_passing else MOST_FAILURES):
            return self._set_aside(entry, message, reason)
        self._release(entry, 0 if is_passing else _PAUSE_AFTER_FAILURE * entry.attempts, reason)
        return None

    def _set_aside(self, entry: Entry, message: Message, reason: str) -> Reply | None:
        quote = f" “{excerpt(message.text, 60)}”" if message.text else ""
        text = f"I couldn't handle your message{quote} ({reason}). It is kept, under Review in the dashboard."
        reply = Reply(Kind.REJECTED, text, buttons=buttons.for_refusal(entry.id) if message.text else ())
        with suppress(LeaseLost):
            return self._finish(entry, reply, message.text, [media.attach(entry.id, message.files)], reason)
        return None

    def _release(self, entry: Entry, pause: float, error: str | None) -> None:
        self._database.commit([inbox.release(entry, pause=pause, error=error, is_attempt=error is not None)])
