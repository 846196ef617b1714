"""A Google Keep note from Google Takeout."""

from collections.abc import Mapping
from typing import Any

from third_brain.editing import values
from third_brain.exchange.importing import attachments, checklists, json_values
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
from third_brain.masking import gives_away
from third_brain.thought import default_title


def read(entry: Entry, context: Context) -> Reading:
    notes = (("", note) for _, note in json_values.items(entry, "note"))
    return each(notes, lambda note: _as_record(note, entry, WrittenDates(context)))


def _as_record(note: Mapping[str, Any], entry: Entry, dates: WrittenDates) -> Record:
    if note.get("isTrashed"):
        raise NothingToKeep("The note is in Keep's bin.")
    title, listed = note.get("title") or "", note.get("listContent") or ()
    lines = "\n".join(checklists.as_line(item.get("text", ""), item.get("isChecked")) for item in listed)
    text = paragraphs(title, note.get("textContent"), lines)
    links = (link["url"] for link in note.get("annotations") or () if link.get("url") and link["url"] not in text)
    named = [(it.get("filePath"), it.get("mimetype")) for it in note.get("attachments") or ()]
    attached = attachments.beside(entry, named)
    if not (content := paragraphs(text, *links) or ", ".join(it.file.name for it in attached)):
        raise NothingToKeep(ONLY_ATTACHMENTS if named else "The note has no text.")
    fields = checklists.fields(list(checklists.boxes_in(lines)), content, "" if note.get("isArchived") else title)
    if fields and title.strip() and not gives_away(title, content):
        fields["title"] = default_title(title)
    created, edited_at = note.get("createdTimestampUsec"), dates.moment_or_none(note.get("userEditedTimestampUsec"))
    return Record(
        content=content,
        fields={"topics": values.topics([label["name"] for label in note.get("labels") or ()]), **fields},
        created_at=dates.moment_or_none(created) or edited_at or entry.modified_at,
        edited_at=edited_at,
        source_id=entry.name,
        # Notes have no ids, and their files are renamed with their titles. The microsecond of creation lasts.
        alias=f"Keep {created}" if created and int(created) % 10**6 else None,
        is_whole_file=True,
        attachments=attached,
        missing_attachments=len(named) - len(attached),
    )
