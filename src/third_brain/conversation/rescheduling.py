"""What a new date or time means for a thought that may have one already."""

import re
from datetime import date, datetime, time, timedelta
from typing import Any

from third_brain.conversation.turn import Turn
from third_brain.dates import When, find_when
from third_brain.editing import repeats
from third_brain.errors import InvalidInput
from third_brain.text import excerpt
from third_brain.thought import Thought

_THE_WEEKDAY = re.compile(r"(?:on )?the [a-z]+day\b(?! (?:after|before|of)\b)", re.IGNORECASE)
_NEARBY_HOURS = 2


def new_timing(turn: Turn, thought: Thought, phrase: str | None) -> dict[str, Any]:
    """The fields that the phrase sets: none for None, and no date for ""."""
    if not phrase:
        return {} if phrase is None else {"target_date": None}
    when = new_hour(turn, thought, phrase) or find_when(phrase, turn.now, turn.core.config.date_order)
    if when is None:
        raise InvalidInput(f"I can't read “{excerpt(phrase, 60)}” as a coming date. Try “Friday” or “March 12”.")
    extras = {"target_time": _time(when, thought.target_time), "remind_at": when.remind_at, "repeat": when.repeat}
    stated = {name: value for name, value in extras.items() if value is not None}
    return {"target_date": _day(when, phrase, _present_day(thought, turn.now), turn.now), **stated}


def new_hour(turn: Turn, thought: Thought, words: str) -> When | None:
    """For something that has an hour, "4", "11.30" and "half four" can only be another."""
    when = find_when(f"at {words}", turn.now, turn.core.config.date_order) if thought.target_time else None
    return when if when and not (when.names_day or when.rest) else None


def _present_day(thought: Thought, now: datetime) -> date | None:
    """Its date, or for a repeat that has fallen behind, the next one."""
    if thought.stated_date is None or thought.stated_date >= now.date():
        return thought.stated_date
    return next((it.day for it in repeats.later(thought, now.tzinfo) if it.day >= now.date()), None)


def _day(when: When, phrase: str, present: date | None, now: datetime) -> date:
    """ "Make it 3pm" keeps the day that the thought has, and "it's the Friday" its week."""
    if present is None:
        return when.day
    if not when.names_day:
        return present
    in_its_week = present + timedelta(when.day.weekday() - present.weekday())
    return max(when.day, in_its_week) if _THE_WEEKDAY.match(phrase) else when.day


def _time(when: When, present: time | None) -> time | None:
    """For something at 19:00, "7.30" is in the evening."""
    if not (when.time and present and when.is_either_half):
        return when.time
    other = when.time.replace(hour=(when.time.hour + 12) % 24)
    return other if abs(other.hour - present.hour) <= _NEARBY_HOURS else when.time
