"""Remembering what this brain exported, so that an export replaces nothing else."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from third_brain.core import Core
from third_brain.errors import InvalidInput
from third_brain.files import write_atomically
from third_brain.store import state


@contextmanager
def replacing_only_its_own(core: Core, files: Sequence[Path], force: bool) -> Iterator[None]:
    """Around the writing of these files. Raises InvalidInput before it, if one holds anybody else's work."""
    folder, brain_id = core.settings.home / ".exported", state.get(core.database, "brain_id")
    notes = {it: folder / hashlib.sha256(os.fsencode(f"{brain_id} {it.resolve()}")).hexdigest() for it in files}
    for file, note in notes.items():
        is_filled = file.is_file() and file.stat().st_size
        if is_filled and not force and not (note.exists() and note.read_bytes() == _checksum(file)):
            raise InvalidInput(
                f"{file} exists, and is not as an export of this brain left it. Choose another name, or add --force."
            )
    yield
    folder.mkdir(mode=0o700, exist_ok=True)
    for file, note in notes.items():
        write_atomically(note, _checksum(file))


def _checksum(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
