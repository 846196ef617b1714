"""The history of each thought."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from third_brain.speaker import Speaker
from third_brain.store.batch import Batch
from third_brain.store.database import Call, Database


@dataclass(frozen=True)
class Change:
    """`before` and `after` hold the changed fields as JSON values. A capture has no `before`."""

    change_set: str
    seq_id: int
    before: Mapping[str, Any] | None
    after: Mapping[str, Any]
    actor: str
    made_at: datetime
    is_undoable: bool  # the owner asked for it, and has not taken it back


def record_capture(batch: Batch, seq_id: int) -> Call:
    return Call("record_capture", seq_id=seq_id, **_provenance(batch))


def change(batch: Batch, seq_id: int, before: Mapping[str, object], after: Mapping[str, object]) -> Call:
    return Call("change_thought", seq_id=seq_id, before=before, after=after, **_provenance(batch))


def mark_undone(change_set: str) -> Call:
    return Call("mark_undone", change_set=change_set)


def undoable(database: Database, change_set: str | None, speaker: Speaker) -> list[Change]:
    """A set's changes, last first; with None, those of the speaker's latest set that can be undone."""
    return [_from_row(row) for row in database.read("undoable_changes", change_set=change_set, speaker=speaker)]


def history(database: Database, seq_id: int) -> list[Change]:
    return [_from_row(row) for row in database.read("changes_of", seq_id=seq_id)]


def histories(database: Database, seq_ids: Sequence[int]) -> dict[int, list[Change]]:
    """Of many thoughts, in one request."""
    found: dict[int, list[Change]] = {seq_id: [] for seq_id in seq_ids}
    for row in database.read("changes_of_all", seq_ids=list(found)):
        found[row["seq_id"]].append(_from_row(row))
    return found


def _provenance(batch: Batch) -> dict[str, object]:
    return {"change_set": batch.change_set, "actor": batch.actor, "is_undoable": batch.is_undoable, "at": batch.now}


def _from_row(row: Mapping[str, Any]) -> Change:
    made_at = datetime.fromisoformat(row["made_at"])
    return Change(
        row["change_set"], row["seq_id"], row["before"], row["after"], row["actor"], made_at, row["is_undoable"]
    )
