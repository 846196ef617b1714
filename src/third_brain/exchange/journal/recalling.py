"""What a project is reminded of: its own journal and, if its folder is listed, its domain's thoughts."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from third_brain.display import thought_line
from third_brain.exchange.journal.project import Project, one_line
from third_brain.exchange.journal.work import tail_of
from third_brain.masking import mask_secrets
from third_brain.search.finder import Hit
from third_brain.store import journal, thoughts
from third_brain.thought import ACTIONABLE, Filter, Origin, Status, Thought

_LINES_RECALLED = 5
_TASKS_RECALLED = 5
_NOTES_OFFERED = 3
_ENTRIES_READ = 30
_LINES_SEARCHED = 2000
_SHORTEST_PROMPT = 12  # "yes", "go on" and "do it" are about nothing
_LONGEST_QUERY = 1000


def left_off(project: Project) -> tuple[str, list[str]]:
    """The last session's handover, if it made one, and the latest journal lines, oldest first."""
    entries = project.latest(_ENTRIES_READ)
    sessions = (project.session, entries[0].thread if entries else None)
    handovers = (it.content for it in entries if it.details.get("is_handover") and it.thread in sessions)
    lines = [_line(project, entry, entry.content) for entry in entries if not entry.details.get("is_handover")]
    return mask_secrets(next(handovers, "")), lines[:_LINES_RECALLED][::-1]


def open_tasks(project: Project) -> list[str]:
    if project.listed is None:
        return []
    topics = tuple({spelling for topic in project.listed.topics for spelling in (topic, topic.lower())})
    where = Filter(
        statuses=(Status.NEW,), types=ACTIONABLE, domains=(project.domain,), topics=topics, is_held_back=False
    )
    tasks = thoughts.page(project.core.database, where, order="due", limit=_TASKS_RECALLED)
    return [_line(project, task, task.content) for task in tasks]


def notes_for(project: Project, prompt: str, transcript: Path | None) -> list[str]:
    """The few that bear on a prompt and that this conversation has not been shown."""
    if len(prompt.strip()) < _SHORTEST_PROMPT:
        return []
    core, query = project.core, mask_secrets(prompt[: _LONGEST_QUERY * 4])[:_LONGEST_QUERY]
    hits = (
        hit for where in _in_sight(project) for hit in core.finder.search(query, where, limit=10, now=core.now()).hits
    )
    relevant = islice((hit for hit in hits if hit.is_relevant), _NOTES_OFFERED)
    lines = [_line(project, hit.thought, _quotable(hit)) for hit in relevant]
    shown = tail_of(transcript) if lines else ""
    return [line for line in lines if json.dumps(line, ensure_ascii=False)[1:-1] not in shown]


def _in_sight(project: Project) -> Iterator[Filter]:
    """Notes and journal are searched apart, or the many lines of all projects would crowd out both."""
    if project.listed:
        origins = tuple(it for it in Origin if it != Origin.JOURNAL)
        yield Filter(domains=(project.domain,), origins=origins, is_held_back=False)
    if earlier := journal.of_other_sessions(project.core.database, project.source, project.session, _LINES_SEARCHED):
        yield Filter(seq_ids=earlier)


def _quotable(hit: Hit) -> str:
    """A passage that starts inside a private key lacks the line by which the key is recognised and masked."""
    return hit.thought.content if "PRIVATE KEY" in hit.thought.content else hit.passage


def _line(project: Project, thought: Thought, text: str) -> str:
    return thought_line(thought, project.core.now(), one_line(text, 450))
