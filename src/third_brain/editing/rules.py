"""Reading and running the RFC 5545 rule that a repeating thought holds."""

import calendar
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from third_brain.thought import Thought

BY_MONTHS = ("MONTHLY", "YEARLY")
_SHORTEST_MONTH = 28


def standard_rule(thought: Thought) -> str:
    """Its rule such that "the 30th" falls on a short month's last day; RFC 5545 would leave that month out."""
    parts = {name: value for name, value in parts_of(thought.repeat or "").items() if not name.startswith("X-")}
    if day := intended_day(thought):
        parts |= {"BYMONTHDAY": ",".join(map(str, range(_SHORTEST_MONTH, day + 1))), "BYSETPOS": "-1"}
        if parts["FREQ"] == "YEARLY" and thought.target_date:
            parts.setdefault("BYMONTH", str(thought.target_date.month))
    return joined(parts)


def moments_after(start: datetime, rule: str) -> Iterator[datetime]:
    from dateutil.rrule import rrulestr

    parts = parts_of(rule)
    numbers = (parts.get("INTERVAL", "1"), parts.pop("COUNT", "1"))
    if parts.get("FREQ") in (None, "SECONDLY") or not all(number.isdecimal() and int(number) for number in numbers):
        return
    if len(parts.get("UNTIL", "")) == len("YYYYMMDD"):
        parts["UNTIL"] += "T235959"
    with suppress(ValueError, TypeError, IndexError):
        yield from rrulestr(joined(parts), dtstart=start, ignoretz=True).xafter(start)


def intended_day(thought: Thought) -> int | None:
    """The day of the month that it repeats on, when some months lack that day."""
    parts, due = parts_of(thought.repeat or ""), thought.target_date
    if due is None or parts.get("FREQ") not in BY_MONTHS or parts.keys() & {"BYDAY", "BYSETPOS", "BYYEARDAY"}:
        return None
    day, remembered = due.day, thought.details.get("repeat_day")
    if "BYMONTHDAY" in parts:
        day = int(parts["BYMONTHDAY"]) if parts["BYMONTHDAY"].isdecimal() else 0
    elif isinstance(remembered, int) and due.day == min(remembered, calendar.monthrange(due.year, due.month)[1]):
        day = remembered
    return day if _SHORTEST_MONTH < day <= 31 else None


def parts_of(rule: str) -> dict[str, str]:
    pairs = (part.partition("=") for part in rule.upper().removeprefix("RRULE:").split(";") if part)
    return {name: value for name, _, value in pairs}


def joined(parts: dict[str, str]) -> str:
    return ";".join(f"{name}={value}" for name, value in parts.items())
