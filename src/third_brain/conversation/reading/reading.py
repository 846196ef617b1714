"""What a reader makes of a message. It holds words and labels; shared code does the arithmetic and the writing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Protocol

from third_brain.capture.draft import Draft
from third_brain.store.inbox import Entry


class Route(StrEnum):
    CAPTURE = "capture"
    ASK = "ask"
    CHANGE = "change"
    FILLER = "filler"


@dataclass(frozen=True, kw_only=True)
class Edit:
    """A change that a message asks for or reports. With no field set, the owner is asked what to change."""

    target: str  # the words that name the thought: "#3 and #4", "the second one", "it", "the dentist"
    status: str | None = None
    domain: str | None = None
    type: str | None = None
    content: str | None = None
    date_phrase: str | None = None  # "" clears the date
    is_statement: bool = False  # "I bought milk": captured when it matches nothing
    verb: str | None = None  # of a statement, in its plain form: "buy"
    may_name_the_doer: bool = False  # the target stood before a bare verb: "Mum called"


@dataclass(frozen=True, kw_only=True)
class Reading:
    route: Route
    drafts: tuple[Draft, ...] = ()  # what to save; for a statement, what to save if it matches nothing
    edit: Edit | None = None  # for CHANGE
    edits: tuple[Edit, ...] = ()  # for ASK: changes it asks for, which the agent alone may make
    reason: str = ""  # for FILLER: why it is refused
    caveat: str | None = None  # for the owner, as when a hosted model was down


class Reader(Protocol):
    def read(self, text: str, now: datetime, memory: Sequence[Entry]) -> Reading:
        """Route a message and label what it holds. Never fails for want of a model."""

    def label(self, text: str, now: datetime) -> Draft:
        """Label the text as one thought, whatever it says."""
