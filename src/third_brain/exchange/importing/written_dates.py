"""Dates as files and spreadsheets spell them."""

import re
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property

from dateutil import parser

from third_brain.errors import InvalidInput
from third_brain.exchange.importing.record import Context
from third_brain.text import excerpt

_NUMERIC = re.compile(r"(?<![\d:/.-])(\d\d?)([/.-]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)(?![\d/-])")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_SPREADSHEET_DAYS = (20_000, 80_000)  # 1954 to 2119
_SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")
_UNLIKE_DEFAULTS = (datetime.fromisoformat("2000-01-01"), datetime.fromisoformat("2004-03-03"))
_YEARS = range(1000, 9000)
_LONGEST = 60


class WrittenDates:
    """Reads the dates of one file. `others` gives them all, in case one shows whether day or month comes first."""

    def __init__(self, context: Context, others: Callable[[], Iterable[object]] = tuple) -> None:
        self._context = context
        self._others = others

    def moment(self, written: object) -> datetime:
        """Without an offset it is in the owner's time zone."""
        found = self._read(str(written).strip())
        return found if found.tzinfo else found.replace(tzinfo=self._context.now.tzinfo)

    def moment_or_none(self, written: object) -> datetime | None:
        with suppress(InvalidInput):
            return self.moment(written) if written else None
        return None

    def day(self, written: object) -> date:
        """The owner's day at that moment. Midnight, in any zone, is how programs write a bare date."""
        found = self.moment(written)
        return (found if found.time() == time() else found.astimezone(self._context.now.tzinfo)).date()

    def _read(self, text: str) -> datetime:
        with suppress(ValueError, OverflowError, OSError, parser.UnknownTimezoneWarning):
            if len(text) <= _LONGEST and (found := self._parse(text)).year in _YEARS:
                found.utcoffset()  # raises for an impossible offset
                return found
        raise InvalidInput(f"{excerpt(text, _LONGEST)!r} is not a whole date. Write it like 2027-03-12.")

    def _parse(self, text: str) -> datetime:
        if _NUMBER.fullmatch(text) and not (text.isdecimal() and len(text) in (8, 14)):  # 20270312 is ISO
            return _from_number(float(text))
        with suppress(ValueError):
            return datetime.fromisoformat(text)
        numeric = _NUMERIC.search(text)
        is_day_first = bool(numeric and (_order_shown(numeric) or self._order) == "DMY")
        with warnings.catch_warnings(action="error", category=parser.UnknownTimezoneWarning):
            one, other = (parser.parse(text, default=default, dayfirst=is_day_first) for default in _UNLIKE_DEFAULTS)
        if one != other:
            raise ValueError("a part of the date is missing")
        return one

    @cached_property
    def _order(self) -> str:
        shown = {_order_shown(found) for other in self._others() if (found := _NUMERIC.search(str(other)))} - {None}
        if len(shown) == 1:
            return str(shown.pop())
        order = self._context.config.date_order
        first = "day" if order == "DMY" else "month"
        self._context.remark(f"Dates like 03/04/2027 were read {first} first. date_order in config.json sets that.")
        return order


def _order_shown(numeric: re.Match[str]) -> str | None:
    first, second = int(numeric[1]), int(numeric[3])
    if second > 12:
        return "MDY"
    return "DMY" if first > 12 or numeric[2] == "." else None


def _from_number(number: float) -> datetime:
    """A spreadsheet's count of days, or seconds, milliseconds or microseconds since 1970."""
    if _SPREADSHEET_DAYS[0] < number < _SPREADSHEET_DAYS[1]:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if number < 10**8:
        raise ValueError("too small to be a time")
    while number > 10**11:
        number /= 1000
    return datetime.fromtimestamp(number, UTC)
