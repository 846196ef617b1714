"""The days that a question is about, or on which something happened, from a phrase that is known to name them."""

import re
from dataclasses import replace
from datetime import date, datetime, timedelta

from third_brain.dates.almanac import SATURDAY, Days, Viewpoint, around, shifted
from third_brain.dates.amounts import find_amounts
from third_brain.dates.mentions import mentions, runs
from third_brain.dates.phrases import LONGEST_PHRASE
from third_brain.dates.spelling import tidied
from third_brain.dates.times import all_clocks
from third_brain.dates.when import Period
from third_brain.dates.words import Words, pattern

_UP_TO = pattern(r"(?:by|before|until|up to|now) ")
_REST = pattern(r"(?:rest|remainder|left) (?:of )?")
_SO_FAR = pattern(r"(?:so far|to date|since) ")
_LATELY = pattern(r"(?:lately|recently|recent|soon|coming up|upcoming|coming day|day ahead) ")
_AHEAD = pattern(r"(?:week ahead|coming week) ")
_EARLIER_TODAY = pattern(r"(?:just now|earlier|just|now|later) ")
_MY = pattern(r"(?:(?<=^ )|my |the |all |that )(?P<unit>day|week|month|year) (?:so far |to date )?$")
_NEIGHBOUR = pattern(
    r"(?<=^ )(?:and )?(?:the )?(?:next day|(?P<unit>day|week|month) (?:after|following|(?P<back>before))(?: that)?) $"
)
_A_WEEK = timedelta(7)


def read_period(
    phrase: str, now: datetime, order: str, *, looks_back: bool, beside: date | None = None
) -> Period | None:
    """`looks_back` decides which "Friday" or "May" is meant. "The week after" counts from `beside`, or else today."""
    text = re.sub(r"^(?=(?:19|20)\d\d$)", "in ", phrase[:LONGEST_PHRASE].strip())  # a year, and not 20:26
    words, today = Words(tidied(text), is_phrase=True), now.date()
    looks_back = looks_back or "since " in words.tokens
    try:
        days = _named(words, Viewpoint(today, order, looks_back)) or _unnamed(words, now, looks_back, beside or today)
    except (ValueError, OverflowError):  # beyond the calendar
        return None
    if days is None:
        return None
    first, last = days.first, days.last
    if not looks_back and today.weekday() > SATURDAY and (first, last) == (today - timedelta(6), today):
        first, last = today, today + _A_WEEK  # on a Sunday, "this week" is the one to come
    if _REST.search(words.tokens) and first <= today <= last:
        first = today
    if _SO_FAR.search(words.tokens) and first <= today:
        last = today
    return Period(first=first, last=last)


def read_past_day(phrase: str, now: datetime, order: str) -> date | None:
    """Of "yesterday", "on Monday" or "3 weeks ago". For "last week", its first day."""
    words = Words(tidied(phrase[:LONGEST_PHRASE]), is_phrase=True)
    period = read_period(phrase, now, order, looks_back=True)
    if period is None or period.first > now.date():
        return None
    ago = [amount for found, amount in find_amounts(words) if found.after in ("ago", "back")]
    return (-ago[0]).after(now).date() if ago and "W" not in words.tokens else period.first


def _named(words: Words, view: Viewpoint) -> Days | None:
    found = runs(mentions(words, view))
    if not found or _NEIGHBOUR.search(words.tokens) or (_AHEAD.search(words.tokens) and not view.looks_back):
        return None
    today = view.today
    days = Days(min(it.days.first for it in found), max(it.days.last for it in found))
    if not view.looks_back and _UP_TO.search(words.tokens, 0, found[0].phrase.start):
        return replace(days, first=min(days.first, today))
    return days


def _unnamed(words: Words, now: datetime, looks_back: bool, beside: date) -> Days | None:
    today = now.date()
    if neighbour := next(words.find(_NEIGHBOUR), None):
        unit = neighbour["unit"] or "day"
        return around(shifted(beside, -1 if neighbour["back"] else 1, unit), unit)
    if amounts := [amount for found, amount in find_amounts(words) if found["counted"] not in ("", "the")]:
        is_past = looks_back or " last " in words.tokens or " past " in words.tokens
        first, last = sorted((today, (-amounts[0] if is_past else amounts[0]).after(now).date()))
        return around(first) if " ago " in words.tokens else Days(first, last)
    if _LATELY.search(words.tokens) or _AHEAD.search(words.tokens):
        return Days(today - 2 * _A_WEEK, today) if looks_back else Days(today, today + _A_WEEK)
    if own := next(words.find(_MY), None):
        return around(today, own["unit"])
    return around(today) if all_clocks(words, [])[0] or _EARLIER_TODAY.search(words.tokens) else None
