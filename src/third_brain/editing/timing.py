"""What a date phrase or a reminder phrase does to a thought. Pure: `now` is aware and local, `order` the date order.

A function that needs a phrase raises InvalidInput when it can read none of it.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

from third_brain.dates import read_period
from third_brain.dates.almanac import around
from third_brain.dates.amounts import Amount
from third_brain.dates.phrases import Said, read_amount, read_phrase
from third_brain.editing import first_timing, moving, reminding, repeats
from third_brain.editing.placing import place
from third_brain.editing.reminder_times import (
    A_WHILE,
    listed,
    read_reminders,
    reminder_moment,
    reminder_moments,
    zone_field,
)
from third_brain.errors import InvalidInput
from third_brain.text import excerpt
from third_brain.thought import Status, Thought

_THE_COMING_ONE = re.compile(r"(?i)\W*(?:(?:just|for|the|this|next|one|once|time)\b\W*)*")


@dataclass(frozen=True)
class Timing:
    fields: dict[str, Any]  # complete, for `Editor.stage_exactly`; names that are no fields of a Thought are details
    unread: str = ""  # time words that were passed over
    other_day: date | None = None  # "tomorrow", said before 04:00, may mean today


def for_new(
    date_phrase: str, reminder_phrase: str, now: datetime, order: str, *, is_event: bool, context: str = ""
) -> Timing:
    """The date, repeat and reminders of a new thought; no fields when it has none. Never raises."""
    try:
        said, asked = first_timing.read(date_phrase, reminder_phrase, now, order, context)
        fields, unread = first_timing.fields(said, asked, reminder_phrase, now, is_event=is_event)
    except (ValueError, OverflowError):  # beyond the calendar
        return Timing({}, listed(date_phrase, reminder_phrase))
    stated = {name: value for name, value in fields.items() if value is not None}
    return Timing(
        stated, listed(said.unread, *_other_times(said), unread), _other_day(asked if said.is_empty else [said], now)
    )


def moved(thought: Thought, phrase: str, now: datetime, order: str) -> Timing:
    """What isn't said stays. Of a repeat only the present occurrence moves, unless the phrase is a repeat."""
    said = read_phrase(phrase, now, order, thought.content)
    thought, caught_up = moving.coming(thought, now)
    if said.offset and not said.days and thought.stated_date and not said.clocks:
        return Timing(caught_up | moving.by_amount(thought, said.offset, now), said.unread)
    if said.offset and not said.days and thought.stated_date:
        said = replace(
            said, offset=None, days=around(said.offset.after(moving.place_of(thought, now).moment(now)).date())
        )
    spot = place(moving.near(said, thought, now), now)
    if spot is None:
        raise _unreadable(phrase, "When should it be?")
    hour = moving.hour_at(spot, thought.target_time)
    if spot.rule:
        return Timing(caught_up | moving.new_series(thought, said, now), listed(said.unread, spot.unread))
    fields = moving.to_day(thought, spot.day, hour, now)
    if spot.vague_time and not hour and thought.planned_reminders:
        fields |= reminding.moving(thought, spot.day, spot.vague_time, now)
    return Timing(caught_up | fields, listed(said.unread, *_other_times(said)), _other_day([said], now))


def shifted(thought: Thought, amount_phrase: str, now: datetime, *, is_earlier: bool) -> Timing:
    """By "a week" or "half an hour". A thought with no stated date counts from now."""
    amount = read_amount(amount_phrase)
    thought, caught_up = moving.coming(thought, now)
    with suppress(ValueError, OverflowError):
        if amount:
            return Timing(caught_up | moving.by_amount(thought, -amount if is_earlier else amount, now))
    raise _unreadable(amount_phrase, "By how much, or to when?")


def undated(thought: Thought) -> Timing:
    """Its reminders and its repeat go with its date."""
    fields = {"target_date": None, "target_time": None, "date_is_default": False}
    return Timing(fields | moving.NO_REPEAT | reminding.planning([]))


