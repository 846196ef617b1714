"""A stored thought put at another day or time, or on another repeat. What isn't said stays."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Any

from third_brain.dates.almanac import around, in_week_of, shifted
from third_brain.dates.amounts import Amount
from third_brain.dates.phrases import Said
from third_brain.editing import reminding, repeats
from third_brain.editing.placing import DAY_OF_MONTH, Place, day_of, place
from third_brain.editing.reminder_times import reminder_moment, zone_field
from third_brain.errors import InvalidInput
from third_brain.thought import Thought

NO_REPEAT = {"repeat": None, "repeat_usual": None, "repeat_day": None, "repeat_skips": None}
# The hours that a part of the day covers, by the hour that stands for it.
_HOURS_OF = {9: range(5, 12), 12: range(12, 14), 14: range(12, 18), 18: range(17, 24), 20: range(18, 24)}
_MOST_REMINDERS = 400
_LONGEST_LEAD = timedelta(400)


def reminded_often(thought: Thought, said: Said, now: datetime) -> dict[str, Any]:
    """A thought with a day of its own ahead keeps it, and is reminded until then. Any other becomes a repeat."""
    due, spot = thought.stated_date, place(said, now)
    if spot is None or thought.repeat or due is None or due <= spot.day:
        if thought.repeat and thought.target_time and said.clocks and not thought.is_owed:
            return reminded_each_time(thought, [replace(said, repeat=None, days=None)], now)
        fields = new_series(thought, said, now)
        first = Place(fields["target_date"], fields["target_time"], spot.vague_time if spot else None).moment(now)
        return fields | reminding.planning_from([first], now)
    series = repeats.with_fields(thought, spot.fields | reminding.planning([spot.moment(now)]))
    last = place_of(thought, now).moment(now) if thought.target_time else datetime.combine(due, time.max, now.tzinfo)
    moments = [spot.moment(now)]
    for occurrence in repeats.later(series, now.tzinfo):
        if occurrence.reminders[0] > last or len(moments) == _MOST_REMINDERS:
            break
        moments += occurrence.reminders
    return reminding.planning_from(moments, now) | zone_field([], now)


def reminded_each_time(
    thought: Thought, asked: Sequence[Said], now: datetime, kept: Sequence[datetime] = ()
) -> dict[str, Any]:
    """Leads or times for every occurrence of a repeat. If it is too late for the present one, the next has them."""
    own = place_of(thought, now)
    long_ago = own.moment(now) - _LONGEST_LEAD
    moments = [it for said in asked if (it := _each_time(said, own, long_ago))]
    fields = reminding.planning_from([*kept, *moments], now)
    later = repeats.later(repeats.with_fields(thought, fields), now.tzinfo)
    coming = (it for occurrence in islice(later, _MOST_REMINDERS) for it in occurrence.reminders if it > now)
    return fields | {"remind_at": fields["remind_at"] or next(coming, None)} | zone_field([], now)


def _each_time(said: Said, own: Place, long_ago: datetime) -> datetime | None:
    """A time that is after the thing itself means the day before."""
    moment = reminder_moment(said, own, long_ago, shares_day=True)
    if said.clock and not said.offset and moment and moment.date() != own.day:
        return datetime.combine(own.day - timedelta(1), said.clock.time, long_ago.tzinfo)
    return moment


def new_series(thought: Thought, said: Said, now: datetime) -> dict[str, Any]:
    """The thought keeps its time, unless another is said, and its leads."""
    usual = repeats.as_usual(thought)
    spot = place(near(said, usual, now), now) or Place(now.date())
    hour = spot.time or (None if spot.vague_time else usual.target_time)
    moments = reminding.carried(usual, spot.day, hour or spot.vague_time, now.tzinfo)
    if not moments and thought.is_owed:
        moments = [replace(spot, time=hour).moment(now)]
    return NO_REPEAT | replace(spot, time=hour).fields | reminding.planning_from(moments, now) | zone_field([], now)


def near(said: Said, thought: Thought, now: datetime) -> Said:
    """The phrase as it reads beside the thought's own day and time."""
    today, own_day, clock = now.date(), thought.stated_date, said.clock
    own_time = thought.target_time or place_of(thought, now).vague_time
    if clock and own_time and (close := [it for it in clock.readings if _is_near(it, own_time)]):
        said = replace(said, clocks=(replace(clock, time=close[0], is_either_half=False), *said.clocks[1:]))
    day = day_of(said, now)
    if said.repeat or said.wait or own_day is None:
        return said
    if day is None:
        return replace(said, days=around(own_day)) if own_day >= today and clock else said
    if re.fullmatch(DAY_OF_MONTH, said.day_tokens):
        months = (shifted(own_day.replace(day=1), step, "month") for step in (-1, 0, 1))
        days = [it for month in months if (it := month + timedelta(day.day - 1)).day == day.day and it >= today]
        day = min(days, key=lambda it: abs(it - own_day), default=day)
    elif re.fullmatch(r"the W\d ", said.day_tokens):
        day = max(day, in_week_of(own_day, day.weekday()))
    elif re.fullmatch(r"W\d ", said.day_tokens) and day == own_day and not clock:
        day += timedelta(7 * (day == today))
    elif said.days and said.days.unit == "week" and (said.keeps_time or thought.repeat):
        day = max(day, in_week_of(day, own_day.weekday()))
    is_same = day == day_of(said, now)
    return replace(said, days=said.days if is_same else around(day), keeps_time=False)


