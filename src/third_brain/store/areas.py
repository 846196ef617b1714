"""Areas, and the thoughts placed in them."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from third_brain.store import thoughts
from third_brain.store.database import Call, Database
from third_brain.store.dreams import Row, pages
from third_brain.thought import Thought


def every(database: Database) -> list[Row]:
    return list(database.read("list_areas"))


def has_unplaced(database: Database) -> bool:
    return bool(database.read("has_unplaced_thoughts"))


def placements(database: Database) -> Iterator[Row]:
    for rows in pages(database, "list_placements", limit=10_000):
        yield from rows


def naming_material(database: Database, seq_ids: Sequence[int]) -> list[Row]:
    return list(database.read("naming_material", seq_ids=seq_ids))


def add(database: Database, name: str, parent_id: int | None, at: datetime) -> int:
    return int(database.write("add_area", name=name, parent_id=parent_id, at=at))


def place(rows: Sequence[Row], at: datetime) -> Call:
    return Call("place_thoughts", rows=rows, at=at)


def drop_thin(smallest: int) -> Call:
    return Call("drop_thin_areas", smallest=smallest)


def measure(area_id: int, *, idle_minutes: float, least_minutes: float, least_similarity: float) -> Call:
    limits = {"idle_minutes": idle_minutes, "least_minutes": least_minutes, "least_similarity": least_similarity}
    return Call("measure_area", id=area_id, **limits)


def decide(area_id: int, state: str, name: str | None = None) -> Call:
    return Call("decide_area", id=area_id, state=state, name=name)


def merge(area_id: int, into_id: int) -> Call:
    return Call("merge_areas", id=area_id, into_id=into_id)


def novel(database: Database, since: datetime, limit: int) -> list[Thought]:
    return [thoughts.from_row(row) for row in database.read("novel_thoughts", since=since, limit=limit)]


def orphans(database: Database) -> tuple[int, list[int]]:
    """How many thoughts have neither area nor entity, and the latest few."""
    found = database.read("count_orphans")
    return found["count"], found["latest"] or []
