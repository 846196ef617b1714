"""The journal that the hooks keep of each code project."""

from third_brain.store import thoughts
from third_brain.store.database import Database
from third_brain.thought import Thought


def latest(database: Database, source: str, limit: int) -> list[Thought]:
    """Newest first."""
    return [thoughts.from_row(row) for row in database.read("journal_of", source=source, limit=limit)]


def of_other_sessions(database: Database, source: str, session: str, limit: int) -> tuple[int, ...]:
    """The numbers of the latest lines."""
    return tuple(database.read("journal_of_other_sessions", source=source, session=session, limit=limit))
