"""CSV with a `content` column."""

from collections.abc import Iterator
from contextlib import suppress

from third_brain.errors import InvalidInput
from third_brain.exchange.exporting.rows import without_guard
from third_brain.exchange.importing import rows
from third_brain.exchange.importing.entries import Entry
from third_brain.exchange.importing.record import Context, Reading, Record, each
from third_brain.exchange.importing.tables import Cells, Table
from third_brain.exchange.importing.written_dates import WrittenDates


def read(table: Table, entry: Entry, context: Context) -> Reading:
    dates = WrittenDates(context, lambda: rows.dates_in(_sound_rows(table, entry)))
    is_guarded = rows.is_exported(table.names)

    def convert(cells: Cells) -> Record:
        row = table.named(cells)
        if is_guarded:
            row = {name: without_guard(cell) for name, cell in row.items()}
        elif "content" in row:
            row["content"] = row["content"].replace("\r\n", "\n")
        return rows.as_record(row, dates, context)

    return each(table.rows(entry), convert)


def _sound_rows(table: Table, entry: Entry) -> Iterator[rows.Row]:
    for _, cells in table.rows(entry):
        with suppress(InvalidInput):
            yield table.named(cells)
