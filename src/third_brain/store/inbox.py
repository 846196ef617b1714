"""The inbox: messages waiting their turn, and the exchanges they became."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from third_brain.store import leases, thoughts
from third_brain.store.database import Call, Database
from third_brain.thought import Thought


@dataclass(frozen=True)
class Entry:
    id: int
    chat: str
    ref: str | None  # the channel's own name for the message, which edits and replies point at
    payload: Mapping[str, Any]  # the message as the channel delivered it
    sent_at: datetime
    state: str
    attempts: int
    lease: str | None
    said: str | None
    reply: Mapping[str, Any] | None
    error: str | None


def from_row(row: Mapping[str, Any]) -> Entry:
    values = {name: row[name] for name in Entry.__dataclass_fields__}
    values["sent_at"] = datetime.fromisoformat(row["sent_at"])
    return Entry(**values)


def receive(*, key: str, chat: str, payload: object, sent_at: datetime, ref: str | None = None) -> Call:
    """Commits to {"id", "is_new"}. A key that was seen before adds nothing."""
    return Call("receive_message", key=key, chat=chat, ref=ref, payload=payload, sent_at=sent_at)


def lease(chat_pattern: str, seconds: float, except_pattern: str = "") -> Call:
    """Commits to the row of the next message in a chat that matches the LIKE pattern, or to None."""
    return Call(
        "lease_message",
        chat_pattern=chat_pattern,
        except_pattern=except_pattern,
        holder=leases.holder(),
        seconds=seconds,
    )


def seconds_until_next(database: Database, chat_pattern: str) -> float | None:
    """0 when a message can be leased now, and None when none waits."""
    seconds = database.read("seconds_until_message", chat_pattern=chat_pattern)
    return None if seconds is None else max(float(seconds), 0)


def renew(database: Database, entry: Entry, seconds: float) -> None:
    database.read("renew_lease", id=entry.id, lease=entry.lease, seconds=seconds)


def release(entry: Entry, *, pause: float, error: str | None, is_attempt: bool) -> Call:
    return Call("release_message", id=entry.id, lease=entry.lease, seconds=pause, error=error, is_attempt=is_attempt)


def finish(entry: Entry, said: str, reply: Mapping[str, Any], error: str | None = None) -> Call:
    """Fails the whole commit with LeaseLost unless the lease still stands. An error sets the message aside."""
    return Call("finish_message", id=entry.id, lease=entry.lease, said=said, reply=reply, error=error)


def get(database: Database, message_id: int) -> Entry | None:
    row = database.read("get_message", id=message_id)
    return from_row(row) if row else None


def by_ref(database: Database, chat: str, ref: str) -> list[Entry]:
    return [from_row(row) for row in database.read("messages_by_ref", chat=chat, ref=ref)]


def blanked(database: Database, chat: str, ref: str, sent_at: datetime) -> Entry | None:
    """A message that lost its words when a thought was deleted for good. Its other thoughts may live on."""
    row = database.read("blanked_message", chat=chat, ref=ref, sent_at=sent_at)
    return from_row(row) if row else None


def deleted_from(database: Database, message_id: int, contents: Sequence[str]) -> list[str]:
    """Those of `contents` that were saved from this message, and then deleted for good."""
    return list(database.read("deleted_from_message", message_id=message_id, contents=contents))


def exchanges(database: Database, chat: str, since: datetime, until: datetime, limit: int) -> list[Entry]:
    """The chat's last finished messages in that time, oldest first."""
    rows = database.read("recent_exchanges", chat=chat, since=since, until=until, limit=limit)
    return [from_row(row) for row in rows]


def latest(database: Database, chat: str, limit: int) -> list[Entry]:
    """The chat's last messages, those that wait or failed included; oldest first."""
    return [from_row(row) for row in database.read("latest_messages", chat=chat, limit=limit)]


def thoughts_from(database: Database, message_id: int) -> list[Thought]:
    """The thoughts that were saved from a message, whether at once or by a later "keep it"."""
    return [thoughts.from_row(row) for row in database.read("thoughts_from_message", message_id=message_id)]
