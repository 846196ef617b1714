"""Writing a large file that only its owner can read."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from third_brain.errors import InvalidInput


@contextmanager
def private_file(path: Path) -> Iterator[BinaryIO]:
    """It takes the place of `path` once it is whole and on the disk. After an error, `path` is as it was."""
    path = path.resolve()
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise InvalidInput(f"Cannot write {path}. Name a file in a folder that exists.")
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".third-brain-", suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
