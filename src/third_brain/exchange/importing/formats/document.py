"""A PDF, a Word file, a picture, a saved web page or plain text: one thought a file."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from third_brain import documents
from third_brain.documents import SECONDS_UNWATCHED
from third_brain.errors import InvalidInput
from third_brain.exchange.importing import attachments
from third_brain.exchange.importing.entries import Entry
from third_brain.exchange.importing.record import Attachment, Context, Reading, Record, paragraphs

_PICTURES = {rb"\xff\xd8\xff": "image/jpeg", rb"\x89PNG": "image/png", rb"(?s)RIFF....WEBP": "image/webp"}


def read(entry: Entry, context: Context) -> Reading:
    true_suffix = ".pdf" if entry.head.lstrip().startswith(b"%PDF-") else ".docx"
    named = entry if entry.suffix == true_suffix else replace(entry, name=entry.name + true_suffix)
    document = documents.read_document(entry.whole(), PurePosixPath(named.name).name, SECONDS_UNWATCHED)
    if document.scanned:
        yield _to_be_read(entry, attachments.of(named, is_to_read=True), document.text)
    elif document.text:
        yield _as_record(entry, document.text)
    else:
        raise InvalidInput("It has no text.")


def read_picture(entry: Entry, context: Context) -> Reading:
    yield _to_be_read(entry, attachments.of(entry, picture_type(entry)))


def picture_type(entry: Entry) -> str | None:
    return next((kind for start, kind in _PICTURES.items() if re.match(start, entry.opening)), None)


def read_page(entry: Entry, context: Context) -> Reading:
    page = documents.read_page(entry.whole(), entry.name, SECONDS_UNWATCHED)
    if not page.text:
        raise InvalidInput("The page has no text.")
    title = None if page.text.startswith(page.title) else page.title
    yield _as_record(entry, paragraphs(title, page.text, page.url))


def read_text(entry: Entry, context: Context) -> Reading:
    yield _as_record(entry, entry.text())


def is_page(entry: Entry) -> bool:
    return entry.suffix in (".html", ".htm") or bool(re.match(rb"\s*<(?:!doctype )?html", entry.head, re.IGNORECASE))


def _to_be_read(entry: Entry, itself: Attachment, text: str = "") -> Record:
    record = replace(_as_record(entry, text or itself.file.name), attachments=(itself,))
    # With no words to tell it by, and scanners using one name again and again, it is known by its bytes.
    return record if text else replace(record, identity=(checksum := entry.checksum()), as_written=checksum)


def _as_record(entry: Entry, text: str) -> Record:
    title = PurePosixPath(entry.name).stem
    return Record(
        content=text, fields={"title": title}, created_at=entry.modified_at, source_id=entry.name, is_whole_file=True
    )
