"""Confirmations, worded from what is being committed and never from what a model claims."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from third_brain.conversation import buttons
from third_brain.conversation.reply import Kind, Reply
from third_brain.dates import repeat_text
from third_brain.display import due_text, friendly_day
from third_brain.store.batch import Batch
from third_brain.text import counted, excerpt
from third_brain.thought import Status, Thought

_MOST_LINES = 10


def saved_text(saved: Sequence[Thought], now: datetime) -> str:
    if len(saved) == 1:
        return f"Saved {_labels(saved[0], now)}"
    lines = (f"{_labels(thought, now)}\n    {excerpt(thought.content, 80)}" for thought in saved)
    return "\n".join([f"Saved {len(saved)} thoughts:", *lines])


def changes_reply(batch: Batch, asked: Sequence[Thought] = ()) -> Reply:
    """What the batch changes. `asked` are thoughts to mention even if they already were as asked."""
    shown = {thought.seq_id: thought for thought in asked} | {
        number: batch.thoughts[number] for number in batch.originals
    }
    lines = [change_line(batch, thought) for thought in list(shown.values())[:_MOST_LINES]]
    if len(shown) > _MOST_LINES:
        lines.append(f"…and {counted(len(shown) - _MOST_LINES, 'other')}.")
    keyboard = ((buttons.undo(batch.change_set),),) if batch.originals and batch.is_undoable else ()
    return Reply(Kind.UPDATED, "\n".join(lines), list(shown.values()), keyboard)


def change_line(batch: Batch, thought: Thought) -> str:
    before = batch.originals.get(thought.seq_id, thought)
    return f"#{thought.seq_id} {excerpt(thought.content, 80)} → {_differences(before, thought, batch.now)}"


def _labels(thought: Thought, now: datetime) -> str:
    parts = [f"#{thought.seq_id}", thought.type, thought.domain, thought.status, *_timing(thought, now)]
    doubt = thought.details.get("reason") if thought.status == Status.REVIEW else None
    return " · ".join(parts) + (f"\nIn Review because {doubt.rstrip('.')}." if doubt else "")


def _timing(thought: Thought, now: datetime) -> list[str]:
    due = due_text(thought, now.date())
    parts = [due, repeat_text(thought.repeat) if thought.repeat else ""]
    if thought.remind_at:
        moment = thought.remind_at.astimezone(now.tzinfo)
        day = "" if moment.date() == thought.target_date else f"{friendly_day(moment.date(), now.date())} "
        is_same_moment = not day and moment.time().replace(second=0, microsecond=0) == thought.target_time
        parts.append("with a reminder" if is_same_moment else f"reminder {day}at {moment:%H:%M}")
    return [part for part in parts if part]


def _differences(before: Thought, after: Thought, now: datetime) -> str:
    parts = [
        getattr(after, name) for name in ("status", "type", "domain") if getattr(before, name) != getattr(after, name)
    ]
    if after.repeat and (after.details.get("times_done") or 0) > (before.details.get("times_done") or 0):
        parts.append("Done for now")
    if _timing(replace(before, status=after.status), now) != _timing(after, now):
        parts += _timing(after, now) or ["no date"]
    if before.content != after.content:
        parts.append("reworded")
    if before.domain == after.domain and before.is_held_back != after.is_held_back:
        parts.append("kept from work until you confirm it" if after.is_held_back else "confirmed as Work")
    if before.topics != after.topics:
        parts.append(f"topics: {', '.join(after.topics) or 'none'}")
    return " · ".join(parts) or "already so, nothing changed"
