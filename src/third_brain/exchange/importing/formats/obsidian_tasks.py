"""Lines of a note as the Obsidian Tasks plug-in writes them: `- [ ] Order seed potatoes ⏫ 📅 2027-03-12`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

from third_brain.dates import find_when
from third_brain.dates.repeats import FROM_DONE
from third_brain.editing import values
from third_brain.exchange.importing.checklists import Box, boxes_in
from third_brain.exchange.importing.record import Context, Record, paragraphs
from third_brain.masking import gives_away
from third_brain.thought import Status, Type, default_title

_DATES = {
    **dict.fromkeys("📅📆🗓", "due"),
    **dict.fromkeys("⏳⌛", "scheduled"),
    "🛫": "start",
    "➕": "created",
    "✅": "completion",
    "❌": "cancelled",
}
_PRIORITIES = {"🔺": "highest", "⏫": "high", "🔼": "medium", "🔽": "low", "⏬": "lowest"}
_PLANNED = ("due", "scheduled", "start")  # the first that it has is its date
_FIELD = re.compile(
    rf"(?P<sign>[{''.join(_DATES)}])\ufe0f? *(?P<day>\d{{4}}-\d\d-\d\d)"
    rf"|(?P<priority>[{''.join(_PRIORITIES)}])\ufe0f?"
    r"|🔁\ufe0f? *(?P<repeat>every [a-zA-Z0-9, !]+)"
    r"|[🆔⛔🏁]\ufe0f? *[\w,-]+| \^[a-zA-Z0-9-]+$|(?<!\S)(?P<filter>#task)(?!\S)"
    # The plug-in's other format, Dataview's.
    rf"|[\[(](?P<name>{'|'.join(_DATES.values())}|priority|repeat):: *(?P<value>[^\])]{{1,100}})[\])]"
)
_TAG = re.compile(r"(?<!\S)#(?![\d/-]+\b)(\w[\w/-]{0,60})")


@dataclass(frozen=True)
class Task:
    words: str  # without its fields
    status: Status
    fields: Mapping[str, str]

    def day(self, *names: str) -> date | None:
        return next(filter(None, (_day(self.fields.get(name, "")) for name in names)), None)


def as_task(box: Box) -> Task | None:
    """None for a plain tick box, which is an item of its note."""
    fields: dict[str, str] = {}

    def take(found: re.Match[str]) -> str:
        if found["sign"] and not _day(found["day"]):
            return found[0]
        if found["sign"] or found["name"]:
            fields[found["name"] or _DATES[found["sign"]]] = found["day"] or found["value"].strip()
        elif found.lastgroup:
            fields[found.lastgroup] = _PRIORITIES.get(found["priority"], found[found.lastgroup].strip(" ,"))
        return " "

    words = " ".join(_FIELD.sub(take, box.text).split())
    if not words or fields.keys().isdisjoint((*_PLANNED, "priority", "repeat", "filter")):
        return None
    return Task(words, Status.DONE if box.is_ticked else Status.CANCELLED if box.mark == "-" else Status.NEW, fields)


def tasks_in(text: str) -> dict[str, Task]:
    """By what makes each the same task next time: its words, and among those alike, its place by date."""
    alike: dict[str, list[Task]] = {}
    for task in filter(None, map(as_task, boxes_in(text))):
        alike.setdefault(task.words, []).append(task)
    return {
        f"task {place} {words}": task for words, tasks in alike.items() for place, task in enumerate(_current(tasks))
    }


def records(note: Record, context: Context) -> Iterator[Record]:
    for identity, task in tasks_in(note.content).items():
        if gives_away(task.words, note.content):  # a password is known by the words before it
            continue
        fields = {
            "type": Type.TASK.value,
            "status": task.status.value,
            "title": default_title(_TAG.sub("", task.words).strip() or task.words),
            "domain": note.fields.get("domain"),
            "topics": values.topics([*_TAG.findall(task.words), *note.fields.get("topics", ())]),
            "is_important": task.fields.get("priority") in ("highest", "high"),
            "target_date": task.day(*_PLANNED),
        }
        repeat = task.fields.get("repeat") if task.status == Status.NEW else None
        repeating = _repeating(repeat, task.day(*_PLANNED), context) if repeat else {}
        if repeat and not repeating:
            context.remark(f"The repeat {repeat!r} was not understood, so it stays in its task's text.")
        unread = f"Repeats {repeat}" if repeat and not repeating else None
        yield Record(
            content=paragraphs(task.words, unread, f"In: {note.fields['title']}"),
            fields={name: value for name, value in (fields | repeating).items() if value},
            created_at=_moment(task.day("created"), context) or note.created_at,
            edited_at=_moment(task.day("completion", "cancelled"), context),
            source_id=note.source_id,
            identity=identity,
            is_whole_file=True,
            is_task_of_note=True,
            date_phrase=repeat if repeating and not fields["target_date"] else None,
        )


def _current(alike: list[Task]) -> list[Task]:
    """Ticking a repeat leaves its line behind and adds one for the next time. Here they are one thought."""
    tasks = sorted(alike, key=lambda it: it.day(*_PLANNED) or date.max)
    repeats = [it for it in tasks if "repeat" in it.fields]
    standing = [it for it in repeats if it.status == Status.NEW] or repeats[-1:]
    return [*standing, *(it for it in tasks if "repeat" not in it.fields)]


def _repeating(phrase: str, due: date | None, context: Context) -> dict[str, Any]:
    plain = phrase.removesuffix(" when done")
    if due and re.fullmatch(rf"every {due:%B} on the {due.day}\w\w", plain, re.IGNORECASE):
        plain = "every year"
    when = find_when(plain, _moment(due, context) or context.now, context.config.date_order)
    if when is None or not when.repeat or when.rest:
        return {}
    rule = when.repeat
    if phrase.endswith(" when done") and " on " not in plain and "BYDAY" not in rule:
        rule = f"{rule.partition(';BY')[0]};{FROM_DONE}"
    return {"repeat": rule, "target_date": due or when.day}


def _moment(day: date | None, context: Context) -> datetime | None:
    return datetime.combine(day, time(), context.now.tzinfo) if day else None


def _day(written: str) -> date | None:
    with suppress(ValueError):
        return day if 1000 < (day := date.fromisoformat(written)).year < 9000 else None
    return None
