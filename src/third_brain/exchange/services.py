"""Import, export and backup, as `brain.exchange` offers them."""

from third_brain.core import Core
from third_brain.settings import Settings
from third_brain.store.database import Database


class Exchange:
    def __init__(self, core: Core) -> None:
        self._core = core


def back_up_before_migrating(settings: Settings, database: Database) -> None:
    """Called with the database still at its old version, whose old functions still work."""
