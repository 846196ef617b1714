"""Telegram's updates, read as plain JSON.

python-telegram-bot's types are not used for them: one update that it cannot parse would block all that follow.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from third_brain.delivery.telegram import CHAT_PREFIX

Json = Mapping[str, Any]

KINDS = ("message", "edited_message", "callback_query")


@dataclass(frozen=True)
class Update:
    raw: Json

    @property
    def press(self) -> Json | None:
        return self.raw.get("callback_query")

    @property
    def is_edit(self) -> bool:
        return "edited_message" in self.raw

    @property
    def message(self) -> Json:
        """For a press, the bot's message that holds the button."""
        message: Json = (
            self.raw.get("message") or self.raw.get("edited_message") or self.raw["callback_query"]["message"]
        )
        return message

    @property
    def message_id(self) -> int:
        return int(self.message["message_id"])

    @property
    def chat(self) -> int:
        return int(self.message["chat"]["id"])

    @property
    def user(self) -> int:
        return int((self.press or self.message)["from"]["id"])

    @property
    def is_private(self) -> bool:
        return bool(self.message["chat"]["type"] == "private")

    @property
    def is_noise(self) -> bool:
        """Telegram's own remarks, and each step of a live location."""
        is_remark = not self.press and ("pinned_message" in self.message or "write_access_allowed" in self.message)
        return is_remark or (self.is_edit and "location" in self.message)

    @property
    def ref(self) -> str:
        return f"press:{self.message_id}" if self.press else str(self.message_id)

    @property
    def key(self) -> str:
        """The same for every delivery of this update. `update_id` is no use, as it restarts at random.

        The date tells a new bot's messages from an old one's; the digest, two edits within one second.
        """
        if self.press:
            return f"{CHAT_PREFIX}{self.chat}:press:{self.press['id']}"
        key = f"{CHAT_PREFIX}{self.chat}:{self.message_id}:{self.message['date']}"
        if not self.is_edit:
            return key
        words = json.dumps([self.message.get(name) for name in ("text", "caption", "entities", "rich_message")])
        return f"{key}:{self.message.get('edit_date')}:{hashlib.sha256(words.encode()).hexdigest()[:12]}"

    def sent_at(self, now: datetime) -> datetime:
        """In whole seconds, as Telegram counts, so that presses and messages sort together."""
        if self.press:
            return now.replace(microsecond=0)
        return datetime.fromtimestamp((self.is_edit and self.message.get("edit_date")) or self.message["date"], UTC)
