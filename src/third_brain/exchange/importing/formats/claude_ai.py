"""Claude.ai's conversations.json, or one conversation saved alone."""

from collections.abc import Mapping
from typing import Any

from third_brain.exchange.importing import chats, json_values
from third_brain.exchange.importing.entries import Entry
from third_brain.exchange.importing.record import Context, Reading, Record, each, paragraphs
from third_brain.exchange.importing.written_dates import WrittenDates


def read(entry: Entry, context: Context) -> Reading:
    dates = WrittenDates(context)
    return each(json_values.items(entry, "conversation"), lambda chat: _as_record(chat, dates))


def _as_record(chat: Mapping[str, Any], dates: WrittenDates) -> Record:
    turns = (
        chats.Turn(
            chats.OWNER if message.get("sender") == "human" else "Claude",
            _text(message),
            dates.moment_or_none(message.get("created_at")),
        )
        for message in _shown(chat)
    )
    began_at = dates.moment_or_none(chat.get("created_at"))
    return chats.as_record("Claude.ai", chat.get("uuid"), chat.get("name"), began_at, turns)


def _shown(chat: Mapping[str, Any]) -> list[Any]:
    messages = list(chat.get("chat_messages") or ())
    if not messages or not all(message.get("parent_message_uuid") for message in messages[1:]):
        return messages
    nodes = {message.get("uuid"): message for message in messages}
    leaf = chat.get("current_leaf_message_uuid")
    if leaf is None or leaf not in nodes:
        leaf = max(reversed(messages), key=lambda message: message.get("created_at") or "").get("uuid")
    return chats.branch(nodes, leaf, lambda message: message.get("parent_message_uuid") or "")


def _text(message: Mapping[str, Any]) -> str:
    blocks = message.get("content") or ()
    written = paragraphs(*(block.get("text") for block in blocks if block.get("type") == "text"))
    artifacts = (
        block["input"].get("content") for block in blocks if block.get("name") == "artifacts" and "input" in block
    )
    attached = (attachment.get("extracted_content") for attachment in message.get("attachments") or ())
    return paragraphs(written or message.get("text"), *artifacts, *attached)
