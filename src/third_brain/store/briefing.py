"""The reads behind briefings and reviews. They count everything and fetch only what will be shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import Any, Literal

from third_brain.store.database import Database
from third_brain.store.thoughts import from_row
from third_brain.thought import Thought

# "work" is what is cleared for work, and "home" all the rest, which includes what is "held back".
Scope = Literal["all", "work", "home", "held back"]


@dataclass(frozen=True)
class Sample:
    thoughts: list[Thought] = field(default_factory=list)
    total: int = 0


@dataclass(frozen=True)
class Totals:
    sections: Mapping[str, int]
    review: int
    idea: Thought | None


@dataclass(frozen=True)
class Window:
    """The places of a section to fetch. They wrap round its end."""

    section: str
    start: int
    size: int
    total: int


class AgendaQuery:
    """`moved` gives repeats their present dates."""

    def __init__(self, database: Database, now: datetime, scope: Scope, moved: Mapping[int, date | None]):
        tomorrow = datetime.combine(now.date() + timedelta(1), time(), now.tzinfo)
        self._database = database
        self._arguments = {"today": now.date(), "tomorrow": tomorrow, "scope": scope, "moved": moved}

    def totals(self, idea_before: datetime) -> Totals:
        row = self._database.read("agenda_totals", idea_before=idea_before, **self._arguments)
        return Totals(row["sections"], row["review"], next(map(from_row, row["idea"]), None))

    def thoughts(self, windows: Sequence[Window]) -> dict[str, list[Thought]]:
        sections = self._database.read("agenda_thoughts", windows=windows, **self._arguments) if windows else {}
        return {name: [from_row(row) for row in rows] for name, rows in sections.items()}


def passed_events(database: Database, today: date) -> list[Thought]:
    return [from_row(row) for row in database.read("passed_events", today=today)]


def stale(database: Database, now: datetime, untouched_since: datetime, limit: int) -> Sample:
    """Longest untouched first."""
    row = database.read("stale_thoughts", today=now.date(), now=now, untouched_since=untouched_since, limit=limit)
    return _sample(row)


def week(database: Database, since: datetime, now: datetime, limit: int, today: date) -> tuple[Sample, Sample]:
    """What was done, and what slipped."""
    row = database.read("week_in_review", since=since, now=now, first=since.date(), today=today, limit=limit)
    return _sample(row.get("done")), _sample(row.get("slipped"))


def _sample(row: Mapping[str, Any] | None) -> Sample:
    return Sample([from_row(thought) for thought in row["thoughts"]], row["total"]) if row else Sample()
