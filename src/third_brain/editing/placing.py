"""Putting what a phrase says on the calendar: a day and a time, a series, or the moments of reminders."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from datetime import time as time_of_day
from typing import Any

from third_brain.dates.almanac import shifted
from third_brain.dates.phrases import Said
from third_brain.dates.repeats import WITHIN_A_DAY, Repeat
from third_brain.dates.times import MORNING, Clock, next_moment

DAY_OF_MONTH = r"(?:the )?[NOo]\d+ "


@dataclass(frozen=True)
class Place:
    day: date
    time: time_of_day | None = None
    vague_time: time_of_day | None = None  # for "evening", which is no appointment but can be a reminder's hour
    rule: str | None = None
    unread: str = ""

    @property
    def fields(self) -> dict[str, Any]:
        return {"target_date": self.day, "target_time": self.time, "date_is_default": False, "repeat": self.rule}

    def moment(self, now: datetime) -> datetime:
        return datetime.combine(self.day, self.time or self.vague_time or MORNING, now.tzinfo)


def place(said: Said, now: datetime) -> Place | None:
    """Where a phrase falls by itself. Of several times, the first."""
    if said.repeat:
        return _series(said, said.repeat, now)
    length, clock = said.wait or (None if said.days else said.offset), said.clock
    if length and length.after(now) < now:
        return None
    if length and length.elapsed:
        moment = length.after(now)
        return Place(moment.date(), time(moment.hour, moment.minute))
    day = length.after(now).date() if length else day_of(said, now)
    if clock is None:
        return Place(day, time(now.hour, now.minute) if said.keeps_time else None) if day else None
    there = now.astimezone(said.zone) if said.zone else now
    moment = on_day(day, clock, there) if day else next_moment(clock, there)
    if moment <= now and not clock.is_vague and re.fullmatch(r"W\d ", said.day_tokens):
        moment += timedelta(7)
    moment = moment.astimezone(now.tzinfo) if said.zone else moment
    return Place(moment.date(), vague_time=moment.time()) if clock.is_vague else Place(moment.date(), moment.time())


def day_of(said: Said, now: datetime) -> date | None:
    days, today = said.days, now.date()
    if days is None:
        return None
    is_under_way = days.unit == "days" and days.first == today and not days.is_pinned  # "today or tomorrow"
    return today if is_under_way else days.due(today) or (days.first if days.first > today else days.last)


def on_day(day: date, clock: Clock, now: datetime) -> datetime:
    if clock.is_after_midnight and not (day == now.date() and now.time() < clock.time):
        day += timedelta(1)
    moment = datetime.combine(day, clock.time, now.tzinfo)
    return datetime.combine(day, clock.readings[-1], now.tzinfo) if moment < now and day == now.date() else moment


def _series(said: Said, repeat: Repeat, now: datetime) -> Place:
    """A repeat at its first occurrence that is still to come."""
    start = max(now.date(), said.days.first) if said.days else now.date()
    hours = sorted({it.time for it in said.clocks})
    if repeat.unit not in WITHIN_A_DAY:
        return _at_hours(said, repeat, start, hours, now)
    if said.clock_end:  # "every hour from 9 to 5", each day
        hours = _steps(hours[0], said.clock_end.time, repeat.step)
    elif said.clock and said.clock.phrase.before == "until":  # "every hour until 5", today
        hours = _steps(time(now.hour, now.minute), next_moment(said.clock, now).time(), repeat.step)
        hours, said = hours[1:] or hours, replace(said, until=said.until or start)
    else:
        return _round_the_clock(said, repeat, start, now)
    return _at_hours(said, replace(repeat, unit="day", interval=1), start, sorted(hours), now)


def _steps(first: time, last: time, step: timedelta) -> list[time]:
    begins = datetime.combine(date.min, first)
    length = (datetime.combine(date.min, last) - begins) % timedelta(1)
    return [(begins + step * count).time() for count in range(length // step + 1)]


def _round_the_clock(said: Said, repeat: Repeat, start: date, now: datetime) -> Place:
    first = now + repeat.step if start == now.date() else Place(start).moment(now)
    if said.clock:
        first = on_day(start, said.clock, now)
        first += repeat.step * max(0, (now - first) // repeat.step + 1)
    day = repeat.first_day(first.date())
    hour = time(first.hour, first.minute) if day == first.date() else MORNING
    return Place(day, hour, rule=repeat.rule(day, said.until and max(said.until, day), count=said.count))


def _at_hours(said: Said, repeat: Repeat, start: date, hours: list[time], now: datetime) -> Place:
    day, unread = repeat.first_day(start), ""
    if said.zone:
        here = [datetime.combine(day, it, said.zone).astimezone(now.tzinfo) for it in hours]
        hours = sorted(it.time() for it in here)
        if repeat.days and any(it.date() != day for it in here):
            hours, unread = [], said.clocks[0].phrase.written  # it falls on another day here
    if not repeat.can_hold(hours):
        hours, unread = hours[:1], said.clocks[-1].phrase.written
    # Said on a Wednesday at noon, "every Wednesday" begins next week, and "daily, starting today" today.
    is_begun = bool(said.days and not hours)
    coming = [it for it in hours or [MORNING] if is_begun or datetime.combine(day, it, now.tzinfo) > now]
    if not coming or (repeat.is_from_done and not said.days):
        day = repeat.first_day(day + timedelta(1)) if repeat.days else shifted(day, repeat.interval, repeat.unit)
    hour = (coming or hours)[0] if hours else None
    rule = repeat.rule(start, said.until and max(said.until, day), hours, said.count)
    is_vague = said.clock is not None and said.clock.is_vague and len(hours) == 1
    return Place(day, None if is_vague else hour, hour if is_vague else None, rule, unread)
