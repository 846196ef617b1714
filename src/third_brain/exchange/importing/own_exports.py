"""What the rows of `third-brain export` hold beyond anyone else's."""

import json
from collections.abc import Callable, Mapping
from datetime import date, time
from typing import Any

from dateutil.rrule import rrulestr
from pydantic import AwareDatetime, BaseModel

from third_brain.dates.repeats import FROM_DONE
from third_brain.editing import values
from third_brain.errors import InvalidInput
from third_brain.exchange.importing.written_dates import WrittenDates
from third_brain.store import thoughts
from third_brain.thought import Origin

FIELDS = (
    "confidence",
    "date_is_default",
    "target_time",
    "remind_at",
    "repeat",
    "origin",
    "source",
    "is_cleared_for_work",
)
# These name messages, files and thoughts by numbers that mean something else in another brain.
_REFERENCES = ("message_id", "files", "offered_tasks", "found_in", "successor")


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


def fields(stated: Mapping[str, Any], dates: WrittenDates) -> dict[str, Any]:
    readers: dict[str, Callable[[Any], object]] = {
        "confidence": lambda written: min(max(int(written), 0), 100),
        "date_is_default": lambda written: str(written).lower() == "true",
        "is_cleared_for_work": lambda written: str(written).lower() == "true",
        "target_time": time.fromisoformat,
        "remind_at": dates.moment,
        "repeat": lambda written: rrulestr(written.removesuffix(f";{FROM_DONE}"), ignoretz=True) and written,
        "origin": lambda written: values.choice("origin", written, Origin),
        "source": str,
    }
    return {name: readers[name](value) for name, value in stated.items()}


def details(written: Any) -> dict[str, Any]:
    if not written:
        return {}
    try:
        written = json.loads(written) if isinstance(written, str) else written  # in a CSV cell
        _Details.model_validate(written)
    except ValueError:
        raise InvalidInput("Its `details` are not as they were exported. Export it again, or take them out.") from None
    return {name: value for name, value in written.items() if name not in (*_REFERENCES, *thoughts.FIELDS)}
