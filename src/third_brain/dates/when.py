"""What a date phrase can mean."""

from dataclasses import dataclass
from datetime import date, datetime
from datetime import time as time_of_day


@dataclass(frozen=True, kw_only=True)
class When:
    """A coming moment that a text names."""

    day: date
    time: time_of_day | None = None
    remind_at: datetime | None = None  # the first occurrence of a repeat
    repeat: str | None = None  # an RFC 5545 rule whose first occurrence is `day`
    names_day: bool = True  # False for a bare time, whose `day` is when that time next comes
    rest: str = ""  # the text without the phrase and its preposition


@dataclass(frozen=True, kw_only=True)
class Period:
    """Days that a question asks about, both ends included."""

    first: date
    last: date
    rest: str = ""  # the text without the phrase and its preposition


@dataclass(frozen=True, kw_only=True)
class Dated:
    """A coming date in a document."""

    when: When
    sentence: str  # as written
