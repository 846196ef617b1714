"""The services that everything else is built on. Each loads on first use, so that a plain list starts quickly."""

from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from third_brain.clock import Clock
from third_brain.errors import InvalidInput
from third_brain.settings import Settings
from third_brain.speaker import Speaker
from third_brain.store import state
from third_brain.store.batch import Batch
from third_brain.store.database import Database
from third_brain.store.trips import Trips, Zones

if TYPE_CHECKING:
    from third_brain.capture.saver import Saver
    from third_brain.editing.editor import Editor
    from third_brain.models.catalogue import Models
    from third_brain.search.finder import Finder
    from third_brain.search.index import Index


class Core:
    def __init__(self, settings: Settings, database: Database, clock: Clock) -> None:
        self.settings = settings
        self.config = settings.config
        self.database = database
        self._clock = clock
        self.trips = Trips(database)
        if state.get(database, "embedder") is None:  # a new brain fixes its embedder now
            self.index.notice_embedder()

    @cached_property
    def models(self) -> "Models":
        from third_brain.models.catalogue import Models

        return Models(self.settings, self.database, self.now)

    @cached_property
    def index(self) -> "Index":
        from third_brain.search.index import Index

        return Index(self.database, self.models)

    @cached_property
    def finder(self) -> "Finder":
        from third_brain.search.finder import Finder

        return Finder(self.settings, self.database, self.index)

    @cached_property
    def editor(self) -> "Editor":
        from third_brain.editing.editor import Editor

        return Editor(self.config, self.database)

    @cached_property
    def saver(self) -> "Saver":
        from third_brain.capture.saver import Saver

        return Saver(self.config, self.database, self.index)

    def now(self, at: datetime | None = None) -> datetime:
        """`at`, or else the present, in the time zone that the owner is in."""
        if at is not None and (not isinstance(at, datetime) or at.utcoffset() is None):
            raise InvalidInput(f"`at` must be a datetime with a time zone, not {at!r}.")
        return self.zones().local(at or self._clock())

    def zones(self) -> Zones:
        return Zones(self.settings.zone, self.trips.latest())

    def batch(self, actor: str, at: datetime | None = None, *, is_undoable: bool = True) -> Batch:
        return Batch(self.now(at), actor, is_undoable, self.speaker(actor))

    def speaker(self, actor: str) -> Speaker:
        from third_brain.delivery import telegram

        return Speaker.of(actor, telegram.other_users_chats(self.settings))

    def close(self) -> None:
        if "models" in vars(self):
            self.models.close()
        self.database.close()
