"""What a thought holds that is too slow to read while its owner waits."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from third_brain.store.database import Database
from third_brain.thought import Thought

FIELD = "unread"


@dataclass(frozen=True, kw_only=True)
class Unread:
    files: Sequence[str] = ()  # ids of its pictures and documents
    address: str | None = None  # of a video or podcast that the owner asked for
    speaker: str | None = None  # who is told when it is read; nobody, for an import
    failures: int = 0

    def as_details(self) -> dict[str, Any]:
        return {FIELD: asdict(self) | {"files": list(self.files)}} if self.files or self.address else {}


def of(thought: Thought) -> Unread:
    with suppress(TypeError):  # other programs may have written anything under this name
        return Unread(**thought.details.get(FIELD, {}))
    return Unread()


def numbers(database: Database) -> list[int]:
    return list(database.read("unread_numbers"))
