"""The days that a question is about, or on which something happened, from a phrase that is known to name them."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from third_brain.dates.almanac import SATURDAY, Days, Viewpoint, around
from third_brain.dates.amounts import find_amounts
from third_brain.dates.mentions import mentions, runs
from third_brain.dates.phrases import LONGEST_PHRASE
from third_brain.dates.spelling import tidied
from third_brain.dates.times import all_clocks
from third_brain.dates.when import Period
from third_brain.dates.words import Words, pattern

_REST = pattern(r"(?:rest|remainder|left) (?:of )?")
_SO_FAR = pattern(r"(?:so far|to date|since) ")
_LATELY = pattern(r"(?:lately|recently|recent|soon|coming up|upcoming|coming day|day ahead) ")
_AHEAD = pattern(r"(?:week ahead|coming week) ")
_EARLIER_TODAY = pattern(r"(?:just now|earlier|just|now|later) ")
_A_WEEK = timedelta(7)


def read_period(phrase: str, now: datetime, order: str, *, looks_back: bool) -> Period | None:
    """`looks_back` decides which "Friday" or "May" is meant."""
    words, today = Words(tidied(phrase[:LONGEST_PHRASE]), is_phrase=True), now.date()
    looks_back = looks_back or "since " in words.tokens
    try:
        days = _named(words, Viewpoint(today, order, looks_back)) or _unnamed(words, now, looks_back)
    except (ValueError, OverflowError):  # beyond the calendar
        return None
    if days is None:
        return None
    first, last = days.first, days.last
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
    if not found or (_AHEAD.search(words.tokens) and not view.looks_back):
        return None
    today = view.today
    days = Days(min(it.days.first for it in found), max(it.days.last for it in found))
    if view.looks_back:
        return days
    if words.tokens.startswith((" by ", " before ", " until ", " up to ", " between now ", " from now ", " now ")):
        return replace(days, first=min(days.first, today))
    is_week_over = today.weekday() > SATURDAY and days == replace(around(today, "week"), unit="day")
    return Days(today, today + _A_WEEK) if is_week_over else days


def _unnamed(words: Words, now: datetime, looks_back: bool) -> Days | None:
    today = now.date()
    if amounts := [amount for found, amount in find_amounts(words) if found.tokens != "day "]:
        is_past = looks_back or " last " in words.tokens or " past " in words.tokens
        first, last = sorted((today, (-amounts[0] if is_past else amounts[0]).after(now).date()))
        return around(last if not is_past else first) if "ago " in words.tokens else Days(first, last)
    if _LATELY.search(words.tokens):
        return Days(today - 2 * _A_WEEK, today) if looks_back else Days(today, today + _A_WEEK)
    is_today = all_clocks(words, [])[0] or _EARLIER_TODAY.search(words.tokens) or " day " in words.tokens
    return around(today) if is_today else None
