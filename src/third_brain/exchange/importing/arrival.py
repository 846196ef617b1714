"""A record on its way in, and the digests that it is known by next time."""

import hashlib
import uuid
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from third_brain.exchange.importing.entries import Entry
from third_brain.exchange.importing.record import Record
from third_brain.store import media
from third_brain.store.imports import Receipt
from third_brain.thought import WORK

_DATE_FIELDS = ("target_date", "target_time", "remind_at", "repeat")
_FIXED = ("origin", "source")
_READ_SINCE_FIRST_RELEASE = ("items", "list_name", "title", "is_important", "files")


def digest(*parts: object) -> str:
    return str(uuid.UUID(bytes=hashlib.blake2b(ascii(parts).encode(), digest_size=16).digest()))


def mark_of(value: object) -> str:
    return digest(str(value))[-12:]


@dataclass(frozen=True)
class Arrival:
    record: Record
    entry: Entry
    source_name: str | None
    only_adds: bool
    earlier: int = 0  # records that share a key are all kept, and told apart by their order
    fingerprint: str | None = None  # the same for any copy of its file; one that has an alias needs none

    @cached_property
    def source(self) -> str:
        """What its `source_id` and `thread` count within."""
        return self.source_name or (self.entry.root if self.record.is_whole_file else self.entry.path)

    @cached_property
    def key(self) -> str:
        return self.key_within(self.source)

    def key_within(self, source: str) -> str:
        record = self.record
        identity = record.identity or record.source_id
        # A note is known by its full path, so that importing it alone or with its folder comes to the same.
        is_known_by_path = record.is_whole_file and not self.source_name
        key = digest(self.path_within(source)) if is_known_by_path else digest(source, identity)
        if record.is_whole_file and record.identity:
            key = digest(key, record.identity)
        if identity is None or self.only_adds:
            key = digest(key, record.content, None if record.is_whole_file else str(record.created_at))
        return digest(key, self.earlier) if self.earlier else key

    def in_file(self, name: str) -> "Arrival":
        """As it would be known in a file of that name."""
        identity_in = self.record.identity_in
        return replace(self, record=replace(self.record, identity=identity_in(name))) if identity_in else self

    def path_within(self, source: str) -> str:
        return f"{source}/{self.entry.name}" if self.record.is_whole_file and not self.entry.is_root else source

    @cached_property
    def alias(self) -> str | None:
        return digest(self.record.alias) if self.record.alias else None

    @cached_property
    def likeness(self) -> str | None:
        """What stays the same when its file is moved or renamed. Others are found by their alias or their note."""
        record = self.record
        if record.alias or self.only_adds or record.is_task_of_note:
            return None
        if record.is_whole_file:
            return digest(record.as_written or record.content, record.identity)
        return digest(record.content, record.source_id, str(record.created_at))

    @property
    def stated(self) -> dict[str, Any]:
        files = media.as_details([it.file for it in self.record.attachments])
        return {**self.record.fields, **files, "content": self.record.content}

    @property
    def chooses_work(self) -> bool:
        """A file that says Work is the owner's choice. Our own exports hold guesses too, and say which are not."""
        fields = self.record.fields
        return fields.get("domain") == WORK and bool(fields.get("is_cleared_for_work", not self.record.exported_as))

    @cached_property
    def marks(self) -> dict[str, str]:
        phrase = self.record.date_phrase
        stated = self.stated | (dict.fromkeys(_DATE_FIELDS, phrase) if phrase else {})
        return {name: mark_of(value) for name, value in stated.items() if name not in _FIXED}

    def receipt(self, key: str, seq_id: int | None) -> Receipt:
        return Receipt(key, self.alias, self.likeness, seq_id, self.marks, self.record.edited_at)

    def is_newer_than(self, known: Receipt) -> bool:
        edited_at = self.record.edited_at
        # An export that was made without its files takes none away.
        before = {name: mark for name, mark in known.marks.items() if name != "files" or name in self.marks}
        return self.marks != before and not (edited_at and known.edited_at and edited_at < known.edited_at)

    def is_same_as(self, known: Receipt) -> bool:
        """Whichever version wrote the receipt."""
        unread = set(_READ_SINCE_FIRST_RELEASE) - known.marks.keys()
        marks = {name: mark for name, mark in self.marks.items() if name not in unread}
        if self.record.identity_in and "topics" in known.marks:  # they used to hold a download's " (1)"
            marks["topics"] = known.marks["topics"]
        return known.marks == marks
