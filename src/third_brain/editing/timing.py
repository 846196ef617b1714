"""What a date phrase or a reminder phrase does to a thought. Pure: `now` is aware and local, `order` the date order.

A function that needs a phrase raises InvalidInput when it can read none of it.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import Any

from third_brain.dates import read_period
from third_brain.dates.almanac import around, in_week_of
from third_brain.dates.almanac import shifted as day_shifted
from third_brain.dates.amounts import Amount
from third_brain.dates.phrases import Said, read_amount, read_phrase
from third_brain.editing import reminding, repeats
from third_brain.editing.placing import Place, day_of, place, read_reminders, reminder_moment
from third_brain.errors import InvalidInput
from third_brain.text import excerpt
from third_brain.thought import Status, Thought

_NEARBY = timedelta(hours=3)
_A_WHILE = re.compile(
    r"(?i)\W*(?:(?:for |in |until |till? )?(?:a )?(?:little )?(?:bit|while|later)(?: on| today)?\W*)*"
)
_THE_COMING_ONE = re.compile(r"(?i)\W*(?:(?:just|for|the|this|next|one|once|time)\b\W*)*")
_NO_REPEAT = {"repeat": None, "repeat_usual": None, "repeat_day": None, "repeat_skips": None}


@dataclass(frozen=True)
class Timing:
    fields: dict[str, Any]  # complete, for `Editor.stage_exactly`; names that are no fields of a Thought are details
    unread: str = ""  # time words that were passed over
    other_day: date | None = None  # "tomorrow", said before 04:00, may mean today


def for_new(
    date_phrase: str, reminder_phrase: str, now: datetime, order: str, *, is_event: bool, context: str = ""
) -> Timing:
    """The date, repeat and reminders of a new thought; no fields when it has none. Never raises."""
    said = read_phrase(date_phrase, now, order, context)
    asked = read_reminders(reminder_phrase, now, order, context) if reminder_phrase.strip() else []
    try:
        timing = _new(said, asked, reminder_phrase, now, is_event=is_event)
    except (ValueError, OverflowError):  # beyond the calendar
        return Timing({}, _listed(date_phrase, reminder_phrase))
    fields = {name: value for name, value in timing.fields.items() if value is not None}
    return replace(timing, fields=fields, other_day=_other_day([said, *asked][said.is_empty :], now))


def moved(thought: Thought, phrase: str, now: datetime, order: str) -> Timing:
    """What isn't said stays. Of a repeat only the present occurrence moves, unless the phrase is a repeat."""
    said = read_phrase(phrase, now, order, thought.content)
    thought, caught_up = _coming(thought, now)
    if said.offset and not said.days and thought.stated_date and not said.clocks:
        return Timing(caught_up | _shifting(thought, said.offset, now), said.unread)
    if said.offset and not said.days and thought.stated_date:
        said = replace(said, offset=None, days=around(said.offset.after(_place_of(thought, now).moment(now)).date()))
    spot = place(_near(said, thought, now), now)
    if spot is None:
        raise _unreadable(phrase, "When should it be?")
    hour = spot.time or thought.target_time
    if spot.vague_time and not (hour and abs(hour.hour - spot.vague_time.hour) <= 3 and _same_half(hour, spot)):
        hour = spot.vague_time if hour else None
    if spot.rule:
        return Timing(caught_up | _new_series(thought, said, now), _listed(said.unread, spot.unread))
    fields = _moving(thought, spot.day, hour, now)
    if spot.vague_time and not hour and thought.planned_reminders:
        fields |= reminding.moving(thought, spot.day, spot.vague_time, now)
    return Timing(caught_up | fields, _listed(said.unread, *_other_times(said)), _other_day([said], now))


def shifted(thought: Thought, amount_phrase: str, now: datetime, *, is_earlier: bool) -> Timing:
    """By "a week" or "half an hour". A thought with no stated date counts from now."""
    amount = read_amount(amount_phrase)
    thought, caught_up = _coming(thought, now)
    with suppress(ValueError, OverflowError):
        if amount:
            return Timing(caught_up | _shifting(thought, -amount if is_earlier else amount, now))
    raise _unreadable(amount_phrase, "By how much, or to when?")


def undated(thought: Thought) -> Timing:
    """Its reminders and its repeat go with its date."""
    fields = {"target_date": None, "target_time": None, "date_is_default": False}
    return Timing(fields | _NO_REPEAT | reminding.planning([]))


