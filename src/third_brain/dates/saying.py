"""A repeat's rule in words."""

import re
from datetime import date
from itertools import pairwise, product

from third_brain.dates.repeats import FREQUENCIES, FROM_DONE, WORKING_WEEK
from third_brain.dates.tokens import MONTHS, WEEKDAYS

_NAMES = {name[:2].upper(): name for name in WEEKDAYS}


def repeat_text(rule: str) -> str:
    """Such as "every other Tuesday". A rule that is beyond these words is shown as it is."""
    parts = dict(re.findall(r"(\w+)=([^;]+)", rule))
    unit = next((unit for unit, frequency in FREQUENCIES.items() if frequency == parts.get("FREQ")), None)
    try:
        words = unit and _how_often(unit, parts) + _times(parts)
        return words + (" after it was last done" if FROM_DONE in rule else "") + _ending(parts) if words else rule
    except (ValueError, KeyError):
        return rule


def _how_often(unit: str, parts: dict[str, str]) -> str:
    interval = int(parts.get("INTERVAL", 1))
    every = {1: f"every {unit}", 2: f"every other {unit}"}.get(interval, f"every {interval} {unit}s")
    every = every.replace("other hour", "2 hours").replace("other minute", "2 minutes")
    on = _days(parts)
    if on and ((unit == "week" and interval <= 2) or (unit == "day" and interval == 1)):
        return every.removesuffix(unit) + on
    return every + (f" on {'weekdays' if on == 'weekday' else on}" if on else "")


def _days(parts: dict[str, str]) -> str:
    if parts.get("BYDAY") == WORKING_WEEK:
        places = parts.get("BYSETPOS") if parts["FREQ"] == "MONTHLY" else None
        return f"the {_listed([_ordinal(it) for it in _numbers(places)])} working day" if places else "weekday"
    if days := parts.get("BYDAY", "").replace(",", " ").split():
        if len(others := _NAMES.keys() - days) == 1 and parts["FREQ"] in ("DAILY", "WEEKLY"):
            return f"day but {_NAMES[others.pop()]}"
        if len({day[-2:] for day in days}) == 1 and days[0][:-2]:
            return f"the {_listed([_ordinal(int(day[:-2])) for day in days])} {_NAMES[days[0][-2:]]}"
        return _listed([(f"the {_ordinal(int(day[:-2]))} " if day[:-2] else "") + _NAMES[day[-2:]] for day in days])
    if "BYMONTHDAY" not in parts:
        return ""
    numbers = _numbers(parts["BYMONTHDAY"])
    named = _listed([_ordinal(it) for it in (numbers[-1:] if "BYSETPOS" in parts else numbers)])
    month = f" of {MONTHS[(int(parts['BYMONTH']) - 1) % 12]}" if "BYMONTH" in parts else ""
    return f"the {named}{' day' if numbers[-1] == -1 else ''}{month}"


def _times(parts: dict[str, str]) -> str:
    if "BYHOUR" not in parts:
        return ""
    minutes = [60 * hour + it for hour, it in product(_numbers(parts["BYHOUR"]), _numbers(parts.get("BYMINUTE", "0")))]
    if "BYSETPOS" in parts:
        minutes = [it for place, it in enumerate(minutes, 1) if place in _numbers(parts["BYSETPOS"])]
    clocks = [f"{it // 60:02}:{it % 60:02}" for it in minutes]
    steps = {later - earlier for earlier, later in pairwise(minutes)}
    if len(clocks) < 4 or len(steps) > 1:
        return f" at {_listed(clocks)}" if clocks else ""
    step = steps.pop()
    length = f"{step} minutes" if step % 60 else "hour" if step == 60 else f"{step // 60} hours"
    return f", every {length} from {clocks[0]} to {clocks[-1]}"


def _ending(parts: dict[str, str]) -> str:
    if "UNTIL" in parts:
        until = date.fromisoformat(parts["UNTIL"][:8])
        return f" until {until.day} {until:%b %Y}"
    return f", {parts['COUNT']} times" if "COUNT" in parts else ""


def _numbers(listed: str) -> list[int]:
    return [int(number) for number in listed.split(",")]


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _ordinal(number: int) -> str:
    suffix = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return "last" if number == -1 else f"{number}{suffix}"