def reminded(thought: Thought, phrase: str, now: datetime, order: str, *, replacing: bool = False) -> Timing:
    """One more reminder, or with `replacing` the only one. A lead holds for every occurrence of a repeat."""
    asked = read_reminders(phrase, now, order, thought.content)
    thought, caught_up = moving.coming(thought, now)
    if asked[0].repeat:
        return Timing(caught_up | moving.reminded_often(thought, asked[0], now), asked[0].unread)
    if thought.repeat and thought.stated_date and all(it.offset or (replacing and it.is_only_a_time) for it in asked):
        fields = moving.reminded_each_time(thought, asked, now, [] if replacing else thought.planned_reminders)
        return Timing(caught_up | fields, listed(*(it.unread for it in asked)))
    own = moving.place_of(thought, now) if thought.stated_date else None
    moments, unread = reminder_moments(
        asked, own, now, phrase, shares_day=bool(own and moving.is_just_ahead(asked[0], own, now))
    )
    if not moments:
        if all(it.is_empty for it in asked):
            raise _unreadable(phrase, "When should I remind you?")
        reason = f"#{thought.seq_id} has no date to count from" if asked[0].offset and not own else "that has passed"
        raise InvalidInput(f"I can't remind you “{excerpt(phrase, 60)}”: {reason}. When should I?")
    kept = [] if replacing else [it for it in thought.planned_reminders if it > now or thought.repeat]
    fields = reminding.planning_from([*kept, *moments], now)
    if not replacing and thought.remind_at and now < thought.remind_at < fields["remind_at"]:  # a snooze
        fields = reminding.planning([*kept, *moments], thought.remind_at)
    fields |= repeats.this_once(thought)
    zone = {} if kept else zone_field(asked, now, is_repeat=bool(thought.repeat))
    return Timing(caught_up | fields | zone, unread, _other_day(asked, now))


def snoozed(thought: Thought, phrase: str, now: datetime, order: str) -> Timing:
    """Puts off the reminder, by an hour unless said, and never the date."""
    if A_WHILE.fullmatch(phrase):
        return Timing(repeats.snoozing(thought, Amount(elapsed=reminding.AN_HOUR).after(now)))
    if minutes := re.fullmatch(r"(?i)(?:for |another |in )?(\d*[05]|five|ten|fifteen|twenty|thirty)(?: more)?", phrase):
        phrase = f"{minutes[1]} minutes"
    said = read_phrase(phrase, now, order)
    if said.offset and said.offset.after(now) > now:  # "an hour later"
        said = replace(said, offset=None, wait=said.offset)
    own = moving.place_of(thought, now) if thought.stated_date else None
    until = reminder_moment(said, own, now, shares_day=False)
    if until is None:
        raise _unreadable(phrase, "Until when?")
    return Timing(repeats.snoozing(thought, until), said.unread, _other_day([said], now))


def skipped(thought: Thought, phrase: str, now: datetime, order: str) -> Timing:
    """Leaves out the coming occurrence, or those in a period. "Next" passes over one that has reminded already."""
    if not thought.repeat or thought.target_date is None:
        raise InvalidInput(f"#{thought.seq_id} does not repeat. You can snooze it, move it or cancel it.")
    if not _THE_COMING_ONE.fullmatch(phrase):
        period = read_period(phrase, now, order, looks_back=False)
        if period is None:
            raise _unreadable(phrase, "Which days should I skip?")
        return Timing(repeats.skipping(thought, period.first, period.last, now))
    thought, caught_up = moving.coming(thought, now)
    following = next(repeats.later(thought, now.tzinfo), None)
    if following is None:
        return stopped(thought)
    has_reminded = "next" in phrase.lower() and any(it <= now for it in thought.planned_reminders[-1:])
    if following.day == thought.target_date or re.search("BYHOUR|HOURLY|MINUTELY", following.rule):
        after = next(repeats.later(following.applied_to(thought), now.tzinfo), None) if has_reminded else None
        return Timing((after or following).fields(thought))
    present = thought.target_date or following.day
    day = following.day if has_reminded or present < now.date() else present
    return Timing(caught_up | repeats.skipping(thought, day, day, now))


def stopped(thought: Thought) -> Timing:
    """No more reminders. A repeating task is cancelled, or it would stay overdue; an event goes on in silence."""
    fields = reminding.planning([])
    if thought.repeat and thought.is_open and thought.is_owed:
        return Timing(fields | {"repeat": None, "status": Status.CANCELLED.value})
    usual = thought.details.get("repeat_usual")
    return Timing(fields | ({"repeat_usual": {**usual, "reminders": []}} if usual else {}))


def _other_day(said: Sequence[Said], now: datetime) -> date | None:
    is_early = now.time() < repeats.DAY_BEGINS
    return now.date() if is_early and said and said[0].day_tokens == "tomorrow " else None


def _other_times(said: Said) -> list[str]:
    """A thought that does not repeat has one time."""
    return [] if said.repeat else [it.phrase.written for it in said.clocks[1:] if not it.is_vague]


def _unreadable(phrase: str, question: str) -> InvalidInput:
    return InvalidInput(f"I couldn't read “{excerpt(phrase, 60)}”. {question}" if phrase.strip() else question)
