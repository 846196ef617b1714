"""The services that everything else is built on: store, models, search, editing, capture and delivery."""

from datetime import datetime
from functools import cached_property

from third_brain.capture.saver import Saver
from third_brain.clock import Clock
from third_brain.delivery import email, telegram
from third_brain.delivery.courier import Courier
from third_brain.editing.editor import Editor
from third_brain.errors import InvalidInput
from third_brain.models.catalogue import Models
from third_brain.search.finder import Finder
from third_brain.search.index import Index
from third_brain.settings import Settings
from third_brain.store.batch import Batch
from third_brain.store.database import Database


class Core:
    def __init__(self, settings: Settings, database: Database, clock: Clock) -> None:
        self.settings = settings
        self.config = settings.config
        self.database = database
        self._clock = clock
        self.models = Models(settings, database, self.now)
        self.index = Index(database, self.models)
        self.finder = Finder(settings, database, self.index)
        self.editor = Editor(self.config, database)
        self.saver = Saver(self.config, database, self.index)

    @cached_property
    def courier(self) -> Courier:
        senders = {
            telegram.CHANNEL: telegram.sender(self.settings, self.database),
            email.CHANNEL: email.sender(self.settings),
        }
        return Courier(self.database, {name: sender for name, sender in senders.items() if sender})

    def now(self, at: datetime | None = None) -> datetime:
        """`at`, or else the present, in the owner's time zone."""
        if at is not None and (not isinstance(at, datetime) or at.utcoffset() is None):
            raise InvalidInput(f"`at` must be a datetime with a time zone, not {at!r}.")
        return (at or self._clock()).astimezone(self.settings.zone)

    def batch(self, actor: str, at: datetime | None = None, *, is_undoable: bool = True) -> Batch:
        return Batch(self.now(at), actor, is_undoable)

    def close(self) -> None:
        self.models.close()
        self.database.close()
