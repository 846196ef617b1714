"""Putting what a phrase says on the calendar: a day and a time, a series, or the moments of reminders."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from datetime import time as time_of_day

from third_brain.dates.almanac import around, shifted
from third_brain.dates.phrases import Said, read_phrase
from third_brain.dates.repeats import WITHIN_A_DAY, Repeat
from third_brain.dates.times import MORNING, Clock, next_moment
from third_brain.editing import reminding

_NEXT_REMINDER = re.compile(
    r"(?i)(?:[,;&+]|\b(?:and(?! a half| \w+ min\w*$)|then|again|plus|also)\b|\s)*"
    r"(?:[,;&+]|\b(?:and(?! a half| \w+ min\w*$)|then|again|plus)\b)\s*"
)


@dataclass(frozen=True)
class Place:
    day: date
    time: time_of_day | None = None
    vague_time: time_of_day | None = None  # for "evening", which is no appointment but can be a reminder's hour
    rule: str | None = None
    unread: str = ""

    def moment(self, now: datetime) -> datetime:
        return datetime.combine(self.day, self.time or self.vague_time or MORNING, now.tzinfo)


def place(said: Said, now: datetime) -> Place | None:
    """Where a phrase falls by itself. Of several times, the first."""
    if said.repeat:
        return _series(said, said.repeat, now)
    length, clock = said.wait or (None if said.days else said.offset), said.clock
    if length and length.after(now) < now:
        return None
    if length and length.elapsed:
        moment = length.after(now)
        return Place(moment.date(), time(moment.hour, moment.minute))
    day = length.after(now).date() if length else day_of(said, now)
    if clock is None:
        return Place(day, time(now.hour, now.minute) if said.keeps_time else None) if day else None
    there = now.astimezone(said.zone) if said.zone else now
    moment = on_day(day, clock, there) if day else next_moment(clock, there)
    if moment < now and not clock.is_vague and re.fullmatch(r"W\d ", said.day_tokens):
        moment += timedelta(7)
    moment = moment.astimezone(now.tzinfo) if said.zone else moment
    return Place(moment.date(), vague_time=moment.time()) if clock.is_vague else Place(moment.date(), moment.time())


def day_of(said: Said, now: datetime) -> date | None:
    days, today = said.days, now.date()
    if days is None:
        return None
    is_under_way = days.unit == "days" and days.first == today and not days.is_pinned  # "today or tomorrow"
    return today if is_under_way else days.due(today) or (days.first if days.first > today else days.last)


def on_day(day: date, clock: Clock, now: datetime) -> datetime:
    if clock.is_after_midnight and not (day == now.date() and now.time() < clock.time):
        day += timedelta(1)
    moment = datetime.combine(day, clock.time, now.tzinfo)
    return datetime.combine(day, clock.readings[-1], now.tzinfo) if moment < now and day == now.date() else moment


def read_reminders(phrase: str, now: datetime, order: str, context: str = "") -> list[Said]:
    """One for each reminder asked for. They share a day or a time: "tomorrow at 8 and again at 6"."""
    whole = read_phrase(phrase, now, order, context)
    pieces = [piece for piece in _NEXT_REMINDER.split(phrase[:300]) if piece.strip()]
    parts = [read_phrase(piece, now, order, context) for piece in pieces]
    is_one = len(parts) == 2 and not whole.unread and len(whole.clocks) < 2 and not (whole.offset or whole.wait)
    if whole.repeat or len(parts) < 2 or is_one or not (whole.unread or re.search(r"(?i)and|again|then|[&+,]", phrase)):
        return (
            [replace(whole, clocks=(it,)) for it in whole.clocks] if whole.clocks[1:] and not whole.repeat else [whole]
        )
    if whole.is_empty or (not whole.unread and re.search(r"(?i)\b(?:no|sorry|actually|mean)\b", phrase)):
        return [whole]
    for number, part in enumerate(parts):
        nearest = [*reversed(parts[:number]), *parts[number + 1 :]]
        if part.wait and parts[-1].offset:  # "a week and a day before"
            parts[number] = replace(part, wait=None, offset=-part.wait)
        elif part.clocks and not (part.days or part.offset or part.wait):
            dated = next((it for it in nearest if it.days or (it.offset and it.clocks)), Said())
            clock = next((it for it in whole.clocks if it.time in part.clocks[0].readings), part.clocks[0])
            if len(whole.clocks) == len(parts):
                clock = whole.clocks[number]
            parts[number] = replace(part, days=dated.days, offset=dated.offset, clocks=(clock,), zone=whole.zone)
        elif part.days and not part.clocks and parts[-1].days:
            parts[number] = replace(part, clocks=parts[-1].clocks, zone=whole.zone)
    return parts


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
        hour = clock.time if clock else min(MORNING, own.time or MORNING)
        said = replace(said, offset=None, days=around(moment.date()))
        moment = on_day(moment.date(), clock, now) if clock else datetime.combine(moment.date(), hour, now.tzinfo)
    elif own and shares_day and clock and not (said.days or said.wait) and (fit := _ahead_of(own, said, now)):
        moment = fit
    elif (spot := place(said, now)) is None:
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


def _ahead_of(own: Place, said: Said, now: datetime) -> datetime | None:
    """The time on the thought's day: "dinner Friday 8pm, remind me at 7" is 19:00."""
    clock = said.clocks[0]
    moments = [datetime.combine(own.day, it, said.zone or now.tzinfo) for it in clock.readings]
    if own.time is None:
        moments = [it for it in moments if it.time() >= clock.time][::-1]
    return next((it for it in reversed(moments) if now < it and (own.time is None or it <= own.moment(now))), None)


