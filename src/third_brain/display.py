"""How thoughts and dates read in replies, briefings and tables."""

import json
from datetime import date, datetime
from typing import TYPE_CHECKING, Any

from third_brain.masking import LONGEST_SECRET
from third_brain.store.database import to_json
from third_brain.text import excerpt
from third_brain.thought import Status, Thought, Type

if TYPE_CHECKING:
    from third_brain.dates import Period

_NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}
_LONGEST_STEP = 60
_JSON_FIELDS = (
    *("seq_id", "content", "type", "domain", "is_cleared_for_work", "topics", "status", "confidence"),
    *("target_date", "date_is_default", "remind_at", "repeat", "source_id", "created_at"),
    *("title", "items", "list_name", "reminders", "target_time", "is_event", "is_important"),
)


def calendar_day(day: date, today: date) -> str:
    """Such as "Fri 12 Mar", with the year when it is another."""
    return f"{day:%a} {day.day} {day:%b}" + (f" {day.year}" if day.year != today.year else "")


def friendly_day(day: date, today: date) -> str:
    """Such as "tomorrow, Thu 11 Mar" or "Fri 12 Mar"."""
    near = _NEAR_DAYS.get((day - today).days)
    return f"{near}, {calendar_day(day, today)}" if near else calendar_day(day, today)


def days_text(period: "Period", today: date) -> str:
    if period.first == period.last:
        return friendly_day(period.first, today)
    return f"{calendar_day(period.first, today)} to {calendar_day(period.last, today)}"


def due_text(thought: Thought, today: date) -> str:
    """Its date as understood, or "" when it has none."""
    if thought.target_date is None:
        return ""
    day = friendly_day(thought.target_date, today)
    if thought.date_is_default:
        return f"{day} (default)"
    if thought.target_time:
        day += f" {thought.target_time:%H:%M}"
    if thought.is_overdue(today):
        return f"overdue since {day}"
    if thought.is_owed:
        return f"due {day}"
    return f"was {day}" if thought.target_date < today else day


def heading(thought: Thought) -> str:
    """Its title with its progress; for a list that is partly ticked, what is left of it."""
    left = [item.text for item in thought.items if not item.done]
    if thought.list_name and 0 < len(left) < len(thought.items):
        return f"{thought.list_name.capitalize()}: {', '.join(left)}"
    return thought.title + progress(thought)


def progress(thought: Thought) -> str:
    """Such as " (1 of 3 done; next: book a van)", for an open project and whatever else has had a step ticked."""
    left, steps = [item.text for item in thought.items if not item.done], len(thought.items)
    is_shown = len(left) < steps or (thought.type == Type.PROJECT and steps > 1)
    if thought.list_name or not (left and is_shown and thought.is_open):
        return ""
    return f" ({steps - len(left)} of {steps} done; next: {excerpt(left[0], _LONGEST_STEP)})"


def said_line(thought: Thought, length: int) -> str:
    """Its own words and the remarks on it, on one line. Once it has moved, without the words of its old date."""
    words, dated = thought.content[: 4 * length + LONGEST_SECRET], thought.details.get("dated_by")
    if isinstance(dated, dict) and dated.get("as") != moment_of(thought):
        for phrase in dated.get("words", ()):
            words = words.replace(phrase, "", 1)
    return excerpt(" — ".join([words, *thought.remarks]), length)


def moment_of(thought: Thought) -> str:
    return f"{thought.target_date} {thought.target_time}"


def thought_line(thought: Thought, now: datetime, words: str | None = None) -> str:
    """One line of a list or an answer: number, heading, and the date that matters. `now` is local."""
    return f"#{thought.seq_id} {'❗ ' * thought.is_important}{words or heading(thought)} ({standing(thought, now)})"


def domain_text(thought: Thought) -> str:
    return f"{thought.domain}?" if thought.is_held_back else thought.domain


def standing(thought: Thought, now: datetime) -> str:
    """Such as "Done, saved Wed 10 Mar" or "due Fri 12 Mar"."""
    today = now.date()
    saved = calendar_day(thought.created_at.astimezone(now.tzinfo).date(), today)
    when = due_text(thought, today) if thought.stated_date else f"saved {saved}"
    status = "" if thought.status == Status.NEW else f"{thought.status}, "
    return status + when


def as_json(thought: Thought) -> dict[str, Any]:
    """The public fields, with dates in ISO form."""
    return dict(json.loads(to_json({name: getattr(thought, name) for name in _JSON_FIELDS})))
