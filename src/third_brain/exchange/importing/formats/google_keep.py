"""A Google Keep note from Google Takeout."""

from collections.abc import Mapping
from typing import Any

from third_brain.editing import values
from third_brain.exchange.importing import json_values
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


def read(entry: Entry, context: Context) -> Reading:
    notes = (("", note) for _, note in json_values.items(entry, "note"))
    return each(notes, lambda note: _as_record(note, entry, WrittenDates(context)))


def _as_record(note: Mapping[str, Any], entry: Entry, dates: WrittenDates) -> Record:
    if note.get("isTrashed"):
        raise NothingToKeep("The note is in Keep's bin.")
    items = (
        f"- [{'x' if item.get('isChecked') else ' '}] {item.get('text', '')}" for item in note.get("listContent") or ()
    )
    text = paragraphs(note.get("title"), note.get("textContent"), "\n".join(items))
    links = (link["url"] for link in note.get("annotations") or () if link.get("url") and link["url"] not in text)
    attachments = len(note.get("attachments") or ())
    if not (content := paragraphs(text, *links)):
        raise NothingToKeep(ONLY_ATTACHMENTS if attachments else "The note has no text.")
    created, edited_at = note.get("createdTimestampUsec"), dates.moment_or_none(note.get("userEditedTimestampUsec"))
    return Record(
        content=content,
        fields={"topics": values.topics([label["name"] for label in note.get("labels") or ()])},
        created_at=dates.moment_or_none(created) or edited_at or entry.modified_at,
        edited_at=edited_at,
        source_id=entry.name,
        # Notes have no ids, and their files are renamed with their titles. The microsecond of creation lasts.
        alias=f"Keep {created}" if created and int(created) % 10**6 else None,
        is_whole_file=True,
        attachments=attachments,
    )
