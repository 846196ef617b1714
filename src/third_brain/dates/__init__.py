"""Dates, times and repeats in sentences. `now` is always aware and in the owner's time zone."""

from third_brain.dates.finding import find_all_whens, find_period, find_when
from third_brain.dates.periods import read_past_day, read_period
from third_brain.dates.saying import repeat_text
from third_brain.dates.when import Dated, Period, When

__all__ = [
    "Dated",
    "Period",
    "When",
    "find_all_whens",
    "find_period",
    "find_when",
    "read_past_day",
    "read_period",
    "repeat_text",
]
