"""Bringing back the repeats and reminders that a tick moved on while the clock ran ahead."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from third_brain.core import Core
from third_brain.editing import reminding
from third_brain.editing.editor import field_of
from third_brain.errors import Conflict
from third_brain.store import reminders, thoughts
from third_brain.thought import Thought


def rewind(core: Core, now: datetime) -> None:
    """If it is this clock that is wrong, no harm is done: the next right one moves them on again."""
    earlier = reminders.before_future_moves(core.database, now)
    for thought in thoughts.get(core.database, earlier):
        was = thoughts.with_values(thought, earlier[thought.seq_id])
        _change(core, thought, {name: field_of(was, name) for name in earlier[thought.seq_id]}, now)
    for thought in reminders.rewound_too_far(core.database, now):
        _change(core, thought, reminding.after_sending(thought, thought.remind_at or now), now)


def _change(core: Core, thought: Thought, fields: Mapping[str, Any], now: datetime) -> None:
    batch = core.batch("clock", now, is_undoable=False)
    core.editor.stage_exactly(batch, thought, fields)
    with suppress(Conflict):  # left to the next tick
        core.database.commit(batch.calls)
