"""A TickTick backup: one CSV with the tasks and notes of every list."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, time, timedelta, tzinfo
from itertools import islice
from typing import Any
from zoneinfo import ZoneInfo

from third_brain.editing import rules, values
from third_brain.errors import InvalidInput
from third_brain.exchange.importing import checklists
from third_brain.exchange.importing.entries import Entry
from third_brain.exchange.importing.record import Context, Reading, Record, Skip, each, paragraphs
from third_brain.exchange.importing.tables import Table
from third_brain.exchange.importing.written_dates import WrittenDates
from third_brain.masking import gives_away
from third_brain.thought import Status, Type, default_title

_STATUSES = {"0": Status.NEW, "1": Status.DONE, "2": Status.DONE, "-1": Status.CANCELLED}
_HIGH_PRIORITY = "5"
_ITEM = re.compile(r"^([▫▪])\ufe0f? *(.*)", re.MULTILINE)
_BACKUP_DAY = re.compile(rb'\s*"?Date: (\d{4}-\d\d-\d\d)')
_DURATION = re.compile(r"-?P[\dWDTHMS]+")
_TIMING = ("start_date", "due_date", "timezone", "is_all_day", "reminder", "repeat")
_ROWS_LOOKED_AT = 20

Row = Mapping[str, str]


def fits(table: Table, entry: Entry) -> bool:
    if not {"title", "content", "status"}.issubset(table.names):
        return False
    at = table.names.index("status")
    rows = (cells for _, cells in islice(table.rows(entry), _ROWS_LOOKED_AT) if isinstance(cells, list) and cells[at:])
    return "is_check_list" in table.names or {cells[at].strip() in _STATUSES for cells in rows} == {True}


def read(table: Table, entry: Entry, context: Context) -> Reading:
    rows: list[tuple[str, Row]] = []
    for place, cells in table.rows(entry):
        try:
            rows.append((place, defaultdict(str, {name: it.strip() for name, it in table.named(cells).items()})))
        except InvalidInput as error:
            yield Skip(place, str(error))
    dates, day = WrittenDates(context), _BACKUP_DAY.match(entry.head)
    backed_up_at = dates.moment_or_none(day and day[1].decode())
    titles = {row["taskid"]: row["title"] for _, row in rows if row["taskid"]}

    def convert(named: tuple[Row, tuple[str, str | None]]) -> Record:
        row, (identity, alias) = named
        record = _as_record(row, titles.get(row["parentid"]), dates, context)
        return replace(record, identity=identity, alias=alias, edited_at=record.edited_at or backed_up_at)

    names = _names([row for _, row in rows])
    yield from each(((place, (row, names[at])) for at, (place, row) in enumerate(rows)), convert)


def _names(rows: Sequence[Row]) -> dict[int, tuple[str, str | None]]:
    """Each row's identity and alias. `taskId` only counts the rows of one backup, but the second of creation lasts.

    The title is needed too where tasks were made at once. A repeat's completed rounds come after the open one.
    """
    titles = Counter(created for created, _ in {(row["created_time"], row["title"]) for row in rows})
    met: Counter[str] = Counter()
    names = {}
    for at, row in sorted(enumerate(rows), key=lambda it: it[1]["completed_time"]):
        created = row["created_time"]
        name = f"{created or row['list_name']} {row['title'] or row['content']}"
        met[name] += 1
        alias = f"TickTick {name if titles[created] > 1 else created} {met[name]}"
        names[at] = (f"{name} {met[name]}", alias if created else None)
    return names


def _as_record(row: Row, parent: str | None, dates: WrittenDates, context: Context) -> Record:
    if (status := _STATUSES.get(row["status"] or "0")) is None:
        raise InvalidInput(f"Its Status is {row['status']!r}, where TickTick writes 0 for open and 2 for done.")
    text = _ITEM.sub(lambda it: checklists.as_line(it[2], it[1] == "▪"), re.sub(r"\r\n?", "\n", row["content"]))
    timing = _timing(row, status == Status.NEW, dates, context)
    is_repeat_unread = status == Status.NEW and row["repeat"] and "repeat" not in timing
    if is_repeat_unread:
        context.remark(f"The TickTick repeat {row['repeat']!r} was not understood, so it stays in its task's text.")
    asides = (parent and f"Part of: {parent}", f"Repeats: {row['repeat']}" if is_repeat_unread else None)
    content = values.content(paragraphs(row["title"], text, *asides))
    places = [name.lower() for name in (row["folder_name"], row["list_name"]) if name != "Inbox"]
    fields = {
        "type": (Type.NOTE if row["kind"] == "NOTE" else Type.TASK).value,
        "status": status.value,
        "title": "" if gives_away(row["title"], content) else default_title(row["title"]),
        "topics": values.topics([*places, *row["tags"].split(",")]),
        "is_important": row["priority"] == _HIGH_PRIORITY,
        **checklists.fields(list(checklists.boxes_in(text)), content, row["title"]),
        **timing,
    }
    return Record(
        content=content,
        fields={name: value for name, value in fields.items() if value},
        created_at=dates.moment_or_none(row["created_time"]),
        edited_at=dates.moment_or_none(row["completed_time"]),
        date_phrase=" ".join([status, *(row[name] for name in _TIMING)]) if timing else None,
    )


def _timing(row: Row, is_open: bool, dates: WrittenDates, context: Context) -> dict[str, Any]:
    """Moments are in UTC, so a whole day is written as the midnight of the task's own time zone."""
    if not (row["due_date"] or row["start_date"]):
        return {}
    start, due = (dates.moment(row[one] or row[other]) for one, other in (_TIMING[:2], _TIMING[1::-1]))
    is_all_day = row["is_all_day"].lower() == "true" or ":" not in row["due_date"] + row["start_date"]
    is_by_its_clock = is_all_day or row["is_floating"].lower() == "true"
    if is_by_its_clock:
        zone = _zone(row["timezone"]) or context.now.tzinfo
        start, due = (
            (it if is_all_day and it.time() == time() else it.astimezone(zone)).replace(tzinfo=context.now.tzinfo)
            for it in (start, due)
        )
    start, due = (it.astimezone(context.now.tzinfo) for it in (start, due))
    if is_all_day:  # several days end at the midnight after the last
        timing: dict[str, Any] = {"target_date": max(start, due - timedelta(1)).date()}
    else:
        shown = start if start.date() == due.date() else due
        timing = {"target_date": shown.date(), "target_time": shown.time()}
    if not is_open:
        return timing
    rule = rules.joined({name: it for name, it in rules.parts_of(row["repeat"]).items() if not name.startswith("TT_")})
    if next(rules.moments_after(start.replace(tzinfo=None), rule), None):
        timing["repeat"] = rule
    reminders = (it for it in _reminders(row["reminder"], start) if it > context.now or "repeat" in timing)
    return timing | {"remind_at": min(reminders, default=None)}


def _reminders(written: str, start: datetime) -> Iterator[datetime]:
    from icalendar import vDuration

    for duration in _DURATION.findall(written):
        with suppress(ValueError):
            yield start + vDuration.from_ical(duration)  # type: ignore[no-untyped-call]


def _zone(name: str) -> tzinfo | None:
    with suppress(ValueError, LookupError, OSError):
        return ZoneInfo(name)
    return None
