"""Files that come with a record, and are kept with its thought."""

import mimetypes
from collections.abc import Iterable
from pathlib import PurePosixPath

from third_brain import documents
from third_brain.exchange.importing.entries import READ_ERRORS, Entry
from third_brain.exchange.importing.record import Attachment
from third_brain.store import media


def of(entry: Entry, mime_type: str | None = None, *, is_to_read: bool = False) -> Attachment:
    """Pictures are always read for their words."""
    name, data = PurePosixPath(entry.name).name, entry.whole()
    file = media.describe(data, name, mime_type or mimetypes.guess_type(name)[0] or "application/octet-stream")
    return Attachment(file, data, entry.name, is_to_read or file.mime_type in documents.PICTURE_TYPES)


def beside(export: Entry, named: Iterable[tuple[object, object]]) -> tuple[Attachment, ...]:
    """Of these (path, MIME type), those that the export holds and that can be kept."""
    return tuple(filter(None, (_find(export, path, kind) for path, kind in named if isinstance(path, str))))


def _find(export: Entry, path: str, mime_type: object) -> Attachment | None:
    try:
        # Keep says .jpeg of a file that it names .jpg.
        entry = export.neighbour(path) or export.neighbour(path.replace(".jpeg", ".jpg"))
        if entry is None:
            return None
        # In a folder or ZIP a document is imported by itself too, and its words should be found once.
        is_to_read = export.is_root and documents.is_document(entry.name)
        return of(entry, mime_type if isinstance(mime_type, str) else None, is_to_read=is_to_read)
    except (*READ_ERRORS, ValueError):
        return None
