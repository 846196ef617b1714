"""A PDF, a Word file, a saved web page or plain text: one thought a file."""

import re
from pathlib import PurePosixPath

from third_brain import documents
from third_brain.errors import InvalidInput
from third_brain.exchange.importing.entries import Entry
from third_brain.exchange.importing.record import Context, Reading, Record, paragraphs

_SECONDS_A_FILE = 600


def read(entry: Entry, context: Context) -> Reading:
    true_suffix = ".pdf" if entry.head.lstrip().startswith(b"%PDF-") else ".docx"
    name = PurePosixPath(entry.name).name
    text = documents.read_document(
        entry.whole(), name if entry.suffix == true_suffix else name + true_suffix, _SECONDS_A_FILE
    )
    if not text.strip():
        raise InvalidInput("It has no text. If it is a scan, run text recognition on it first.")
    yield _as_record(entry, text)


def read_page(entry: Entry, context: Context) -> Reading:
    page = documents.read_page(entry.whole(), entry.name, _SECONDS_A_FILE)
    if not page.text:
        raise InvalidInput("The page has no text.")
    title = None if page.text.startswith(page.title) else page.title
    yield _as_record(entry, paragraphs(title, page.text, page.url))


def read_text(entry: Entry, context: Context) -> Reading:
    yield _as_record(entry, entry.text())


def is_page(entry: Entry) -> bool:
    return entry.suffix in (".html", ".htm") or bool(re.match(rb"\s*<(?:!doctype )?html", entry.head, re.IGNORECASE))


def _as_record(entry: Entry, text: str) -> Record:
    title = PurePosixPath(entry.name).stem
    return Record(
        content=text, fields={"title": title}, created_at=entry.modified_at, source_id=entry.name, is_whole_file=True
    )
