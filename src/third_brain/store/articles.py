"""The wiki's articles."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from third_brain.store.database import Call, Database
from third_brain.store.dreams import Row


def subjects(database: Database, smallest: int, most_entities: int) -> list[Row]:
    """Each with {checksum, is_fresh, is_model_tried, is_marked} for its article."""
    return list(database.read("wiki_subjects", smallest=smallest, most_entities=most_entities))


def material(database: Database, key: str, limit: int) -> Row:
    return dict(database.read("article_material", key=key, limit=limit))


def put(key: str, sections: object, sources: Iterable[int], checksum: str, writer: str, at: datetime) -> Call:
    written = {"sections": sections, "sources": sorted(sources), "checksum": checksum, "writer": writer}
    return Call("put_article", key=key, at=at, **written)


def keep(keys: Iterable[str]) -> Call:
    return Call("keep_articles", keys=list(keys))


def every(database: Database) -> list[Row]:
    return list(database.read("list_articles"))


def get(database: Database, key: str) -> Row | None:
    row: Row | None = database.read("get_article", key=key)
    return row


def mark(key: str, seq_ids: Sequence[int]) -> Call:
    return Call("mark_article", key=key, seq_ids=seq_ids)
