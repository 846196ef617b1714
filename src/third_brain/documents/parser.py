"""A program that reads one document from standard input and prints its text as JSON.

It is run by its path and imports nothing of ours, so that it starts quickly.
"""

import json
import signal
import sys
import zipfile
from collections.abc import Iterator, Mapping
from io import BytesIO

Limits = Mapping[str, float]


class Over(Exception):
    """A limit was passed."""


def parse(suffix: str, data: bytes, limits: Limits) -> dict[str, str]:
    """Its `text`, or the limit it is `over`, or nothing for a damaged file."""
    try:
        if suffix == ".html":
            return _page(data)
        return {"text": _joined((_pdf if suffix == ".pdf" else _word)(data, limits), limits)}
    except Over as limit:
        return {"over": str(limit)}
    except Exception:  # the parsers raise all sorts
        return {}


def _joined(pieces: Iterator[str], limits: Limits) -> str:
    kept, length = [], 0
    for piece in filter(None, map(str.strip, pieces)):
        kept.append(piece)
        length += len(piece)
        if length > limits["characters"]:
            raise Over(f"{limits['characters']:,} characters")
    return "\n\n".join(kept)


def _pdf(data: bytes, limits: Limits) -> Iterator[str]:
    from pypdf import PdfReader

    pages = PdfReader(BytesIO(data)).pages
    if len(pages) > limits["pages"]:
        raise Over(f"{limits['pages']:,} pages")
    return (page.extract_text() for page in pages)


def _word(data: bytes, limits: Limits) -> Iterator[str]:
    import docx
    from docx.table import Table

    with zipfile.ZipFile(BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits["bytes"]:
            raise Over(f"{limits['bytes'] // 2**20} MB once unpacked")
    for block in docx.Document(BytesIO(data)).iter_inner_content():
        if isinstance(block, Table):
            yield "\n".join(" | ".join(cell.text for cell in row.cells) for row in block.rows)
        else:
            yield block.text


def _page(data: bytes) -> dict[str, str]:
    from trafilatura import bare_extraction

    found = bare_extraction(data, include_comments=False, with_metadata=True)
    return {part: getattr(found, part, None) or "" for part in ("text", "title", "url")}


if __name__ == "__main__":
    given = json.loads(sys.argv[2])
    signal.setitimer(signal.ITIMER_REAL, given["seconds"])  # this ends it even when its parent has been killed
    json.dump(parse(sys.argv[1], sys.stdin.buffer.read(), given), sys.stdout)
