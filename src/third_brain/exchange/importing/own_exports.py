"""What the rows of `third-brain export` hold beyond anyone else's."""

import json
from collections.abc import Callable, Mapping
from datetime import date, time
from typing import Any

from dateutil.rrule import rrulestr
from pydantic import AwareDatetime, BaseModel, TypeAdapter

from third_brain.dates.repeats import FROM_DONE
from third_brain.editing import values
from third_brain.errors import InvalidInput
from third_brain.exchange.importing.written_dates import WrittenDates
from third_brain.store import thoughts
from third_brain.text import storable
from third_brain.thought import Item, Origin, default_title

FIELDS = (
    "confidence",
    "date_is_default",
    "target_time",
    "remind_at",
    "repeat",
    "origin",
    "source",
    "is_cleared_for_work",
    "title",
    "items",
    "list_name",
    "is_event",
    "is_important",
)
_ONCE_DETAILS = ("title", "is_event")  # in version 0.1.0
# These name messages, files and thoughts by numbers that mean something else in another brain.
_REFERENCES = ("message_id", "files", "unread", "offered_tasks", "found_in", "successor", "replaces")
_ITEMS = TypeAdapter(list[Item])


class _Snooze(BaseModel):
    until: AwareDatetime
    usual: AwareDatetime | None


class _Usual(BaseModel):
    day: date
    time: time | None
    reminders: list[AwareDatetime]


class _Details(BaseModel):
    """Those that reminders rely on."""

    repeat_skips: list[tuple[date, date]] | None = None
    repeat_snooze: _Snooze | None = None
    repeat_usual: _Usual | None = None
    planned_reminders: list[AwareDatetime] | None = None


def fields(stated: Mapping[str, Any], written_details: Any, content: str, dates: WrittenDates) -> dict[str, Any]:
    """With its details. Defaults are left unsaid, so that a row is the same whichever version exported it."""
    details = _details(written_details)
    earlier = {name: value for name in _ONCE_DETAILS if (value := details.pop(name, None))}
    unsaid = {"title": default_title(content), "items": [], "is_event": False, "is_important": False}
    read = _read({**earlier, **stated}, dates)
    return details | {name: value for name, value in read.items() if value != unsaid.get(name)}


def _read(stated: Mapping[str, Any], dates: WrittenDates) -> dict[str, Any]:
    readers: dict[str, Callable[[Any], object]] = {
        "confidence": lambda written: min(max(int(written), 0), 100),
        **dict.fromkeys(("date_is_default", "is_cleared_for_work", "is_event", "is_important"), _is_true),
        "target_time": time.fromisoformat,
        "remind_at": dates.moment,
        "repeat": lambda written: rrulestr(written.removesuffix(f";{FROM_DONE}"), ignoretz=True) and written,
        "origin": lambda written: values.choice("origin", written, Origin),
        "source": str,
        **dict.fromkeys(("title", "list_name"), lambda written: storable(str(written))),
        "items": _items,
    }
    return {name: readers[name](value) for name, value in stated.items()}


def _details(written: Any) -> dict[str, Any]:
    if not written:
        return {}
    try:
        written = json.loads(written) if isinstance(written, str) else written  # in a CSV cell
        _Details.model_validate(written)
    except ValueError:
        raise InvalidInput("Its `details` are not as they were exported. Export it again, or take them out.") from None
    left_out = {*_REFERENCES, *thoughts.FIELDS} - set(_ONCE_DETAILS)
    return {name: value for name, value in written.items() if name not in left_out}


def _is_true(written: object) -> bool:
    return str(written).lower() == "true"


def _items(written: Any) -> list[Item]:
    try:
        items = _ITEMS.validate_json(written) if isinstance(written, str) else _ITEMS.validate_python(written)
    except ValueError:
        raise InvalidInput("Its `items` are not as they were exported. Export it again, or take them out.") from None
    return [Item(storable(item.text), item.done) for item in items]
