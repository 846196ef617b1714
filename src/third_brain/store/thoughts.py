"""Reading and inserting thoughts."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields
from datetime import date, datetime, time
from typing import Any, Literal

from third_brain.errors import UnknownThought
from third_brain.store.database import Call, Database, to_json
from third_brain.thought import EVERYTHING, Filter, Item, Thought

Order = Literal["newest", "oldest", "due", "last due", "number"]
PAGE_SIZE = 2000
PAGE_BYTES = 4_000_000  # a page of long conversations must still come within Supabase's 8 seconds
FIELDS = frozenset(field.name for field in fields(Thought)) - {"details"}
_COLUMNS = ("seq_id", "content", "created_at", "updated_at")
_LARGEST_NUMBER = 2**63 - 1


def from_row(row: Mapping[str, Any]) -> Thought:
    """A Thought from SQL's thought_json."""
    known = {name: value for name, value in row.items() if name in FIELDS}
    known.update(
        created_at=datetime.fromisoformat(row["created_at"]),
        updated_at=datetime.fromisoformat(row["updated_at"]),
        target_date=row["target_date"] and date.fromisoformat(row["target_date"]),
        remind_at=row["remind_at"] and datetime.fromisoformat(row["remind_at"]),
        # Labels do not cover these, and other programs may have written anything there.
        target_time=_time_or_none(row.get("target_time")),
        confidence=_percentage(row.get("confidence")),
        repeat=row["repeat"] if isinstance(row.get("repeat"), str) else None,
        title=row["title"] if isinstance(row.get("title"), str) else "",
        list_name=row["list_name"] if isinstance(row.get("list_name"), str) else None,
        items=_items(row.get("items")),
        is_event=row.get("is_event") is True,
        is_important=row.get("is_important") is True,
    )
    return Thought(**known, details={name: value for name, value in row.items() if name not in FIELDS})


def with_values(thought: Thought, values: Mapping[str, Any]) -> Thought:
    """The thought with some fields replaced by JSON values, as its history holds them."""
    own = json.loads(to_json({name: getattr(thought, name) for name in FIELDS}))
    return from_row({**thought.details, **own, **values})


def get(database: Database, seq_ids: Iterable[int]) -> list[Thought]:
    """Those that exist, in the order asked for."""
    wanted = [seq_id for seq_id in seq_ids if abs(seq_id) <= _LARGEST_NUMBER]
    return [from_row(row) for row in database.read("get_thoughts", seq_ids=wanted)] if wanted else []


def all_of(database: Database, seq_ids: Sequence[int]) -> list[Thought]:
    """As `get`, but a missing one raises UnknownThought."""
    found = get(database, seq_ids)
    if missing := set(seq_ids) - {thought.seq_id for thought in found}:
        raise UnknownThought(min(missing))
    return found


def one(database: Database, seq_id: int) -> Thought:
    return all_of(database, [seq_id])[0]


def page(
    database: Database, where: Filter = EVERYTHING, *, order: Order = "newest", limit: int, offset: int = 0
) -> list[Thought]:
    """One page. "due" puts stated dates first, then default ones, then the undated."""
    rows = database.read("list_thoughts", filter=where, order=order, limit=limit, offset=offset)
    return [from_row(row) for row in rows]


def numbers(database: Database, where: Filter, order: Order) -> list[int]:
    """Of every match, which costs little next to fetching them."""
    return list(database.read("list_numbers", filter=where, order=order))


def stream(database: Database, where: Filter = EVERYTHING) -> Iterator[Thought]:
    """Every match in number order, fetched a page at a time."""
    after = 0
    while True:
        rows = database.read(
            "list_thoughts", filter=where, order="number", limit=PAGE_SIZE, after=after, bytes=PAGE_BYTES
        )
        yield from map(from_row, rows)
        if len(rows) < PAGE_SIZE and sum(len(row["content"].encode()) for row in rows) < PAGE_BYTES:
            return
        after = rows[-1]["seq_id"]


def newest(database: Database, where: Filter, limit: int | None) -> list[Thought]:
    if limit is not None and limit <= PAGE_SIZE:
        return page(database, where, limit=limit)
    matches = sorted(stream(database, where), key=lambda it: (it.created_at, it.seq_id), reverse=True)
    return matches[:limit]


def count(database: Database, where: Filter = EVERYTHING) -> int:
    return int(database.read("count_thoughts", filter=where))


def common_topics(database: Database, limit: int = 60, among_latest: int = 2000) -> list[str]:
    return list(database.read("common_topics", limit=limit, among_latest=among_latest))


def reserve_numbers(database: Database, how_many: int) -> list[int]:
    return list(database.read("reserve_numbers", count=how_many))


def insert(thoughts: Sequence[Thought]) -> Call:
    return Call("insert_thoughts", thoughts=[_as_row(thought) for thought in thoughts])


def _as_row(thought: Thought) -> dict[str, Any]:
    values = {name: getattr(thought, name) for name in FIELDS}
    columns = {name: values.pop(name) for name in _COLUMNS}
    values |= {name: None for name in ("items", "is_event", "is_important") if not values[name]}
    values["title"] = thought.title if thought.has_own_title else None
    metadata = {name: value for name, value in values.items() if value is not None or name == "target_date"}
    return {**columns, "metadata": {**thought.details, **metadata}}


def _items(written: object) -> list[Item]:
    entries = (it for it in written if isinstance(it, dict)) if isinstance(written, list) else ()
    return [Item(it["text"], it.get("done") is True) for it in entries if isinstance(it.get("text"), str)]


def _time_or_none(written: object) -> time | None:
    if isinstance(written, str):
        with suppress(ValueError):
            return time.fromisoformat(written)
    return None


def _percentage(written: object) -> int:
    if not isinstance(written, int | float):
        return 100
    return round(written * 100 if isinstance(written, float) and written <= 1 else written)
