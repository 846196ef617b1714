"""Thoughts that come round again.

A repeating thought is one row whose date, time and reminder are those of its present occurrence.
The functions here return the fields that move it to a later one. All arithmetic is on the owner's wall clock.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any

from third_brain.dates.repeats import FROM_DONE
from third_brain.editing import reminding
from third_brain.editing.rules import BY_MONTHS, intended_day, joined, moments_after, parts_of, standard_rule
from third_brain.store.thoughts import FIELDS
from third_brain.thought import Status, Thought

DAY_BEGINS = time(4)  # "done" at half past midnight is about the evening before
_WITHIN_A_DAY = ("MINUTELY", "HOURLY")


@dataclass(frozen=True)
class Occurrence:
    day: date
    time: time | None
    reminders: tuple[datetime, ...]
    rule: str  # for this occurrence and those after it

    @property
    def remind_at(self) -> datetime | None:
        return self.reminders[0] if self.reminders else None

    def fields(self, thought: Thought) -> dict[str, Any]:
        """The changes that put the thought at this occurrence."""
        return {
            "target_date": self.day,
            "target_time": self.time,
            "repeat": self.rule,
            "repeat_day": intended_day(as_usual(thought)),
            "repeat_usual": None,
            **reminding.planning(self.reminders),
        }

    def applied_to(self, thought: Thought) -> Thought:
        """The thought as it would read at this occurrence."""
        return with_fields(thought, self.fields(thought))


def with_fields(thought: Thought, fields: Mapping[str, Any]) -> Thought:
    """Names that are no fields of a Thought go to its details, where None removes one, as it does in the database."""
    own = {name: value for name, value in fields.items() if name in FIELDS}
    details = {**thought.details, **{name: value for name, value in fields.items() if name not in own}}
    kept = {name: value for name, value in details.items() if value is not None or name not in fields}
    return replace(thought, **own, details=kept)


def as_usual(thought: Thought) -> Thought:
    """The thought where its rule has the present occurrence, although that one was moved or given a reminder."""
    usual = thought.details.get("repeat_usual")
    if not isinstance(usual, dict):
        return thought
    hour = usual["time"] and time.fromisoformat(usual["time"])
    fields = reminding.planning([datetime.fromisoformat(it) for it in usual["reminders"]])
    return with_fields(thought, {**fields, "target_date": date.fromisoformat(usual["day"]), "target_time": hour})


def this_once(thought: Thought) -> dict[str, Any]:
    """The fields that keep a change to the present occurrence from reaching the later ones."""
    if not thought.repeat or thought.target_date is None:
        return {}
    usual = as_usual(thought)
    hour = usual.target_time and usual.target_time.isoformat()
    reminders = reminding.written(usual.planned_reminders)
    return {"repeat_usual": {"day": str(usual.target_date), "time": hour, "reminders": reminders}}


def is_next_skipped(thought: Thought, zone: tzinfo | None) -> bool:
    return next(later(thought, zone), None) != next(later(with_fields(thought, {"repeat_skips": None}), zone), None)


def after_completing(thought: Thought, now: datetime) -> dict[str, Any]:
    """The fields that change when one occurrence is done; none when it was the last, and so stays Done.

    Each month's bill has to be paid, so a monthly repeat moves on by one. A daily chore has no arrears.
    """
    has_arrears = parts_of(thought.repeat or "").get("FREQ") in BY_MONTHS
    done = thought if has_arrears else as_of(thought, now)
    if not thought.is_owed and done.target_date and done.target_date > now.date():
        done = thought
    if FROM_DONE in (thought.repeat or ""):
        done = _done_today(thought, now)
    following = next(later(done, now.tzinfo), None)
    if following is None:
        return {}
    times_done = thought.details.get("times_done")
    count = times_done + 1 if isinstance(times_done, int) else 1
    return {**following.fields(thought), "status": Status.NEW.value, "times_done": count}


def as_of(thought: Thought, now: datetime) -> Thought:
    """The thought at the occurrence that is current, whether or not earlier ones were completed."""
    occurrence = current(thought, now)
    return occurrence.applied_to(thought) if occurrence else thought


def current(thought: Thought, now: datetime) -> Occurrence | None:
    """The later occurrence that has taken the place of the thought's own, if one has.

    An undone task stays overdue until its next day begins. An event is over when its day is.
    """
    today = (now - timedelta(hours=DAY_BEGINS.hour)).date()
    is_frequent = parts_of(thought.repeat or "").get("FREQ") in _WITHIN_A_DAY

    def has_begun(occurrence: Occurrence, day_before: date) -> bool:
        if is_frequent or occurrence.day == day_before:
            return (
                occurrence.remind_at or datetime.combine(occurrence.day, occurrence.time or time(), now.tzinfo)
            ) <= now
        is_over = not thought.is_owed and day_before < today
        return is_over or occurrence.day <= today or _is_reminded(occurrence, now)

    return _last_that(has_begun, thought, now)


def last_reminded(thought: Thought, now: datetime) -> Occurrence | None:
    """The latest of the later occurrences whose reminder has come."""
    return _last_that(lambda occurrence, _: _is_reminded(occurrence, now), thought, now)


def later(thought: Thought, zone: tzinfo | None) -> Iterator[Occurrence]:
    """The occurrences after the thought's present one, but for skipped days. A rule that is not valid has none."""
    usual = as_usual(thought)
    if not thought.repeat or thought.target_date is None or usual.target_date is None:
        return
    parts, skipped = parts_of(thought.repeat), skipped_days(thought)
    reminders = [it.astimezone(zone).replace(tzinfo=None) for it in usual.planned_reminders]
    start = datetime.combine(usual.target_date, usual.target_time or (reminders[0].time() if reminders else time()))
    present = datetime.combine(thought.target_date, thought.target_time or start.time())
    for passed, moment in enumerate(moments_after(start, standard_rule(usual)), 1):
        if "COUNT" in parts and passed >= int(parts["COUNT"]):
            return
        if moment > present and not any(first <= moment.date() <= last for first, last in skipped):
            rule = joined(parts | {"COUNT": str(int(parts["COUNT"]) - passed)}) if "COUNT" in parts else thought.repeat
            has_time = usual.target_time is not None or moment.time() != start.time()
            moved = tuple((moment + (it - start)).replace(tzinfo=zone).astimezone(UTC) for it in reminders)
            yield Occurrence(moment.date(), moment.time() if has_time else None, moved, rule)


