"""Writing and locking private files."""

import fcntl
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from third_brain.errors import InvalidInput

_DRAFT = ".third-brain-draft-"
_SECONDS_TO_LOCK = 60


@contextmanager
def private_file(path: Path, *, is_durable: bool = True) -> Iterator[BinaryIO]:
    """Readers see the old file or the whole new one, which only its owner can open.

    `is_durable` makes that hold after a power cut too, and clears the folder of what killed writers left.
    """
    path = path.resolve()
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise InvalidInput(f"Cannot write {path}. Name a file in a folder that exists.")
    if is_durable:
        _remove_abandoned_drafts(path.parent)
    try:
        descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=_DRAFT, suffix=".tmp")
    except OSError as error:  # it would name the draft, which nobody asked for
        raise OSError(error.errno, error.strerror, str(path)) from None
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield file
            file.flush()
            if is_durable:
                os.fsync(descriptor)
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    if is_durable:
        flush_to_disk(path.parent)


def write_atomically(path: Path, content: str | bytes, *, is_durable: bool = True) -> None:
    with private_file(path, is_durable=is_durable) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def flush_to_disk(path: Path) -> None:
    """A file's bytes, or a folder's names, where the file system can."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _remove_abandoned_drafts(folder: Path) -> None:
    """A live writer locks its draft before the first byte."""
    for draft in folder.glob(f"{_DRAFT}*.tmp"):
        with suppress(OSError), os.fdopen(os.open(draft, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
            status = draft.stat()
            if status.st_size or time.time() - status.st_mtime > _SECONDS_TO_LOCK:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                draft.unlink()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for every other thread and process that holds this lock file. A killed holder frees it."""
    descriptor = os.open(path, os.O_CREAT | os.O_RDWR, 0o600)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
