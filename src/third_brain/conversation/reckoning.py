"""The arithmetic of "how many times", "how much" and "when last", for both readers."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from third_brain.dates import Period
from third_brain.display import calendar_day, days_text, said_line
from third_brain.text import counted
from third_brain.thought import Status, Thought

_MOST_SHOWN = 20
_FIGURE = re.compile(r"(?P<sign>[$£€¥₹₦])? ?(?P<whole>\d{1,3}(?:,\d{3})+|\d+)(?:[.,](?P<part>\d+))?")


@dataclass(frozen=True)
class Entry:
    thought: Thought
    figure: str = ""  # its words that hold the amount; without any, its first figure counts


@dataclass(frozen=True)
class Result:
    text: str
    thoughts: list[Thought]  # that it rests on, latest first


def reckon(how: str, entries: Sequence[Entry], period: Period | None, now: datetime) -> Result | None:
    """The figure, and below it the thoughts. None when there is nothing to go on."""
    result = _reckon(how, entries, period, now)
    if result is None:
        return None
    shown, more = result.thoughts[:_MOST_SHOWN], len(result.thoughts[_MOST_SHOWN:])
    lines = [f"#{it.seq_id} {said_line(it, 160)} ({calendar_day(day_of(it, now), now.date())})" for it in shown]
    return Result("\n".join([result.text, *lines, *[f"…and {more:,} more."] * bool(more)]), shown)


def _reckon(how: str, entries: Sequence[Entry], period: Period | None, now: datetime) -> Result | None:
    today = now.date()
    past = [it for it in entries if _has_happened(it.thought, today)]
    within = [it for it in past if not period or period.first <= day_of(it.thought, now) <= period.last]
    within.sort(key=lambda it: (day_of(it.thought, now), it.thought.created_at), reverse=True)
    during = f" ({days_text(period, today)})" if period else ""
    if not within:
        return Result(f"None that I know of{during}.", []) if past else None
    if how == "last":
        day = day_of(within[0].thought, now)
        ago = {0: "today", 1: "yesterday"}.get((today - day).days, f"{(today - day).days} days ago")
        return Result(f"The last time was {calendar_day(day, today)}, {ago}.", [within[0].thought])
    if how == "count":
        return Result(f"{counted(len(within), 'time')}{during}:", [it.thought for it in within])
    figures = [(it.thought, found) for it in within if (found := _figure(it))]
    sums: dict[str, Decimal] = {}
    usual = Counter(found["sign"] for _, found in figures if found["sign"]).most_common(1)
    for _, found in figures:  # different currencies are not added to each other
        sign = found["sign"] or (usual[0][0] if usual else "")
        sums[sign] = sums.get(sign, 0) + Decimal(f"{found['whole'].replace(',', '')}.{found['part'] or ''}")
    total = " and ".join(f"{sign}{amount:,}" for sign, amount in sums.items())
    return Result(f"{total} in all{during}:", [thought for thought, _ in figures]) if figures else None


def day_of(thought: Thought, now: datetime) -> date:
    """On which it happened, and not one that it merely mentions."""
    with suppress(KeyError, TypeError, ValueError):
        return date.fromisoformat(thought.details["happened_on"])
    if thought.is_event and thought.target_date and thought.target_date <= now.date():
        return thought.target_date
    return (thought.updated_at if thought.status == Status.DONE else thought.created_at).astimezone(now.tzinfo).date()


def _has_happened(thought: Thought, today: date) -> bool:
    is_coming = thought.stated_date is not None and thought.stated_date >= today
    return not thought.is_open or not (is_coming if thought.is_event else thought.is_owed and thought.stated_date)


def _figure(entry: Entry) -> re.Match[str] | None:
    content = entry.thought.content
    found = list(_FIGURE.finditer(content))
    quoted = _FIGURE.search(entry.figure)
    marked = (it for it in found if quoted and (it["whole"], it["part"]) == (quoted["whole"], quoted["part"]))
    return next(marked, None) or next((it for it in found if it["sign"]), None) or next(iter(found), None)
