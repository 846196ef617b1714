"""A message from the owner, whichever channel brought it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from third_brain.store.media import File


@dataclass(frozen=True, kw_only=True)
class Forward:
    sender: str
    written_at: datetime
    is_own: bool = False  # the owner wrote it, and sends it again because it was missed


@dataclass(frozen=True, kw_only=True)
class Message:
    text: str = ""  # with files, their caption
    action: str | None = None  # the pressed Button's
    is_repeat: bool = False  # a second tap, or an edit that changed no word: it gets no reply
    about: tuple[int, ...] = ()  # the thoughts shown in the message that this one replies to
    edit_of: int | None = None  # the inbox id of the message that this one rewords
    is_verbatim: bool = False  # a place, a contact or a long paste: kept whole, and never a request
    forward: Forward | None = None
    files: tuple[File, ...] = ()  # already in the database
    is_speech: bool = False  # its one file is a recording to transcribe
    problems: tuple[str, ...] = ()  # what the channel could not bring, in words for the owner

    @classmethod
    def from_json(cls, values: Mapping[str, Any]) -> "Message":
        known = {**values, **{name: tuple(values.get(name, ())) for name in ("about", "problems")}}
        known["files"] = tuple(File(**file) for file in values.get("files", ()))
        if forward := values.get("forward"):
            known["forward"] = Forward(**{**forward, "written_at": datetime.fromisoformat(forward["written_at"])})
        return cls(**known)
