"""The text in a PDF, a Word file, a web page, a text file, a picture or a scan."""

import json
import signal
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from third_brain.errors import InvalidInput
from third_brain.text import storable

LARGEST_DOCUMENT = 100 * 2**20  # bytes; for a Word file, also once unpacked
MOST_PAGES = 2000
MOST_SCANNED_PAGES = 30
MOST_PIXELS = 110_000_000
PICTURE_TYPES = ("image/jpeg", "image/png", "image/webp")
LONGEST_TEXT = 1_900_000  # leaves room in a thought for a title or a caption
SECONDS_IN_A_CHAT = 60  # its later messages wait meanwhile
SECONDS_UNWATCHED = 600

_SECONDS_A_SCANNED_PAGE = 60
_PARSER = Path(__file__).with_name("parser.py")
_PARSED = (".pdf", ".docx")
_PLAIN = (".md", ".markdown", ".txt", ".text", ".csv")


@dataclass(frozen=True)
class Article:
    text: str
    title: str = ""
    url: str = ""


@dataclass(frozen=True)
class Document:
    text: str
    scanned: Sequence[int] = ()  # the pages, from 0, that are pictures and need `read_scan`


class TooSlow(InvalidInput):
    """It could not be read in the time given."""


def is_document(name: str) -> bool:
    return PurePath(name).suffix.lower() in (*_PARSED, *_PLAIN)


def encoding_of(opening: bytes) -> str:
    import chardet

    # An ASCII opening says nothing of the rest, not even when it quotes a charset.
    return (not opening.isascii() and chardet.detect(opening, max_bytes=len(opening))["encoding"]) or "utf-8"


def read_document(data: bytes, name: str, seconds: float = SECONDS_IN_A_CHAT) -> Document:
    """The name's ending tells the format. Raises InvalidInput."""
    if not is_document(name):
        raise InvalidInput(f"Cannot read {name}: only PDF, Word (.docx), Markdown and text files can be read.")
    if len(data) > LARGEST_DOCUMENT:
        raise _too_long(name, f"{LARGEST_DOCUMENT >> 20} MB")
    suffix = PurePath(name).suffix.lower()
    found: dict[str, Any]
    found = _parse(suffix, data, name, seconds) if suffix in _PARSED else {"text": _decode(data, name)}
    if len(found["text"]) > LONGEST_TEXT:
        raise _too_long(name, f"{LONGEST_TEXT:,} characters")
    return Document(storable(found["text"].strip()), found.get("scanned", ()))


def read_picture(data: bytes, name: str, seconds: float = SECONDS_IN_A_CHAT) -> str:
    """The words that it shows. Raises InvalidInput."""
    return storable(_parse("picture", data, name, seconds)["text"])


def read_scan(data: bytes, name: str, pages: Sequence[int]) -> str:
    """The words on the first MOST_SCANNED_PAGES of these pages of a PDF. Raises InvalidInput."""
    first = pages[:MOST_SCANNED_PAGES]
    return storable(_parse("scan", data, name, _SECONDS_A_SCANNED_PAGE * (len(first) + 1), scanned=first)["text"])


def read_page(data: bytes, name: str, seconds: float = SECONDS_IN_A_CHAT) -> Article:
    """A web page without its furniture. Raises InvalidInput."""
    return Article(**{part: storable(words) for part, words in _parse(".html", data, name, seconds).items()})


def _decode(data: bytes, name: str) -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeError:
        raise InvalidInput(f"Cannot read {name}: it is not text in any one encoding. Save it as UTF-8.") from None


def _parse(suffix: str, data: bytes, name: str, seconds: float, **more: object) -> dict[str, Any]:
    """In a process of its own, which can be stopped and which slows no thread of this one."""
    limits = {"seconds": seconds, "bytes": LARGEST_DOCUMENT, "pages": MOST_PAGES, "characters": LONGEST_TEXT}
    command = [sys.executable, "-P", str(_PARSER), suffix, json.dumps({**limits, "pixels": MOST_PIXELS, **more})]
    run = subprocess.run(command, input=data, capture_output=True, check=False)
    if run.returncode == -signal.SIGALRM:
        raise TooSlow(f"Cannot read {name}: it takes too long. Split it, or save a plain copy of it.")
    if run.returncode != 0:  # no fault of the file's, as when the machine shuts down
        raise ChildProcessError(f"The program that reads documents ended with status {run.returncode}")
    found: dict[str, Any] = json.loads(run.stdout)
    if "over" in found:
        raise _too_long(name, found["over"])
    if not found:
        raise InvalidInput(f"Cannot read {name}: it is damaged or locked. Save a plain copy of it.")
    return found


def _too_long(name: str, limit: str) -> InvalidInput:
    return InvalidInput(f"Cannot read {name}: it has more than {limit}. Split it.")
