"""How a thought holds its reminders.

`remind_at` is the next, which is all that the database looks at. `planned_reminders`, in its details, has them all as
they were asked for, whenever that is more than `remind_at`. `reminder_zone` names the clock that they were set by.
"""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any

from third_brain.dates.times import EVENING
from third_brain.thought import Thought

FIXED = "fixed"  # as a reminder's zone: "in two hours" and "3pm EST" are the same moment wherever the owner goes
AN_HOUR = timedelta(hours=1)


def planning(moments: Iterable[datetime], coming: datetime | None = None) -> dict[str, Any]:
    """The fields for these reminders. `coming` is the next to be sent, by default the first."""
    planned = sorted({it.astimezone(UTC) for it in moments})
    coming = coming or next(iter(planned), None)
    is_plain = planned == ([coming.astimezone(UTC)] if coming else [])
    return {"remind_at": coming, "planned_reminders": None if is_plain else written(planned), "repeat_snooze": None}


def planning_from(moments: Iterable[datetime], now: datetime) -> dict[str, Any]:
    """As `planning`, but those that are past are not sent."""
    planned = sorted(moments)
    fields = planning(planned, next((it for it in planned if it > now), None))
    if planned and planned[-1] <= now:
        return {**fields, "remind_at": None, "planned_reminders": written(planned)}
    return fields


def written(moments: Iterable[datetime]) -> list[str]:
    return [it.astimezone(UTC).isoformat() for it in moments]


def after_sending(thought: Thought, now: datetime) -> dict[str, Any]:
    """The fields that make its following reminder the next. Any that an outage missed as well are passed over."""
    following = next((it for it in thought.reminders if it > now), None)
    return planning(thought.planned_reminders, following) if following else {}


def carried(thought: Thought, day: date, hour: time | None, zone: tzinfo | None) -> list[datetime]:
    """Its planned reminders, as far ahead of this day and time as they are of its own."""
    planned = [it.astimezone(zone) for it in thought.planned_reminders]
    if not planned:
        return []
    own_day = thought.stated_date or planned[0].date()
    on_the_day = [it for it in planned if it.date() == own_day]
    own_hour = thought.target_time or (on_the_day[0].time() if on_the_day else None)
    by_days = day - own_day
    by_hours = datetime.combine(day, hour) - datetime.combine(day, own_hour) if hour and own_hour else timedelta()
    # "The night before" stays at its hour when the appointment moves from 10:00 to 15:00.
    return [it + by_days + (by_hours if it in on_the_day or it.time() == own_hour else timedelta()) for it in planned]


def moving(thought: Thought, day: date, hour: time | None, now: datetime) -> dict[str, Any]:
    """The reminder fields of a thought that moves. When its leads no longer fit, it reminds on the day."""
    moments = carried(thought, day, hour, now.tzinfo)
    if not moments:
        return {}
    if moments[-1] <= now and day >= now.date():
        moment = datetime.combine(day, hour or moments[-1].time(), now.tzinfo)
        moments.append(moment if moment > now or hour else later_today(now))
    return planning_from(moments, now)


def later_today(now: datetime) -> datetime:
    """For a reminder "today", when the morning is gone."""
    return max(
        datetime.combine(now.date(), EVENING, now.tzinfo), (now.astimezone(UTC) + AN_HOUR).astimezone(now.tzinfo)
    )
