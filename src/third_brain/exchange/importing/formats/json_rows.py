"""JSON Lines, or a JSON array, of objects with `content`."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from third_brain.errors import InvalidInput
from third_brain.exchange.importing import json_values, rows
from third_brain.exchange.importing.entries import Entry
from third_brain.exchange.importing.record import Context, Reading, each
from third_brain.exchange.importing.written_dates import WrittenDates


def read(entry: Entry, context: Context) -> Reading:
    dates = WrittenDates(context, lambda: rows.dates_in(_sound_rows(entry)))
    return each(_items(entry), lambda item: rows.as_record(_row(item), dates, context))


def _items(entry: Entry) -> Iterator[tuple[str, Any]]:
    first_line = entry.head.lstrip().partition(b"\n")[0].strip()
    spans_lines = first_line == b"{" or (first_line.startswith(b"[") and b"]\n{" not in entry.head)
    return json_values.items(entry, "item") if spans_lines else json_values.numbered_lines(entry)


def _row(item: object) -> rows.Row:
    value = json_values.parse(item) if isinstance(item, str) else item
    if not isinstance(value, dict):
        raise InvalidInput('It should be an object, like {"content": "..."}.')
    return {rows.column_name(name): field for name, field in value.items()}


def _sound_rows(entry: Entry) -> Iterator[rows.Row]:
    for _, item in _items(entry):
        with suppress(InvalidInput):
            yield _row(item)
