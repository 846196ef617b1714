"""Deleting for good: the one change that cannot be undone."""

from collections.abc import Callable, Sequence

from third_brain.store import thoughts
from third_brain.store.database import Database

WARNING = "This cannot be undone. Its history, its message and its files go too. Earlier backups keep their copy."
_PAGE = 50  # Supabase allows a call 8 seconds


class Deleter:
    def __init__(self, database: Database, mirrors: Sequence[Callable[[], object]]) -> None:
        """Each of `mirrors` brings some files that quote thoughts up to date with the database."""
        self._database = database
        self._mirrors = mirrors

    def delete(self, seq_ids: Sequence[int]) -> None:
        """Remove thoughts and every copy of their words. An unknown number raises UnknownThought, and none goes."""
        if not thoughts.all_of(self._database, seq_ids):
            return
        try:
            for start in range(0, len(seq_ids), _PAGE):
                self._database.write("purge_thoughts", seq_ids=seq_ids[start : start + _PAGE])
        finally:
            for refresh in self._mirrors:
                refresh()