def snoozing(thought: Thought, until: datetime) -> dict[str, Any]:
    """The fields that put off a reminder. Its planned time is kept, for a move or the next occurrence."""
    if not (thought.planned_reminders or thought.repeat):
        return {**reminding.planning([until]), "reminder_zone": reminding.FIXED}
    return reminding.planning(thought.planned_reminders, until)


def skipping(thought: Thought, first: date, last: date, now: datetime) -> dict[str, Any]:
    """The fields that leave out the occurrences on these days."""
    spans = [[str(start), str(end)] for start, end in (*skipped_days(thought), (first, last)) if end >= now.date()]
    fields: dict[str, Any] = {"repeat_skips": spans or None}
    if thought.target_date and first <= thought.target_date <= last:
        following = next(later(replace(thought, details={**thought.details, **fields}), now.tzinfo), None)
        fields |= following.fields(thought) if following else {"status": Status.CANCELLED.value}
    return fields


def skipped_days(thought: Thought) -> list[tuple[date, date]]:
    spans = thought.details.get("repeat_skips") or ()
    return [(date.fromisoformat(first), date.fromisoformat(last)) for first, last in spans]


def _last_that(holds: Callable[[Occurrence, date], bool], thought: Thought, now: datetime) -> Occurrence | None:
    if FROM_DONE in (thought.repeat or ""):  # it waits, however long
        return None
    found = None
    for occurrence in later(thought, now.tzinfo):
        if not holds(occurrence, found.day if found else thought.target_date or occurrence.day):
            break
        found = occurrence
    return found


def _done_today(thought: Thought, now: datetime) -> Thought:
    """A repeat that counts from when it was done, as if it had been due then."""
    usual, today = as_usual(thought), (now - timedelta(hours=DAY_BEGINS.hour)).date()
    is_frequent = parts_of(thought.repeat or "").get("FREQ") in _WITHIN_A_DAY
    day, hour = (now.date(), time(now.hour, now.minute)) if is_frequent else (today, usual.target_time)
    reminders = reminding.carried(usual, day, hour, now.tzinfo)
    fields = {"target_date": day, "target_time": hour, "repeat_usual": None, "repeat_day": None}
    return with_fields(usual, fields | reminding.planning(reminders))


def _is_reminded(occurrence: Occurrence, now: datetime) -> bool:
    return occurrence.remind_at is not None and occurrence.remind_at <= now
