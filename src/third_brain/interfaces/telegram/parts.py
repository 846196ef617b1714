"""Putting albums and long pastes together again, and finding the message that an edit rewords."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import pairwise

from third_brain.conversation.worker import Postponed
from third_brain.delivery.splitting import LONGEST_MESSAGE, utf16_length
from third_brain.interfaces.telegram import content
from third_brain.interfaces.telegram.updates import Json, Update
from third_brain.store import inbox, parts
from third_brain.store.database import Database
from third_brain.store.inbox import Entry

MOST_PARTS = 400
_QUIET_SECONDS = 0.8  # nothing marks the last part, so a pause must
_SECONDS_BETWEEN_PIECES = 3
_TRIMMED = 16  # the white space at a cut is dropped


class Parts:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._counted: dict[int, int] = {}

    def gather(self, entry: Entry) -> list[Json]:
        """The messages that make one with this. Raises Postponed while more may be on their way."""
        first = Update(entry.payload).message
        if "parts" in entry.payload or not _may_go_on(first):
            return self.as_they_stand(entry)
        later: list[Entry] = []
        messages = [first]
        for following in parts.waiting_after(self._database, entry, MOST_PARTS - 1):
            if "message" not in following.payload or not _goes_on(messages[-1], following.payload["message"]):
                break
            later.append(following)
            messages.append(following.payload["message"])
        if _may_go_on(messages[-1]) and self._counted.pop(entry.id, None) != len(messages):
            self._counted[entry.id] = len(messages)
            raise Postponed("More parts may follow.", _QUIET_SECONDS)
        parts.join(self._database, entry, later)
        return messages

    def as_they_stand(self, first: Entry) -> list[Json]:
        """A message and the parts joined to it, each as last edited."""
        if "parts" not in first.payload and first.state == "waiting":
            return [Update(first.payload).message]
        refs = [str(first.ref), *first.payload.get("parts", ())]
        versions = ([first, *inbox.by_ref(self._database, first.chat, ref)] for ref in refs)
        return [Update(max(entries, key=lambda it: it.id).payload).message for entries in versions]

    def original(self, chat: str, message: Json) -> Entry | None:
        """The entry that first brought this message, or the first part of its album or paste. It may be blank."""
        ref, date = str(message["message_id"]), message.get("date", 0)
        if blank := inbox.blanked(self._database, chat, ref, datetime.fromtimestamp(date, UTC)):
            return blank
        earlier = inbox.by_ref(self._database, chat, ref)
        found = next((it for it in earlier if Update(it.payload).message["date"] == date), None)
        return inbox.get(self._database, found.payload["part_of"]) if found and "part_of" in found.payload else found


def joined_words(messages: Sequence[Json]) -> str:
    words = [content.words_of(messages[0])]
    for before, message in pairwise(messages):
        is_cut_mid_word = utf16_length(before.get("text", "")) == LONGEST_MESSAGE
        if more := content.words_of(message):
            words += ["" if is_cut_mid_word else "\n", more]
    return "".join(words).strip()


def _may_go_on(message: Json) -> bool:
    """Telegram's apps cut a paste somewhere in the second half of a full message."""
    return "media_group_id" in message or utf16_length(message.get("text", "")) >= LONGEST_MESSAGE // 2


def _goes_on(before: Json, message: Json) -> bool:
    if "media_group_id" in before:
        return bool(message.get("media_group_id") == before["media_group_id"])
    return (
        _may_go_on(before)
        and "text" in message
        and utf16_length(before["text"] + message["text"]) > LONGEST_MESSAGE - _TRIMMED
        and message["date"] - before["date"] <= _SECONDS_BETWEEN_PIECES
        and ("forward_origin" in before) == ("forward_origin" in message)
    )
