"""Dates written in digits alone: "3/12", "12.03.27", "2027-03-12"."""

import re
from datetime import date

from third_brain.dates.almanac import Days, Viewpoint
from third_brain.dates.words import CUES, Phrase

_SCORES = frozenset("rated rating score scored scores won lost it got size version page chapter step part".split())


def in_digits(phrase: Phrase, view: Viewpoint) -> Days | None:
    parts = re.split(r"[-/.]", phrase["digits"])
    if phrase.is_measure or phrase.after in ("am", "pm", "of") or phrase.before in _SCORES:
        return None
    if len(parts) == 2 and not _is_day_and_month(phrase, view):
        return None
    year = ""
    is_year_first = len(parts) == 3 and (len(parts[0]) == 4 or (view.date_order == "YMD" and len(parts[2]) < 4))
    if len(parts) == 3:
        year = parts.pop(0 if is_year_first else 2)
        is_version = "." in phrase["digits"] and len(year) < 4 and phrase.before not in CUES
        if len(year) not in (2, 4) or is_version:
            return None
    month, day = map(int, parts)
    if not is_year_first and (view.date_order == "DMY" or month > 12) and day <= 12:
        month, day = day, month
    full_year = int(year or 0) + (2000 if len(year) == 2 else 0)
    if year and not 1900 <= full_year < 2100:
        return None
    if len(year) == 2 and full_year > view.today.year + 30:
        full_year -= 100
    days = view.yearly(lambda year: date(year, month, day), full_year)
    may_be_hours = not year and "-" in phrase["digits"] and phrase.before.startswith("W")  # "Saturday 7-3"
    return None if days and may_be_hours and phrase.before != f"W{days.first.weekday()}" else days


def _is_day_and_month(phrase: Phrase, view: Viewpoint) -> bool:
    """Two joined numbers are as often a fraction, a range or a decimal."""
    digits = phrase["digits"]
    if phrase.is_certain and "/" in digits:
        return True
    if phrase.is_certain and "." in digits:  # "19.30" and "12.05" are times; "25.03" and "on 12.05" are days
        hour, minute = digits.split(".")
        is_time = int(hour) < 24 and len(minute) == 2 and (int(minute) % 5 == 0 or view.date_order != "DMY")
        return phrase.before != "at" and (
            phrase.before == "on"
            or not is_time
            or (phrase.after == "." and view.date_order == "DMY" and 0 < int(minute) < 13)
        )
    if phrase.before.startswith("W"):
        return "." not in digits or phrase.after == "."  # "Wednesday 9.15" is a time
    if "/" not in digits:
        is_dotted = "." in digits and view.date_order == "DMY" and (phrase.after == "." or len(digits) == 5)
        return phrase.is_complete and phrase.before != "at" and (is_dotted or phrase.before in ("on", "due"))
    top, bottom = map(int, digits.split("/"))
    if top < bottom and bottom in (2, 3, 4, 8, 16):
        return phrase.is_complete and phrase.before not in ("a", "the", "about", "only", "is", "add")
    return digits != "24/7" or phrase.before in CUES
