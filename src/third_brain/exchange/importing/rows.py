"""A row of JSON Lines or CSV as a record."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from third_brain.config import Config
from third_brain.editing import values
from third_brain.errors import InvalidInput
from third_brain.exchange.importing import own_exports
from third_brain.exchange.importing.record import Context, Record
from third_brain.exchange.importing.written_dates import WrittenDates
from third_brain.text import excerpt, fold
from third_brain.thought import Status, Type

_COLUMNS = {
    "content": (),
    "source_id": ("id",),
    "thread": (),
    "created_at": ("created", "date"),
    "type": (),
    "domain": (),
    "status": (),
    "topics": ("topic", "tags"),
    "target_date": ("due", "due_date"),
}
_EXPORTED = ("seq_id", "updated_at", "date_is_default", "target_time", "remind_at")
_NAMES = {name.replace("_", ""): name for name in (*_COLUMNS, *_EXPORTED)}
_STATUSES = {
    **{status.lower(): status for status in Status},
    **dict.fromkeys(("open", "todo", "to do", "pending", "active", "in progress", "not started"), Status.NEW),
    **dict.fromkeys(("complete", "completed", "finished", "closed"), Status.DONE),
    "canceled": Status.CANCELLED,
}
_TYPES = {**{kind.lower(): kind for kind in Type}, **dict.fromkeys(("todo", "to do", "tasks"), Type.TASK)}
_NO_VALUE = ("", "null", "none", "n/a", "#n/a", "na", "nan", "nat", "-", "–", "—", "\\n")

Row = Mapping[str, Any]


@lru_cache(maxsize=256)
def column_name(written: str) -> str:
    """ "Created At" and "createdAt" are both created_at."""
    plain = re.sub(r"\W+", "_", fold(written)).strip("_")
    return _NAMES.get(plain.replace("_", ""), plain)


def is_known_column(name: str) -> bool:
    return name in _COLUMNS or any(name in others for others in _COLUMNS.values())


def is_exported(names: Iterable[str]) -> bool:
    """Whether these are the columns that `third-brain export` writes."""
    return set(_EXPORTED).issubset(names)


def dates_in(rows: Iterable[Row]) -> Iterator[object]:
    return (_value(row, name) for row in rows for name in ("created_at", "target_date"))


def as_record(row: Row, dates: WrittenDates, context: Context) -> Record:
    content = row.get("content")
    if isinstance(content, bool) or not isinstance(content, str | int | float) or not str(content).strip():
        raise InvalidInput("It has no text under `content`.")
    created_at, source_id = _value(row, "created_at"), _text(_value(row, "source_id"))
    readers: dict[str, Any] = {
        "thread": _text,
        "type": lambda written: _type(written, context),
        "domain": lambda written: known_domain(written, context.config) or _text(written),
        "status": _status,
        "topics": _topics,
        "target_date": dates.day,
    }
    fields = {name: read(value) for name, read in readers.items() if (value := _value(row, name)) is not None}
    number = int(row["seq_id"]) if is_exported(row) and _value(row, "seq_id") else None
    return Record(
        content=str(content),
        fields=fields if number is None else {"target_date": None} | fields | _exported_fields(row, dates),
        created_at=None if created_at is None else dates.moment(created_at),
        edited_at=None if number is None else dates.moment_or_none(row["updated_at"]),
        source_id=source_id,
        identity=None if number is None else f"#{number} {created_at}",
        alias=None if number is None else f"Third Brain #{number} {created_at} {content}",
        exported_as=number,
    )


def known_type(written: object) -> str | None:
    kind = _TYPES.get(_label(written))
    return kind.value if kind else None


def known_status(written: object) -> str | None:
    status = _STATUSES.get(_label(written))
    return status.value if status else None


def known_domain(written: object, config: Config) -> str | None:
    return next((name for name in config.domains if _label(name) == _label(written)), None)


def _label(written: object) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(str(written)))) or str(written)


def _type(written: object, context: Context) -> str:
    if (kind := known_type(written)) is None:
        context.remark(f"Rows of the unknown type {excerpt(str(written), 40)!r} became Notes.")
    return kind or Type.NOTE.value


def _value(row: Row, name: str) -> Any:
    for column in (name, *_COLUMNS.get(name, ())):
        if column in row:
            value = row[column]
            is_blank = isinstance(value, str) and value.strip().lower() in _NO_VALUE
            return None if is_blank and not (value and is_exported(row)) else value  # our exports mean what they say
    return None


def _text(value: object) -> str | None:
    if value is None:
        return None
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
    if len(text) > 500:
        raise InvalidInput(f"{excerpt(text, 40)!r} is too long for an id, a thread or a domain.")
    return text


def _status(written: object) -> str:
    return known_status(written) or values.choice("status", written, Status)


def _topics(written: object) -> list[str]:
    if isinstance(written, str) and written.lstrip().startswith("["):
        with suppress(ValueError):
            written = json.loads(written)
    if not isinstance(written, list):
        written = [name.strip(" []'\"") for name in re.split(r"[,;|\n]", str(written))]
    return values.topics([str(name) for name in written if name is not None])


def _exported_fields(row: Row, dates: WrittenDates) -> dict[str, Any]:
    stated = {name: value for name in own_exports.FIELDS if (value := _value(row, name)) is not None}
    return own_exports.fields(stated, row.get("details"), str(row["content"]), dates)
