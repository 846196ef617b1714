"""A program that reads one document from standard input and prints its text as JSON.

It is run by its path and imports nothing of ours, so that it starts quickly. Text recognition runs only here, so
OpenCV and its models leave memory with the process.
"""

import json
import signal
import sys
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from functools import cache
from io import BytesIO
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from PIL.Image import Image
    from pypdf import PageObject

Limits = Mapping[str, Any]

_PICTURE_FORMATS = ("JPEG", "PNG", "WEBP")
_LONGEST_SIDE = 2000  # pixels; the recogniser would shrink anything larger
_MOST_ZOOM = 4  # 288 dots an inch
_STAMP = 60  # characters: "Scanned with ...", or a page number


class Over(Exception):
    """A limit was passed."""


def parse(suffix: str, data: bytes, limits: Limits) -> dict[str, Any]:
    """Its `text` and any `scanned` pages, or the limit it is `over`, or nothing for a damaged file."""
    try:
        if suffix == ".html":
            return _page(data)
        if suffix == ".pdf":
            return _pdf(data, limits)
        return {"text": _joined({".docx": _word, "picture": _picture, "scan": _scan}[suffix](data, limits), limits)}
    except Over as limit:
        return {"over": str(limit)}
    except (ImportError, MemoryError):  # no fault of the file's
        raise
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


def _pdf(data: bytes, limits: Limits) -> dict[str, Any]:
    from pypdf import PdfReader

    pages = PdfReader(BytesIO(data)).pages
    if len(pages) > limits["pages"]:
        raise Over(f"{limits['pages']:,} pages")
    scanned = []

    def texts() -> Iterator[str]:
        for number, page in enumerate(pages):
            yield (text := page.extract_text())
            if len(text.strip()) < _STAMP and _shows_pictures(page):
                scanned.append(number)

    text = _joined(texts(), limits)
    return {"text": text, "scanned": scanned} if scanned else {"text": text}


def _shows_pictures(page: "PageObject") -> bool:
    try:
        return len(page.images) > 0
    except Exception:  # which must not cost the other pages their text
        return True


def _scan(data: bytes, limits: Limits) -> Iterator[str]:
    from pypdfium2 import PdfDocument

    document = PdfDocument(data)
    for page in (document[number] for number in limits["scanned"]):
        yield _recognised(page.render(scale=min(_LONGEST_SIDE / max(page.get_size()), _MOST_ZOOM)).to_pil())


def _picture(data: bytes, limits: Limits) -> Iterator[str]:
    from PIL import Image, ImageOps

    Image.MAX_IMAGE_PIXELS = None  # ours is checked below, before anything is unpacked
    picture = Image.open(BytesIO(data), formats=_PICTURE_FORMATS)
    if picture.width * picture.height > limits["pixels"]:
        raise Over(f"{limits['pixels'] // 10**6} megapixels")
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    upright = ImageOps.exif_transpose(picture).convert("RGBA")
    # A long thin strip would be blown up to many times its size. On white, what is transparent shows as paper.
    shortest = max(upright.size) // 3
    sheet = Image.new("RGB", (max(upright.width, shortest), max(upright.height, shortest)), "white")
    sheet.paste(upright, mask=upright)
    yield _recognised(sheet)


def _recognised(picture: "Image") -> str:
    found = _recogniser()(picture.convert("RGB"))
    return _in_lines(found.txts, found.boxes) if getattr(found, "txts", None) else ""


@cache
def _recogniser() -> Any:
    from rapidocr import RapidOCR

    # One thread leaves the other cores to the bot.
    return RapidOCR(params={"Global.log_level": "critical", "EngineConfig.onnxruntime.intra_op_num_threads": 1})


def _in_lines(texts: Sequence[str], boxes: Any) -> str:
    """A label and the value beside it are found apart, and belong on one line, however the paper was tilted."""
    corners = boxes[..., 0] + 1j * boxes[..., 1]  # clockwise from the top left
    slope = (corners[:, 1] - corners[:, 0]).sum()
    level = corners * abs(slope) / slope
    lines: list[list[tuple[float, str]]] = []
    bottom = float("-inf")
    for box, text in sorted(zip(level, texts, strict=True), key=lambda it: it[0].imag.mean()):
        if box.imag.mean() > bottom:
            lines.append([])
            bottom = box.imag.mean() + abs(box[3] - box[0]) / 2
        lines[-1].append((box.real.min(), text))
    return "\n".join(" ".join(text for _, text in sorted(line)) for line in lines)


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
    with redirect_stdout(sys.stderr):
        parsed = parse(sys.argv[1], sys.stdin.buffer.read(), given)
    json.dump(parsed, sys.stdout)
