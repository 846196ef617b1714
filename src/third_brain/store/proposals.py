"""Proposals, and the thoughts and messages that they are made from."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal

from third_brain.store import thoughts
from third_brain.store.database import Call, Database
from third_brain.store.dreams import Row, pages
from third_brain.thought import Thought

CAUSE = "proposal"  # the detail by which a thought names the proposal that saved or retired it
_LARGEST_ID = 2**63 - 1


def add(proposals: Sequence[object], at: datetime) -> Call:
    """Commits to the number that are new."""
    return Call("add_proposals", rows=proposals, at=at)


def waiting(database: Database, limit: int, proposal_id: int | None = None) -> list[Row]:
    if proposal_id is not None and abs(proposal_id) > _LARGEST_ID:
        return []
    return list(database.read("list_proposals", limit=limit, id=proposal_id))


def count(database: Database) -> int:
    return int(database.read("count_proposals"))


def decide(proposal_id: int, state: Literal["approved", "refused"]) -> Call:
    """Fails the whole commit with Conflict unless the proposal still waits."""
    return Call("decide_proposal", id=proposal_id, state=state)


def reopen(proposal_id: int, text: str | None) -> Call:
    """Deciding dropped its text."""
    return Call("reopen_proposal", id=proposal_id, text=text)


def unconsolidated(database: Database) -> Iterator[list[Thought]]:
    return ([*map(thoughts.from_row, rows)] for rows in pages(database, "unconsolidated_thoughts"))


def close_neighbours(database: Database, seq_ids: Sequence[int], least: float) -> list[tuple[int, int, float]]:
    return list(database.read("close_neighbours", seq_ids=seq_ids, least=least))


def mark_consolidated(seq_ids: Sequence[int]) -> Call:
    return Call("mark_consolidated", seq_ids=seq_ids)


def untouched(database: Database, before: datetime) -> Iterator[list[Thought]]:
    return ([*map(thoughts.from_row, rows)] for rows in pages(database, "stale_thoughts", before=before))


def unfiled_messages(database: Database, after: int) -> Iterator[list[Row]]:
    return pages(database, "unfiled_messages", key="id", after=after)


def with_lost_successor(database: Database) -> list[int]:
    return list(database.read("thoughts_with_lost_successor"))
