"""JSON Lines and CSV, both of which import again to the same thoughts."""

import csv
import re
from collections.abc import Iterable
from dataclasses import fields
from datetime import date, time
from typing import Any, TextIO

from third_brain.store.database import to_json
from third_brain.thought import Thought

_FIRST = ("seq_id", "content", "type", "domain", "status", "topics", "target_date")
COLUMNS = (*_FIRST, *(field.name for field in fields(Thought) if field.name not in _FIRST))
# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*(?:\s*[=+@＝＋＠－-]|[\t\r\n])")


def write_jsonl(thoughts: Iterable[Thought], out: TextIO) -> None:
    for thought in thoughts:
        out.write(to_json({name: getattr(thought, name) for name in COLUMNS}) + "\n")


def write_csv(thoughts: Iterable[Thought], out: TextIO) -> None:
    """Safe to open in a spreadsheet. `out` must not translate newlines."""
    out.write("\ufeff")  # or Excel takes it for a legacy code page
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    writer.writerows([guarded(_cell(getattr(thought, name))) for name in COLUMNS] for thought in thoughts)


def without_guard(cell: str) -> str:
    """A cell that `write_csv` wrote, as it was before."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def guarded(cell: str) -> str:
    """A cell that no spreadsheet runs."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _cell(value: Any) -> str:
    if isinstance(value, list):
        is_plain = all(isinstance(it, str) and re.fullmatch(r"\w(?:[\w /-]*\w)?", it) for it in value)
        return ", ".join(value) if is_plain else to_json(value)
    if isinstance(value, dict):
        return to_json(value) if value else ""
    if isinstance(value, date | time):
        return value.isoformat()
    return "" if value is None else str(value)
