"""Counts of thoughts, made in the database."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo

from third_brain.store.database import Database
from third_brain.thought import EVERYTHING, Filter

_MOST_TOPICS = 10


@dataclass(frozen=True)
class Tally:
    domains: Counter[str]
    statuses: Counter[str]

    @property
    def total(self) -> int:
        return self.statuses.total()


@dataclass(frozen=True)
class Work:
    captured: int = 0
    completed: int = 0


@dataclass(frozen=True)
class Activity:
    periods: dict[date, Work]  # by first day, the quiet ones included
    domains: dict[str, Work]  # most captured first
    topics: dict[str, Work]


def tally(database: Database, where: Filter = EVERYTHING) -> Tally:
    counts = Tally(Counter(), Counter())
    for group in database.read("tally_thoughts", filter=where):
        counts.domains[group["domain"]] += group["count"]
        counts.statuses[group["status"]] += group["count"]
    return counts


def activity(database: Database, first_days: Sequence[date], zone: tzinfo, origins: Sequence[str]) -> Activity:
    """What was captured and completed in the periods that begin on these days; the last one runs to the present."""
    starts = [datetime.combine(day, time(), zone) for day in first_days]
    found = database.read("tally_activity", starts=starts, origins=origins, most_topics=_MOST_TOPICS)
    periods, domains, topics = (
        {row["name"]: Work(row["captured"], row["completed"]) for row in found[part]}
        for part in ("periods", "domains", "topics")
    )
    return Activity({day: periods.get(place, Work()) for place, day in enumerate(first_days)}, domains, topics)
