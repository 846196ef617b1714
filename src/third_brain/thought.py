"""A thought, and the ways to pick some out."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import Any

from third_brain.text import excerpt


class Type(StrEnum):
    TASK = "Task"
    PROJECT = "Project"
    ADMIN = "Admin"
    IDEA = "Idea"
    NOTE = "Note"


class Status(StrEnum):
    NEW = "New"
    REVIEW = "Review"
    DONE = "Done"
    CANCELLED = "Cancelled"
    RETIRED = "Retired"


class Origin(StrEnum):
    """Whose words these are. Only what was SAID tells anything about the owner."""

    SAID = "said"
    FORWARDED = "forwarded"  # also documents, photos and clipped pages
    IMPORTED = "imported"
    JOURNAL = "journal"


HOME = "Home"
WORK = "Work"
DEFAULT_DAYS = 7  # how long a Task with no stated date is given
LONGEST_TITLE = 120
SHOPPING = "shopping"
ACTIONABLE = (Type.TASK, Type.PROJECT, Type.ADMIN)
OPEN = (Status.NEW, Status.REVIEW)
CURRENT = (*OPEN, Status.DONE)


@dataclass(frozen=True)
class Item:
    """Something to get, or a step of a project."""

    text: str
    done: bool = False


@dataclass(frozen=True, kw_only=True)
class Thought:
    seq_id: int
    content: str
    title: str = ""  # one short line in the owner's words; by default how the content begins
    created_at: datetime
    updated_at: datetime
    type: str = Type.NOTE.value
    domain: str = HOME
    is_cleared_for_work: bool = False  # the owner chose Work, or a reader was sure that it is nothing private
    topics: list[str] = field(default_factory=list)
    status: str = Status.NEW.value
    confidence: int = 100
    target_date: date | None = None
    target_time: time | None = None  # on the owner's clock
    date_is_default: bool = False
    remind_at: datetime | None = None
    repeat: str | None = None  # an RFC 5545 rule, such as FREQ=WEEKLY;BYDAY=TU
    items: list[Item] = field(default_factory=list)
    list_name: str | None = None  # a list is the open items of the thoughts that have its name
    is_event: bool = False  # its date is when it happens, and no deadline
    is_important: bool = False
    origin: str = Origin.SAID.value
    source: str | None = None  # the import it came from; source_id and thread count within it
    source_id: str | None = None
    thread: str | None = None
    details: Mapping[str, Any] = field(default_factory=dict)  # the rest of its metadata

    def __post_init__(self) -> None:
        if not self.title:
            object.__setattr__(self, "title", default_title(self.content))

    @property
    def has_own_title(self) -> bool:
        return self.title != default_title(self.content)

    @property
    def remarks(self) -> list[str]:
        """What reports said of it beyond "done"."""
        remarks = self.details.get("remarks")
        return list(map(str, remarks)) if isinstance(remarks, list) else []

    @property
    def stated_date(self) -> date | None:
        return None if self.date_is_default else self.target_date

    @property
    def reminders(self) -> list[datetime]:
        """`remind_at` and those after it, in order. For a repeat, the present occurrence's."""
        first = self.remind_at
        return [first, *(it for it in self.planned_reminders if it > first)] if first else []

    @property
    def planned_reminders(self) -> list[datetime]:
        """As they were asked for: with those already sent, and without a snooze."""
        planned, snooze = self.details.get("planned_reminders"), self.details.get("repeat_snooze")
        with suppress(ValueError, TypeError, KeyError):  # other programs may have written anything there
            if snooze and planned is None and datetime.fromisoformat(snooze["until"]) == self.remind_at:
                planned = [snooze["usual"]] if snooze["usual"] else []  # as version 0.1 stored a snooze
            if planned is not None:
                return sorted(datetime.fromisoformat(it).astimezone(UTC) for it in planned)
        return [self.remind_at] if self.remind_at else []

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def is_held_back(self) -> bool:
        """Work is only a guess, so nothing shows it at work until the owner confirms."""
        return self.domain == WORK and not self.is_cleared_for_work

    @property
    def is_owed(self) -> bool:
        """Someone has to do it. An event, such as an appointment, passes by itself."""
        return self.type in ACTIONABLE and not self.is_event

    def is_overdue(self, today: date) -> bool:
        due = self.stated_date
        return self.is_open and self.is_owed and due is not None and due < today


@dataclass(frozen=True, kw_only=True)
class Filter:
    """Conditions that must all hold. A tuple allows any of its values; an empty one allows all."""

    statuses: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    domains: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()
    seq_ids: tuple[int, ...] = ()
    due_from: date | None = None
    due_to: date | None = None  # inclusive
    events_from: date | None = None  # leaves out earlier events, and nothing else
    has_stated_date: bool | None = None
    is_held_back: bool | None = None
    list_name: str | None = None
    is_important: bool | None = None
    created_from: datetime | None = None
    created_before: datetime | None = None
    updated_from: datetime | None = None
    updated_before: datetime | None = None


EVERYTHING = Filter()


def default_title(content: str) -> str:
    return excerpt(content, LONGEST_TITLE)


def overdue_on(today: date) -> Filter:
    """The thoughts of which `is_overdue` holds."""
    yesterday = today - timedelta(1)
    return Filter(statuses=OPEN, types=ACTIONABLE, due_to=yesterday, has_stated_date=True, events_from=today)
