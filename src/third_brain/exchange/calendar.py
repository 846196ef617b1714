"""Dated thoughts as an iCalendar file (RFC 5545)."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, takewhile
from typing import BinaryIO
from zoneinfo import ZoneInfo

from icalendar import Alarm, Calendar, Event, vDuration, vRecur

from third_brain.editing import repeats, rules, travel
from third_brain.store.trips import Zones
from third_brain.text import excerpt
from third_brain.thought import Origin, Thought

LENGTH = "lasts_minutes"  # the detail that holds an imported event's length
_OWN_UID = re.compile(r"(\d{1,18})-(\d{8}T\d{6})@third-brain")
_REFRESH = timedelta(minutes=15)
_LONGEST_EVENT = 366 * 24 * 60  # minutes
_USUAL_LENGTH = timedelta(minutes=30)
_LONGEST_DESCRIPTION = 5000
_MOST_EXCEPTIONS = 100


def write_calendar(thoughts: Iterable[Thought], zones: Zones, out: BinaryIO, name: str = "Third Brain") -> int:
    """Write an event for each open thought with a stated date or a reminder. Returns how many."""
    calendar = Calendar(prodid="-//Third Brain//EN", version="2.0")
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", vDuration(_REFRESH), parameters={"value": "DURATION"})
    calendar.add("x-published-ttl", f"PT{_REFRESH.seconds // 60}M")  # Outlook's name for the same
    written = 0
    for thought in thoughts:
        if thought.is_open and thought.origin != Origin.JOURNAL and (start := _start(thought, zones)):
            for event in _events(thought, start, zones):
                calendar.add_component(event)
            written += 1
    calendar.add_missing_timezones()
    out.write(calendar.to_ical())
    return written


def thought_named_by(uid: str) -> tuple[int, datetime] | None:
    """The number and the creation time in a UID that was written here."""
    found = _OWN_UID.fullmatch(uid)
    return (int(found[1]), datetime.fromisoformat(f"{found[2]}Z")) if found else None


def _start(thought: Thought, zones: Zones) -> date | datetime | None:
    if thought.stated_date is None:
        return thought.remind_at and travel.falls_due(thought, thought.remind_at, zones)
    if thought.target_time is None:
        return thought.stated_date
    return zones.local(datetime.combine(thought.stated_date, thought.target_time))


def _events(thought: Thought, start: date | datetime, zones: Zones) -> list[Event]:
    """A repeat is its usual series in one zone. An occurrence that was moved, or falls on a trip, is an exception."""
    if not thought.repeat:
        return [_event(thought, start, zones)]
    usual = repeats.with_fields(repeats.as_usual(thought), {"repeat_usual": None})
    lasting = Zones(zones.lasting)
    events = [_event(usual, _start(usual, lasting) or start, lasting)]
    for planned, actual in [(usual, thought), *((it, it) for it in _during_trip(usual, zones))]:
        planned_start, actual_start = _start(planned, lasting), _start(actual, zones)
        if actual_start and planned_start not in (None, actual_start):
            events.append(_event(replace(actual, repeat=None), actual_start, zones))
            events[-1].add("recurrence-id", planned_start)
    return events


def _during_trip(thought: Thought, zones: Zones) -> list[Thought]:
    if not (zones.trip and (ends := zones.trip.ends)):
        return []
    later = takewhile(lambda it: it.day <= ends.date(), repeats.later(thought, travel.set_by(thought, zones.home)))
    return [it.applied_to(thought) for it in islice(later, _MOST_EXCEPTIONS)]


def _event(thought: Thought, start: date | datetime, zones: Zones) -> Event:
    event, words = Event(), "".join(filter(_is_allowed, thought.content[:_LONGEST_DESCRIPTION]))
    # The same on every export, so that importing again updates an event instead of doubling it.
    event.add("uid", f"{thought.seq_id}-{thought.created_at.astimezone(UTC):%Y%m%dT%H%M%S}@third-brain")
    event.add("dtstamp", thought.updated_at.astimezone(UTC))
    # An app takes a second copy of an event only if this has grown.
    event.add("sequence", max(int((thought.updated_at - thought.created_at).total_seconds()), 0))
    title = "".join(filter(_is_allowed, thought.title)) if thought.has_own_title else words
    event.add("summary", excerpt(title, 200))  # its words may name a day that it has moved from
    event.add("description", f"#{thought.seq_id} {words}")
    event.add("categories", [thought.domain, thought.type])
    event.add("dtstart", start)
    event.add("dtend", start + _length(thought, is_timed=isinstance(start, datetime)))
    event.add("transp", "OPAQUE" if thought.target_time else "TRANSPARENT")
    if next(repeats.later(thought, zones.lasting), None):
        _add_repeat(event, thought, zones.lasting)
    for reminder in thought.planned_reminders:
        begins = start if isinstance(start, datetime) else zones.local(datetime.combine(start, time()))
        alarm = Alarm(action="DISPLAY")
        alarm.add("description", excerpt(words, 200))
        alarm.add("trigger", travel.falls_due(thought, reminder, zones) - begins)
        event.add_component(alarm)
    return event


def _length(thought: Thought, *, is_timed: bool) -> timedelta:
    minutes = thought.details.get(LENGTH)
    stated = timedelta(minutes=minutes if isinstance(minutes, int) and 0 < minutes <= _LONGEST_EVENT else 0)
    return (stated or _USUAL_LENGTH) if is_timed else timedelta(days=stated.days or 1)


def _add_repeat(event: Event, thought: Thought, zone: ZoneInfo) -> None:
    rule = vRecur.from_ical(rules.standard_rule(thought))
    if until := rule.get("UNTIL"):  # it must be a date for an all-day event, and in UTC for a timed one
        last = until[0].date() if isinstance(until[0], datetime) else until[0]
        rule["UNTIL"] = [
            datetime.combine(last, time(23, 59, 59), zone).astimezone(UTC) if thought.target_time else last
        ]
    event.add("rrule", rule)
    if skipped := repeats.skipped_days(thought):
        every = repeats.later(replace(thought, details={**thought.details, "repeat_skips": None}), zone)
        for occurrence in takewhile(lambda it: it.day <= max(last for _, last in skipped), every):
            if any(first <= occurrence.day <= last for first, last in skipped):
                event.add("exdate", _start(occurrence.applied_to(thought), Zones(zone)))


def _is_allowed(character: str) -> bool:
    return character in "\n\t" or (character >= " " and character != "\x7f")
