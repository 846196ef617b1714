"""How thoughts and dates read in replies, briefings and tables."""

from datetime import date, datetime
from typing import Any

from third_brain.text import excerpt
from third_brain.thought import Status, Thought

_NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}
_JSON_FIELDS = (
    *("seq_id", "content", "type", "domain", "is_cleared_for_work", "topics", "status", "confidence"),
    *("target_date", "date_is_default", "remind_at", "repeat", "source_id", "created_at"),
)


def calendar_day(day: date, today: date) -> str:
    """Such as "Fri 12 Mar", with the year when it is another."""
    return f"{day:%a} {day.day} {day:%b}" + (f" {day.year}" if day.year != today.year else "")


def friendly_day(day: date, today: date) -> str:
    """Such as "tomorrow, Thu 11 Mar" or "Fri 12 Mar"."""
    near = _NEAR_DAYS.get((day - today).days)
    return f"{near}, {calendar_day(day, today)}" if near else calendar_day(day, today)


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


def thought_line(thought: Thought, now: datetime, length: int = 160) -> str:
    """One line of a list or an answer: number, words, and the date that matters. `now` is local."""
    return f"#{thought.seq_id} {excerpt(thought.content, length)} ({standing(thought, now)})"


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
    values = ((name, getattr(thought, name)) for name in _JSON_FIELDS)
    fields = {name: value.isoformat() if isinstance(value, date) else value for name, value in values}
    return {**fields, "reminders": [it.isoformat() for it in thought.reminders]}
