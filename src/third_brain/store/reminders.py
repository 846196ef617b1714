"""Reminders, repeats, and what the owner has been told about already."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from third_brain.speaker import Speaker
from third_brain.store import state
from third_brain.store.database import Call, Database
from third_brain.store.thoughts import from_row
from third_brain.thought import Thought


@dataclass(frozen=True)
class Remark:
    seq_id: int
    kind: str  # "overdue" or "stale"
    moment: str


def begun_repeats(database: Database, now: datetime) -> list[Thought]:
    return [from_row(row) for row in database.read("begun_repeats", today=now.date(), now=now)]


def due(database: Database, now: datetime, limit: int) -> list[Thought]:
    """Thoughts whose reminder has come and is not sent yet, earliest first."""
    return [from_row(row) for row in database.read("due_reminders", now=now, limit=limit)]


def set_elsewhere(database: Database, zone: str, home: str) -> list[tuple[Thought, bool]]:
    """Thoughts whose reminders were set by another zone's clock, each with whether its latest has been sent."""
    rows = database.read("reminders_set_elsewhere", zone=zone, home=home)
    return [(from_row(row["thought"]), row["is_sent"]) for row in rows]


def that_remind(database: Database, limit: int = 2000) -> list[Thought]:
    """The newest open thoughts that repeat or have a reminder."""
    return [from_row(row) for row in database.read("thoughts_that_remind", limit=limit)]


def before_future_moves(database: Database, now: datetime) -> dict[int, dict[str, Any]]:
    """For each thought that was moved on later than `now`, the JSON values that it had before."""
    return {int(number): fields for number, fields in database.read("before_future_moves", now=now).items()}


def rewound_too_far(database: Database, now: datetime) -> list[Thought]:
    return [from_row(row) for row in database.read("rewound_too_far", now=now)]


def asked_by(database: Database, thought: Thought) -> str:
    """The actor whose reminder it is; "" for one that was imported."""
    return str(database.read("reminder_actor", seq_id=thought.seq_id) or "")


def mark_sent(thought: Thought, now: datetime, speaker: Speaker) -> Call:
    return Call("mark_reminded", seq_id=thought.seq_id, moment=thought.remind_at, now=now, speaker=speaker.name)


def last_sent(database: Database, speaker: Speaker, since: datetime, until: datetime) -> list[int]:
    """The thoughts of the speaker's latest reminders, if those went out in that time."""
    last = state.get(database, f"last_reminders:{speaker.name}")
    return list(last["seq_ids"]) if last and since <= datetime.fromisoformat(last["at"]) <= until else []


def unanswered(database: Database, since: datetime, until: datetime) -> dict[int, str]:
    """By number, the moment of each thought's latest reminder that was sent in that time and not acted on."""
    return {row["seq_id"]: row["moment"] for row in database.read("unanswered_reminders", since=since, until=until)}


def new_remarks(database: Database, now: datetime, stale_before: datetime) -> list[Remark]:
    rows = database.read("new_remarks", today=now.date(), stale_before=stale_before, now=now)
    return [Remark(**row) for row in rows]


def mark_remarked(remarks: Sequence[Remark], now: datetime) -> Call:
    return Call("mark_remarked", remarks=remarks, now=now)


def text_sent(database: Database, key: str) -> str:
    """The text of a message in the outbox, which forgets it when a thought in it is deleted."""
    return str(database.read("outgoing_text", key=key) or "")
