"""Repeats as RFC 5545 rules: reading them from words, and finding their first day."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from itertools import product

from dateutil.rrule import rrulestr

from third_brain.dates.tokens import WEEKDAYS
from third_brain.dates.words import Phrase, Words, pattern

_CODES = tuple(name[:2].upper() for name in WEEKDAYS)
WORKING_WEEK = ",".join(_CODES[:5])
FROM_DONE = "X-FROM=DONE"  # our one addition to RFC 5545
WITHIN_A_DAY = ("minute", "hour")
_CLOCK_PARTS = ((0, "HOUR"), (1, "MINUTE"))
FREQUENCIES = {
    "minute": "MINUTELY",
    "hour": "HOURLY",
    "day": "DAILY",
    "week": "WEEKLY",
    "month": "MONTHLY",
    "year": "YEARLY",
}
_LONGER_UNITS = {"fortnight": ("week", 2), "quarter": ("month", 3)}
_ADVERBS = {
    "hourly": "hour",
    "daily": "day",
    "nightly": "day",
    "weekly": "week",
    "monthly": "month",
    "yearly": "year",
    "annually": "year",
    "fortnightly": "fortnight",
    "biweekly": "fortnight",
    "quarterly": "quarter",
}
_SHORTEST_MONTH = 28
_EVERY = r"every (?:single )?(?:(?P<other>other) |<interval:NnOo> )?"
_UNIT = r"(?P<unit>minute|hour|day|week|fortnight|month|quarter|year) "
_DAY_LIST = r"(?P<weekdays>W\d (?:(?:to|through|until|-) W\d |(?:(?:, |/ |& )?(?:and )?(?:every )?W\d )*))"
_PLACE = (
    r"(?P<also>(?:(?:the )?[Oo]\d+ (?:, |and |& |/ )+)*)(?:the )?(?:<place:Oo>|(?P<last>last|end)) "
    r"(?:(?:every )?<weekday:W> |(?P<working>(?:working|work|business) day|weekday|workday) |day )?"
)
_ON = rf"(?:(?:, )?on (?:every )?(?:{_DAY_LIST}|{_PLACE}(?!of M|M)))?"
_WEEKDAYS = pattern(
    rf"(?P<but>(?:except|but not|but|excluding|apart from|bar) (?:for |on |at |the )?(?:every )?)?"
    rf"(?:{_DAY_LIST}|weekend |weekday )"
    r"(?<!starting W\d )(?<!from W\d )(?<!until W\d )(?<!next W\d )(?<!this W\d )(?![MO]\d|the O)"
)
_FROM_DONE = pattern(
    r"(?:after|from|since) (?:[a-z']+ ){0,3}?(?:last|did|do|done|complet\w+|finish\w*|previous)(?: (?!at |in )[a-z]+)* "
)


@dataclass(frozen=True)
class Repeat:
    phrase: Phrase
    unit: str
    interval: int = 1
    days: str = ""  # the rule's BY parts

    is_from_done: bool = False  # each is counted from when the last was done

    @property
    def step(self) -> timedelta:
        """Of one that comes round within a day."""
        return timedelta(minutes=self.interval * (60 if self.unit == "hour" else 1))

    def first_day(self, earliest: date) -> date:
        if not self.days:
            return earliest
        frequency = "DAILY" if self.unit in WITHIN_A_DAY else FREQUENCIES[self.unit]
        return next(iter(rrulestr(f"FREQ={frequency};{self.days}", dtstart=datetime.combine(earliest, time())))).date()

    def can_hold(self, hours: Sequence[time]) -> bool:
        """One rule can say these times of day."""
        if len(hours) < 2:
            return True
        needs_places = self.unit in ("month", "year") and "BYSETPOS" in self.days + _at_times(hours, 1)
        return not (needs_places or self.is_from_done)

    def rule(self, counted_from: date, until: date | None, hours: Sequence[time] = (), count: int = 0) -> str:
        """`hours` are its times of day, when it has several."""
        unit, interval = self.unit, self.interval
        if len(hours) > 1 and (unit in WITHIN_A_DAY or (unit == "week" and interval == 1 and self.days)):
            unit, interval = "day", 1
        is_by_date = unit == "month" and not self.is_from_done
        parts = (
            f"FREQ={FREQUENCIES[unit]}",
            f"INTERVAL={interval}" if interval > 1 else "",
            self.days or (_day_of_month(counted_from.day) if is_by_date else ""),
            _at_times(hours, self.days.count(",") + 1 if unit == "week" else 1) if len(hours) > 1 else "",
            f"UNTIL={until:%Y%m%d}T235959" if until else f"COUNT={count}" if count else "",
            FROM_DONE if self.is_from_done else "",
        )
        return ";".join(filter(None, parts))


def find_repeat(words: Words) -> Repeat | None:
    return min(_repeats(words), key=lambda it: (it.phrase.start, -it.phrase.end), default=None)


def combined_repeat(words: Words) -> tuple[Repeat | None, list[Phrase]]:
    """In a phrase, with the words that say it. It may come in pieces: "every hour on weekdays except Friday"."""
    found: list[Repeat] = []
    for repeat in sorted(_repeats(words), key=lambda it: (it.phrase.start, -it.phrase.end)):
        if not found or repeat.phrase.start >= found[-1].phrase.end:
            found.append(repeat)
    from_done = next(words.find(_FROM_DONE), None)
    if not found:
        return None, []
    repeat = min(found, key=lambda it: (it.unit not in WITHIN_A_DAY, it.interval == 1, not it.days))
    phrases = [it.phrase for it in found if it is repeat or it.unit in ("day", "week") or it.unit == repeat.unit]
    weekdays = {day for it in found if it.unit == "week" for day in it.days.removeprefix("BYDAY=").split(",") if day}
    for phrase in words.find(_WEEKDAYS):
        if repeat.unit in (*WITHIN_A_DAY, "day", "week") and not any(map(phrase.overlaps, phrases)):
            named = set(_codes(phrase["weekdays"] or ("W5 W6" if "weekend" in phrase.tokens else "W0 - W4")))
            weekdays = (weekdays or set(_CODES)) - named if phrase["but"] else weekdays | named
            phrases.append(phrase)
        elif phrase["but"] and "weekend" in phrase.tokens:
            weekdays = set(_CODES[:5])
            phrases.append(phrase)
    if weekdays and repeat.unit not in ("month", "year"):
        days = "BYDAY=" + ",".join(code for code in _CODES if code in weekdays)
        repeat = replace(repeat, unit=repeat.unit if repeat.unit in WITHIN_A_DAY else "week", days=days)
    if from_done and not repeat.days:
        return replace(repeat, is_from_done=True), [*phrases, from_done]
    return repeat, phrases


def _repeats(words: Words) -> Iterator[Repeat]:
    return filter(None, (rule(phrase) for wanted, rule in _RULES for phrase in words.find(wanted)))


def _codes(weekdays: str) -> list[str]:
    numbers = [int(number) for number in re.findall(r"\d", weekdays)]
    if re.search("to|through|until|-", weekdays):
        numbers = [(numbers[0] + step) % 7 for step in range((numbers[1] - numbers[0]) % 7 + 1)]
    return [_CODES[number] for number in sorted({*numbers})]


def _at_times(hours: Sequence[time], days_a_period: int) -> str:
    """BYHOUR and BYMINUTE multiply, so BYSETPOS picks 08:00 and 20:30 out of the four times that they make."""
    grid = list(product(sorted({it.hour for it in hours}), sorted({it.minute for it in hours})))
    parts = [f"BY{name}={','.join(map(str, sorted({it[place] for it in grid})))}" for place, name in _CLOCK_PARTS]
    wanted = sorted({grid.index((it.hour, it.minute)) + 1 for it in hours})
    places = (str(day * len(grid) + place) for day in range(days_a_period) for place in wanted)
    return ";".join(parts) + (f";BYSETPOS={','.join(places)}" if len(wanted) < len(grid) else "")


def _day_of_month(day: int) -> str:
    """A plain BYMONTHDAY=30 would skip February."""
    if day <= _SHORTEST_MONTH or day == 31:
        return f"BYMONTHDAY={-1 if day == 31 else day}"
    return f"BYMONTHDAY={','.join(map(str, range(_SHORTEST_MONTH, day + 1)))};BYSETPOS=-1"


def _repeat(phrase: Phrase, unit: str) -> Repeat | None:
    unit, factor = _LONGER_UNITS.get(unit, (unit, 1))
    interval = factor * (2 if phrase["other"] else phrase.number("interval", 1))
    repeat, place = Repeat(phrase, unit, interval), phrase.number("place", -1)
    if not 0 < interval < 1000 or place == 0 or place > (5 if phrase["weekday"] else 31):
        return None
    if phrase["weekdays"]:
        days = "BYDAY=" + ",".join(_codes(phrase["weekdays"]))
        return replace(repeat, unit=unit if unit in WITHIN_A_DAY else "week", days=days)
    if unit != "month" or not (phrase["place"] or phrase["last"]):
        return repeat
    places = [int(it) if it else -1 for it in re.findall(r"[Oo](\d+)|last", phrase["also"])] + [place]
    if not all(it and it <= (5 if phrase["weekday"] or phrase["working"] else 31) for it in places):
        return None
    if phrase["working"]:
        return replace(repeat, days=f"BYDAY={WORKING_WEEK};BYSETPOS={','.join(map(str, places))}")
    if phrase["weekday"]:
        return replace(repeat, days="BYDAY=" + ",".join(f"{it}{_CODES[phrase.number('weekday')]}" for it in places))
    return replace(repeat, days=f"BYMONTHDAY={','.join(map(str, places))}" if places[1:] else _day_of_month(place))


def _by_unit(phrase: Phrase) -> Repeat | None:
    is_adjective = phrase.written.lower() == "everyday" and not phrase.is_complete
    return None if is_adjective else _repeat(phrase, phrase["unit"] or "day")


def _by_adverb(phrase: Phrase) -> Repeat | None:
    """ "Back up weekly" repeats; "send the weekly report" does not."""
    is_adverb = phrase.is_complete and phrase.before not in ("the", "a", "my", "our", "is")
    return _repeat(phrase, _ADVERBS[phrase["adverb"]]) if is_adverb else None


def _monthly(phrase: Phrase) -> Repeat | None:
    return _repeat(phrase, "month") if phrase.is_complete or "month" in phrase.tokens else None


def _part_of_week(phrase: Phrase) -> Repeat | None:
    repeat = _repeat(phrase, "week")
    return repeat and replace(repeat, days=f"BYDAY={'SA' if 'weekend' in phrase.tokens else WORKING_WEEK}")


def _yearly(phrase: Phrase) -> Repeat | None:
    """Only "every" is taken: the date after it gives the first day."""
    return Repeat(phrase, "year")


_RULES: tuple[tuple[re.Pattern[str], Callable[[Phrase], Repeat | None]], ...] = (
    (pattern(rf"(?:{_EVERY}|once (?:a|an|per|every) ){_UNIT}{_ON}"), _by_unit),
    (pattern(rf"{_EVERY}(?:morning|afternoon|evening|night) "), _by_unit),
    (pattern(rf"(?!every [Oo][134] ){_EVERY}(?:every )?{_DAY_LIST}(?!of )"), _by_unit),
    (pattern(r"(?P<weekdays>(?:W\d (?:, |/ )?){2,}(?:and )?W\d )(?=at |[NC]\d)"), _by_unit),  # "mon wed fri at 7"
    (pattern(rf"{_DAY_LIST}(?:mornings|afternoons|evenings|nights) "), _by_unit),
    (pattern(rf"{_EVERY}(?:weekday|weekend|workday|(?:working|work|business|week) day) "), _part_of_week),
    (pattern(rf"(?P<adverb>{'|'.join(_ADVERBS)}) {_ON}"), _by_adverb),
    (pattern(rf"(?:every )?{_PLACE}(?:of |in )?{_EVERY}month "), _monthly),
    (pattern(rf"every {_PLACE}(?:of|in) (?:the|a) month "), _monthly),
    (pattern(r"every <place:O> (?!of |M|W)"), _monthly),
    (pattern(rf"every (?=[Oo]\d+ (?:, |and |& |/ )|(?:[Oo][134]|last) (?:W|working|business)){_PLACE}"), _monthly),
    (
        pattern(
            rf"(?=(?:the )?[Oo]\d (?:and |& |/ )(?:the )?(?:[Oo]\d|last) (?:every )?W)"
            rf"{_PLACE}(?!of M|in M)(?:of the month )?"
        ),
        _monthly,
    ),
    (pattern(rf"{_PLACE}(?:of the month )?(?:, )?monthly "), _monthly),
    (pattern(rf"(?:monthly|every month) (?:, )?{_PLACE}"), _monthly),
    (pattern(r"every (?=M\d+ [NOo]|(?:M\d+|christmas|halloween) $|[NOo]\d+ (?:of )?M)"), _yearly),
)
