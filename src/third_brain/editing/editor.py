"""The one way a saved thought changes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from third_brain.config import Config
from third_brain.editing import clearance, contents, reminding, repeats, timing, values
from third_brain.errors import Conflict
from third_brain.store import changes, thoughts
from third_brain.store.batch import Batch
from third_brain.store.database import Database
from third_brain.thought import DEFAULT_DAYS, Status, Thought, Type

_ATTEMPTS = 5


class Editor:
    def __init__(self, config: Config, database: Database) -> None:
        self._config = config
        self._database = database

    def update(self, batch: Batch, seq_ids: Iterable[int], **fields: object) -> list[Thought]:
        """Check the values, change the thoughts and commit. `batch.change_set` then undoes it."""
        wanted, tidy = list(dict.fromkeys(seq_ids)), values.checked(fields, self._config)
        for _ in range(_ATTEMPTS - 1):
            try:
                return self._update_once(batch, wanted, tidy)
            except Conflict:
                continue
        return self._update_once(batch, wanted, tidy)

    def stage(self, batch: Batch, thought: Thought, **fields: Any) -> Thought:
        """Add a change to the batch, with what follows from it, and return the thought as it will be.

        Takes any field of a Thought, unchecked; other names go to its `details`.
        """
        thought = batch.thoughts.get(thought.seq_id, thought)
        fields[clearance.FIELD] = clearance.after_change(thought, fields)
        fields = contents.with_consequences(thought, fields)
        return self.stage_exactly(batch, thought, _with_consequences(thought, fields, batch.now))

    def stage_exactly(self, batch: Batch, thought: Thought, fields: Mapping[str, Any]) -> Thought:
        """As `stage`, but changes these fields and no others."""
        thought = batch.thoughts.get(thought.seq_id, thought)
        after = {name: value for name, value in fields.items() if value != field_of(thought, name)}
        if after.get("title") == "" and not thought.has_own_title:
            del after["title"]  # it follows the content by itself
        if not after:
            return thought
        batch.add(changes.change(batch, thought.seq_id, {name: field_of(thought, name) for name in after}, after))
        batch.originals.setdefault(thought.seq_id, thought)
        batch.thoughts[thought.seq_id] = replace(repeats.with_fields(thought, fields), updated_at=batch.now)
        return batch.thoughts[thought.seq_id]

    def _update_once(self, batch: Batch, seq_ids: list[int], fields: Mapping[str, Any]) -> list[Thought]:
        attempt = replace(batch, calls=[], originals={}, thoughts={})
        changed = [self.stage(attempt, thought, **fields) for thought in thoughts.all_of(self._database, seq_ids)]
        self._database.commit(attempt.calls)
        return changed


def field_of(thought: Thought, name: str) -> Any:
    return getattr(thought, name) if name in thoughts.FIELDS else thought.details.get(name)


def _with_consequences(thought: Thought, fields: Mapping[str, Any], now: datetime) -> dict[str, Any]:
    if fields.get("status") == Status.DONE and thought.repeat and thought.is_open:
        return {**fields, **repeats.after_completing(thought, now)}
    implied: dict[str, Any] = {}
    if "target_date" in fields:
        implied = _rescheduled(thought, fields, now)
    elif fields.get("type", thought.type) != thought.type:
        if thought.date_is_default:
            implied = {"target_date": None, "date_is_default": False}
        elif fields["type"] == Type.TASK and thought.target_date is None:
            implied = {"target_date": now.date() + timedelta(DEFAULT_DAYS), "date_is_default": True}
    if "remind_at" in fields:
        implied["planned_reminders"] = None
    return {**implied, **fields}


def _rescheduled(thought: Thought, fields: Mapping[str, Any], now: datetime) -> dict[str, Any]:
    """Reminders move with their thought's date and time. A repeat goes on from its new date."""
    day = fields["target_date"]
    if day is None:
        return timing.undated(thought).fields
    hour = fields.get("target_time") or thought.target_time
    return {"date_is_default": False, "repeat_usual": None, **reminding.moving(thought, day, hour, now)}
