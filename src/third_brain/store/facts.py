"""Facts about the owner, and the thoughts that they are inferred from."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from third_brain.store import state
from third_brain.store.database import Call, Database
from third_brain.text import fold


@dataclass(frozen=True, kw_only=True)
class Fact:
    text: str
    stated_at: datetime
    support: tuple[int, ...] = ()  # the thoughts that it rests on
    confidence: float = 1.0
    is_told: bool = False  # the owner stated or accepted it
    status: Literal["current", "retired", "removed"] = "current"
    retired_at: datetime | None = None
    id: int = 0  # until it is stored

    @property
    def key(self) -> str:
        return key_of(self.text)

    @property
    def cited(self) -> str:
        """ "I cycle to work (#3, #7)"."""
        return f"{self.text} ({', '.join(f'#{number}' for number in self.support)})" if self.support else self.text


@dataclass(frozen=True)
class Known:
    base: str | None  # None until the owner has written any
    facts: list[Fact]  # oldest first, removed ones included


@dataclass(frozen=True, kw_only=True)
class Source:
    """A thought as inference reads it."""

    seq_id: int
    text: str
    title: str | None  # a reader's, without filler or the date
    said_at: datetime
    type: str
    repeat: str | None
    digest: str
    is_unread: bool


def key_of(text: str) -> str:
    """The same for texts that differ only in case and punctuation."""
    return hashlib.sha256(" ".join(re.findall(r"\w+", fold(text)) or [text]).encode()).hexdigest()


def known(database: Database) -> Known:
    stored = database.read("get_facts")
    for row in stored["facts"]:
        row.update(
            support=tuple(row["support"]),
            stated_at=datetime.fromisoformat(row["stated_at"]),
            retired_at=row["retired_at"] and datetime.fromisoformat(row["retired_at"]),
        )
    return Known(stored["base"], [Fact(**row) for row in stored["facts"]])


def put_base(text: str) -> Call:
    return state.put(base_facts=text)


def put(fact: Fact) -> Call:
    """Adds the fact, or adds to the one with its key."""
    values = {name: getattr(fact, name) for name in ("key", "text", "confidence", "is_told", "support", "stated_at")}
    return Call("put_fact", **values)


def retire(key: str, at: datetime, by: int | None) -> Call:
    """`by` is the thought that contradicts it."""
    return Call("retire_fact", key=key, at=at, by=by)


def remove(key: str) -> Call:
    return Call("remove_fact", key=key)


def restore(key: str) -> Call:
    return Call("restore_fact", key=key)


def sources(
    database: Database, since: datetime, now: datetime, *, by_model: bool, length: int, limit: int
) -> list[Source]:
    """With `by_model`, what only the local rules have read counts as unread."""
    rows = database.read("fact_sources", since=since, now=now, by_model=by_model, length=length, limit=limit)
    return [Source(**row | {"said_at": datetime.fromisoformat(row["said_at"])}) for row in rows]


def mark_read(read: Iterable[Source], *, by_model: bool) -> Call:
    return Call("mark_facts_read", digests={source.seq_id: source.digest for source in read}, by_model=by_model)
