from datetime import UTC, date, datetime, timedelta

from tests.support.homes import WEDNESDAY
from third_brain.conversation.message import Message
from third_brain.store import thoughts
from third_brain.thought import Thought

TODAY = WEDNESDAY.date()
NO_JOBS = dict.fromkeys(("briefing", "facts", "dream", "backup", "weekly_review"))
QUIET = {"schedule": NO_JOBS}
BRIEFING_ONLY = {"schedule": NO_JOBS | {"briefing": "0 6 * * *"}}


def march(day, hour=9, minute=0):
    return datetime(2027, 3, day, hour, minute, tzinfo=UTC)


def days(ahead) -> date:
    return TODAY + timedelta(ahead)


def save(brain, *contents, at=WEDNESDAY, type="Task", **fields):
    """Store thoughts with exactly these labels. Returns the first one's number."""
    numbers = thoughts.reserve_numbers(brain.core.database, len(contents))
    saved = [
        Thought(seq_id=number, content=content, created_at=at, updated_at=at, type=type, **fields)
        for number, content in zip(numbers, contents, strict=True)
    ]
    brain.core.database.commit([thoughts.insert(saved)])
    return numbers[0]


def stored(brain, number):
    return thoughts.one(brain.core.database, number)


def tick(brain, at):
    """What a tick prints."""
    shown = []
    failures = brain.routines.tick(at, shown.append)
    assert not failures, failures
    return shown


def press(brain, action, at=None):
    return brain.conversation.send(Message(action=action), "local", at)