def reminded(thought: Thought, phrase: str, now: datetime, order: str, *, replacing: bool = False) -> Timing:
    """One more reminder, or with `replacing` the only one. A lead holds for every occurrence of a repeat."""
    asked = read_reminders(phrase, now, order, thought.content)
    thought, caught_up = _coming(thought, now)
    if _A_WHILE.fullmatch(phrase) and phrase.strip():
        return snoozed(thought, phrase, now, order)
    if asked[0].repeat:
        return Timing(caught_up | _reminded_often(thought, asked[0], now), asked[0].unread)
    own = _place_of(thought, now) if thought.stated_date else None
    moments, unread = _moments(asked, own, now, phrase, shares_day=bool(own and _is_just_ahead(asked[0], own, now)))
    if not moments:
        if all(it.is_empty for it in asked):
            raise _unreadable(phrase, "When should I remind you?")
        reason = f"#{thought.seq_id} has no date to count from" if asked[0].offset and not own else "that has passed"
        raise InvalidInput(f"I can't remind you “{excerpt(phrase, 60)}”: {reason}. When should I?")
    is_lead = all(it.offset for it in asked)
    kept = [] if replacing else [it for it in thought.planned_reminders if it > now or thought.repeat]
    fields = reminding.planning_from([*kept, *moments], now)
    if not replacing and thought.remind_at and now < thought.remind_at < fields["remind_at"]:  # a snooze
        fields = reminding.planning([*kept, *moments], thought.remind_at)
    is_for_all = thought.repeat and (is_lead or (replacing and not asked[0].days and not asked[0].wait))
    fields |= {} if is_for_all else repeats.this_once(thought)
    zone = {} if kept else _zone(asked, now, is_repeat=bool(thought.repeat))
    return Timing(caught_up | fields | zone, unread, _other_day(asked, now))


def snoozed(thought: Thought, phrase: str, now: datetime, order: str) -> Timing:
    """Puts off the reminder, by an hour unless said, and never the date."""
    if _A_WHILE.fullmatch(phrase):
        return Timing(repeats.snoozing(thought, Amount(elapsed=reminding.AN_HOUR).after(now)))
    if minutes := re.fullmatch(r"(?i)(?:for |another |in )?(\d*[05]|five|ten|fifteen|twenty|thirty)(?: more)?", phrase):
        phrase = f"{minutes[1]} minutes"
    said = read_phrase(phrase, now, order)
    if said.offset and said.offset.after(now) > now:  # "an hour later"
        said = replace(said, offset=None, wait=said.offset)
    own = _place_of(thought, now) if thought.stated_date else None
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
    thought, caught_up = _coming(thought, now)
    following = next(repeats.later(thought, now.tzinfo), None)
    if following is None:
        return stopped(thought)
    has_reminded = "next" in phrase.lower() and any(it <= now for it in thought.planned_reminders[-1:])
    if following.day == thought.target_date or "BYHOUR" in following.rule or "FREQ=HOURLY" in following.rule:
        after = next(repeats.later(following.applied_to(thought), now.tzinfo), None) if has_reminded else None
        return Timing((after or following).fields(thought))
    day = following.day if has_reminded else thought.target_date or following.day
    return Timing(caught_up | repeats.skipping(thought, day, day, now))


def stopped(thought: Thought) -> Timing:
    """No more reminders. A repeating task is cancelled, or it would stay overdue; an event goes on in silence."""
    fields = reminding.planning([])
    if thought.repeat and thought.is_open and (thought.is_owed or not thought.planned_reminders):
        return Timing(fields | {"repeat": None, "status": Status.CANCELLED.value})
    usual = thought.details.get("repeat_usual")
    return Timing(fields | ({"repeat_usual": {**usual, "reminders": []}} if usual else {}))


