"""The heartbeat: a word now and then about what has newly gone wrong, and otherwise silence."""

import logging
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from third_brain.config import Heartbeat
from third_brain.core import Core
from third_brain.errors import ModelUnavailable, SettingsError
from third_brain.models.prompts import render
from third_brain.routines import buttons, grounding, post
from third_brain.routines.briefing.agenda import UNTOUCHED, read_agenda
from third_brain.routines.digest import TEMPLATES, Digest, group_of
from third_brain.routines.facts.book import Facts
from third_brain.search.keywords import terms
from third_brain.store import reminders, state, thoughts
from third_brain.store.database import Call, to_json
from third_brain.thought import Filter, Origin, Status

logger = logging.getLogger(__name__)

_TITLES = {"overdue": "Now overdue", "stale": "Projects gone quiet"}
_MOST_LINES = 5
_REVIEW_GROWTH = 3
_SILENCE = "NOTHING"
_SAME_REMARK = 0.7  # share of words
_IN_REVIEW = Filter(statuses=(Status.REVIEW,), origins=(Origin.SAID, Origin.FORWARDED, Origin.IMPORTED))


def last_beat(settings: Heartbeat, now: datetime) -> datetime | None:
    """When the present beat fell due; None outside the active hours, which may span midnight."""
    opens, closes = (datetime.combine(now.date(), clock, now.tzinfo) for clock in settings.active_hours)
    length = (closes - opens) % timedelta(days=1) or timedelta(days=1)
    opened = opens if opens <= now else opens - timedelta(days=1)
    every = timedelta(minutes=settings.every_minutes)
    if now >= opened + length:
        return None
    if every > timedelta(days=1):  # counted from a fixed day, since each day's hours would start it afresh
        opened -= timedelta(days=opened.toordinal() % round(every / timedelta(days=1)))
    return (opened + (now - opened) // every * every).astimezone(UTC)


def beat(core: Core, facts: Facts, settings: Heartbeat, now: datetime, run: str) -> list[Call]:
    """Calls that say whatever is new, and record that it was said."""
    remarks = reminders.new_remarks(core.database, now, now - UNTOUCHED)
    numbers = {kind: [remark.seq_id for remark in remarks if remark.kind == kind] for kind in _TITLES}
    shown = {kind: thoughts.get(core.database, found[:_MOST_LINES]) for kind, found in numbers.items() if found}
    pile, last_pile = thoughts.count(core.database, _IN_REVIEW), state.get(core.database, "heartbeat_review") or 0
    has_grown = pile >= last_pile + _REVIEW_GROWTH
    digest = Digest(
        title="Checking in",
        groups=[group_of(_TITLES[kind], some, len(numbers[kind]), now.date()) for kind, some in shown.items()],
        closing=[f"The Review pile has grown to {pile:,}."] if has_grown else [],
        buttons=buttons.for_agenda(shown.get("overdue", [])) + buttons.keep_or_drop(shown.get("stale", [])),
    )
    noted = state.put(heartbeat_review=pile if has_grown else min(pile, last_pile))
    calls = [reminders.mark_remarked(remarks, now), noted]
    has_news = bool(digest.groups or digest.closing)
    if settings.prompt_file or (settings.model and has_news):
        digest = _with_remark(core, facts, settings, digest, now)
    if has_news or digest.summary:
        calls += [*post.tell(core, f"heartbeat:{run}", digest), state.put(heartbeat_said=f"heartbeat:{run}")]
    return calls


def _with_remark(core: Core, facts: Facts, settings: Heartbeat, digest: Digest, now: datetime) -> Digest:
    model = core.models.language
    if model is None:
        return digest
    agenda = read_agenda(core.database, now, "all", 60)
    groups = [group_of(it.title, it.thoughts, it.total, now.date()) for it in agenda.sections]
    said = reminders.text_sent(core.database, state.get(core.database, "heartbeat_said") or "")
    given = {"agenda": grounding.listing(groups), "news": digest.text, "said_last_time": said}
    values = {"facts": facts.preamble(), "now": f"{now:%A %Y-%m-%d %H:%M}", "wishes": _wishes(core, settings)}
    try:
        instructions = render(TEMPLATES, "heartbeat.j2", silence=_SILENCE, **values)
        written = model.write(instructions, to_json(given), model=settings.model)
    except ModelUnavailable as error:
        logger.warning("The heartbeat goes without its model: %s", error)
        return digest
    known = [*digest.seq_ids, *(thought.seq_id for thought in agenda.thoughts)]
    remark = grounding.grounded(written, known, must_cite=False)
    words = set(terms(remark))
    if _SILENCE in written or len(words & set(terms(said))) >= _SAME_REMARK * len(words):
        return digest
    return replace(digest, summary=remark, also_shows=tuple(grounding.cited(remark)))


def _wishes(core: Core, settings: Heartbeat) -> str:
    if settings.prompt_file is None:
        return ""
    path = core.settings.home / settings.prompt_file.expanduser()
    try:
        return path.read_text("utf-8-sig", errors="replace")
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}. Correct heartbeat.prompt_file.") from None
