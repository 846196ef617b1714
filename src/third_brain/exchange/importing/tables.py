"""Finding the table in a CSV file, whatever its separator and whatever stands above its header."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from third_brain.errors import InvalidInput
from third_brain.exchange.importing.entries import LARGEST_WHOLE, Entry
from third_brain.exchange.importing.rows import column_name

_SEPARATORS = ",;\t|"
_FENCE = "```"  # closes a table copied from an assistant
_LINES_ABOVE_HEADER = 30

Cells = list[str] | csv.Error


@dataclass(frozen=True)
class Table:
    separator: str
    names: list[str]
    header_line: int

    def rows(self, entry: Entry) -> Iterator[tuple[str, Cells]]:
        """The rows under the header, with their places. Empty rows and repeats of the header are left out."""
        csv.field_size_limit(LARGEST_WHOLE)
        lines = islice(entry.lines(), self.header_line, None)
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
        while True:
            first = self.header_line + reader.line_num + 1
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                last = self.header_line + reader.line_num
                yield f"line {first}" if first == last else f"lines {first} to {last}", error
                continue
            if "".join(cells).strip() not in ("", _FENCE) and not self._is_header(cells):
                yield f"line {first}", cells

    def named(self, cells: Cells) -> dict[str, str]:
        if isinstance(cells, csv.Error):
            raise InvalidInput('Its quotation marks do not pair up. Inside a quoted cell, write " as "".')
        if len(self.names) == 1:
            return {self.names[0]: self.separator.join(cells)}
        if any(cell.strip() for cell in cells[len(self.names) :]):
            raise InvalidInput(
                f"It has {len(cells)} cells under {len(self.names)} headings. "
                f"Put quotation marks around text that holds {self.separator!r}."
            )
        return dict(zip(self.names, cells, strict=False))

    def _is_header(self, cells: list[str]) -> bool:
        return len(cells) == len(self.names) > 1 and all(
            len(cell) < 80 and column_name(cell) == name for cell, name in zip(cells, self.names, strict=True)
        )


def find_table(entry: Entry) -> Table | None:
    """The table whose header names a `content` column, if there is one."""
    for number, line in enumerate(entry.head.splitlines()[:_LINES_ABOVE_HEADER], 1):
        text = line[:10_000].decode(errors="replace")
        # A lone column is split at tabs, which leaves the commas and spaces of its text as they are.
        for separator in sorted(_SEPARATORS, key=lambda it: (-text.count(it), it != "\t")):
            names = [column_name(cell) for cell in next(csv.reader([text], delimiter=separator))]
            if "content" in names:
                return Table(separator, names, number)
    return None
