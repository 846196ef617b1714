"""Telling a file's format from what it holds."""

import re
from collections.abc import Callable
from functools import partial

from third_brain.errors import InvalidInput
from third_brain.exchange.importing import json_values, rows, tables
from third_brain.exchange.importing.entries import Entry
from third_brain.exchange.importing.formats import (
    chatgpt,
    claude_ai,
    claude_code,
    csv_rows,
    document,
    google_keep,
    ics,
    json_rows,
    markdown,
    telegram_desktop,
    ticktick,
    todoist,
)
from third_brain.exchange.importing.record import Context, NothingToKeep, Reading

Reader = Callable[[Entry, Context], Reading]

_MARKDOWN = (".md", ".markdown", ".mdx")
_PLAIN = (".txt", ".text")
_TABLES = (".csv", ".tsv")
_JSON_LINES = (".jsonl", ".ndjson")
_JSON_KEY = re.compile(rb'(?<!\\)"([\w -]{1,40})"\s*:')
_JSON_FORMATS: tuple[tuple[set[str], Reader], ...] = (
    ({"parentUuid", "message"}, claude_code.read),
    ({"sessionId", "message", "role"}, claude_code.read),
    ({"sessionId", "operation"}, claude_code.read),  # some transcripts hold bookkeeping alone
    ({"leafUuid", "summary"}, claude_code.read),
    ({"messageId", "snapshot"}, claude_code.read),
    ({"chat_messages"}, claude_ai.read),
    ({"mapping", "author"}, chatgpt.read),
    ({"mapping", "current_node"}, chatgpt.read),
    ({"personal_information"}, telegram_desktop.read),
    ({"about", "chats"}, telegram_desktop.read),
    ({"about", "contacts"}, telegram_desktop.read),
    ({"messages", "type", "date"}, telegram_desktop.read),
    ({"userEditedTimestampUsec"}, google_keep.read),
    ({"createdTimestampUsec"}, google_keep.read),
)
# The `content` in these is not a thought.
_CHATGPT_FEEDBACK = {"rating", "conversation_id", "user_id"}
_CLAUDE_PROJECTS = {"prompt_template", "docs"}
UNKNOWN = "It is not a kind of file that can be imported."


def reader_for(entry: Entry) -> Reader:
    """Raises InvalidInput that says why, when no format fits."""
    head = entry.head.lstrip()
    if not head:
        raise NothingToKeep("It is empty.")
    if claude_code.is_tool_output(entry):
        raise NothingToKeep("It is a tool's output in a Claude Code session.")
    if head.startswith((b"%PDF-", b"PK\x03\x04")):
        return _document_reader(entry)
    if ics.fits(head):
        return ics.read
    if entry.is_root and document.picture_type(entry):  # in a folder, pictures illustrate what lies beside them
        return document.read_picture
    if entry.suffix in _MARKDOWN:
        return markdown.read
    if entry.is_root and document.is_page(entry):  # in a folder or an export, pages repeat what lies beside them
        return document.read_page
    if reader := _json_reader(entry) or _table_reader(entry):
        return reader
    if entry.suffix in _PLAIN or (entry.is_root and b"\0" not in head):
        return markdown.read if head.startswith((b"---", b"# ")) else document.read_text
    raise (InvalidInput if entry.is_root else NothingToKeep)(UNKNOWN)


def _document_reader(entry: Entry) -> Reader:
    if entry.suffix in (".xlsx", ".ods"):
        raise InvalidInput("It is a spreadsheet. Save it as CSV (UTF-8) and import that.")
    if entry.head.startswith(b"PK") and entry.suffix in (".pptx", ".odt", ".odp", ".epub"):
        raise InvalidInput(f"{UNKNOWN} Save it as PDF and import that.")
    return document.read


def _json_reader(entry: Entry) -> Reader | None:
    is_named_so = entry.suffix in (".json", *_JSON_LINES)
    if not is_named_so and not entry.head.lstrip().startswith((b"{", b"[")):
        return None
    # The first object's own keys count most: deeper down, a chat holds whatever JSON its tools dealt with.
    own = json_values.opening_keys(entry)
    if "content" in map(rows.column_name, own) and "sessionId" not in own and not own >= _CHATGPT_FEEDBACK:
        return json_rows.read
    keys = {key.decode() for key in _JSON_KEY.findall(entry.head)}
    for needed, reader in sorted(_JSON_FORMATS, key=lambda it: own.isdisjoint(it[0])):
        if needed <= keys:
            return reader
    if "data_files" in keys:
        raise InvalidInput("It only lists a Claude.ai export. Download the conversations it links to and import those.")
    if keys >= _CLAUDE_PROJECTS:
        raise NothingToKeep("It lists Claude.ai projects, which hold no conversations.")
    if "content" in map(rows.column_name, keys) and not keys >= _CHATGPT_FEEDBACK:
        return json_rows.read
    if is_named_so:
        is_fault = entry.is_root or entry.suffix in _JSON_LINES
        raise (InvalidInput if is_fault else NothingToKeep)("It is no known export, and has no `content` field.")
    return None


def _table_reader(entry: Entry) -> Reader | None:
    table = tables.find_table(entry)
    if table and todoist.fits(table):
        return partial(todoist.read, table)
    if table and ticktick.fits(table, entry):
        return partial(ticktick.read, table)
    if table and (entry.suffix in _TABLES or sum(map(rows.is_known_column, table.names)) > 1):
        return partial(csv_rows.read, table)
    if entry.suffix in _TABLES:
        raise InvalidInput("It has no column named `content`. Give the column with the text that heading.")
    return None
