"""A new thought's date phrase and reminder phrase, put together."""

import re
from dataclasses import replace
from datetime import datetime, time
from typing import Any

from third_brain.dates.phrases import Said, read_phrase
from third_brain.editing import moving, reminding, repeats
from third_brain.editing.placing import Place, place
from third_brain.editing.reminder_times import listed, read_reminders, reminder_moments, zone_field
from third_brain.thought import Thought, Type

_EACH_TIME = Said(keeps_time=True)  # a reminder at the repeat's own time
_BOUNDS_A_REPEAT = re.compile(r"(?i)\s*(?:from|starting|beginning|for|until|till?)\b")


def read(date_phrase: str, reminder_phrase: str, now: datetime, order: str, context: str) -> tuple[Said, list[Said]]:
    """What each says, once they have completed each other."""
    said = read_phrase(date_phrase, now, order, context)
    if place(said, now) is None:
        said = Said(unread=date_phrase.strip())
    asked = read_reminders(reminder_phrase, now, order, context) if reminder_phrase.strip() else []
    first = asked[0] if asked else Said()
    if first.repeat and not said.repeat:
        if said.wait or (said.days and _BOUNDS_A_REPEAT.match(date_phrase)):  # "for ten days", "every day at 8"
            said, first = Said(), read_phrase(f"{reminder_phrase} {date_phrase}", now, order, context)
        if said.days:
            return said, asked
        said = replace(first, clocks=said.clocks or first.clocks, unread=listed(said.unread, first.unread))
    if first.repeat:
        is_own_time = first.clocks and first.clocks != said.clocks and len(said.clocks) < 2
        return said, [replace(first, repeat=None, days=None) if is_own_time or first.offset else _EACH_TIME]
    if said.is_only_a_time and first.days:  # "at 3pm", "on Friday"
        first = replace(first, clocks=first.clocks or said.clocks, zone=first.zone or said.zone)
        return replace(said, days=first.days), [first, *asked[1:]]
    return said, asked


def fields(
    said: Said, asked: list[Said], reminder_phrase: str, now: datetime, *, is_event: bool
) -> tuple[dict[str, Any], str]:
    """With the words of any reminder that could not be set."""
    own = place(said, now)
    blank = Thought(seq_id=0, content="", type=Type.TASK, created_at=now, updated_at=now)
    thought = repeats.with_fields(blank, own.fields) if own else blank
    if own and asked and asked[0].repeat:  # "due Friday", "every day"
        return own.fields | moving.reminded_often(thought, asked[0], now), asked[0].unread
    if own and own.rule:
        return _series(own, thought, asked, reminder_phrase, now, is_event=is_event)
    moments, unread = reminder_moments(asked, own, now, reminder_phrase, shares_day=True)
    if not moments:
        return own.fields if own else {}, unread
    if own is None:
        local = moments[0].astimezone(now.tzinfo)
        has_time = any((it.clock and not it.clock.is_vague) or (it.wait and it.wait.elapsed) for it in asked)
        own = Place(local.date(), time(local.hour, local.minute) if has_time else None)
    return own.fields | reminding.planning(moments) | zone_field([said, *asked], now), unread


def _series(
    own: Place, thought: Thought, asked: list[Said], reminder_phrase: str, now: datetime, *, is_event: bool
) -> tuple[dict[str, Any], str]:
    """A lead or a time holds for each occurrence, and a reminder on a named day for the first alone."""
    each = [it for it in asked if it.offset or it.is_only_a_time]
    once, unread = reminder_moments([it for it in asked if it not in each], own, now, reminder_phrase, shares_day=True)
    planned: dict[str, Any] = {}
    if each:
        planned = moving.reminded_each_time(thought, each, now)
    elif _EACH_TIME in asked or not is_event:
        planned = reminding.planning([own.moment(now) if own.moment(now) > now else reminding.later_today(now)])
    if once:
        usual = repeats.with_fields(thought, planned)
        planned = repeats.this_once(usual) | reminding.planning_from([*usual.planned_reminders, *once], now)
    is_lost = bool(each) and not planned["remind_at"]
    unread = listed(own.unread, reminder_phrase if is_lost else unread, *(it.unread for it in each))
    return own.fields | planned | (zone_field([], now) if planned else {}), unread
