"""The public face of a brain. Wiring only: the work is done by the services it builds."""

import os
from datetime import datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self

from third_brain.clock import Clock, system_clock
from third_brain.conversation.reply import Reply
from third_brain.core import Core
from third_brain.editing import values
from third_brain.settings import Settings
from third_brain.store import thoughts as stored
from third_brain.store.database import Database
from third_brain.store.opening import open_database
from third_brain.thought import Thought

if TYPE_CHECKING:
    from third_brain.conversation.services import Conversation
    from third_brain.editing.deleting import Deleter
    from third_brain.exchange.services import Exchange
    from third_brain.knowledge.services import Knowledge
    from third_brain.routines.facts.book import Facts
    from third_brain.routines.services import Routines

LOCAL_CHAT = "local"


class Brain:
    """One person's thoughts. Safe to share between threads; several processes may open the same home."""

    def __init__(self, core: Core) -> None:
        self.core = core
        self.settings = core.settings

    @classmethod
    def open(
        cls,
        home: str | os.PathLike[str] | None = None,
        *,
        clock: Clock = system_clock,
        may_switch: bool = False,
        may_share: bool = False,
    ) -> Self:
        """Open the brain in `home` (default: THIRD_BRAIN_HOME), creating it if need be.

        `may_switch` accepts a database other than the one this home used before, and needs the home to itself.
        `may_share` accepts a DATABASE_URL from the shell whose database holds another application's tables.
        """
        settings = Settings.load(home)
        database = open_database(
            settings, may_switch=may_switch, may_share=may_share, before_migrating=partial(_back_up, settings)
        )
        return cls(Core(settings, database, clock))

    def say(self, text: str, *, at: datetime | None = None, chat: str = LOCAL_CHAT) -> Reply:
        """Handle a message as the bot would: file it, answer it, or make the change it asks for."""
        return self.conversation.say(text, chat, at)

    def capture(self, text: str, *, at: datetime | None = None) -> Thought:
        """Save the text as one thought, whatever it says."""
        return self.conversation.capture(text, LOCAL_CHAT, at)

    def search(
        self,
        query: str,
        limit: int = 10,
        *,
        status: str | None = None,
        domain: str | None = None,
        type: str | None = None,
    ) -> list[Thought]:
        """The nearest thoughts, best first. Retired and Cancelled ones only when `status` asks."""
        where = values.filter_by(self.core.config, status=status, domain=domain, type=type)
        results = self.core.finder.search(query, where, limit=values.limit(limit), now=self.core.now())
        return [hit.thought for hit in results.hits]

    def thoughts(
        self, *, status: str | None = None, domain: str | None = None, type: str | None = None, limit: int | None = None
    ) -> list[Thought]:
        """Thoughts of every status, newest first; all of them unless `limit` is given."""
        where = values.filter_by(self.core.config, status=status, domain=domain, type=type)
        return stored.newest(self.core.database, where, limit if limit is None else values.limit(limit))

    def update(self, seq_id: int, **fields: object) -> Thought:
        """Change status, domain, type, content, topics, is_important or target_date (None clears it).

        Raises LookupError for an unknown number and ValueError for a bad value.
        """
        return self.core.editor.update(self.core.batch(LOCAL_CHAT), [seq_id], **fields)[0]

    @cached_property
    def conversation(self) -> "Conversation":
        from third_brain.conversation.services import Conversation

        return Conversation(self.core, self.routines, self.knowledge)

    @cached_property
    def routines(self) -> "Routines":
        from third_brain.routines.services import Routines

        return Routines(self.core, self.exchange, self.knowledge)

    @cached_property
    def exchange(self) -> "Exchange":
        from third_brain.exchange.services import Exchange

        return Exchange(self.core)

    @cached_property
    def knowledge(self) -> "Knowledge":
        from third_brain.knowledge.services import Knowledge

        return Knowledge(self.core)

    @cached_property
    def deleter(self) -> "Deleter":
        from third_brain.editing.deleting import Deleter

        return Deleter(self.core.database, mirrors=(self.facts.sync, self.knowledge.forget))

    @property
    def facts(self) -> "Facts":
        return self.routines.facts

    def close(self) -> None:
        """Release connections. The embedded database runs on until `third-brain db stop`."""
        self.core.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _back_up(settings: Settings, database: Database) -> None:
    from third_brain.exchange.services import back_up_before_migrating

    back_up_before_migrating(settings, database)
