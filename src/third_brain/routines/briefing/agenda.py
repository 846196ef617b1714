"""What is due, chosen by code alone: the most pressing first, and the rest counted."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from third_brain.editing import repeats
from third_brain.store import briefing, reminders
from third_brain.store.briefing import AgendaQuery, Scope, Window
from third_brain.store.database import Database
from third_brain.thought import Thought

TITLES = {
    "important": "Important",
    "overdue": "Overdue",
    "today": "Today",
    "tomorrow": "Tomorrow",
    "week": "Next 7 days",
    "anytime": "No deadline",
    "imported": "Imported, no deadline",
    "passed": "Past events, still open",
}
UNTOUCHED = timedelta(days=14)
_FIRST_CLAIM_ON_LINES = ("important", "today", "tomorrow", "overdue", "week", "anytime", "imported", "passed")
_ROTATING = ("anytime", "imported", "passed")
_SHARE_OF_A_BACKLOG = {"important": 2, "today": 1, "tomorrow": 1}  # one line in so many; in 3 for the others
_FEWEST_LINES = 3
_NO_END = 2**31  # as a section's size, for a window that need not wrap round
_IDEA_AGE = timedelta(days=7)


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    thoughts: list[Thought]
    total: int

    @property
    def more(self) -> int:
        return self.total - len(self.thoughts)


@dataclass(frozen=True)
class Agenda:
    sections: list[Section]  # only those with something in them
    review_count: int
    idea: Thought | None

    @property
    def total(self) -> int:
        return sum(section.total for section in self.sections)

    @property
    def thoughts(self) -> list[Thought]:
        return [thought for section in self.sections for thought in section.thoughts]


def read_agenda(database: Database, now: datetime, scope: Scope, lines: int) -> Agenda:
    """About `lines` thoughts. It writes nothing, and shows repeats as they will be once a tick has moved them."""
    query, repeating = _query(database, now, scope)
    totals = query.totals(now - _IDEA_AGE)
    sizes = _share_out(totals.sections, lines)
    shown = query.thoughts([_window(name, size, totals.sections[name], now.date()) for name, size in sizes.items()])
    sections = [
        Section(name, title, [repeating.get(it.seq_id, it) for it in shown[name]], totals.sections[name])
        for name, title in TITLES.items()
        if name in shown
    ]
    return Agenda(sections, totals.review, totals.idea)


def read_important(database: Database, now: datetime, limit: int) -> list[Thought]:
    """The agenda's first section alone: nearest to today first, and the undated last."""
    query, repeating = _query(database, now, "all")
    shown = query.thoughts([Window("important", 0, limit, _NO_END)]).get("important", [])
    return [repeating.get(it.seq_id, it) for it in shown]


def read_stale(database: Database, now: datetime, limit: int) -> Section:
    stale = briefing.stale(database, now, now - UNTOUCHED, limit)
    return Section("stale", "Keep or drop?", stale.thoughts, stale.total)


def _query(database: Database, now: datetime, scope: Scope) -> tuple[AgendaQuery, dict[int, Thought]]:
    repeating = {it.seq_id: repeats.as_of(it, now) for it in reminders.begun_repeats(database, now)}
    return AgendaQuery(database, now, scope, {number: it.stated_date for number, it in repeating.items()}), repeating


def _share_out(totals: Mapping[str, int], lines: int) -> dict[str, int]:
    """Every section gets a few lines, and the more pressing ones take what is left."""
    sizes = {name: min(totals[name], _FEWEST_LINES) for name in _FIRST_CLAIM_ON_LINES if name in totals}
    is_backlog = sum(totals.values()) > lines
    for name, size in sizes.items():
        most = lines // _SHARE_OF_A_BACKLOG.get(name, 3) if is_backlog else lines
        sizes[name] += max(0, min(totals[name] - size, most - size, lines - sum(sizes.values())))
    return sizes


def _window(name: str, size: int, total: int, today: date) -> Window:
    if name in _ROTATING:
        return Window(name, today.toordinal() * size % total, size, total)
    # Old arrears must not hide yesterday's deadline, so a long list shows both of its ends.
    return Window(name, (total - size // 2) % total if name == "overdue" else 0, size, total)
