"""Changing when a thought comes back: snooze, skip and stop."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from third_brain.conversation import buttons
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.display import due_text, friendly_day
from third_brain.editing import repeats
from third_brain.errors import InvalidInput
from third_brain.text import excerpt
from third_brain.thought import Status, Thought


def snooze(turn: Turn, targets: Sequence[Thought], until: datetime) -> Reply:
    """Set when they next remind. No date moves."""
    changed = [
        turn.core.editor.stage_exactly(turn.batch, must_be_open(it), repeats.snoozing(it, until)) for it in targets
    ]
    local = turn.core.now(until)
    return confirm(turn, changed, f"reminder {friendly_day(local.date(), turn.now.date())} at {local:%H:%M}")


def skip_next(turn: Turn, thought: Thought, *, even_if_reminded: bool) -> Reply:
    """Skip the coming occurrence. One that has reminded today counts as coming only with `even_if_reminded`."""
    present, usual = _must_repeat(thought).target_date, repeats.usual_reminder(thought)
    following = next(repeats.later(thought, turn.now.tzinfo), None)
    is_behind = present is None or present < turn.now.date() or (usual and usual <= turn.now and not even_if_reminded)
    if following is None:
        return stop(turn, [thought])
    if following.day == present:  # it comes several times a day
        after = next(repeats.later(following.applied_to(thought), turn.now.tzinfo), None) if is_behind else None
        moved = turn.core.editor.stage_exactly(turn.batch, thought, (after or following).fields(thought))
        return confirm(turn, [moved], f"skipped one; next {due_text(moved, turn.now.date())}")
    day = following.day if is_behind or present is None else present
    return skip_days(turn, thought, day, day)


def skip_days(turn: Turn, thought: Thought, first: date, last: date) -> Reply:
    fields = repeats.skipping(_must_repeat(thought), first, last, turn.now)
    changed = turn.core.editor.stage_exactly(turn.batch, thought, fields)
    today, usual = turn.now.date(), repeats.usual_reminder(changed)
    days = friendly_day(first, today) + (f" to {friendly_day(last, today)}" if last != first else "")
    following = next(repeats.later(changed, turn.now.tzinfo), None) if usual and usual <= turn.now else None
    coming = following.day if following else changed.target_date
    then = f"next is {friendly_day(coming, today)}" if coming and changed.is_open else "that was the last"
    return confirm(turn, [changed], f"skipping {days}; {then}")


def stop(turn: Turn, targets: Sequence[Thought]) -> Reply:
    """A stopped repeat is cancelled, or it would stay overdue. A one-off only loses its reminder."""
    lines = []
    for thought in targets:
        ending = {"repeat": None, "status": Status.CANCELLED.value} if thought.repeat and thought.is_open else {}
        changed = turn.core.editor.stage_exactly(turn.batch, thought, {"remind_at": None, **ending})
        lines.append(confirm(turn, [changed], "stopped; it won't come round again" if ending else "no more reminders"))
    return replace(lines[-1], text="\n".join(it.text for it in lines), thoughts=[it.thoughts[0] for it in lines])


def confirm(turn: Turn, changed: Sequence[Thought], outcome: str) -> Reply:
    lines = (f"#{thought.seq_id} {excerpt(thought.content, 80)} → {outcome}" for thought in changed)
    keyboard = ((buttons.undo(turn.batch.change_set),),) if turn.batch.originals else ()
    return Reply(Kind.UPDATED, "\n".join(lines), list(changed), keyboard)


def must_be_open(thought: Thought) -> Thought:
    if not thought.is_open:
        raise InvalidInput(f"#{thought.seq_id} is {thought.status}. Say “reopen #{thought.seq_id}” first.")
    return thought


def _must_repeat(thought: Thought) -> Thought:
    if not must_be_open(thought).repeat:
        raise InvalidInput(f"#{thought.seq_id} does not repeat. You can snooze it, move it or cancel it.")
    return thought
