"""Dates, times and repeats in sentences. `now` is always aware and in the owner's time zone."""

from third_brain.dates.finding import find_period, find_when
from third_brain.dates.repeats import repeat_text
from third_brain.dates.when import Period, When

__all__ = ["Period", "When", "find_period", "find_when", "repeat_text"]