def by_amount(thought: Thought, amount: Amount, now: datetime) -> dict[str, Any]:
    own = place_of(thought, now)
    if amount.elapsed and own.time is None and not own.vague_time:
        if own.day != now.date() and amount.elapsed % timedelta(1):
            raise InvalidInput(f"#{thought.seq_id} has no time to count from. When should it be?")
        own = replace(own, time=None if own.day != now.date() else time(now.hour, now.minute))
    moment = amount.after(own.moment(now))
    if moment.date() < now.date() and moment > own.moment(now):  # put off, and still overdue
        moment = amount.after(replace(own, day=now.date()).moment(now))
    has_time = own.time or amount.elapsed % timedelta(1)
    return to_day(thought, moment.date(), moment.time() if has_time else None, now)


def to_day(thought: Thought, day: date, hour: time | None, now: datetime) -> dict[str, Any]:
    fields = {"target_date": day, "target_time": hour, "date_is_default": False}
    return fields | repeats.this_once(thought) | reminding.moving(thought, day, hour, now)


def coming(thought: Thought, now: datetime) -> tuple[Thought, dict[str, Any]]:
    """A repeat at the occurrence that the owner has in mind, and the fields that put it there."""
    occurrence = repeats.current(thought, now)
    fields = occurrence.fields(thought) if occurrence else {}
    return repeats.with_fields(thought, fields), fields


def place_of(thought: Thought, now: datetime) -> Place:
    day = thought.stated_date or now.date()
    hours = (local.time() for it in thought.planned_reminders if (local := it.astimezone(now.tzinfo)).date() == day)
    return Place(day, thought.target_time, next(hours, None))


def hour_at(spot: Place, present: time | None) -> time | None:
    """Moved to "Friday afternoon", 15:00 stays and 10:00 does not."""
    if spot.vague_time and present and present.hour not in _HOURS_OF.get(spot.vague_time.hour, ()):
        return spot.vague_time
    return spot.time or present


def is_just_ahead(said: Said, own: Place, now: datetime) -> bool:
    """ "Remind me at 2" is today's, unless the thought is at 15:00 on Friday."""
    hours = said.clock.readings if said.clock else []
    return any(own.time and it <= own.time and _is_near(it, own.time) for it in hours)


def _is_near(hour: time, own: time) -> bool:
    """Before 07:00 it must be very near: something at 9 that moves "to 6" goes to the evening."""
    minutes = abs((hour.hour - own.hour) * 60 + hour.minute - own.minute)
    return minutes <= (180 if hour.hour >= 7 else 90)
