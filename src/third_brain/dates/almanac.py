"""Calendar arithmetic. Weeks start on Monday."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.easter import easter
from dateutil.relativedelta import relativedelta, weekday

FRIDAY, SATURDAY = 4, 5
HOLIDAYS: dict[str, Callable[[int], date]] = {
    "christmas eve|xmas eve": lambda year: date(year, 12, 24),
    "(?:christmas|xmas)(?: day)?": lambda year: date(year, 12, 25),
    "boxing day": lambda year: date(year, 12, 26),
    "new year eve": lambda year: date(year, 12, 31),
    "new year(?: day)?": lambda year: date(year, 1, 1),
    "valentine'?s(?: day)?": lambda year: date(year, 2, 14),
    "(?:st|saint) (?:\\. )?patrick(?:'s)?(?: day)?": lambda year: date(year, 3, 17),
    "memorial day": lambda year: nth_weekday(date(year, 5, 1), 0, -1),
    "labou?r day": lambda year: nth_weekday(date(year, 9, 1), 0, 1),
    "halloween": lambda year: date(year, 10, 31),
    "thanksgiving(?: day)?": lambda year: nth_weekday(date(year, 11, 1), 3, 4),
    "black W4": lambda year: nth_weekday(date(year, 11, 1), 3, 4) + timedelta(1),
    "good W4": lambda year: easter(year) - timedelta(2),
    "easter W0": lambda year: easter(year) + timedelta(1),
    "easter(?: W6| day)?": easter,
}


@dataclass(frozen=True)
class Days:
    """One day or a run of them."""

    first: date
    last: date
    unit: str = "day"  # or week, weekend, month, quarter, year; "days" for any other run
    is_pinned: bool = False  # it cannot lie in the past or future at the speaker's choice, as "Friday" can

    def due(self, today: date) -> date | None:
        """The day to file it under: its first, or its last once it has begun. A year is too vague to have one."""
        if self.last < today or self.unit == "year":
            return None
        if self.unit == "week" and self.first <= today:
            return max(today, self.first + timedelta(FRIDAY))
        if self.unit == "weekend":
            return max(today, self.first)
        return self.first if self.first > today else self.last


@dataclass(frozen=True)
class Viewpoint:
    today: date
    date_order: str
    looks_back: bool = False

    def nearest(self, day_in: Callable[[int], date], steps: int, unit: str = "day") -> Days | None:
        """The first of `day_in(0)`, `day_in(±1)`, ... that exists and lies on the side we are looking at."""
        for day in _existing(day_in, range(0, -steps, -1) if self.looks_back else range(steps)):
            days = around(day, unit)
            if days.first <= self.today if self.looks_back else days.last >= self.today:
                return days
        return None

    def yearly(self, day_in: Callable[[int], date], year: int = 0, unit: str = "day") -> Days | None:
        if not year:
            return self.nearest(lambda step: day_in(self.today.year + step), 9, unit)
        return next((around(day, unit, is_pinned=True) for day in _existing(day_in, [year])), None)


def around(day: date, unit: str = "day", *, is_pinned: bool = False) -> Days:
    """The day, week, weekend, month or year that goes with this day."""
    monday = day - timedelta(day.weekday())
    match unit:
        case "week" | "weekend":
            first, last = monday + timedelta(SATURDAY if unit == "weekend" else 0), monday + timedelta(6)
        case "month":
            first, last = day.replace(day=1), day + relativedelta(day=31)
        case "quarter":
            first = date(day.year, day.month - (day.month - 1) % 3, 1)
            last = first + relativedelta(months=2, day=31)
        case "year":
            first, last = date(day.year, 1, 1), date(day.year, 12, 31)
        case _:
            first = last = day
    return Days(first, last, unit, is_pinned)


def shifted(day: date, count: int, unit: str) -> date:
    if months := {"month": 1, "quarter": 3, "year": 12}.get(unit):
        return day + relativedelta(months=count * months)
    if unit in ("business day", "working day"):
        weeks, rest = divmod(abs(count) - 1, 5)
        step = timedelta(1 if count > 0 else -1)
        day += step * weeks * 7
        for _ in range(rest + 1):
            day += step
            while day.weekday() >= SATURDAY:
                day += step
        return day
    return day + timedelta(count * {"day": 1, "fortnight": 14}.get(unit, 7))


def in_week_of(day: date, day_of_week: int) -> date:
    return day + timedelta(day_of_week - day.weekday())


def nth_weekday(month: date, day_of_week: int, place: int) -> date:
    """Place -1 is the month's last."""
    return month + relativedelta(day=1 if place > 0 else 31, weekday=weekday(day_of_week, place))


def _existing(day_in: Callable[[int], date], steps: Iterable[int]) -> Iterable[date]:
    for step in steps:
        try:
            yield day_in(step)
        except ValueError:  # such as 29 February
            continue
