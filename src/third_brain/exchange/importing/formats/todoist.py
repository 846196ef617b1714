"""A Todoist project as CSV, which holds its open tasks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import PurePosixPath
from typing import Any

from third_brain.dates import find_when
from third_brain.editing import values
from third_brain.errors import InvalidInput
from third_brain.exchange.importing.copies import first_name
from third_brain.exchange.importing.entries import Entry
from third_brain.exchange.importing.record import Context, Reading, Record, Skip, each, paragraphs
from third_brain.exchange.importing.tables import Cells, Table
from third_brain.exchange.importing.written_dates import WrittenDates
from third_brain.thought import Type

_LABEL = re.compile(r"(?<!\S)@([\w/-]+)")
_PROJECT_ID = re.compile(r" \[\w+\]$")
_TOP_PRIORITY = 1
_OVERDUE_FOR = timedelta(120)


@dataclass
class _Task:
    row: dict[str, str]
    section: str
    parent: str | None
    comments: list[str] = field(default_factory=list)


def fits(table: Table) -> bool:
    return {"type", "content", "priority", "indent"}.issubset(table.names)


def read(table: Table, entry: Entry, context: Context) -> Reading:
    tasks: list[tuple[str, _Task]] = []
    section, ancestors = "", list[str]()
    for place, cells in table.rows(entry):
        try:
            row = table.named(_mended(cells, table))
        except InvalidInput as error:
            yield Skip(place, str(error))
            continue
        kind, content = row.get("type", "").strip().lower(), row.get("content", "")
        if kind == "section":
            section, ancestors = re.sub(r"^\d\ufe0f?\u20e3", "", content).strip(), []
        elif kind == "note" and tasks:
            tasks[-1][1].comments.append(content)
        elif kind == "task":
            depth = _number(row.get("indent", "")) or 1
            ancestors = [*ancestors[: depth - 1], _title(content)]
            tasks.append((place, _Task(row, section, ancestors[-2] if len(ancestors) > 1 else None)))
        elif kind != "meta":
            yield Skip(place, f"Its TYPE is {kind!r}, and it belongs to no task.")
    yield from each(tasks, lambda task: _as_record(task, entry.name, context))


def _project(file_name: str) -> str:
    return _PROJECT_ID.sub("", PurePosixPath(file_name).stem)


def _mended(cells: Cells, table: Table) -> Cells:
    """Templates written by hand leave commas in the text unquoted, which pushes words under PRIORITY."""
    if not isinstance(cells, list):
        return cells
    text, priority, indent = map(table.names.index, ("content", "priority", "indent"))
    shifts = range(len(cells) - len(table.names) + 1)
    shift = next((by for by in shifts if _number(cells[priority + by]) and _number(cells[indent + by])), 0)
    end = text + shift + 1
    return [*cells[:text], f"{table.separator} ".join(cells[text:end]), *cells[end:]]


def _as_record(task: _Task, file_name: str, context: Context) -> Record:
    row, title = task.row, values.content(_title(task.row.get("content", "")))
    date, deadline = (row.get("date") or row.get("due_date") or "").strip(), row.get("deadline", "").strip()
    phrase = date or deadline
    when = _dates(phrase, context) if phrase else {}
    if phrase and not when:
        context.remark(f"The Todoist date {phrase!r} was not understood, so it stays in its task's text.")
    project = _project(first_name(file_name))
    fields = {
        "type": Type.TASK.value,
        "topics": values.topics([project.lower(), task.section.lower(), *_LABEL.findall(row["content"])]),
        **({"priority": priority} if (priority := _number(row.get("priority", ""))) else {}),
        **({"is_important": True} if priority == _TOP_PRIORITY else {}),
        **when,
    }

    def identity_in(name: str) -> str:
        """Tasks have no ids. A download's " (1)" stays in, as it is in the receipts that are stored already."""
        return f"{_project(name)}\n{task.parent}\n{title}"

    return Record(
        content=paragraphs(
            title, row.get("description"), *task.comments, "\n".join(_asides(task, date, deadline, when))
        ),
        fields=fields,
        identity=identity_in(file_name),
        identity_in=identity_in,
        date_phrase=phrase if when else None,
    )


def _asides(task: _Task, date: str, deadline: str, when: dict[str, Any]) -> Iterator[str]:
    if task.parent:
        yield f"Part of: {task.parent}"
    if date and not when:
        yield f"Due: {date}"
    if deadline and (date or not when):
        yield f"Deadline: {deadline}"


def _number(cell: str) -> int | None:
    """A program that saved the file again may have written 2 as 2.0."""
    found = re.fullmatch(r"(\d{1,3})(?:\.0+)?", cell.strip())
    return int(found[1]) if found else None


def _title(content: str) -> str:
    return " ".join(_LABEL.sub("", content).split()).removeprefix("* ") or content.strip()


def _dates(phrase: str, context: Context) -> dict[str, Any]:
    if moment := WrittenDates(context).moment_or_none(phrase):  # a whole date, which may lie in the past
        return {"target_date": moment.date(), "target_time": moment.time() if ":" in phrase else None}
    spelled_out = re.sub(r"^ev(?:ery)?!? ", "every ", phrase, flags=re.IGNORECASE)
    when = find_when(spelled_out, context.now, context.config.date_order)
    if when is None or (spelled_out.startswith("every ") and not when.repeat):
        return {}
    # An open task's "Dec 28", read in January, has passed. "Tomorrow" and "Friday" fall on other days from back there.
    earlier = None if when.repeat else find_when(spelled_out, context.now - _OVERDUE_FOR, context.config.date_order)
    if earlier and earlier.day < when.day and f"{earlier.day:%m%d}" == f"{when.day:%m%d}":
        return {"target_date": earlier.day, "target_time": when.time}
    return {"target_date": when.day, "target_time": when.time, "remind_at": when.remind_at, "repeat": when.repeat}