def _series(said: Said, repeat: Repeat, now: datetime) -> Place:
    """A repeat at its first occurrence that is still to come."""
    today, clock, unread = now.date(), said.clock, ""
    start = max(today, said.days.first) if said.days else today
    hours = sorted({it.time for it in said.clocks})
    if repeat.unit in WITHIN_A_DAY:
        step = timedelta(**{f"{repeat.unit}s": repeat.interval})
        if said.clock_end is None and not (clock and clock.phrase.before == "until"):
            first = on_day(start, clock, now) if clock else now + step if start == today else Place(start).moment(now)
            first += step * max(0, -((first - now) // step))
            day = repeat.first_day(first.date())
            begins_at = time(first.hour, first.minute) if day == first.date() else MORNING
            return Place(day, begins_at, rule=repeat.rule(day, said.until, count=said.count))
        begins = datetime.combine(today, hours[0] if said.clock_end else time(now.hour, now.minute))
        ends = datetime.combine(today, (said.clock_end or said.clocks[0]).time)
        length = (ends - begins) % timedelta(1)
        hours = sorted((begins + step * it).time() for it in range(min(length // step + 1, 288)))
        said = said if said.clock_end else replace(said, until=said.until or today)
        repeat = replace(repeat, unit="day", interval=1)
    if said.zone:
        there = [datetime.combine(repeat.first_day(start), it, said.zone) for it in hours]
        hours = sorted(it.astimezone(now.tzinfo).time() for it in there)
        if repeat.days and any(it.astimezone(now.tzinfo).date() != it.date() for it in there):
            hours, unread = [], said.clocks[0].phrase.written  # it falls on another weekday here
    if not repeat.can_hold(hours):
        hours, unread = hours[:1], said.clocks[-1].phrase.written
    day = repeat.first_day(start)
    is_waiting = repeat.is_from_done and not said.days
    # Said at noon, "every Wednesday" begins next week; "starting today" begins today.
    coming = [
        it for it in hours or [MORNING] if datetime.combine(day, it, now.tzinfo) > now or (said.days and not hours)
    ]
    if is_waiting or not coming:
        day = repeat.first_day(day + timedelta(1)) if repeat.days else shifted(day, repeat.interval, repeat.unit)
    hour = (coming or hours)[0] if hours else None
    rule = repeat.rule(start, said.until and max(said.until, day), hours, said.count)
    is_vague = clock is not None and clock.is_vague and len(hours) == 1
    return Place(day, None if is_vague else hour, hour if is_vague else None, rule, unread)
