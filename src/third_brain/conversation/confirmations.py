"""Confirmations, worded from what is being committed and never from what a model claims."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from third_brain.conversation import buttons
from third_brain.conversation.reply import Kind, Reply
from third_brain.dates import repeat_text
from third_brain.display import domain_text, due_text, friendly_day
from third_brain.store.batch import Batch
from third_brain.text import counted, excerpt
from third_brain.thought import Status, Thought

_MOST_LINES = 10
_MOST_REMINDERS = 4


def saved_text(saved: Sequence[Thought], now: datetime) -> str:
    lines = [_saved_line(thought, now) for thought in saved]
    return f"Saved {lines[0]}" if len(saved) == 1 else "\n".join([f"Saved {len(saved)} thoughts:", *lines])


def changes_reply(
    batch: Batch, asked: Sequence[Thought] = (), outcomes: Mapping[int, str | None] | None = None
) -> Reply:
    """What the batch changes in `asked`, by default in all. `outcomes` are a handler's own words for that."""
    shown = [batch.thoughts.get(it.seq_id, it) for it in asked or batch.originals.values()]
    lines = [change_line(batch, thought, (outcomes or {}).get(thought.seq_id)) for thought in shown[:_MOST_LINES]]
    if len(shown) > _MOST_LINES:
        lines.append(f"…and {counted(len(shown) - _MOST_LINES, 'other')}.")
    keyboard = ((buttons.undo(batch.change_set),),) if batch.originals and batch.is_undoable else ()
    return Reply(Kind.UPDATED, "\n".join(lines), shown, keyboard)


def change_line(batch: Batch, thought: Thought, outcome: str | None = None) -> str:
    before = batch.originals.get(thought.seq_id, thought)
    return f"{named(before)} → {outcome or _differences(before, thought, batch.now)}"


def unread_text(thought: Thought, unread: str, *, is_reminder: bool = False) -> str:
    lack = "No reminder set: " if is_reminder and not thought.remind_at else ""
    lack = lack or ("" if thought.stated_date else "No date set: ")
    return f"{lack}I couldn't read “{excerpt(unread, 60)}”. When do you mean, for #{thought.seq_id}?"


def named(thought: Thought) -> str:
    return f"#{thought.seq_id} {excerpt(thought.title, 80)}".rstrip(".!?")


def _saved_line(thought: Thought, now: datetime) -> str:
    kind = "Event" if thought.is_event else f"{thought.list_name.capitalize()} list" if thought.list_name else ""
    parts = [named(thought), kind or thought.type, domain_text(thought), *["important"] * thought.is_important]
    steps = [counted(len(thought.items), "step")] if thought.items[1:] and not thought.list_name else []
    doubt = thought.details.get("reason") if thought.status == Status.REVIEW else None
    line = " · ".join([*parts, *steps, *_timing(thought, now)])
    return f"{line}\nIn Review because {doubt.rstrip('.')}." if doubt else line


def _timing(thought: Thought, now: datetime) -> list[str]:
    """A default date is nothing that was said, so it is not confirmed."""
    due = due_text(thought, now.date()) if thought.stated_date else ""
    moments = [_reminder(thought, it.astimezone(now.tzinfo), now) for it in thought.reminders[:_MOST_REMINDERS]]
    reminder = "with a reminder" if moments == [""] else f"reminder {' and '.join(it or 'then' for it in moments)}"
    parts = [due, repeat_text(thought.repeat) if thought.repeat else "", reminder if moments else ""]
    return [part for part in parts if part]


def _reminder(thought: Thought, moment: datetime, now: datetime) -> str:
    """Empty when it is at the thought's own time."""
    if moment.date() != thought.target_date:
        return f"{friendly_day(moment.date(), now.date())} at {moment:%H:%M}"
    return "" if moment.time().replace(second=0, microsecond=0) == thought.target_time else f"at {moment:%H:%M}"


def _differences(before: Thought, after: Thought, now: datetime) -> str:
    parts = [*_of_items(before, after)]
    if before.status != after.status:
        parts.append("open" if after.status == Status.NEW else after.status)
    parts += [getattr(after, name) for name in ("type", "domain") if getattr(before, name) != getattr(after, name)]
    if after.repeat and (after.details.get("times_done") or 0) > (before.details.get("times_done") or 0):
        parts.append("Done for now")
    if _timing(replace(before, status=after.status), now) != _timing(after, now):
        parts += _timing(after, now) or ["no date"]
    elif before.target_date != after.target_date:
        parts.append(due_text(after, now.date()) or "no date")
    if before.content != after.content and not parts:
        parts.append(f"“{excerpt(after.content)}”")
    if before.is_important != after.is_important:
        parts.append("important" if after.is_important else "not important")
    if before.domain == after.domain and before.is_held_back != after.is_held_back:
        parts.append("kept from work until you confirm it" if after.is_held_back else "confirmed as Work")
    if before.topics != after.topics:
        parts.append(f"topics: {', '.join(after.topics) or 'none'}")
    return " · ".join(parts) or "already so, nothing changed"


def _of_items(before: Thought, after: Thought) -> Iterator[str]:
    was, left = ([it.text for it in thought.items if not it.done] for thought in (before, after))
    ticked = [it.text for it in after.items if it.done and it not in before.items]
    if was == left or (before.content != after.content and len(before.items) == len(after.items)):
        return
    gone = [text for text in was if text not in (*left, *ticked)]
    new = [text for text in left if text not in was] if before.items or before.content != after.content else []
    again = [text for text in new if any(it.text == text for it in before.items)]
    new = [text for text in new if text not in again]
    changes = {
        "ticked": ticked,
        "unticked": again,
        "removed": gone,
        "added": new,
        "left:": left if ticked or gone else [],
    }
    yield from (f"{verb} {', '.join(texts)}" for verb, texts in changes.items() if texts)
