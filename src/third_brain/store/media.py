"""Files kept in the database: voice notes, photos and documents."""

import base64
import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from third_brain.errors import InvalidInput
from third_brain.store.database import Call, Database
from third_brain.text import storable
from third_brain.thought import Thought

LARGEST_FILE = 100 * 2**20
_CHUNK_BYTES = 256 * 2**10


@dataclass(frozen=True, kw_only=True)
class File:
    id: str
    name: str  # as the sender gave it: not safe as a path
    mime_type: str
    size: int


def describe(data: bytes, name: str, mime_type: str) -> File:
    """The file as `put` would store it."""
    if len(data) > LARGEST_FILE:
        raise InvalidInput(f"{name} is larger than {LARGEST_FILE >> 20} MB. Split it or make it smaller.")
    name = storable(name)
    digest = hashlib.sha256(name.encode() + b"\0" + data).hexdigest()
    return File(id=digest[:32], name=name, mime_type=mime_type, size=len(data))


def put(database: Database, data: bytes, name: str, mime_type: str) -> File:
    """Store a file. Storing it again, as after a crash, completes it and adds nothing."""
    file = describe(data, name, mime_type)
    for position, start in enumerate(range(0, len(data) or 1, _CHUNK_BYTES)):
        chunk = base64.b64encode(data[start : start + _CHUNK_BYTES]).decode()
        database.read("put_media_chunk", file=file, position=position, data=chunk)
    return file


def get(database: Database, file_id: str) -> File | None:
    row = database.read("get_media", id=file_id)
    return File(**row) if row else None


def read(database: Database, file: File) -> bytes:
    """Raises InvalidInput when the file is gone."""
    data = bytearray()
    for position in range(-(-file.size // _CHUNK_BYTES)):
        chunk = database.read("get_media_chunk", id=file.id, position=position)
        if chunk is None:
            raise InvalidInput(f"The file {file.name} is not in this brain.")
        data += base64.b64decode(chunk)
    return bytes(data)


def files_of(thought: Thought) -> list[File]:
    with suppress(TypeError):  # other programs may have written anything under this name
        return [File(**file) for file in thought.details.get("files", ())]
    return []


def as_details(files: Sequence[File]) -> dict[str, Any]:
    """The details that name these files as a thought's own."""
    return {"files": [asdict(file) for file in files]} if files else {}


def attach(message_id: int, files: Sequence[File]) -> Call:
    return Call("attach_media", message_id=message_id, ids=[file.id for file in files])


def of_message(database: Database, message_id: int) -> list[File]:
    return [File(**row) for row in database.read("media_of_message", message_id=message_id)]
