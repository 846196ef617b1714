"""Thoughts that come round again.

A repeating thought is one row whose date, time and reminder are those of its present occurrence.
The functions here return the fields that move it to a later one. All arithmetic is on the owner's wall clock.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any

from third_brain.editing.rules import BY_MONTHS, intended_day, joined, moments_after, parts_of, standard_rule
from third_brain.thought import Status, Thought

DAY_BEGINS = time(4)  # "done" at half past midnight is about the evening before
_WITHIN_A_DAY = ("MINUTELY", "HOURLY")


@dataclass(frozen=True)
class Occurrence:
    day: date
    time: time | None
    remind_at: datetime | None
    rule: str  # for this occurrence and those after it

    def fields(self, thought: Thought) -> dict[str, Any]:
        """The changes that put the thought at this occurrence."""
        return {
            "target_date": self.day,
            "target_time": self.time,
            "remind_at": self.remind_at,
            "repeat": self.rule,
            "repeat_day": intended_day(thought),
            "repeat_snooze": None,
        }

    def applied_to(self, thought: Thought) -> Thought:
        """The thought as it would read at this occurrence."""
        details = {**thought.details, "repeat_day": intended_day(thought), "repeat_snooze": None}
        moved = replace(thought, target_date=self.day, target_time=self.time, remind_at=self.remind_at)
        return replace(moved, repeat=self.rule, details=details)


def after_completing(thought: Thought, now: datetime) -> dict[str, Any]:
    """The fields that change when one occurrence is done; none when it was the last, and so stays Done.

    Each month's bill has to be paid, so a monthly repeat moves on by one. A daily chore has no arrears.
    """
    has_arrears = parts_of(thought.repeat or "").get("FREQ") in BY_MONTHS
    done = thought if has_arrears else as_of(thought, now)
    if not thought.is_owed and done.target_date and done.target_date > now.date():
        done = thought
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

    return _last_that(has_begun, thought, now) or _after_early_reminder(thought, now)


def last_reminded(thought: Thought, now: datetime) -> Occurrence | None:
    """The latest of the later occurrences whose reminder has come."""
    return _last_that(lambda occurrence, _: _is_reminded(occurrence, now), thought, now)


def later(thought: Thought, zone: tzinfo | None) -> Iterator[Occurrence]:
    """The occurrences after the thought's present one, but for skipped days. A rule that is not valid has none."""
    if not thought.repeat or thought.target_date is None:
        return
    parts, skipped = parts_of(thought.repeat), skipped_days(thought)
    usual = usual_reminder(thought)
    reminder = usual and usual.astimezone(zone).replace(tzinfo=None)
    start = datetime.combine(thought.target_date, thought.target_time or (reminder.time() if reminder else time()))
    for passed, moment in enumerate(moments_after(start, standard_rule(thought)), 1):
        if "COUNT" in parts and passed >= int(parts["COUNT"]):
            return
        if not any(first <= moment.date() <= last for first, last in skipped):
            rule = joined(parts | {"COUNT": str(int(parts["COUNT"]) - passed)}) if "COUNT" in parts else thought.repeat
            has_time = thought.target_time is not None or moment.time() != start.time()
            remind_at = reminder and (moment + (reminder - start)).replace(tzinfo=zone).astimezone(UTC)
            yield Occurrence(moment.date(), moment.time() if has_time else None, remind_at, rule)


def snoozing(thought: Thought, until: datetime) -> dict[str, Any]:
    """The fields that put off a reminder. A repeat remembers its usual time for the next occurrence."""
    if not thought.repeat:
        return {"remind_at": until}
    usual = usual_reminder(thought)
    return {"remind_at": until, "repeat_snooze": {"until": until.isoformat(), "usual": usual and usual.isoformat()}}


def usual_reminder(thought: Thought) -> datetime | None:
    """When the present occurrence would remind, had it not been snoozed."""
    snoozed = thought.details.get("repeat_snooze")
    if isinstance(snoozed, dict) and datetime.fromisoformat(snoozed["until"]) == thought.remind_at:
        return datetime.fromisoformat(snoozed["usual"]) if snoozed["usual"] else None
    return thought.remind_at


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
    found = None
    for occurrence in later(thought, now.tzinfo):
        if not holds(occurrence, found.day if found else thought.target_date or occurrence.day):
            break
        found = occurrence
    return found


def _after_early_reminder(thought: Thought, now: datetime) -> Occurrence | None:
    """An extra reminder ahead of an occurrence does not replace its usual one."""
    usual = usual_reminder(thought)
    if thought.repeat and thought.target_date and thought.remind_at and usual and thought.remind_at <= now:
        return (
            Occurrence(thought.target_date, thought.target_time, usual, thought.repeat)
            if usual > thought.remind_at
            else None
        )
    return None


def _is_reminded(occurrence: Occurrence, now: datetime) -> bool:
    return occurrence.remind_at is not None and occurrence.remind_at <= now
