"""Talking to the brain, as `brain.conversation` offers it."""

import re
import time
import uuid
from datetime import datetime

from third_brain.conversation.lists import Lists
from third_brain.conversation.message import Message
from third_brain.conversation.reply import Reply
from third_brain.conversation.turn import Turn
from third_brain.conversation.worker import LEASE_SECONDS, Channel, Worker
from third_brain.core import Core
from third_brain.editing import values
from third_brain.knowledge.services import Knowledge
from third_brain.routines.services import Routines
from third_brain.store import inbox, leases
from third_brain.store.database import Call
from third_brain.store.inbox import Entry
from third_brain.text import storable
from third_brain.thought import Thought
from third_brain.understanding.reading import Reader
from third_brain.understanding.trained.reader import TrainedReader

_WAIT_SECONDS = 0.02


class _Caller:
    """The channel of a caller that waits for its reply: the payload is the Message, and nothing is sent."""

    def read(self, entry: Entry) -> Message:
        return Message.from_json(entry.payload)

    def answer(self, entry: Entry, reply: Reply) -> list[Call]:
        return []


class Conversation:
    def __init__(self, core: Core, routines: Routines, knowledge: Knowledge) -> None:
        self._core = core
        self._routines = routines
        self._knowledge = knowledge
        self.trained = TrainedReader(core)
        self.lists = Lists(core, self.trained)
        self.reader: Reader = self.trained
        if core.models.language:
            from third_brain.understanding.hosted.reader import HostedReader

            self.reader = HostedReader(core, routines.facts, core.models.language, self.trained)

    def say(self, text: str, chat: str, at: datetime | None = None) -> Reply:
        return self.send(Message(text=values.content(text) if storable(text).strip() else ""), chat, at)

    def send(self, message: Message, chat: str, at: datetime | None = None) -> Reply:
        """Commit a message or a button press to the inbox, and wait for its reply.

        Earlier messages of the chat that a crash left unfinished are handled first.
        """
        database, worker = self._core.database, self.worker(_Caller())
        this_chat = re.sub(r"([%_\\])", r"\\\1", chat)
        receive = inbox.receive(key=str(uuid.uuid4()), chat=chat, payload=message, sent_at=self._core.now(at))
        receipt, row = database.commit([receive, inbox.lease(this_chat, LEASE_SECONDS)])
        entry = inbox.from_row(row) if row else None
        while True:
            if entry is None:
                leases.free_those_of_dead_workers(database)
                time.sleep(_WAIT_SECONDS)
            elif (reply := worker.handle(entry)) and entry.id == receipt["id"]:
                return reply
            ours = inbox.get(database, receipt["id"])
            if ours and ours.reply:  # another thread or process got to it
                return Reply.from_storage(database, ours.reply)
            entry = worker.lease(this_chat) if inbox.seconds_until_next(database, this_chat) == 0 else None

    def finish_abandoned(self) -> None:
        """Handle messages whose caller died while waiting. Telegram's are the bot's to finish."""
        leases.free_those_of_dead_workers(self._core.database)
        worker = self.worker(_Caller())
        while entry := worker.lease("%", except_pattern="telegram:%"):
            worker.handle(entry)

    def capture(self, text: str, actor: str, at: datetime | None = None) -> Thought:
        """Save one thought, with no routing and no refusal."""
        batch = self._core.batch(actor, at)
        [thought] = self._core.saver.stage(batch, [self.reader.label(values.content(text), batch.now)])
        self._core.database.commit(batch.calls)
        return thought

    def worker(self, channel: Channel) -> Worker:
        return Worker(self._core.database, channel, self._begin)

    def _begin(self, entry: Entry, message: Message) -> Turn:
        batch = self._core.batch(entry.chat, entry.sent_at)
        return Turn(self._core, self._routines, self._knowledge, self.reader, self.trained, entry, message, batch)
