"""Joining messages that arrived in parts."""

from collections.abc import Sequence

from third_brain.store import inbox
from third_brain.store.database import Database
from third_brain.store.inbox import Entry


def waiting_after(database: Database, entry: Entry, limit: int) -> list[Entry]:
    return [inbox.from_row(row) for row in database.read("messages_after", chat=entry.chat, id=entry.id, limit=limit)]


def join(database: Database, first: Entry, later: Sequence[Entry]) -> None:
    """The first one's payload gains "parts", and each later one's "part_of". Raises LeaseLost."""
    database.write("join_messages", id=first.id, lease=first.lease, parts=[entry.id for entry in later])
