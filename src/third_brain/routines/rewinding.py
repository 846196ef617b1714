"""Bringing back the repeats that a tick moved on while the clock ran ahead."""

from contextlib import suppress
from datetime import datetime

from third_brain.core import Core
from third_brain.editing.editor import field_of
from third_brain.errors import Conflict
from third_brain.store import reminders, thoughts


def rewind_repeats(core: Core, now: datetime) -> None:
    """If it is this clock that is wrong, no harm is done: the next right one moves them on again."""
    earlier = reminders.before_future_moves(core.database, now)
    for thought in thoughts.get(core.database, earlier):
        batch = core.batch("repeat", now, is_undoable=False)
        was = thoughts.with_values(thought, earlier[thought.seq_id])
        core.editor.stage_exactly(batch, thought, {name: field_of(was, name) for name in earlier[thought.seq_id]})
        with suppress(Conflict):  # left to the next tick
            core.database.commit(batch.calls)
