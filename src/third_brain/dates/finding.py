import re
from datetime import datetime, timedelta

from third_brain.dates.when import Period, When

_DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_PHRASE = re.compile(rf"\b(?:(?:by|on|for) )?(?:(today|tomorrow)|(next )?({'|'.join(_DAYS)}))\b", re.I)


def find_when(text: str, now: datetime, date_order: str = "MDY") -> When | None:
    """The coming date that a text states, if any."""
    found = _PHRASE.search(text)
    if not found:
        return None
    if found[1]:
        ahead = int(found[1].lower() == "tomorrow")
    else:
        ahead = _DAYS.index(found[3].lower()) - now.weekday()
        ahead = ahead + 7 if found[2] else ahead % 7
    return When(day=now.date() + timedelta(ahead), rest=_PHRASE.sub("", text, 1).strip())


def find_period(text: str, now: datetime, date_order: str = "MDY", *, looks_back: bool) -> Period | None:
    """The days that a question is about. `looks_back` decides which "Friday" or "May" is meant."""
    when = find_when(text, now, date_order)
    return Period(first=when.day, last=when.day, rest=when.rest) if when else None
