"""Areas, and the thoughts placed in them."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from third_brain.store import thoughts
from third_brain.store.database import Call, Database
from third_brain.store.dreams import Row, chunks
from third_brain.thought import Thought


def every(database: Database) -> list[Row]:
    return list(database.read("list_areas"))


def placeable(database: Database) -> tuple[int, list[int]]:
    """How many thoughts can have an area, and those that are yet to be looked at."""
    found = database.read("count_placeable")
    return found["total"], found["new"]


def placed_in(database: Database, area_ids: Sequence[int | None]) -> list[int]:
    """Not counting their parts. None stands for no area."""
    return list(database.read("placed_in", area_ids=area_ids))


def placements(database: Database, seq_ids: Sequence[int]) -> Iterator[tuple[int, int | None, list[str]]]:
    """Each current thought with its area and its entities."""
    for page in chunks(seq_ids, 5000):
        yield from database.read("get_placements", seq_ids=page)


def spread(database: Database, entities: Sequence[str], most_loose: int) -> Iterator[tuple[str, Row]]:
    """Each entity with {areas: [[id, its thoughts there]], loose: its latest thoughts in no area}."""
    for page in chunks(entities, 200):
        yield from database.read("spread_of_entities", keys=page, most_loose=most_loose).items()


def naming_material(database: Database, seq_ids: Sequence[int]) -> list[Row]:
    return list(database.read("naming_material", seq_ids=seq_ids))


def add(database: Database, name: str, parent_id: int | None, size: int, at: datetime) -> int:
    return int(database.write("add_area", name=name, parent_id=parent_id, size=size, at=at))


def rename_proposed(area_id: int, name: str, size: int) -> Call:
    return Call("rename_proposed_area", id=area_id, name=name, size=size)


def place(rows: Sequence[Row], at: datetime) -> Call:
    return Call("place_thoughts", rows=rows, at=at)


def drop_thin(area_ids: Sequence[int], smallest: int) -> Call:
    return Call("drop_thin_areas", ids=area_ids, smallest=smallest)


def unmeasured(database: Database) -> dict[int, int]:
    """The areas whose thoughts have changed, each with its new checksum."""
    return {int(area_id): checksum for area_id, checksum in database.read("unmeasured_areas").items()}


def measure(area_id: int, checksum: int, *, idle_minutes: float, least_minutes: float, least_similarity: float) -> Call:
    limits = {"idle_minutes": idle_minutes, "least_minutes": least_minutes, "least_similarity": least_similarity}
    return Call("measure_area", id=area_id, checksum=checksum, **limits)


def decide(area_id: int, state: str, name: str | None = None) -> Call:
    return Call("decide_area", id=area_id, state=state, name=name)


def merge(area_id: int, into_id: int) -> Call:
    """Commits to what `unmerge` takes."""
    return Call("merge_areas", id=area_id, into_id=into_id)


def unmerge(merged: Row) -> Call:
    return Call("unmerge_areas", **merged)


def novel(database: Database, since: datetime | None, types: Sequence[str], limit: int) -> list[Thought]:
    return [thoughts.from_row(row) for row in database.read("novel_thoughts", since=since, types=types, limit=limit)]


def orphans(database: Database) -> tuple[int, list[int]]:
    """How many thoughts have neither area nor entity, and the latest few."""
    found = database.read("count_orphans")
    return found["count"], found["latest"] or []
