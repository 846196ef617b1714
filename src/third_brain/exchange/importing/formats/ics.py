"""An iCalendar file (RFC 5545): its events, to-dos and journal entries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Any

from third_brain.editing import reminding, repeats, rules, values
from third_brain.errors import InvalidInput
from third_brain.exchange.importing.entries import Entry
from third_brain.exchange.importing.record import Context, Reading, Record, each, paragraphs
from third_brain.text import storable
from third_brain.thought import Status, Thought, Type, default_title

Component = Any  # icalendar's, which loads on use
When = date | datetime

_TYPES = {"VEVENT": Type.ADMIN, "VTODO": Type.TASK, "VJOURNAL": Type.NOTE}
_HIGH_PRIORITY = range(1, 5)
_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_MOST_OCCURRENCES = 100_000


def fits(head: bytes) -> bool:
    return head[:15].upper() == b"BEGIN:VCALENDAR"


def read(entry: Entry, context: Context) -> Reading:
    from icalendar import Calendar

    try:
        calendars = Calendar.from_ical(entry.text().encode(), multiple=True)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        calendars = []
    if not calendars:
        raise InvalidInput("It is a calendar that is damaged or cut short. Export it again.")
    components: list[Component] = [it for calendar in calendars for it in calendar.subcomponents if it.name in _TYPES]
    exceptions = defaultdict(list)  # single occurrences that were changed, which are entries of their own
    for it in components:
        if "recurrence-id" in it:
            exceptions[str(it.get("uid"))].append(it)
    placed = ((f"entry {number}", it) for number, it in enumerate(components, 1))
    yield from each(placed, lambda it: _as_record(it, exceptions[str(it.get("uid"))], context))


def _as_record(entry: Component, exceptions: Sequence[Component], context: Context) -> Record:
    from third_brain.exchange.calendar import LENGTH, thought_named_by

    uid, summary, description, place = (_text(entry, it) for it in ("uid", "summary", "description", "location"))
    own = thought_named_by(uid)
    content = description.removeprefix(f"#{own[0]} ") if own else paragraphs(summary, description)
    start, identity = _start(entry), uid and " ".join(filter(None, (uid, _written(entry, "recurrence-id"))))
    timing = _timing(entry, start, exceptions, context) if start else {}
    fields = {
        "type": _TYPES[entry.name].value,
        "title": default_title(summary),
        "status": _status(entry, timing, context).value,
        "topics": values.topics([str(it).lower() for it in entry.categories]),
        "is_event": entry.name == "VEVENT",
        "is_important": entry.get("priority") in _HIGH_PRIORITY,
        **({LENGTH: minutes} if (minutes := _length(entry) // timedelta(minutes=1)) > 0 else {}),
        **timing,
    }
    created, edited = (_moment(entry, name, context) for name in ("created", "last-modified"))
    return Record(
        content=values.content(paragraphs(content, place and f"Place: {place}")),
        fields=fields,
        created_at=own[1] if own else created or (_moment(entry, "dtstart", context) if start is None else None),
        edited_at=None if own else edited,
        source_id=identity or None,
        alias=f"icalendar {identity}" if identity else None,
        missing_attachments=len(_each(entry, "attach")),
        date_phrase=_as_written(entry, start, timing, context) if start else None,
        exported_as=own[0] if own else None,
    )


def _start(entry: Component) -> When | None:
    if entry.name == "VJOURNAL":  # its date is when it was written
        return None
    start = _value(entry, _start_name(entry))
    if start is None and entry.name == "VEVENT":
        raise InvalidInput("It is an event with no start.")
    return start if isinstance(start, date) else None


def _start_name(entry: Component) -> str:
    return "due" if "due" in entry else "dtstart"


def _timing(entry: Component, start: When, exceptions: Sequence[Component], context: Context) -> dict[str, Any]:
    """On the clock in force at its start. A repeat stands at its first occurrence from today, or else its last."""
    now, begins = context.now, _local(start, context)
    fields: dict[str, Any] = {
        "target_date": begins.date(),
        "target_time": begins.time() if isinstance(start, datetime) else None,
        "repeat": _rule(entry, start, context),
    }
    alarms = _alarms(entry, start, context)
    if isinstance(start, datetime) and not start.tzinfo and "tzid" in _each(entry, _start_name(entry))[0].params:
        context.remark("A calendar names a time zone that is not known. Its times were taken as your own.")
    if "rdate" in entry:
        context.remark("A calendar entry's extra dates (RDATE) are left out.")
    if fields["repeat"]:
        left_out = [it.dt for line in _each(entry, "exdate") for it in line.dts]
        left_out += [_value(it, "recurrence-id") for it in exceptions]
        skipped = sorted({_local(it, context).date() for it in left_out})
        first = Thought(seq_id=0, content="", created_at=now, updated_at=now)
        skips = {"repeat_skips": [[str(day)] * 2 for day in skipped] or None}
        first = repeats.with_fields(first, {**fields, **skips, **reminding.planning(alarms)})
        if begins.date() < now.date() or begins.date() in skipped:
            for occurrence in islice(repeats.later(first, begins.tzinfo), _MOST_OCCURRENCES):
                fields, alarms = occurrence.fields(first), list(occurrence.reminders)
                if occurrence.day >= now.date():
                    break
        fields |= skips
    is_past = fields["target_date"] < now.date()
    fields |= reminding.planning_from([] if is_past else alarms, now)
    if fields.get("remind_at") and begins.tzinfo != context.zones.home:  # or a tick would move them
        fields["reminder_zone"] = str(begins.tzinfo)
    return {name: value for name, value in fields.items() if value is not None}


def _as_written(entry: Component, start: When, timing: dict[str, Any], context: Context) -> str:
    """Differs only when the file's dates do, while a repeat's present occurrence moves on by itself."""
    return " ".join(
        map(str, (start, _written(entry, "rrule"), timing.get("repeat_skips"), *_alarms(entry, start, context)))
    )


def _rule(entry: Component, start: When, context: Context) -> str | None:
    if "rrule" not in entry or "recurrence-id" in entry:
        return None
    given = _each(entry, "rrule")[0]
    parts = rules.parts_of(given.to_ical().decode())
    if until := given.get("UNTIL"):
        parts["UNTIL"] = f"{_local(until[0], context):%Y%m%d{'T%H%M%S' * isinstance(until[0], datetime)}}"
    if isinstance(start, datetime) and (shift := _local(start, context).toordinal() - start.toordinal()):
        if parts.get("FREQ") in ("DAILY", "WEEKLY") and "BYDAY" in parts:  # Monday evening there is Tuesday here
            for name, days in (("BYDAY", parts["BYDAY"]), ("WKST", parts.get("WKST", "MO"))):
                parts[name] = ",".join(_WEEKDAYS[(_WEEKDAYS.index(day) + shift) % 7] for day in days.split(","))
        elif any(name.startswith("BY") for name in parts):
            context.remark("A repeat from another time zone falls on another day in yours. Check its days.")
    return rules.joined(parts)


def _alarms(entry: Component, start: When, context: Context) -> list[datetime]:
    begins, moments = _local(start, context), []
    for alarm in _sounding(entry):
        trigger = _value(alarm, "trigger")
        if isinstance(trigger, timedelta):
            is_from_end = alarm["trigger"].params.get("related", "").upper() == "END"
            moments.append(begins + trigger + _length(entry) * is_from_end)
        elif trigger:
            moments.append(_local(trigger, context))
    return moments


def _sounding(entry: Component) -> Iterator[Component]:
    """Apple writes an alarm with no action where there is none."""
    return (it for it in entry.subcomponents if it.name == "VALARM" and _text(it, "action").upper() != "NONE")


def _status(entry: Component, timing: dict[str, Any], context: Context) -> Status:
    """Past events are Done, or a calendar's history would fill the briefing."""
    stated = _text(entry, "status").upper()
    if stated == "CANCELLED":
        return Status.CANCELLED
    is_over = entry.name == "VEVENT" and _last_day(entry, timing["target_date"]) < context.now.date()
    return Status.DONE if is_over or stated == "COMPLETED" or "completed" in entry else Status.NEW


def _last_day(entry: Component, first: date) -> date:
    return first + timedelta(max(_length(entry).days - 1, 0))


def _length(entry: Component) -> timedelta:
    length: timedelta = entry.duration if entry.name == "VEVENT" else timedelta()
    return length


def _local(when: When, context: Context) -> datetime:
    """A time with no zone is the same on every clock."""
    return context.zones.local(when if isinstance(when, datetime) else datetime.combine(when, time()))


def _moment(entry: Component, name: str, context: Context) -> datetime | None:
    when = _value(entry, name)
    return _local(when, context) if isinstance(when, date) and when.year > 1970 else None  # some write 1601 or 1900


def _each(entry: Component, name: str) -> list[Any]:
    found = entry.get(name, [])
    return found if isinstance(found, list) else [found]


def _value(entry: Component, name: str) -> Any:
    return next((it.dt for it in _each(entry, name)), None)


def _text(entry: Component, name: str) -> str:
    return storable("\n".join(map(str, _each(entry, name)))).strip()


def _written(entry: Component, name: str) -> str:
    return " ".join(it.to_ical().decode() for it in _each(entry, name))
