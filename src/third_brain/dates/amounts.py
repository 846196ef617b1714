"""Lengths of time: "20 minutes", "an hour and a half", "a fortnight"."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from dateutil.relativedelta import relativedelta

from third_brain.dates.almanac import shifted
from third_brain.dates.days import COUNT, count_of
from third_brain.dates.words import Phrase, Words, pattern

_MINUTES = {"seconds": 1 / 60, "minute": 1, "m": 1, "hour": 60, "h": 60}
_DAYS = {"day": 1, "night": 1, "week": 7, "fortnight": 14}
_MONTHS = {"month": 1, "year": 12}
_FRACTIONS = {"": 1, "half": 0.5, "n3": 0.75}
_AMOUNT = pattern(
    r"(?:a (?=half |quarter ))?(?:(?P<fraction>half|quarter|n3(?= quarters)) (?:quarters )?(?:of )?)?"
    rf"(?P<counted>{COUNT}|C(?P<decimal>\d\.\d\d?) |the |another )?(?P<and_half>and a half )?(?:more |extra |full )?"
    r"(?P<unit>seconds|minute|hour|[hm]|(?:business |working )?day|night|week|fortnight|month|year) "
    r"(?P<half_more>and a half )?"
)


@dataclass(frozen=True)
class Amount:
    """Days and months keep the wall clock. Hours and minutes are elapsed time, whatever the clocks do."""

    months: int = 0
    days: int = 0
    working_days: int = 0
    elapsed: timedelta = timedelta()

    def after(self, moment: datetime) -> datetime:
        moment += relativedelta(months=self.months, days=self.days)
        if self.working_days:
            moment = datetime.combine(shifted(moment.date(), self.working_days, "working day"), moment.timetz())
        return (moment.astimezone(UTC) + self.elapsed).astimezone(moment.tzinfo) if self.elapsed else moment

    def __neg__(self) -> "Amount":
        return Amount(-self.months, -self.days, -self.working_days, -self.elapsed)

    def __add__(self, other: "Amount") -> "Amount":
        days, working_days = self.days + other.days, self.working_days + other.working_days
        return Amount(self.months + other.months, days, working_days, self.elapsed + other.elapsed)


def find_amounts(words: Words) -> list[tuple[Phrase, Amount]]:
    """In order. "1 hour and 20 minutes" is one."""
    found: list[tuple[Phrase, Amount]] = []
    for phrase in words.find(_AMOUNT):
        amount = _amount(phrase)
        if found and words.tokens[found[-1][0].end : phrase.start] in ("", "and ") and phrase["counted"]:
            earlier, so_far = found.pop()
            phrase, amount = earlier.joined(phrase), so_far + amount
        found.append((phrase, amount))
    return found


def _amount(phrase: Phrase) -> Amount:
    count = float(phrase["decimal"] or count_of(phrase)) + 0.5 * bool(phrase["and_half"] or phrase["half_more"])
    count *= _FRACTIONS.get(phrase["fraction"], 0.25)
    unit = phrase["unit"]
    if unit in _MINUTES:
        return Amount(elapsed=timedelta(minutes=count * _MINUTES[unit]))
    if unit in _MONTHS:
        months, part = divmod(count * _MONTHS[unit], 1)
        return Amount(months=int(months), days=round(part * 30))
    if unit == "day":
        return Amount(days=int(count), elapsed=timedelta(count % 1))
    return Amount(days=int(count * _DAYS[unit])) if unit in _DAYS else Amount(working_days=int(count))
