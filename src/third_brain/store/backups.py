"""Copying whole tables out and in. Rows travel as JSON Lines text, which keeps every digit."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter

from third_brain.store.database import Call, Database

PAGE_BYTES = 1_000_000


@dataclass(frozen=True)
class Start:
    horizon: str  # pass it as `since` to get the rows that changed after this moment
    tables: list[str]  # each after those it refers to
    migrations: list[str]


@dataclass(frozen=True)
class Finish:
    changed: Mapping[str, str]  # rows by table
    sequences: Mapping[str, int | None]
    thoughts: int


def start(database: Database) -> Start:
    found = database.read("backup_start")
    return Start(found["horizon"], list(TopologicalSorter(found["tables"]).static_order()), found["migrations"])


def pages(database: Database, table: str, since: str | None) -> Iterator[str]:
    after = None
    while True:
        page = database.read("backup_page", table=table, since=since, after=after, bytes=PAGE_BYTES)
        yield page["rows"]
        if (after := page["after"]) is None:
            return


def finish(database: Database, since: str) -> Finish | None:
    """None when too much has changed to be read at one instant."""
    found = database.read("backup_finish", since=since, bytes=PAGE_BYTES)
    return found and Finish(**found)


def begin_restore(tables_to_clear: Sequence[str], sequences: Mapping[str, int | None]) -> Call:
    """Raises Conflict at the commit when the brain holds a thought or a waiting message."""
    return Call("begin_restore", tables=tables_to_clear, sequences=sequences)


def restore_rows(table: str, lines: str) -> Call:
    return Call("restore_rows", table=table, lines=lines)


def place_strays(database: Database) -> int:
    """Restore the rows that came before those they refer to. Returns how many refer to nothing at all."""
    return int(database.write("place_strays"))


def finish_restore() -> Call:
    return Call("finish_restore")
