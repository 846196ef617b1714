"""The backup file: a ZIP of manifest.json, config.json and pages of rows as JSON Lines."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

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
    made_at: datetime
    migrations: list[str]
    thoughts: int
    sequences: dict[str, int | None]
    pages: list[Page]


class _Edition(BaseModel):
    product: str
    version: int


def is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return _Edition.model_validate_json(archive.read(MANIFEST)).product == PRODUCT
    except (zipfile.BadZipFile, zlib.error, KeyError, ValidationError):
        return False


@contextmanager
def opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """The archive, with every checksum verified. Raises InvalidInput."""
    if not path.is_file():
        raise InvalidInput(f"There is no file {path}.")
    if not is_backup(path):
        raise InvalidInput(
            f"{path} is not a whole Third Brain backup. For exports and notes, use `third-brain import`."
        )
    with zipfile.ZipFile(path) as archive:
        if _Edition.model_validate_json(archive.read(MANIFEST)).version > VERSION:
            raise from_the_future(path)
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
