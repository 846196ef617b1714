"""Messages that were refused or could not be handled, while they wait for the owner's word."""

from collections.abc import Sequence

from third_brain.store import inbox
from third_brain.store.database import Call, Database
from third_brain.store.inbox import Entry


def latest(database: Database, limit: int) -> list[Entry]:
    return [inbox.from_row(row) for row in database.read("unsaved_messages", limit=limit)]


def count(database: Database) -> int:
    return int(database.read("count_unsaved_messages"))


def dismiss(database: Database, message_ids: Sequence[int]) -> None:
    """Takes them off the list. They stay in the inbox."""
    database.write("dismiss_messages", ids=message_ids)


def never_list(message_id: int) -> Call:
    """As `dismiss`, for the commit that refuses it."""
    return Call("dismiss_messages", ids=[message_id])


def restore(database: Database, message_ids: Sequence[int]) -> None:
    database.write("restore_messages", ids=message_ids)


def requeue(database: Database, message_id: int) -> None:
    """Hands a failed message back to its chat's worker."""
    database.write("requeue_message", id=message_id)
