"""What the brain says back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from third_brain.delivery.notice import Keyboard, keyboard_from_json
from third_brain.store import thoughts as stored
from third_brain.store.database import Database
from third_brain.thought import Thought

if TYPE_CHECKING:
    from third_brain.dates import Period

NOTHING_FOUND = "I found nothing about that in your thoughts."


class Kind(StrEnum):
    CAPTURED = "captured"
    REJECTED = "rejected"
    ANSWERED = "answered"
    UPDATED = "updated"
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class Reply:
    kind: str
    text: str  # plain text, never markup
    thoughts: list[Thought] = field(default_factory=list)  # saved, listed or changed, in the order shown
    buttons: Keyboard = ()
    files: tuple[str, ...] = ()  # media to send with it
    offer: Mapping[str, Any] | None = None  # the changes that wait for a tap or a "yes"
    offered: list[Thought] = field(default_factory=list)  # the thoughts that those would change
    revises: int | None = None  # the message whose reply this takes the place of
    days: "Period | None" = None  # that an agenda shows, which a follow-up may shift or narrow

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", str(self.kind))

    def for_storage(self) -> dict[str, Any]:
        seq_ids = [thought.seq_id for thought in self.thoughts]
        kept = ("kind", "text", "buttons", "files", "offer", "revises", "days")
        return {"seq_ids": seq_ids, **{name: getattr(self, name) for name in kept}}

    @classmethod
    def from_storage(cls, database: Database, values: Mapping[str, Any]) -> "Reply":
        shown = stored.get(database, values["seq_ids"])
        buttons = keyboard_from_json(values["buttons"])
        offered = stored.get(database, (values["offer"] or {}).get("seq_ids", ()))
        files, revises = tuple(values["files"]), values.get("revises")
        return cls(values["kind"], values["text"], shown, buttons, files, values["offer"], offered, revises)
