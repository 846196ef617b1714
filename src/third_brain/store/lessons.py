"""The owner's corrections, as the local reader learns from them."""

from collections.abc import Sequence
from dataclasses import dataclass

from third_brain.store.database import Call, Database


@dataclass(frozen=True)
class Lesson:
    """This text should have had this value for its type, domain or route."""

    text: str
    field: str
    value: str
    place: int  # later lessons about a field have higher places
    seq_id: int | None
    message_id: int | None
    digest: str
    vector: str | None  # half-precision floats in base 64; None until it is embedded


def record_route(chat: str, said: str, route: str) -> Call:
    """About the chat's latest message with these words."""
    return Call("record_route_lesson", chat=chat, said=said, route=route)


def version(database: Database) -> str:
    return str(database.read("lessons_version"))


def current(database: Database, embedder: str, longest: int) -> list[Lesson]:
    return [Lesson(**row) for row in database.read("current_lessons", embedder=embedder, longest=longest)]


def keep_vectors(database: Database, lessons: Sequence[Lesson]) -> None:
    database.write("keep_lesson_vectors", vectors=lessons)


def domains_of_names(database: Database, terms: Sequence[str]) -> dict[str, int]:
    return dict(database.read("domains_of_names", terms=terms))
