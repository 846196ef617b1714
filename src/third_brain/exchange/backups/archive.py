"""The backup file: a ZIP of manifest.json, config.json and pages of rows as JSON Lines."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO

from pydantic import BaseModel, ValidationError

from third_brain.errors import InvalidInput

MANIFEST = "manifest.json"
CONFIG = "config.json"
PRODUCT = "third-brain"
VERSION = 1
LARGEST_MEMBER = 100_000_000


class Page(BaseModel):
    member: str
    table: str
    round: int  # 0 is everything; each later round holds what changed during the one before


class Manifest(BaseModel):
    product: str
    version: int
    id: str
    brain_id: str | None = None
    made_at: datetime
    migrations: list[str]
    thoughts: int
    sequences: dict[str, int | None]
    pages: list[Page]


class Label(BaseModel):
    """The part of the manifest that every version can read."""

    product: str
    version: int
    brain_id: str | None = None
    thoughts: int = 0


def label_of(file: Path | IO[bytes]) -> Label | None:
    """None unless the file is a backup."""
    try:
        with zipfile.ZipFile(file) as archive, archive.open(MANIFEST) as manifest:
            label = Label.model_validate_json(manifest.read(LARGEST_MEMBER))
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, ValidationError):
        return None
    return label if label.product == PRODUCT else None


@contextmanager
def opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """The archive, with every checksum verified. Raises InvalidInput."""
    if not path.is_file():
        raise InvalidInput(f"There is no file {path}.")
    if not (label := label_of(path)):
        raise InvalidInput(
            f"{path} is not a whole Third Brain backup. For exports and notes, use `third-brain import`."
        )
    if label.version > VERSION:
        raise from_the_future(path)
    with zipfile.ZipFile(path) as archive:
        if not (manifest := _verified(archive)):
            raise InvalidInput(f"{path} is damaged. Restore another backup.")
        yield archive, manifest


def from_the_future(path: Path) -> InvalidInput:
    return InvalidInput(f"{path} was made by a newer Third Brain. Upgrade Third Brain.")


def _verified(archive: zipfile.ZipFile) -> Manifest | None:
    try:
        manifest = Manifest.model_validate_json(archive.read(MANIFEST))
        members = [archive.getinfo(name) for name in (CONFIG, *(page.member for page in manifest.pages))]
        is_sound = all(member.file_size <= LARGEST_MEMBER for member in members) and archive.testzip() is None
    except (zlib.error, EOFError, KeyError, NotImplementedError, ValidationError):
        return None
    return manifest if is_sound else None
