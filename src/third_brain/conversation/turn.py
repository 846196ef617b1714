"""One message being handled."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from third_brain.conversation.lists import Lists
from third_brain.conversation.message import Message
from third_brain.core import Core
from third_brain.knowledge.services import Knowledge
from third_brain.routines.services import Routines
from third_brain.store import inbox
from third_brain.store.batch import Batch
from third_brain.store.inbox import Entry
from third_brain.understanding.reading import Reader
from third_brain.understanding.situation import Situation
from third_brain.understanding.trained.reader import TrainedReader

REMEMBERED_EXCHANGES = 10
MEMORY_SPAN = timedelta(hours=1)


@dataclass
class Turn:
    """Handlers read through the services and write only to `batch`, which commits with their reply."""

    core: Core
    routines: Routines
    knowledge: Knowledge
    reader: Reader
    trained: TrainedReader  # which judges answers and finds items, whoever reads
    entry: Entry
    message: Message  # a handler may replace it, as when a recording becomes its transcript
    batch: Batch
    details: dict[str, Any] = field(default_factory=dict)  # kept with each thought that this turn saves
    preface: list[str] = field(default_factory=list)  # lines to put above the reply
    caveats: list[str] = field(default_factory=list)  # lines to put below it
    after_commit: list[Callable[[], object]] = field(default_factory=list)  # for copies outside the database
    is_model_down: bool = False  # the hosted model has just failed, and the owner has waited once already
    has_several_acts: bool = False  # so "save it", which keeps a whole message, cannot keep one of them
    said_at: datetime | None = None  # when a change that is being accepted was asked for

    @property
    def text(self) -> str:
        return self.message.text

    @property
    def now(self) -> datetime:
        """When the message was sent, in the owner's time zone."""
        return self.batch.now

    @property
    def lists(self) -> Lists:
        return Lists(self.core, self.trained)

    @cached_property
    def memory(self) -> list[Entry]:
        """This chat's recent exchanges, oldest first."""
        since = self.now - MEMORY_SPAN
        return inbox.exchanges(self.core.database, self.entry.chat, since, self.now, REMEMBERED_EXCHANGES)

    @cached_property
    def situation(self) -> Situation:
        return Situation(self.core, self.text, self.now, self.memory, self.message.about, self.batch.speaker)
