"""Trips to another time zone. `Core.now` follows them, and each tick moves the reminders after it."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from third_brain.dates.zones import zone_of
from third_brain.editing import reminding
from third_brain.store import trips
from third_brain.store.batch import Batch
from third_brain.thought import Thought

__all__ = ["falls_due", "following", "set_by", "stage_trip", "zone_of"]


def stage_trip(batch: Batch, zone: ZoneInfo | None, until: date | None) -> None:
    """From now to the end of `until`, or without one until further notice. No zone ends the trip."""
    ends = datetime.combine(until + timedelta(1), time(), zone) if zone and until else None
    batch.add(trips.put(trips.Trip(zone, batch.now, ends)))


def falls_due(thought: Thought, reminder: datetime, zones: trips.Zones) -> datetime:
    """When a reminder will come, once it has followed the owner to wherever they are by then."""
    if thought.details.get("reminder_zone") == reminding.FIXED or reminder not in thought.planned_reminders:
        return zones.local(reminder)
    return zones.local(reminder.astimezone(set_by(thought, zones.home)).replace(tzinfo=None))


def set_by(thought: Thought, home: tzinfo) -> tzinfo:
    """The clock that its reminders now stand on."""
    with suppress(KeyError, ValueError, TypeError, OSError):  # it names none, or none that we know
        return ZoneInfo(thought.details["reminder_zone"])
    return home


def following(thought: Thought, home: tzinfo, zone: tzinfo | None, *, is_sent: bool) -> dict[str, Any]:
    """The fields that keep its reminders at the same time on the wall in another zone. A snooze stays as it is."""
    was = set_by(thought, home)

    def moved(moments: Iterable[datetime]) -> list[datetime]:
        return [it.astimezone(was).replace(tzinfo=zone) for it in moments]

    planned, coming = thought.planned_reminders, thought.remind_at
    if coming in planned and coming and not is_sent:
        coming = moved([coming])[0]
    fields = {**reminding.planning(moved(planned), coming), "reminder_zone": str(zone)}
    if isinstance(usual := thought.details.get("repeat_usual"), dict):
        reminders = reminding.written(moved(map(datetime.fromisoformat, usual["reminders"])))
        fields["repeat_usual"] = {**usual, "reminders": reminders}
    return fields
