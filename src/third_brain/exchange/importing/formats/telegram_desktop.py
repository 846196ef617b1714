"""Telegram Desktop's result.json, of one chat or of a whole account. A message is a thought, a chat a thread."""

from collections.abc import Iterator, Mapping
from typing import Any

import ijson

from third_brain.exchange.importing import attachments, json_values
from third_brain.exchange.importing.entries import Entry
from third_brain.exchange.importing.record import (
    ONLY_ATTACHMENTS,
    Context,
    NothingToKeep,
    Reading,
    Record,
    each,
    paragraphs,
)
from third_brain.exchange.importing.written_dates import WrittenDates
from third_brain.masking import mask_secrets

_CHATS = ("", "chats.list.item", "left_chats.list.item")
_MESSAGES = {f"{chat}.messages.item".lstrip(".") for chat in _CHATS}
_ABOUT_CHAT = {f"{chat}.{name}".lstrip("."): name for chat in _CHATS for name in ("name", "type", "id")}
_OWNERS_ALONE = ("saved_messages", "bot_chat")

Json = Mapping[str, Any]


def read(entry: Entry, context: Context) -> Reading:
    dates = WrittenDates(context)
    return each(_messages(entry), lambda found: _as_record(*found, entry, dates))


def _messages(entry: Entry) -> Iterator[tuple[str, tuple[Json, Json]]]:
    """One chat can be gigabytes, so messages are built one at a time. A chat's own fields come before them."""
    chat: dict[str, Any] = {}
    builder = None
    for prefix, event, value in json_values.events(entry):
        if prefix in _MESSAGES and event == "start_map":
            builder = ijson.ObjectBuilder()
        if builder:
            builder.event(event, value)
            if prefix in _MESSAGES and event == "end_map":
                yield (
                    f"{chat.get('name') or 'Saved Messages'}, message {builder.value.get('id')}",
                    (chat, builder.value),
                )
                builder = None
        elif prefix in _CHATS and event == "start_map":
            chat = {}
        elif prefix in _ABOUT_CHAT:
            chat[_ABOUT_CHAT[prefix]] = value


def _as_record(chat: Json, message: Json, entry: Entry, dates: WrittenDates) -> Record:
    if message.get("type") == "service":
        raise NothingToKeep("It is Telegram's own remark.")
    if chat.get("type") == "bot_chat" and message.get("from_id") == f"user{chat.get('id')}":
        raise NothingToKeep("It is the bot's reply.")
    kinds = {} if message.get("media_type") == "sticker" else {"photo": "image/jpeg", "file": message.get("mime_type")}
    named = [(message[name], kind) for name, kind in kinds.items() if name in message]
    attached = attachments.beside(entry, named)
    if not (text := _text(message) or ", ".join(it.file.name for it in attached)):
        raise NothingToKeep(ONLY_ATTACHMENTS if named else "The message has no text.")
    if chat.get("type") == "bot_chat":
        text = mask_secrets(text)
    if message.get("forwarded_from"):
        text = f"Forwarded from {message['forwarded_from']}: {text}"
    if chat.get("type") not in _OWNERS_ALONE and message.get("from"):
        text = f"{message['from']}: {text}"
    sent_at = dates.moment(message.get("date_unixtime") or message["date"])
    source_id = f"{chat.get('id')}/{message['id']}"
    return Record(
        content=text,
        fields={"thread": str(chat.get("id"))},
        created_at=sent_at,
        source_id=source_id,
        alias=f"Telegram {source_id} {sent_at.timestamp()} {_text(message)}",
        attachments=attached,
        missing_attachments=len(named) - len(attached),
    )


def _text(message: Json) -> str:
    written = message.get("text_entities") or message.get("text") or ""
    words = written if isinstance(written, str) else "".join(map(_with_address, written))
    listed = message.get("todo_list") or message.get("poll") or {}
    items = "\n".join(f"- {answer.get('text')}" for answer in listed.get("answers", ()))
    return paragraphs(words, listed.get("title") or listed.get("question"), items)


def _with_address(part: str | Json) -> str:
    if isinstance(part, str):
        return part
    return f"{part['text']} ({part['href']})" if part.get("href") else str(part.get("text", ""))
