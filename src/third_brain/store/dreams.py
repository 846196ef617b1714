"""What dreams have read, how far they have got, and their log."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from third_brain.store import thoughts
from third_brain.store.database import Call, Database
from third_brain.thought import Thought

Row = dict[str, Any]
PAGE_SIZE = 500


class Tie(NamedTuple):
    other: int
    similarity: float
    shared_words: float  # 0 to 1


def pages(
    database: Database, function: str, *, key: str = "seq_id", after: object = 0, limit: int = PAGE_SIZE, **more: object
) -> Iterator[list[Row]]:
    """The results of a function that pages by key."""
    while rows := database.read(function, after=after, limit=limit, **more):
        after = rows[-1][key]
        yield rows
        if len(rows) < limit:
            return


def lease(database: Database, holder: str, seconds: float, dead: str | None = None) -> str:
    return str(database.read("lease_dream", holder=holder, seconds=seconds, dead=dead))


def release(database: Database, holder: str) -> None:
    database.read("release_dream", holder=holder)


def mark(database: Database, name: str) -> str | None:
    value: str | None = database.read("get_dream_mark", name=name)
    return value


def set_mark(name: str, value: object) -> Call:
    return Call("set_dream_mark", name=name, value=str(value))


def update_statistics(database: Database) -> None:
    database.read("update_dream_statistics")


def log(at: datetime, report: object) -> Call:
    return Call("log_dream", at=at, report=report)


def latest(database: Database, limit: int) -> list[tuple[datetime, Row]]:
    rows = database.read("latest_dreams", limit=limit)
    return [(datetime.fromisoformat(row["dreamt_at"]), row["report"]) for row in rows]


def unread(database: Database) -> Iterator[list[tuple[Thought, str]]]:
    """Pages of new and changed thoughts, each with its checksum."""
    for rows in pages(database, "unread_thoughts"):
        yield [(thoughts.from_row(row), row["gist_checksum"]) for row in rows]


def put_gists(gists: Sequence[object]) -> Call:
    return Call("put_gists", gists=gists)


def without_neighbours(database: Database) -> list[int]:
    return [row["seq_id"] for rows in pages(database, "thoughts_without_neighbours", limit=10_000) for row in rows]


def put_neighbours(nearest: Mapping[int, Sequence[tuple[int, float]]]) -> Call:
    rows = [
        {"seq_id": seq_id, "others": [it[0] for it in near], "similarities": [round(it[1], 3) for it in near]}
        for seq_id, near in nearest.items()
    ]
    return Call("put_neighbours", rows=rows)


def ties(database: Database, seq_ids: Sequence[int]) -> Iterator[tuple[int, list[Tie]]]:
    """Each thought with its current neighbours, nearest first."""
    for page in chunks(seq_ids):
        for seq_id, near in database.read("ties_of", seq_ids=page).items():
            yield int(seq_id), [Tie(*tie) for tie in near]


def filed(database: Database) -> Iterator[Row]:
    for rows in pages(database, "filed_thoughts", limit=5000):
        yield from rows


def chunks(items: Sequence[Any], size: int = PAGE_SIZE) -> Iterator[Sequence[Any]]:
    return (items[start : start + size] for start in range(0, len(items), size))
