"""Sending reminders, and moving repeats along. No model has a say."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta

from third_brain.core import Core
from third_brain.dates import repeat_text
from third_brain.display import calendar_day, due_text
from third_brain.editing import reminding, repeats, travel
from third_brain.errors import Conflict
from third_brain.routines import buttons, post
from third_brain.routines.digest import Digest, marks_of, words_of
from third_brain.routines.rewinding import rewind
from third_brain.speaker import Speaker
from third_brain.store import outbox, reminders
from third_brain.store.database import Call
from third_brain.thought import HOME, WORK, Thought

_LATE_AFTER = timedelta(minutes=2)  # cron's minute, and some to spare
_PAGE = 100
_LONGEST_QUOTE = 1000
_MORNING, _EVENING = time(9), time(20)


def send_due(core: Core, now: datetime) -> None:
    """Queue each due reminder once. Of the occurrences that a repeat missed, only the last is sent."""
    rewind(core, now)
    _follow_the_owner(core, now)
    repeating = _move(core, reminders.begun_repeats(core.database, now), repeats.last_reminded, now)
    while due := reminders.due(core.database, now, _PAGE):
        batch = core.batch("repeat", now, is_undoable=False)
        for thought in due:
            batch.add(reminders.mark_sent(thought, now, _speaker(core, thought)))
            batch.add(*queue(core, thought, thought.remind_at or now, now))
            core.editor.stage_exactly(batch, thought, reminding.after_sending(thought, now))
        try:
            core.database.commit(batch.calls)
        except Conflict:  # one was changed meanwhile; the next tick sends them
            return
    _move(core, repeating, repeats.current, now)


def snooze_until(length: str, now: datetime) -> datetime:
    """When a snooze of one of `buttons.SNOOZES` ends."""
    in_an_hour = now.astimezone(UTC) + timedelta(hours=1)
    today = (now - timedelta(hours=repeats.DAY_BEGINS.hour)).date()
    days, clock = {"tonight": (0, _EVENING), "tomorrow": (1, _MORNING), "week": (7, _MORNING)}.get(length, (0, None))
    usual = datetime.combine(today + timedelta(days), clock, now.tzinfo) if clock else now
    return usual if usual > now else in_an_hour


def _follow_the_owner(core: Core, now: datetime) -> None:
    """On a trip and after it, a reminder for 08:00 comes at 08:00 where the owner is."""
    if core.trips.latest() is None:
        return
    home = core.settings.zone
    for thought, is_sent in reminders.set_elsewhere(core.database, str(now.tzinfo), str(home)):
        batch = core.batch("travel", now, is_undoable=False)
        core.editor.stage_exactly(batch, thought, travel.following(thought, home, now.tzinfo, is_sent=is_sent))
        with suppress(Conflict):
            core.database.commit(batch.calls)


def _move(
    core: Core,
    repeating: list[Thought],
    choose: Callable[[Thought, datetime], repeats.Occurrence | None],
    now: datetime,
) -> list[Thought]:
    """Put each repeat at the chosen occurrence. One that someone else changed meanwhile is left to the next tick."""
    moved = []
    for thought in repeating:
        batch = core.batch("repeat", now, is_undoable=False)
        if occurrence := choose(thought, now):
            thought = core.editor.stage_exactly(batch, thought, occurrence.fields(thought))
        with suppress(Conflict):
            core.database.commit(batch.calls)
            moved.append(thought)
    return moved


def queue(core: Core, thought: Thought, moment: datetime, now: datetime) -> list[Call]:
    """The calls that send a thought's reminder for this moment."""
    moment = moment.astimezone(UTC)
    local = moment.astimezone(now.tzinfo).replace(second=0, microsecond=0)
    speaker = _speaker(core, thought)
    address = WORK if thought.is_cleared_for_work else HOME

    def telling(*notes: str) -> list[Call]:
        key = f"reminder:{thought.seq_id}:{moment.isoformat()}"
        return post.tell(core, key, _digest(thought, local, now, notes), address, speaker.name)

    late = telling(f"late: it was for {calendar_day(local.date(), now.date())} at {local:%H:%M}")
    # An outage may hold it in the outbox too.
    spare = (moment + _LATE_AFTER - now).total_seconds()
    return outbox.or_when_late(telling(), late, spare) if spare >= 0 else late


def _speaker(core: Core, thought: Thought) -> Speaker:
    return core.speaker(reminders.asked_by(core.database, thought))


def _digest(thought: Thought, local: datetime, now: datetime, notes: Sequence[str]) -> Digest:
    is_the_moment = (thought.target_date, thought.target_time or local.time()) == (local.date(), local.time())
    due = due_text(thought, now.date()) if thought.stated_date and not is_the_moment else ""
    closing = " · ".join(filter(None, (*notes, due, thought.repeat and repeat_text(thought.repeat))))
    return Digest(
        title=f"⏰ #{thought.seq_id} {words_of(thought, _LONGEST_QUOTE)}",
        subject=f"Reminder #{thought.seq_id}",
        closing=[closing] if closing else [],
        buttons=buttons.for_reminder(thought),
        also_shows=(thought.seq_id,),
        marks=marks_of([thought]),
    )
