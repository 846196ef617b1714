"""ChatGPT's conversations.json, whole or in numbered parts."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from third_brain.exchange.importing import chats, json_values
from third_brain.exchange.importing.entries import Entry
from third_brain.exchange.importing.record import Context, Reading, Record, each, paragraphs
from third_brain.exchange.importing.written_dates import WrittenDates

_SPEAKERS = {"user": chats.OWNER, "assistant": "ChatGPT"}
_SAID = ("text", "multimodal_text", "code")
_CITATION = re.compile("\ue200cite\ue202[^\ue201]{0,500}\ue201|【[^】]{0,50}†[^】]{0,200}】")


def read(entry: Entry, context: Context) -> Reading:
    dates = WrittenDates(context)
    return each(json_values.items(entry, "conversation"), lambda chat: _as_record(chat, dates))


def _as_record(chat: Mapping[str, Any], dates: WrittenDates) -> Record:
    nodes = chat.get("mapping") or {}
    leaf = chat.get("current_node") if chat.get("current_node") in nodes else _latest_leaf(nodes)
    messages = [node.get("message") for node in chats.branch(nodes, leaf, lambda node: node.get("parent"))]
    turns = (
        chats.Turn(
            _SPEAKERS[message["author"]["role"]], _text(message), dates.moment_or_none(message.get("create_time"))
        )
        for message in messages
        if message and _is_shown(message)
    )
    chat_id = chat.get("id") or chat.get("conversation_id")
    return chats.as_record("ChatGPT", chat_id, chat.get("title"), dates.moment_or_none(chat.get("create_time")), turns)


def _latest_leaf(nodes: Mapping[str, Any]) -> str | None:
    parents = {node.get("parent") for node in nodes.values()}
    leaves = [name for name in reversed(list(nodes)) if name not in parents]
    return max(leaves, key=lambda name: (nodes[name].get("message") or {}).get("create_time") or 0, default=None)


def _is_shown(message: Mapping[str, Any]) -> bool:
    return (
        (message.get("author") or {}).get("role") in _SPEAKERS
        and (message.get("content") or {}).get("content_type", "text") in _SAID
        and message.get("recipient") in (None, "all")
        and not (message.get("metadata") or {}).get("is_visually_hidden_from_conversation")
    )


def _text(message: Mapping[str, Any]) -> str:
    return _CITATION.sub("", paragraphs(*_parts(message.get("content") or {})))


def _parts(content: Mapping[str, Any]) -> Iterator[str | None]:
    yield content.get("text")
    for part in content.get("parts") or ():
        yield part.get("text") if isinstance(part, dict) else part
