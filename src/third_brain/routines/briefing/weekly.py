"""The weekly review: done, slipped, stale, and new themes."""

from dataclasses import replace
from datetime import datetime, timedelta

from third_brain.core import Core
from third_brain.display import calendar_day
from third_brain.knowledge.services import Knowledge
from third_brain.knowledge.views import AreaState
from third_brain.masking import mask_secrets
from third_brain.routines import buttons
from third_brain.routines.briefing.agenda import read_stale
from third_brain.routines.briefing.morning import ASKED_TO_KEEP
from third_brain.routines.digest import Digest, Group, Line, group_of, words_of
from third_brain.store import briefing
from third_brain.text import counted

_MOST_LINES = 10
_MOST_THEMES = 5


def weekly_review(core: Core, knowledge: Knowledge, now: datetime) -> Digest:
    """It has no groups when the week holds nothing to report."""
    since, today = now - timedelta(weeks=1), now.date()
    done, slipped = briefing.week(core.database, since, now, _MOST_LINES, today)
    stale = read_stale(core.database, now, ASKED_TO_KEEP)
    finished = [replace(it, target_date=None) for it in done.thoughts]  # a repeat's date is that of its next time
    groups = [
        group_of("Done", finished, done.total, today),
        group_of("Slipped", slipped.thoughts, slipped.total, today),
        group_of("Stale: keep or drop?", stale.thoughts, stale.total, today),
        _themes(knowledge, since),
    ]
    return Digest(
        title=f"Your week to {calendar_day(today, today)}",
        summary=f"{done.total:,} done, {slipped.total:,} slipped, {stale.total:,} stale.",
        groups=[group for group in groups if group.lines],
        buttons=buttons.keep_or_drop(stale.thoughts),
    )


def _themes(knowledge: Knowledge, since: datetime) -> Group:
    themes = knowledge.themes_since(since)
    # A lone word that some thoughts share, such as "Blood", says nothing of them unless the owner has kept it.
    named = [area for area in themes.areas if area.name.split()[1:] or area.state == AreaState.APPROVED]
    lines = [Line(None, mask_secrets(area.name), counted(area.size, "thought")) for area in named]
    lines += [Line(thought.seq_id, words_of(thought), "unlike anything before") for thought in themes.novel]
    return Group("New themes", lines[:_MOST_THEMES], len(lines[_MOST_THEMES:]))
