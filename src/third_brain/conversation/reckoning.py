"""The arithmetic of "how many times", "how much" and "when last", for both readers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from third_brain.conversation.figures import Figure, figures_in
from third_brain.dates import Period
from third_brain.display import calendar_day, days_text, said_line
from third_brain.store import changes
from third_brain.store.changes import Change
from third_brain.store.database import Database
from third_brain.text import counted
from third_brain.thought import Status, Thought

_MOST_SHOWN = 20


@dataclass(frozen=True)
class Entry:
    thought: Thought
    figure: str = ""  # its words that hold the amount; without any, the latest remark's figure counts, else its own


@dataclass(frozen=True)
class Result:
    text: str
    thoughts: list[Thought]  # that it rests on, latest first


@dataclass(frozen=True)
class _Occasion:
    """One time that a thought happened. A repeat has many."""

    thought: Thought
    day: date
    figure: Figure | None


def reckon(
    database: Database, how: str, entries: Sequence[Entry], period: Period | None, now: datetime
) -> Result | None:
    """The figure, and below it the thoughts. None when there is nothing to go on."""
    today, histories = now.date(), changes.histories(database, [it.thought.seq_id for it in entries])
    past = [it for entry in entries for it in _occasions(entry, histories[entry.thought.seq_id], how, now)]
    within = [it for it in past if not period or period.first <= it.day <= period.last]
    within.sort(key=lambda it: (it.day, it.thought.created_at), reverse=True)
    during = f" ({days_text(period, today)})" if period else ""
    if not within:
        return Result(f"None that I know of{during}.", []) if past else None
    if how == "last":
        day = within[0].day
        ago = {0: "today", 1: "yesterday"}.get((today - day).days, f"{(today - day).days} days ago")
        return _result(f"The last time was {calendar_day(day, today)}, {ago}.", within[:1], today)
    if how == "count":
        return _result(f"{counted(len(within), 'time')}{during}:", within, today)
    total = _total([it.figure for it in within if it.figure])
    return _result(f"{total} in all{during}:", [it for it in within if it.figure], today) if total else None


def _result(text: str, occasions: Sequence[_Occasion], today: date) -> Result:
    shown, more = occasions[:_MOST_SHOWN], len(occasions[_MOST_SHOWN:])
    lines = [f"#{it.thought.seq_id} {said_line(it.thought, 160)} ({calendar_day(it.day, today)})" for it in shown]
    thoughts = {it.thought.seq_id: it.thought for it in shown}
    return Result("\n".join([text, *lines, *[f"…and {more:,} more."] * bool(more)]), list(thoughts.values()))


def _total(figures: Sequence[Figure]) -> str:
    """Different currencies are not added to each other. A bare figure is in the usual one."""
    usual = Counter(it.currency for it in figures if it.currency).most_common(1)
    if usual and all(it.may_be_weight for it in figures if it.currency):
        return f"{sum(it.amount for it in figures):,} pounds"
    groups: dict[str, list[Figure]] = {}
    for figure in figures:
        groups.setdefault(figure.currency or (usual[0][0] if usual else ""), []).append(figure)
    return " and ".join(f"{sign}{sum(it.amount for it in group):,}" for sign, group in groups.items())


def _occasions(entry: Entry, history: Sequence[Change], how: str, now: datetime) -> list[_Occasion]:
    thought, completions = entry.thought, _completions(entry.thought, history)
    if any("times_done" in it.after for it in completions):  # each has the figure that was reported with it
        reports = {it.change_set: it.after["remarks"][-1:] for it in history if it.after.get("remarks")}
        usual = _figure([thought.content], entry.figure)
        figures = [
            _figure([*reports[it.change_set], thought.content]) if it.change_set in reports else usual
            for it in completions
        ]
        return [
            _Occasion(thought, it.made_at.astimezone(now.tzinfo).date(), figure)
            for it, figure in zip(completions, figures, strict=True)
        ]
    figure = _figure([*reversed(thought.remarks), thought.content], entry.figure)
    if not _has_happened(thought, now.date(), may_be_log=how == "sum" and figure is not None):
        return []
    is_as_it_came = thought.status == Status.DONE and all(it.before is None for it in history)  # as from an import
    moment = completions[-1].made_at if completions else thought.updated_at if is_as_it_came else thought.created_at
    return [_Occasion(thought, _told_day(thought, now.date()) or moment.astimezone(now.tzinfo).date(), figure)]


def _completions(thought: Thought, history: Sequence[Change]) -> list[Change]:
    """Those that still stand: each of a repeat's, and the one that left the thought Done."""
    standing: list[Change] = []
    for change in (it for it in history if it.before and it.after.keys() & {"status", "times_done"}):
        if standing and not standing[-1].is_undoable and _progress(change.after) == _progress(standing[-1].before):
            standing.pop()  # this is its undoing
        else:
            standing.append(change)
    closing = [it for it in standing if it.after.get("status") == Status.DONE and thought.status == Status.DONE]
    return [it for it in standing if it.after.get("times_done")] + closing[-1:]


def _progress(fields: Mapping[str, Any] | None) -> tuple[object, object]:
    return (fields.get("status"), fields.get("times_done")) if fields else (None, None)


def _told_day(thought: Thought, today: date) -> date | None:
    """On which it happened, and not one that it merely mentions."""
    with suppress(KeyError, TypeError, ValueError):
        return date.fromisoformat(thought.details["happened_on"])
    return thought.target_date if thought.is_event and thought.target_date and thought.target_date <= today else None


def _has_happened(thought: Thought, today: date, *, may_be_log: bool) -> bool:
    """A line such as "diesel 62.40" is sometimes taken for a to-do, but then it has no stated date."""
    if not thought.is_open:
        return thought.status != Status.CANCELLED
    if thought.is_owed:
        return bool(thought.details.get("happened_on")) or (may_be_log and not thought.stated_date)
    return not (thought.is_event and thought.stated_date and thought.stated_date >= today)


def _figure(texts: Sequence[str], quoted: str = "") -> Figure | None:
    """The quoted figure wherever it stands, else that of the first text with one. "2 days late" outranks no price."""
    found, marks = [figures_in(text) for text in texts], figures_in(quoted)
    marked = (it for some in found for mark in marks for it in some if it.amount == mark.amount)
    is_money = any(it.currency for some in found for it in some)
    first = next(filter(None, ([it for it in some if not (is_money and it.is_quantity)] for some in found)), [])
    return next(marked, None) or next((it for it in first if it.currency), None) or next(iter(first), None)
