"""A message from the owner, whichever channel brought it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Attachment:
    media_id: str  # of a file that is already in the database
    name: str
    mime_type: str
    is_speech: bool = False


@dataclass(frozen=True, kw_only=True)
class Message:
    text: str = ""
    action: str | None = None  # the pressed Button's
    about: tuple[int, ...] = ()  # the thoughts shown in the message that this one replies to
    is_edit: bool = False  # of the earlier message with the same inbox `ref`
    forwarded_from: str | None = None
    attachments: tuple[Attachment, ...] = ()

    @classmethod
    def from_json(cls, values: Mapping[str, Any]) -> "Message":
        attachments = tuple(Attachment(**attachment) for attachment in values.get("attachments", ()))
        return cls(**{**values, "about": tuple(values.get("about", ())), "attachments": attachments})
