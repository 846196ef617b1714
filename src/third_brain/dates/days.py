"""Phrases that name a day or a run of days: "Friday", "March 12", "in two weeks", "last month"."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta

from third_brain.dates.almanac import HOLIDAYS, Days, Viewpoint, around, in_week_of, shifted
from third_brain.dates.digits import in_digits
from third_brain.dates.words import CUES, Phrase, pattern

COUNT = r"(?:<count:Nn> |(?P<some>a couple of|a couple|couple of|a few|few) |an? )"
UNIT = r"(?P<unit>(?:business |working )?day|week|fortnight|month|year) "
_YEAR = r"(?:(?:, |of )?N(?P<year>(?:19|20)\d\d) )?"
MOVING = pattern(r"(?:move|moved|rescheduled?|postponed?|pushed|push|changed?|shifted) ")
_A_TIME = pattern(r"at |[NC]\S+ [ap]m |C\d+:")
_ANOTHER_DAY = pattern(r"[WMO]\d|tomorrow ")
_COUNTED_THINGS = pattern(r"(?:period|half|light|shift|floor|break|weekend|W\d) ")
_NOT_SINCE = pattern(r"(?:ha(?:ve|s|d)n'?t|not been|first time) (?:[a-z]+ ){0,3}$")
_WHICH = r"(?:(?:the |this )?(?P<which>this|coming|upcoming|next|following|last|past|previous|current) )"
_STEPS = {"next": 1, "following": 1, "coming": 1, "upcoming": 1, "last": -1, "past": -1, "previous": -1}
_MONTH_CUES = frozenset("in by until before during since of early mid late".split())

Rule = Callable[[Phrase, Viewpoint], Days | None]


def count_of(phrase: Phrase) -> int:
    return phrase.number("count", 1) if not phrase["some"] else 3 if "few" in phrase["some"] else 2


def _today(phrase: Phrase, view: Viewpoint) -> Days | None:
    is_an_hour = phrase.is_certain and phrase.tokens == "eod " and _ANOTHER_DAY.search(phrase.words.tokens)
    return None if is_an_hour else around(view.today)


def _neighbour(phrase: Phrase, view: Viewpoint) -> Days | None:
    return around(view.today + timedelta(1 if phrase["ahead"] else -1), is_pinned=True)


def _weekday(phrase: Phrase, view: Viewpoint) -> Days | None:
    number, which = phrase.number("weekday"), phrase["which"]
    this_week = in_week_of(view.today, number)
    is_also_a_word = phrase.written.lower() in ("sat", "sun", "wed") and not phrase.is_certain
    if is_also_a_word and not (phrase.is_complete and _stands_as_a_day(phrase)):
        return None
    if phrase.before in ("the", "black", "cyber") and _is_in_a_name(phrase):
        return None
    if phrase.after == "'s" and not (which or view.looks_back or phrase.before in CUES or phrase.is_certain):
        return None
    if phrase["skips"] or which in ("next", "following"):
        return around(this_week + timedelta(14 if phrase["skips"] else 7), is_pinned=True)
    if _STEPS.get(which) == -1:
        return around(this_week - timedelta(7 * (this_week >= view.today)), is_pinned=True)
    return view.nearest(lambda step: this_week + timedelta(7 * step), 2)


def _is_in_a_name(phrase: Phrase) -> bool:
    """ "The Sunday Times", "Black Friday deals"."""
    if phrase.is_complete:
        return False
    return phrase.before != "the" or phrase.words.written(phrase.end, phrase.end + len(phrase.after) + 1).istitle()


def _stands_as_a_day(phrase: Phrase) -> bool:
    is_name = phrase.written.istitle() and phrase.before not in ("", "the")
    return (
        is_name
        or phrase.before in CUES
        or bool(re.match(r"[NC]\d", phrase.after))
        or phrase.words.tokens == f" {phrase.tokens}"
    )


def _month_and_day(phrase: Phrase, view: Viewpoint) -> Days | None:
    is_verb = phrase.written.endswith(("may", "march")) and phrase.after in ("be", "have", "not", "need", "also")
    if phrase.is_measure or is_verb or (phrase.tokens.startswith("n") and not phrase.is_complete):
        return None
    return view.yearly(lambda year: date(year, phrase.number("month"), phrase.number("day")), phrase.number("year"))


def _first_of_a_run(phrase: Phrase, view: Viewpoint) -> Days | None:
    """ "15th to 19th March", but not "moved from the 15th to the 19th of March"."""
    is_run = phrase.number("day") < int(re.findall(r"O(\d+)", phrase.tokens)[1])
    return _month_and_day(phrase, view) if is_run and not MOVING.search(phrase.words.tokens) else None


def _day_of_month(phrase: Phrase, view: Viewpoint) -> Days | None:
    is_cued = phrase.before in ("on", "by", "until", "due", "before")
    is_marked = (
        is_cued
        or phrase.is_certain
        or (phrase.tokens.startswith("O") and phrase.words.starting_at(phrase.end, _A_TIME))
        or ("the O" in phrase.tokens and phrase.before not in ("in", "is", "was"))
    )
    is_adjective = phrase.is_certain and re.search(r"o\d+ $", phrase.tokens) and phrase.is_followed  # "the first frost"
    if is_adjective or not (is_marked and phrase.is_complete) or phrase.words.starting_at(phrase.end, _COUNTED_THINGS):
        return None
    return view.nearest(lambda step: shifted(view.today, step, "month").replace(day=phrase.number("day")), 4)


def _weekday_and_day(phrase: Phrase, view: Viewpoint) -> Days | None:
    """ "Friday the 13th" is the next 13th that is a Friday. "Friday 10" is more often an hour."""
    number = phrase.number("day")
    this_week = in_week_of(view.today, phrase.number("weekday"))
    is_ordinal = bool(re.search(r"[Oo]\d", phrase.tokens))
    is_counting = phrase.words.starting_at(phrase.end, _COUNTED_THINGS)
    if is_counting or not phrase.is_complete or phrase.after in ("am", "pm") or not (is_ordinal or number > 12):
        return None

    def matching(step: int) -> date:
        day = this_week + timedelta(7 * step)
        if day.day != number:
            raise ValueError
        return day

    # Further off, a phrase's weekday is more likely a slip, or its number an hour.
    return view.nearest(matching, 90 if not phrase.is_certain else 21 if is_ordinal or number > 23 else 6)


def _counted(phrase: Phrase, view: Viewpoint) -> Days | None:
    is_past = phrase["way"] in ("ago", "back")
    count = -count_of(phrase) if is_past else count_of(phrase)
    day, unit = shifted(view.today, count, phrase["unit"]), phrase["unit"]
    if is_past:
        return around(day, unit if unit in ("week", "month", "year") else "day", is_pinned=True)
    is_rate = phrase.before in ("once", "twice", "times")
    is_gone_by = phrase.words.ending_at(phrase.start, _NOT_SINCE)  # "haven't been in"
    return None if is_rate or is_gone_by or view.looks_back else around(day, is_pinned=phrase["way"] == "from now")


def _stretch(phrase: Phrase, view: Viewpoint) -> Days | None:
    sign = _STEPS[phrase["which"]]
    first, last = sorted((view.today, shifted(view.today, sign * count_of(phrase), phrase["unit"])))
    return Days(first, last - timedelta(sign < 0 and not view.looks_back), "days", is_pinned=True)


def _calendar_unit(phrase: Phrase, view: Viewpoint) -> Days | None:
    unit, which = phrase["unit"], phrase["which"]
    step = 2 if phrase["skips"] else _STEPS.get(which, 0)
    if not (which or step) and not (phrase.is_certain or (unit == "weekend" and phrase.is_complete)):
        return None
    if unit == "quarter" and phrase.after in ("to", "past", "of"):
        return None
    if unit == "weekend" and which in ("coming", "upcoming"):
        step = 0
    days = around(shifted(view.today, step, unit), unit, is_pinned=step != 0)
    is_last_one = view.looks_back and not step and days.first > view.today
    return around(view.today - timedelta(7), unit) if is_last_one else days


def _bare_unit(phrase: Phrase, view: Viewpoint) -> Days | None:
    """ "Weekend" and "week after next", without their "the"."""
    groups = {"unit": phrase.tokens.split()[0], "skips": "after" if "after" in phrase.tokens else None}
    is_bare = phrase.is_certain and phrase.before not in _STEPS
    return _calendar_unit(replace(phrase, groups=groups), view) if is_bare else None


def _month(phrase: Phrase, view: Viewpoint) -> Days | None:
    number, which, year = phrase.number("month"), phrase["which"], phrase.number("year")
    is_verb = phrase.written in ("this may", "This may") and phrase.after not in ("", ".")
    is_no_such_day = phrase.is_certain and re.fullmatch(r"[NO]\d\d", phrase.after)  # "February 30"
    if is_verb or is_no_such_day or not (year or which or phrase.before in _MONTH_CUES or phrase.is_certain):
        return None
    if step := _STEPS.get(which):
        view = replace(view, today=shifted(view.today, step, "month"), looks_back=step < 0)
    days = view.yearly(lambda year: date(year, number, 1), year, "month")
    return days and replace(days, is_pinned=bool(year or step))


def _year(phrase: Phrase, view: Viewpoint) -> Days | None:
    is_year = (phrase.is_certain or phrase.before in _MONTH_CUES | {"from"}) and not phrase.is_measure
    return around(date(phrase.number("year"), 1, 1), "year", is_pinned=True) if is_year else None


def _holiday(day_in: Callable[[int], date]) -> Rule:
    def rule(phrase: Phrase, view: Viewpoint) -> Days | None:
        is_date = phrase.is_complete and (phrase["year"] or phrase.before in CUES | {"at", "this", "next"})
        return view.yearly(day_in, phrase.number("year")) if is_date or phrase.is_certain else None

    return rule


RULES: tuple[tuple[re.Pattern[str], Rule], ...] = tuple(
    (pattern(source), rule)
    for source, rule in (
        (r"(?:later )?(?:today|tonight|this (?:morning|afternoon|evening)) ", _today),
        (
            r"(?:eod|cob|(?:the )?end of (?:the )?day|close of business|asap|as soon as possible|right (?:away|now)) ",
            _today,
        ),
        (r"(?:(?P<ahead>tomorrow)|yesterday|last night) ", _neighbour),
        (rf"{_WHICH}?<weekday:W> (?P<skips>after next )?", _weekday),
        (rf"<month:M> (?:the |[-/] )?<day:NnOo> {_YEAR}", _month_and_day),
        (rf"(?:the )?<day:NnOo> (?:(?:day )?of |[-/] )?<month:M> (?:[-/] )?{_YEAR}", _month_and_day),
        (r"N(?P<year>20\d\d) [-/,]? ?<month:M> (?:[-/] )?<day:NO> ", _month_and_day),
        (r"<month:M> (?:[-/] )?C(?P<day>\d\d?)(?:-\d\d?|[-/.](?P<year>\d{4})) ", _month_and_day),
        (r"C(?P<day>\d\d?)-\d\d? <month:M> ", _month_and_day),
        (rf"(?:the )?<day:O> (?:to|until|-) (?:the )?O\d\d? (?:of )?<month:M> {_YEAR}", _first_of_a_run),
        (r"C(?P<digits>\d{1,4}(?P<mark>[-/.])\d\d?(?P=mark)\d{1,4}|\d\d?[-/.]\d\d?) ", in_digits),
        (r"<weekday:W> <day:O> (?!of |M)", _weekday_and_day),  # before the next rule, which would pass over the weekday
        (r"(?:the )?<day:Oo> (?:of the month )?", _day_of_month),
        (r"the <day:N> (?:of the month )?", _day_of_month),
        (rf"{_WHICH}?<weekday:W> (?:, )?(?:the )?<day:NOo> ", _weekday_and_day),
        (rf"(?:in|within) (?:about |another )?{COUNT}(?:more )?{UNIT}(?:' )?(?:time )?", _counted),
        (rf"{COUNT}{UNIT}(?P<way>from now|later|hence|ago|back) ", _counted),
        (rf"(?:the )?(?P<which>next|coming|last|past|previous) {COUNT}{UNIT}", _stretch),
        (rf"(?:the |this )?(?P<which>past) {UNIT}", _stretch),
        (r"(?:the )?(?P<which>next|coming|last) (?P<unit>fortnight) ", _stretch),
        (r"weekend (?P<skips>after next )?|(?:week|month) after next ", _bare_unit),
        (rf"(?:{_WHICH}|the )(?P<unit>weekend|week|month|quarter|year) (?P<skips>after next )?", _calendar_unit),
        (rf"{_WHICH}?<month:M> {_YEAR}", _month),
        (r"N(?P<year>(?:19|20)\d\d) ", _year),
        *((rf"(?:{name}) {_YEAR}", _holiday(day_in)) for name, day_in in HOLIDAYS.items()),
    )
)