def _new(said: Said, asked: list[Said], reminder_phrase: str, now: datetime, *, is_event: bool) -> Timing:
    first = asked[0] if asked else Said()
    if first.repeat and not said.repeat:
        if said.days:  # "due Friday, remind me every day"
            due = place(said, now) or Place(now.date())
            thought = Thought(seq_id=0, content="", created_at=now, updated_at=now, target_date=due.day)
            fields = _reminded_often(replace(thought, target_time=due.time), first, now)
            return Timing(_dating(due) | fields, _listed(said.unread, first.unread))
        if said.clocks and first.clocks:  # "at 7pm", "every Monday at 6"
            said, asked = (
                replace(first, clocks=said.clocks, unread=said.unread),
                [replace(first, repeat=None, days=None)],
            )
        else:
            said = replace(first, clocks=first.clocks or said.clocks, unread=_listed(said.unread, first.unread))
            asked, is_event = [], False
    elif first.repeat:
        asked = [replace(first, repeat=None, days=None)] if first.clocks or first.offset else []
        is_event = False
    elif said.clocks and not (said.days or said.repeat or said.wait) and first.days:
        said = replace(said, days=first.days)
        asked = [replace(first, clocks=first.clocks or said.clocks, zone=first.zone or said.zone), *asked[1:]]
    own = place(said, now)
    if own and own.rule and asked:  # so that a lead is not lost on a first occurrence that is too near
        for _ in range(3):
            if own and not _moments(asked, own, now, "", shares_day=True)[0] and not first.is_empty:
                own = place(replace(said, days=around(own.day + timedelta(1))), now)
        own = own if own and _moments(asked, own, now, "", shares_day=True)[0] else place(said, now)
    moments, unread = _moments(asked, own, now, reminder_phrase, shares_day=True)
    is_unplaced = own is None and not said.is_empty
    unread = _listed(
        said.unread, "before" if is_unplaced else "", own.unread if own else "", *_other_times(said), unread
    )
    if own is None and moments:
        local = moments[0].astimezone(now.tzinfo)
        has_time = any((it.clock and not it.clock.is_vague) or (it.wait and it.wait.elapsed) for it in asked)
        own = Place(local.date(), time(local.hour, local.minute) if has_time else None)
    if own is None:
        return Timing({}, unread)
    if own.rule and not moments and not is_event:
        moments = [own.moment(now) if own.moment(now) > now else reminding.later_today(now)]
    zone = _zone([said, *asked], now, is_repeat=bool(own.rule)) if moments else {}
    return Timing(_dating(own) | reminding.planning(moments) | zone, unread)


def _moments(
    asked: Sequence[Said], own: Place | None, now: datetime, phrase: str, *, shares_day: bool
) -> tuple[list[datetime], str]:
    """The reminders that can be set, and the words of those that cannot."""
    found = [reminder_moment(it, own, now, shares_day=shares_day) for it in asked]
    is_lost = any(moment is None and not it.is_empty for moment, it in zip(found, asked, strict=True))
    return sorted(filter(None, found)), phrase if is_lost else _listed(*(it.unread for it in asked))


def _reminded_often(thought: Thought, said: Said, now: datetime) -> dict[str, Any]:
    """A thought with a day of its own ahead keeps it, and is reminded until then. Any other becomes a repeat."""
    due, spot = thought.stated_date, place(said, now)
    if spot is None or thought.repeat or due is None or due <= spot.day:
        if thought.repeat and thought.target_time and said.clocks and not thought.is_owed:
            own = _place_of(thought, now)
            moment = reminder_moment(replace(said, repeat=None), own, now, shares_day=True)
            return reminding.planning(filter(None, [moment])) | _zone([], now)
        fields = _new_series(thought, said, now)
        first = Place(fields["target_date"], fields["target_time"], spot.vague_time if spot else None).moment(now)
        return fields | reminding.planning_from([first], now) | _zone([], now)
    series = repeats.with_fields(thought, _dating(spot) | reminding.planning([spot.moment(now)]))
    last = _place_of(thought, now).moment(now) if thought.target_time else datetime.combine(due, time.max, now.tzinfo)
    moments = [spot.moment(now)]
    for occurrence in repeats.later(series, now.tzinfo):
        if occurrence.reminders[0] > last or len(moments) == 400:
            break
        moments += occurrence.reminders
    return reminding.planning(moments) | _zone([], now)


def _new_series(thought: Thought, said: Said, now: datetime) -> dict[str, Any]:
    """The thought keeps its time, unless another is said, and its leads."""
    usual = repeats.as_usual(thought)
    spot = place(_near(said, usual, now), now) or Place(now.date())
    hour = spot.time or (None if spot.vague_time else usual.target_time)
    moments = reminding.carried(usual, spot.day, hour or spot.vague_time, now.tzinfo)
    if not moments and thought.is_owed:
        moments = [replace(spot, time=hour).moment(now)]
    return _NO_REPEAT | _dating(replace(spot, time=hour)) | reminding.planning_from(moments, now)


