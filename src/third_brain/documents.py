"""The text in a PDF, Word, Markdown or plain text file."""

import zipfile
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import PurePath

from third_brain.errors import InvalidInput
from third_brain.text import storable

LARGEST_DOCUMENT = 100 * 2**20  # bytes; for a Word file, also once unpacked
MOST_PAGES = 2000
LONGEST_TEXT = 1_900_000  # leaves room in a thought for a title or a caption


def is_document(name: str) -> bool:
    return PurePath(name).suffix.lower() in _READERS


def read_document(data: bytes, name: str) -> str:
    """Its text, which is "" for a scan. The name's ending tells the format. Raises InvalidInput."""
    if not is_document(name):
        raise InvalidInput(f"Cannot read {name}: only PDF, Word (.docx), Markdown and text files can be read.")
    if len(data) > LARGEST_DOCUMENT:
        raise _too_long(name, f"{LARGEST_DOCUMENT >> 20} MB")
    pieces, length = [], 0
    try:
        for piece in _READERS[PurePath(name).suffix.lower()](data, name):
            pieces.append(piece)
            length += len(piece) + 2
            if length > LONGEST_TEXT:
                raise _too_long(name, f"{LONGEST_TEXT:,} characters")
    except InvalidInput:
        raise
    except UnicodeDecodeError:
        raise InvalidInput(f"Cannot read {name}: it is not UTF-8 text. Save it as UTF-8.") from None
    except Exception as error:  # the parsers raise all sorts for a damaged file
        raise InvalidInput(f"Cannot read {name}: it is damaged or locked. Save a plain copy of it.") from error
    return storable("\n\n".join(filter(None, map(str.strip, pieces))))


def _pdf(data: bytes, name: str) -> Iterator[str]:
    from pypdf import PdfReader

    pages = PdfReader(BytesIO(data)).pages
    if len(pages) > MOST_PAGES:
        raise _too_long(name, f"{MOST_PAGES:,} pages")
    return (page.extract_text() for page in pages)


def _word(data: bytes, name: str) -> Iterator[str]:
    import docx
    from docx.table import Table

    with zipfile.ZipFile(BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_DOCUMENT:
            raise _too_long(name, f"{LARGEST_DOCUMENT >> 20} MB once unpacked")
    for block in docx.Document(BytesIO(data)).iter_inner_content():
        if isinstance(block, Table):
            yield "\n".join(" | ".join(cell.text for cell in row.cells) for row in block.rows)
        else:
            yield block.text


def _plain(data: bytes, name: str) -> Iterator[str]:
    yield data.decode("utf-8-sig")


def _too_long(name: str, limit: str) -> InvalidInput:
    return InvalidInput(f"Cannot read {name}: it has more than {limit}. Split it.")


_READERS: dict[str, Callable[[bytes, str], Iterator[str]]] = {
    ".pdf": _pdf,
    ".docx": _word,
    **dict.fromkeys((".md", ".markdown", ".txt", ".text", ".csv"), _plain),
}
