"""What a format reads from a file."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, TypeVar

from third_brain.config import Config
from third_brain.errors import InvalidInput
from third_brain.store.media import File
from third_brain.store.trips import Zones

Raw = TypeVar("Raw")

ONLY_ATTACHMENTS = "It holds only an attachment, which is not in the export or is over 100 MB."


@dataclass(frozen=True)
class Attachment:
    file: File
    data: bytes = field(repr=False)
    entry_name: str
    is_to_read: bool  # for its words, once its thought is saved


@dataclass(frozen=True, kw_only=True)
class Record:
    """One thought to be."""

    content: str
    fields: Mapping[str, Any] = field(default_factory=dict)  # those the source states; other names are details
    created_at: datetime | None = None
    edited_at: datetime | None = None  # keeps an older copy from replacing a newer one
    source_id: str | None = None
    identity: str | None = None  # what makes it the same record next time, when source_id does not
    identity_in: Callable[[str], str] | None = None  # in a file of another name, where the name is part of it
    alias: str | None = None  # the same for this record in any export, wherever that lies
    is_whole_file: bool = False
    as_written: str | None = None  # its file's text, where `content` also draws on the file's name
    is_named_by_file: bool = False  # its title or its date is its file's name
    is_note: bool = False  # in Markdown, whose tasks follow it as records of their own
    is_task_of_note: bool = False
    attachments: tuple[Attachment, ...] = ()
    missing_attachments: int = 0
    date_phrase: str | None = None  # "every Monday": its dates count as changed only when this does
    exported_as: int | None = None  # its number in the brain that exported it
    place: str = ""


@dataclass(frozen=True)
class Skip:
    place: str
    reason: str
    is_fault: bool = True  # False for what holds no thought: a picture, a note in the bin


class NothingToKeep(InvalidInput):
    """A sound record or file that is left out on purpose."""


@dataclass(frozen=True)
class Context:
    config: Config
    now: datetime  # in the owner's time zone
    remark: Callable[[str], None]  # tells the owner of a guess that was made
    zones: Zones


Reading = Iterator[Record | Skip]


def each(items: Iterable[tuple[str, Raw]], convert: Callable[[Raw], Record]) -> Reading:
    """Convert each (place, item). One that cannot be converted is reported, and the rest go on."""
    for place, item in items:
        try:
            yield replace(convert(item), place=place)
        except InvalidInput as error:
            yield Skip(place, str(error), is_fault=not isinstance(error, NothingToKeep))
        except (LookupError, TypeError, AttributeError, ValueError, OverflowError, RecursionError) as error:
            yield Skip(place, f"It is not laid out as this format should be ({type(error).__name__}: {error}).")


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(part.strip() for part in parts if part and part.strip())