def _near(said: Said, thought: Thought, now: datetime) -> Said:
    """The phrase as it reads beside the thought's own day and time."""
    today, own_day, own_time, clock = now.date(), thought.stated_date, thought.target_time, said.clock
    if clock and own_time:
        close = [it for it in clock.readings if _apart(it, own_time) <= _NEARBY and it.hour >= 5]
        said = (
            replace(said, clocks=(replace(clock, time=close[0], is_either_half=False), *said.clocks[1:]))
            if close
            else said
        )
    day = day_of(said, now)
    if said.repeat or said.wait or own_day is None:
        return said
    if day is None:
        return replace(said, days=around(own_day)) if own_day >= today and clock else said
    if re.fullmatch(r"(?:the )?[NOo]\d+ ", said.day_tokens):
        months = (day_shifted(own_day.replace(day=1), step, "month") for step in (-1, 0, 1))
        days = [it for month in months if (it := month + timedelta(day.day - 1)).day == day.day and it >= today]
        day = min(days, key=lambda it: abs(it - own_day), default=day)
    elif re.fullmatch(r"the W\d ", said.day_tokens):
        day = max(day, in_week_of(own_day, day.weekday()))
    elif re.fullmatch(r"W\d ", said.day_tokens) and day == own_day and not clock:
        day += timedelta(7 * (day == today))
    elif said.days and said.days.unit == "week" and (said.keeps_time or thought.repeat):
        day = max(day, in_week_of(day, own_day.weekday()))
    is_same = day == day_of(said, now)
    return replace(said, days=said.days if is_same else around(day), keeps_time=False)


def _shifting(thought: Thought, amount: Amount, now: datetime) -> dict[str, Any]:
    own = _place_of(thought, now)
    if amount.elapsed and own.time is None and not own.vague_time:
        if own.day != now.date() and amount.elapsed % timedelta(1):
            raise InvalidInput(f"#{thought.seq_id} has no time to count from. When should it be?")
        own = replace(own, time=None if own.day != now.date() else time(now.hour, now.minute))
    moment = amount.after(own.moment(now))
    if moment.date() < now.date() and moment > own.moment(now):  # put off, and still overdue
        moment = amount.after(replace(own, day=now.date()).moment(now))
    has_time = own.time or amount.elapsed % timedelta(1)
    return _moving(thought, moment.date(), moment.time() if has_time else None, now)


def _moving(thought: Thought, day: date, hour: time | None, now: datetime) -> dict[str, Any]:
    fields = {"target_date": day, "target_time": hour, "date_is_default": False}
    return fields | repeats.this_once(thought) | reminding.moving(thought, day, hour, now)


def _coming(thought: Thought, now: datetime) -> tuple[Thought, dict[str, Any]]:
    """A repeat at the occurrence that the owner has in mind, and the fields that put it there."""
    occurrence = repeats.current(thought, now)
    fields = occurrence.fields(thought) if occurrence else {}
    return repeats.with_fields(thought, fields), fields


def _place_of(thought: Thought, now: datetime) -> Place:
    day = thought.stated_date or now.date()
    hours = (local.time() for it in thought.planned_reminders if (local := it.astimezone(now.tzinfo)).date() == day)
    return Place(day, thought.target_time, next(hours, None))


def _is_just_ahead(said: Said, own: Place, now: datetime) -> bool:
    """ "Remind me at 2" is today's, unless the thought is at 15:00 on Friday."""
    hours = said.clock.readings if said.clock else []
    return any(own.time and it <= own.time and _apart(it, own.time) <= _NEARBY for it in hours)


def _dating(spot: Place) -> dict[str, Any]:
    return {"target_date": spot.day, "target_time": spot.time, "date_is_default": False, "repeat": spot.rule}


def _zone(said: Iterable[Said], now: datetime, *, is_repeat: bool = False) -> dict[str, Any]:
    is_fixed = not is_repeat and any(it.zone or (it.wait and it.wait.elapsed) for it in said)
    return {"reminder_zone": reminding.FIXED if is_fixed else getattr(now.tzinfo, "key", None)}


def _other_day(said: Sequence[Said], now: datetime) -> date | None:
    is_early = now.time() < repeats.DAY_BEGINS
    return now.date() if is_early and said and said[0].day_tokens == "tomorrow " else None


def _other_times(said: Said) -> list[str]:
    """A thought that does not repeat has one time."""
    return [] if said.repeat else [it.phrase.written for it in said.clocks[1:] if not it.is_vague]


def _apart(one: time, other: time) -> timedelta:
    return timedelta(minutes=abs((one.hour - other.hour) * 60 + one.minute - other.minute))


def _same_half(hour: time, spot: Place) -> bool:
    return (hour.hour < 12) == ((spot.vague_time or hour).hour < 12)


def _listed(*unread: str) -> str:
    return ", ".join(dict.fromkeys(filter(None, map(str.strip, unread))))


def _unreadable(phrase: str, question: str) -> InvalidInput:
    return InvalidInput(f"I couldn't read “{excerpt(phrase, 60)}”. {question}" if phrase.strip() else question)
