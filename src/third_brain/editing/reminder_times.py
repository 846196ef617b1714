"""The moments that a reminder phrase asks for, beside the thought's own day and time."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from third_brain.dates.almanac import around
from third_brain.dates.amounts import Amount
from third_brain.dates.phrases import LONGEST_PHRASE, Said, read_phrase
from third_brain.dates.times import MORNING
from third_brain.editing import reminding
from third_brain.editing.placing import DAY_OF_MONTH, Place, day_of, on_day, place

A_WHILE = re.compile(r"(?i)\s*(?:(?:for |in |until |till? )?(?:a )?(?:little )?(?:bit|while|later)(?: on| today)?\W*)?")
_CORRECTED = re.compile(r"(?i)\b(?:no|not|sorry|actually|meant?)\b")
_WORKING_WEEK = re.compile(r"(?i)^mon(?:day)? ?(?:-|to|through) ?fri(?:day)?\b")
_NEXT_REMINDER = re.compile(r"(?i)[,;&+]|\b(?:and(?! a half| \w+ min\w*$)|then|again|plus|also)\b")


def read_reminders(phrase: str, now: datetime, order: str, context: str = "") -> list[Said]:
    """One for each reminder asked for. They share a day or a time: "tomorrow at 8 and again at 6"."""
    if A_WHILE.fullmatch(phrase[:LONGEST_PHRASE]):
        return [Said(wait=Amount(elapsed=reminding.AN_HOUR)) if phrase.strip() else Said()]
    whole = read_phrase(_WORKING_WEEK.sub("every weekday", phrase), now, order, context)
    if whole.repeat or whole.is_empty or _CORRECTED.search(phrase):
        return [whole]
    pieces = [piece for piece in _NEXT_REMINDER.split(phrase) if piece.strip()]
    parts = [read_phrase(piece, now, order, context) for piece in pieces]
    dated = [it for it in parts if it.days or it.offset or it.wait]
    is_beside_a_time = any(not it.days and not it.clocks for it in dated) and whole.clocks  # "at 8 and an hour before"
    if not ((dated[1:] or is_beside_a_time) and (whole.unread or re.search(r"(?i)\band\b|again|then|[&+]", phrase))):
        return [replace(whole, clocks=(it,)) for it in whole.clocks] or [whole]
    return [
        _completed(part, parts[:number], parts[-1], whole, is_from_now="in" in pieces[number].lower().split())
        for number, part in enumerate(parts)
    ]


def _completed(part: Said, earlier: list[Said], last: Said, whole: Said, *, is_from_now: bool) -> Said:
    """One of several reminders, with what its neighbours say for it."""
    if last.offset and part.wait and not part.clocks and not is_from_now:  # "a week and a day before"
        return Said(offset=-part.wait)
    if part.is_only_a_time:
        days = next((it.days for it in reversed(earlier) if it.days), None)
        return replace(part, days=days, zone=whole.zone)
    return replace(part, clocks=last.clocks, zone=whole.zone) if part.days and last.days and not part.clocks else part


def reminder_moment(said: Said, own: Place | None, now: datetime, *, shares_day: bool) -> datetime | None:
    """When one reminder comes for a thought at `own`; None if it is past, or a lead of nothing.

    With `shares_day`, a time alone is on the thought's day, as long as it is not after the thought's own.
    """
    clock, is_exact = said.clock, bool(said.clock and not said.clock.is_vague)
    if said.wait and said.wait.elapsed:
        return said.wait.after(now)
    if said.offset and own and (said.offset.elapsed or not said.days):
        moment = said.offset.after(own.moment(now))
        if said.offset.elapsed:
            return moment if moment > now else None
        hour = min(MORNING, own.time or MORNING) if moment.date() == own.day else MORNING
        said = replace(said, offset=None, days=around(moment.date()))
        moment = on_day(moment.date(), clock, now) if clock else datetime.combine(moment.date(), hour, now.tzinfo)
    elif own and shares_day and clock and not (said.days or said.wait) and (fit := _ahead_of(own, said, now)):
        moment = fit
    elif (spot := place(_leading_up_to(own, said, now) if own else said, now)) is None:
        return None
    else:
        moment = spot.moment(now)
        if own and own.time and spot.day == own.day and not clock:
            moment = min(moment, own.moment(now))
    if moment > now:
        return moment
    if is_exact or moment.date() < now.date():
        return now if moment == now.replace(second=0, microsecond=0) else None
    latest = own.moment(now) if own and own.time and own.moment(now) > now else None
    moment = now + reminding.AN_HOUR if clock else reminding.later_today(now)
    return min(moment, max(latest - reminding.AN_HOUR, now + (latest - now) / 2)) if latest else moment


def _leading_up_to(own: Place, said: Said, now: datetime) -> Said:
    """For something on 30 June, "the 25th" and "the Friday before" are in June."""
    day = day_of(said, now)
    earlier = (own.day - timedelta(it) for it in range(min(31, (own.day - now.date()).days + 1)))
    if day and re.fullmatch(DAY_OF_MONTH, said.day_tokens):
        day = next((it for it in earlier if it.day == day.day), day)
    elif day and said.is_before and "W" in said.day_tokens:
        day = next((it for it in earlier if it.weekday() == day.weekday() and it < own.day), day)
    return replace(said, days=around(day)) if day and day != day_of(said, now) else said


def _ahead_of(own: Place, said: Said, now: datetime) -> datetime | None:
    """The time on the thought's day: "dinner Friday 8pm, remind me at 7" is 19:00."""
    clock = said.clocks[0]
    moments = [datetime.combine(own.day, it, said.zone or now.tzinfo) for it in clock.readings]
    if own.time is None:
        moments = [it for it in moments if it.time() >= clock.time][::-1]
    return next((it for it in reversed(moments) if now < it and (own.time is None or it <= own.moment(now))), None)


def reminder_moments(
    asked: Sequence[Said], own: Place | None, now: datetime, phrase: str, *, shares_day: bool
) -> tuple[list[datetime], str]:
    """The reminders that can be set, and the words of those that cannot."""
    found = [reminder_moment(it, own, now, shares_day=shares_day) for it in asked]
    is_lost = any(moment is None and not it.is_empty for moment, it in zip(found, asked, strict=True))
    return sorted(filter(None, found)), phrase if is_lost else listed(*(it.unread for it in asked))


def zone_field(said: Iterable[Said], now: datetime, *, is_repeat: bool = False) -> dict[str, Any]:
    is_fixed = not is_repeat and any(it.zone or (it.wait and it.wait.elapsed) for it in said)
    return {"reminder_zone": reminding.FIXED if is_fixed else getattr(now.tzinfo, "key", None)}


def listed(*unread: str) -> str:
    return ", ".join(dict.fromkeys(filter(None, map(str.strip, unread))))
