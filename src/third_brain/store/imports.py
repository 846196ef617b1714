"""Receipts: what each imported record was when it was last read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from third_brain.store.database import Call, Database

_MOST_TWINS = 10


@dataclass(frozen=True)
class Receipt:
    key: str
    alias: str | None
    likeness: str | None
    seq_id: int | None  # None once the thought is deleted for good
    marks: Mapping[str, str]  # a digest of each field that the source stated
    edited_at: datetime | None


@dataclass(frozen=True)
class Twin:
    """An earlier record with the same likeness, and where it came from."""

    receipt: Receipt
    source: str
    source_id: str | None


@dataclass(frozen=True, kw_only=True)
class Move:
    old_key: str
    key: str
    place: Mapping[str, str | None]  # its thought's new source and source_id


class Receipts:
    """Those stored under some keys and aliases."""

    def __init__(self, database: Database, keys: Sequence[str], aliases: Sequence[str]) -> None:
        self._wanted = {"keys": keys, "aliases": aliases}
        found = [_receipt(row) for row in database.read("find_imported", **self._wanted)]
        self._by_key = {receipt.key: receipt for receipt in found}
        self._by_alias = {receipt.alias: receipt for receipt in found if receipt.alias}

    def find(self, key: str, alias: str | None) -> Receipt | None:
        return self._by_key.get(key) or self._by_alias.get(alias or "")

    def put(self, receipts: Sequence[Receipt]) -> Call:
        """Raises Conflict at the commit if any of those looked up was written meanwhile."""
        seen = {key: receipt.marks for key, receipt in self._by_key.items()}
        return Call("put_imported", receipts=receipts, seen=seen, **self._wanted)


def twins(database: Database, likenesses: Sequence[str]) -> dict[str | None, list[Twin]]:
    """A few for each likeness."""
    found: dict[str | None, list[Twin]] = {}
    if likenesses:
        for row in database.read("find_twins", likenesses=list(set(likenesses)), most_of_each=_MOST_TWINS):
            twin = Twin(**row | {"receipt": _receipt(row["receipt"])})
            found.setdefault(twin.receipt.likeness, []).append(twin)
    return found


def move(moves: Sequence[Move]) -> Call:
    """Raises Conflict at the commit if one was moved meanwhile."""
    return Call("move_imported", moves=moves)


def _receipt(row: dict[str, Any]) -> Receipt:
    row["edited_at"] = row["edited_at"] and datetime.fromisoformat(row["edited_at"])
    return Receipt(**row)
