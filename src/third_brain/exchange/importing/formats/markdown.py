"""A Markdown note, as Obsidian and web clippers write them: front matter, tags, wikilinks and tick boxes."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

import yaml

from third_brain.editing import values
from third_brain.exchange.importing import checklists, rows
from third_brain.exchange.importing.entries import Entry
from third_brain.exchange.importing.formats import obsidian_tasks
from third_brain.exchange.importing.record import Context, NothingToKeep, Reading, Record, paragraphs
from third_brain.exchange.importing.written_dates import WrittenDates
from third_brain.text import fold
from third_brain.thought import Type

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?P<block>(?:.*\n){0,500}?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_PROPERTY = re.compile(r"^(?P<name>[^\s:#-][^:\n]{0,80}):(?P<value>.*(?:\n(?:[ \t-].*|(?=\n)))*)", re.MULTILINE)
_CODE = re.compile(r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)|`[^`\n]*`|^(?: {4}|\t)(?![ \t]*[-*+\d])[^\n]*", re.M | re.S)
_TAG = re.compile(r"(?<!\S)#(?![\d/-]+\b)(\w[\w/-]{0,60})")
_WIKILINK = re.compile(r"(?<!!)\[\[([^\[\]|#^\n]{1,200})[^\[\]\n]{0,300}\]\]")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_LONGEST_PROPERTY = 10_000

Properties = dict[str, list[str]]


def read(entry: Entry, context: Context) -> Reading:
    text = entry.text()
    properties, body = _split(text)
    if not body.strip() and not properties:
        raise NothingToKeep("It is empty.")
    path, dates = PurePosixPath(entry.name), WrittenDates(context)
    prose = _CODE.sub("", body)
    links = _WIKILINK.findall("\n".join([prose, *(item for items in properties.values() for item in items)]))
    stated_title = _take(properties, str, "title")
    created_at = _take(properties, dates.moment_or_none, "created_at", "created", "date_created", "date")
    day_in_name = _DAY.match(path.stem)
    fields = {
        **_labels(properties, dates, context),
        "topics": values.topics([*_tags(properties), *_TAG.findall(prose), path.parent.name.lower()]),
        "title": stated_title or path.stem,
        "links": values.topics(links),
    }
    rest = "\n".join(f"{name}: {', '.join(items)}" for name, items in properties.items())
    heading = _heading(stated_title, path.stem, body)
    content = paragraphs(heading, body, rest)
    plain_boxes = [box for box in checklists.boxes_in(body) if not obsidian_tasks.as_task(box)]
    fields |= checklists.fields(plain_boxes, content, stated_title or path.stem)
    note = Record(
        content=content,
        fields={name: value for name, value in fields.items() if value},
        created_at=created_at or dates.moment_or_none(day_in_name and day_in_name[0]) or entry.modified_at,
        source_id=entry.name,
        is_whole_file=True,
        as_written=text,
        is_named_by_file=bool((heading and not stated_title) or (day_in_name and not created_at)),
        is_note=True,
    )
    yield note
    yield from obsidian_tasks.records(note, context)


def _split(text: str) -> tuple[Properties, str]:
    """Front matter and body. Each property is read alone, so that one that is not YAML spoils no other."""
    found = _FRONT_MATTER.match(text)
    if not found:
        return {}, text
    leftovers = [line for line in _PROPERTY.sub("", found["block"]).splitlines() if line.strip()]
    is_prose = any(not line.lstrip().startswith("#") for line in leftovers)
    if is_prose or (leftovers and not _PROPERTY.search(found["block"])):  # words or a heading between two rules
        return {}, text
    properties: Properties = {}
    for written in _PROPERTY.finditer(found["block"]):
        properties.setdefault(rows.column_name(written["name"]), []).extend(_items(written["value"]))
    return {name: items for name, items in properties.items() if items}, text[found.end() :]


def _items(written: str) -> list[str]:
    value: Any = written
    is_bare = written.lstrip().startswith(("[[", "#"))  # YAML would read a list of lists, or a comment
    if len(written) <= _LONGEST_PROPERTY and not is_bare:
        with suppress(yaml.YAMLError, RecursionError):
            value = yaml.load(f"value: {written}", yaml.BaseLoader)["value"]  # every scalar stays text
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        items = [" ".join(written.split())]
    return [item.strip() for item in items if item.strip() not in ("", "null", "~")]


def _take(properties: Properties, read_value: Callable[[str], Any], *names: str) -> Any:
    """The first of these properties that makes sense, which then leaves the note's text."""
    for name in names:
        if len(properties.get(name, ())) == 1 and (value := read_value(properties[name][0])):
            del properties[name]
            return value
    return None


def _labels(properties: Properties, dates: WrittenDates, context: Context) -> Mapping[str, Any]:
    kind = _take(properties, _type, "type")
    domain = _take(properties, lambda written: rows.known_domain(written, context.config), "domain")
    if kind != Type.TASK:  # "status: review" on an ordinary note is the vault's own business
        return {"type": kind, "domain": domain}
    due = _take(properties, dates.moment_or_none, "target_date", "due", "due_date")
    status = _take(properties, rows.known_status, "status")
    return {"type": kind, "domain": domain, "status": status, "target_date": due and due.date()}


def _type(written: str) -> str | None:
    """A vault's "type: project" marks a page about one, which must not fill the briefing."""
    kind = rows.known_type(written)
    return kind if kind in (Type.TASK, Type.IDEA, Type.NOTE) else None


def _tags(properties: Properties) -> list[str]:
    written = (item for name in ("tags", "tag", "topics") for item in properties.pop(name, ()))
    return [tag.strip(" #[]") for item in written for tag in re.split(r",|\s+(?=#)", item)]


def _heading(stated_title: str | None, file_name: str, body: str) -> str | None:
    """In a vault the file's name is the title, and often the only place that names the subject."""
    first_line = body.lstrip().partition("\n")[0]
    if stated_title is None and first_line.startswith("# "):
        return None
    title = stated_title or file_name
    return None if fold(first_line.lstrip("# ").strip()) == fold(title) else title
