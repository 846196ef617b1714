"""Effects gathered in memory, to be committed together or not at all."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from third_brain.speaker import Speaker
from third_brain.store.database import Call
from third_brain.thought import Thought


@dataclass
class Batch:
    """Functions that take a Batch only add to it; `Database.commit(batch.calls)` makes it real."""

    now: datetime  # in the owner's time zone
    actor: str  # who is acting, for the history: a chat, "dashboard", "import", ...
    is_undoable: bool = True  # False for what the owner did not ask for, so that "undo" passes over it
    speaker: Speaker = field(default_factory=Speaker)  # the person behind the actor
    change_set: str = field(default_factory=lambda: str(uuid.uuid4()))
    calls: list[Call] = field(default_factory=list)
    originals: dict[int, Thought] = field(default_factory=dict)  # changed thoughts as they were
    thoughts: dict[int, Thought] = field(default_factory=dict)  # new and changed thoughts as they will be

    def add(self, *calls: Call) -> None:
        self.calls.extend(calls)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """What is added inside is taken out again if that raises."""
        before = (list(self.calls), dict(self.originals), dict(self.thoughts))
        try:
            yield
        except Exception:
            self.calls, self.originals, self.thoughts = before
            raise
