"""The thoughts that make up lists."""

from datetime import datetime

from third_brain.store.database import Database
from third_brain.store.thoughts import from_row
from third_brain.thought import Thought


def by_name(database: Database, done_since: datetime, limit: int) -> dict[str, list[Thought]]:
    """Each list's open thoughts and lately completed ones, oldest first. `limit` keeps the newest of them all."""
    lists: dict[str, list[Thought]] = {}
    for thought in map(from_row, reversed(database.read("listed_thoughts", done_since=done_since, limit=limit))):
        if thought.list_name:
            lists.setdefault(thought.list_name, []).append(thought)
    return lists
