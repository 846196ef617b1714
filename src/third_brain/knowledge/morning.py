"""What the briefing and the weekly review say about dreams."""

from datetime import datetime, timedelta

from third_brain.core import Core
from third_brain.delivery.notice import Button, Notice
from third_brain.knowledge.areas import atlas
from third_brain.knowledge.consolidation import deciding
from third_brain.knowledge.views import Area, AreaState, Report, Themes
from third_brain.store import areas, dreams, proposals
from third_brain.text import counted, excerpt
from third_brain.thought import Type

_TOLD = ("thoughts_read", "notes_from_vault", "new_areas", "articles", "proposals")
_SHOWN = 3
_MOST_WEIGHED = 50
_DAYS_BETWEEN = 7  # before an unanswered proposal is put again
_SMALLEST_THEME = 4  # Three thoughts are often one errand: asked for, chased and done.
_WORTH_NOTING = (Type.IDEA, Type.PROJECT)  # A chore that is unlike the others is no news.
_MOST_NOVEL = 10
_MOST_DREAMS_A_DAY = 100


def log(core: Core, limit: int) -> list[tuple[datetime, Report]]:
    return [(core.now(at), Report(**report)) for at, report in dreams.latest(core.database, limit)]


def themes_since(core: Core, moment: datetime) -> Themes:
    every = atlas.every(core.database, core.config.dream.area_weights, core.now(), with_ignored=False)
    fresh = [it for it in every if it.found_at >= moment and it.parent_id is None and it.size >= _SMALLEST_THEME]
    return Themes(fresh, areas.novel(core.database, moment, _WORTH_NOTING, _MOST_NOVEL))


def briefing(core: Core, now: datetime) -> Notice | None:
    """Nothing after a night that brought nothing to tell or to ask."""
    since = now - timedelta(1)
    reports = [report for at, report in log(core, _MOST_DREAMS_A_DAY) if since < at <= now]
    night = Report(**{name: sum(getattr(report, name) for report in reports) for name in _TOLD}, caveats=[])
    if not night.summary:
        return None
    themes = themes_since(core, since)
    lines = [*reports[0].caveats]
    lines += [f"Something new: #{it.seq_id} {excerpt(it.content, 70)}" for it in themes.novel[:1]]
    due = [it for it in deciding.waiting(core.database, _MOST_WEIGHED) if (now - it.made_at).days % _DAYS_BETWEEN == 0]
    questions = [(it.question, f"proposal:{it.id}", "Yes", "No") for it in due[:_SHOWN]]
    more = proposals.count(core.database) - len(questions) if questions else 0
    questions += [_about(area) for area in themes.areas if area.state == AreaState.PROPOSED][: _SHOWN - len(questions)]
    buttons = []
    for letter, (question, action, yes, no) in zip("ABC", questions, strict=False):
        lines.append(f"{letter}. {question}")
        buttons.append((Button(f"{letter}: {yes}", f"{action}:yes"), Button(f"{letter}: {no}", f"{action}:no")))
    if more:
        lines.append(f"In the dashboard: {counted(more, 'more proposal')}.")
    if not lines and night == Report(thoughts_read=night.thoughts_read):
        return None
    return Notice(text="\n".join([f"Overnight I {night.summary}.", *lines]), buttons=tuple(buttons))


def _about(area: Area) -> tuple[str, str, str, str]:
    return f"A new area, “{area.name}” ({counted(area.size, 'thought')}). Keep it?", f"area:{area.id}", "Keep", "Ignore"
