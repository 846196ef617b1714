"""Repeats as RFC 5545 rules: reading them from words, finding their first day, and saying them again."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime, time

from dateutil.rrule import rrulestr

from third_brain.dates.tokens import MONTHS, WEEKDAYS
from third_brain.dates.words import Phrase, Words, pattern

_CODES = tuple(name[:2].upper() for name in WEEKDAYS)
_WORKING_WEEK = ",".join(_CODES[:5])
_FREQUENCIES = {"hour": "HOURLY", "day": "DAILY", "week": "WEEKLY", "month": "MONTHLY", "year": "YEARLY"}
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
_UNIT = r"(?P<unit>hour|day|week|fortnight|month|quarter|year) "
_DAY_LIST = r"(?P<weekdays>W\d (?:(?:to|through|-) W\d |(?:(?:, |/ |& )?(?:and )?(?:every )?W\d )*))"
_PLACE = r"(?:the )?(?:<place:Oo>|(?P<last>last|end)) (?:<weekday:W> |day )?"
_ON = rf"(?:(?:, )?on (?:every )?(?:{_DAY_LIST}|{_PLACE}(?!of M|M)))?"


@dataclass(frozen=True)
class Repeat:
    phrase: Phrase
    unit: str
    interval: int = 1
    days: str = ""  # the rule's BY parts

    def first_day(self, earliest: date) -> date:
        if not self.days:
            return earliest
        rule = rrulestr(f"FREQ={_FREQUENCIES[self.unit]};{self.days}", dtstart=datetime.combine(earliest, time()))
        return next(iter(rule)).date()

    def rule(self, counted_from: date, until: date | None) -> str:
        days = self.days or (_day_of_month(counted_from.day) if self.unit == "month" else "")
        interval = f"INTERVAL={self.interval}" if self.interval > 1 else ""
        end = f"UNTIL={until:%Y%m%d}T235959" if until else ""
        return ";".join(filter(None, (f"FREQ={_FREQUENCIES[self.unit]}", interval, days, end)))


def find_repeat(words: Words) -> Repeat | None:
    found = (rule(phrase) for wanted, rule in _RULES for phrase in words.find(wanted))
    return min(filter(None, found), key=lambda it: (it.phrase.start, -it.phrase.end), default=None)


def repeat_text(rule: str) -> str:
    """A rule in words: "every other Tuesday". One that is beyond these words is shown as it is."""
    parts = dict(re.findall(r"(\w+)=([^;]+)", rule))
    unit = next((unit for unit, frequency in _FREQUENCIES.items() if frequency == parts.get("FREQ")), None)
    try:
        return _in_words(unit, parts) if unit else rule
    except ValueError:
        return rule


def _in_words(unit: str, parts: dict[str, str]) -> str:
    interval = int(parts.get("INTERVAL", 1))
    every = {1: f"every {unit}", 2: f"every other {unit}"}.get(interval, f"every {interval} {unit}s")
    on = _days_in_words(parts)
    if unit == "week" and on and interval <= 2:
        every, on = every.removesuffix("week") + on, ""
    until = date.fromisoformat(parts["UNTIL"][:8]) if "UNTIL" in parts else None
    ending = f" until {until.day} {until:%b %Y}" if until else f", {parts['COUNT']} times" if "COUNT" in parts else ""
    return every + (f" on {on}" if on else "") + ending


def _days_in_words(parts: dict[str, str]) -> str:
    if days := parts.get("BYDAY"):
        names = [
            (f"the {_ordinal(int(day[:-2]))} " if day[:-2] else "") + WEEKDAYS[_CODES.index(day[-2:])]
            for day in days.split(",")
        ]
        return "weekday" if days == _WORKING_WEEK else " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
    if "BYMONTHDAY" not in parts:
        return ""
    numbers = [int(number) for number in parts["BYMONTHDAY"].split(",")]
    named = " and ".join(map(_ordinal, numbers[-1:] if "BYSETPOS" in parts else numbers))
    month = f" of {MONTHS[(int(parts['BYMONTH']) - 1) % 12]}" if "BYMONTH" in parts else ""
    return f"the {named}{' day' if numbers == [-1] else ''}{month}"


def _ordinal(number: int) -> str:
    suffix = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return "last" if number == -1 else f"{number}{suffix}"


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
        numbers = [int(number) for number in re.findall(r"\d", phrase["weekdays"])]
        if re.search("to|through|-", phrase["weekdays"]):
            numbers = [(numbers[0] + step) % 7 for step in range((numbers[1] - numbers[0]) % 7 + 1)]
        return replace(repeat, unit="week", days="BYDAY=" + ",".join(_CODES[number] for number in sorted({*numbers})))
    if unit != "month" or not (phrase["place"] or phrase["last"]):
        return repeat
    if phrase["weekday"]:
        return replace(repeat, days=f"BYDAY={place}{_CODES[phrase.number('weekday')]}")
    also = phrase.number("also")
    return replace(repeat, days=f"BYMONTHDAY={also},{place}" if 0 < also < 32 else _day_of_month(place))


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
    return repeat and replace(repeat, days=f"BYDAY={'SA' if 'weekend' in phrase.tokens else _WORKING_WEEK}")


def _yearly(phrase: Phrase) -> Repeat | None:
    """Only "every" is taken: the date after it gives the first day."""
    return Repeat(phrase, "year")


_RULES: tuple[tuple[re.Pattern[str], Callable[[Phrase], Repeat | None]], ...] = (
    (pattern(rf"(?:{_EVERY}|once (?:a|an|per|every) ){_UNIT}{_ON}"), _by_unit),
    (pattern(rf"{_EVERY}(?:morning|afternoon|evening|night) "), _by_unit),
    (pattern(rf"{_EVERY}{_DAY_LIST}(?!of )"), _by_unit),
    (pattern(r"(?P<weekdays>(?:W\d (?:, |/ )?){2,}(?:and )?W\d )(?=at |[NC]\d)"), _by_unit),  # "mon wed fri at 7"
    (pattern(rf"{_DAY_LIST}(?:mornings|afternoons|evenings|nights) "), _by_unit),
    (pattern(rf"{_EVERY}(?:weekday|weekend|workday|(?:working|work|business|week) day) "), _part_of_week),
    (pattern(rf"(?P<adverb>{'|'.join(_ADVERBS)}) {_ON}"), _by_adverb),
    (pattern(rf"(?:every )?(?:(?:the )?<also:Oo> and )?{_PLACE}(?:of |in )?{_EVERY}month "), _monthly),
    (pattern(rf"every {_PLACE}(?:of|in) (?:the|a) month "), _monthly),
    (pattern(r"every <place:O> (?!of |M|W)"), _monthly),
    (pattern(r"every (?=M\d+ [NOo]|[NOo]\d+ (?:of )?M)"), _yearly),
)
