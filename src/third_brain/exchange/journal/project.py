"""One code project's view of the brain."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from third_brain.core import Core
from third_brain.display import thought_line
from third_brain.editing import values
from third_brain.exchange.journal.work import Work, tail_of
from third_brain.exchange.transcripts import project_of
from third_brain.masking import mask_secrets
from third_brain.store import journal, thoughts
from third_brain.text import excerpt, storable
from third_brain.thought import ACTIONABLE, HOME, Filter, Origin, Status, Thought

_LINES_RECALLED = 5
_TASKS_RECALLED = 5
_NOTES_OFFERED = 3
_ENTRIES_READ = 30
_SHORTEST_PROMPT = 12  # "yes", "go on" and "do it" are about nothing
_LONGEST_QUERY = 1000
_FULL_REQUEST = 30  # shorter ones, like "try again", lean on the request before


class Project:
    """It sees its own journal and, if config.json gives its folder a domain, that domain's thoughts."""

    def __init__(self, core: Core, folder: Path, session: str) -> None:
        self._core = core
        self._session = session
        self._mapped = project_of(str(folder), core.config)
        folder = folder.resolve()
        self._root = next((place for place in (folder, *folder.parents) if (place / ".git").exists()), folder)
        self._source = f"claude-code:{self._root}"
        self.name = self._root.name

    def note_turn(self, work: Work) -> None:
        """Journal one line: what was asked, and how it ended."""
        asked, answered = _one_line(work.requests[-1] if work.requests else "", 160), _one_line(work.answer, 240)
        if asked or answered:
            self._write(f"{self.name}: {' → '.join(filter(None, (asked, answered)))}", is_handover=False)

    def hand_over(self, work: Work) -> None:
        """Save what a compaction might drop."""
        full = [number for number, request in enumerate(work.requests) if len(request) >= _FULL_REQUEST]
        requests = work.requests[full[-1] if full else 0 :]
        parts = {
            "Task": [_one_line(request, 600) for request in (*requests[:1], *requests[1:][-2:])],
            "Still to do": [_one_line(step, 120) for step in work.steps_left[:8]],
            "Files": [_one_line(file.removeprefix(f"{self._root}/"), 120) for file in _latest(work.files, 12)],
            "Errors": [_one_line(error, 240) for error in _latest(work.errors, 3)],
            "Last said": [_one_line(work.answer, 300)] if work.answer else [],
        }
        if lines := [f"{name}: {'; '.join(items)}" for name, items in parts.items() if items]:
            self._write("\n".join([f"{self.name}: work in hand", *lines]), is_handover=True)

    def left_off(self) -> tuple[str, list[str]]:
        """The last session's handover, if it made one, and the latest journal lines, oldest first."""
        entries = journal.latest(self._core.database, self._source, _ENTRIES_READ)
        sessions = (self._session, entries[0].thread if entries else None)
        handovers = (it.content for it in entries if it.details.get("is_handover") and it.thread in sessions)
        lines = [self._line(entry, entry.content) for entry in entries if not entry.details.get("is_handover")]
        return mask_secrets(next(handovers, "")), lines[:_LINES_RECALLED][::-1]

    def open_tasks(self) -> list[str]:
        if self._mapped is None:
            return []
        topics = tuple({spelling for topic in self._mapped.topics for spelling in (topic, topic.lower())})
        where = Filter(statuses=(Status.NEW,), types=ACTIONABLE, domains=(self._domain,), topics=topics)
        tasks = thoughts.page(self._core.database, where, order="due", limit=_TASKS_RECALLED)
        return [self._line(task, task.content) for task in tasks]

    def notes_for(self, prompt: str, transcript: Path | None) -> list[str]:
        """The few that bear on a prompt and that this conversation has not been shown."""
        if len(prompt.strip()) < _SHORTEST_PROMPT or not (self._mapped or self._has_earlier_sessions()):
            return []
        where = Filter(domains=(self._domain,)) if self._mapped else Filter(origins=(Origin.JOURNAL,))
        query = mask_secrets(prompt[: _LONGEST_QUERY * 4])[:_LONGEST_QUERY]
        hits = self._core.finder.search(query, where, limit=20, now=self._core.now()).hits
        lines = [self._line(hit.thought, hit.passage) for hit in hits if hit.is_relevant and self._sees(hit.thought)]
        shown = tail_of(transcript) if lines else ""
        return [line for line in lines[:_NOTES_OFFERED] if json.dumps(line, ensure_ascii=False)[1:-1] not in shown]

    @property
    def _domain(self) -> str:
        named = self._mapped.domain if self._mapped else None
        return (*values.filter_by(self._core.config, status=None, domain=named, type=None).domains, HOME)[0]

    def _has_earlier_sessions(self) -> bool:
        entries = journal.latest(self._core.database, self._source, _ENTRIES_READ)
        return len(entries) == _ENTRIES_READ or any(entry.thread != self._session for entry in entries)

    def _sees(self, thought: Thought) -> bool:
        return thought.origin != Origin.JOURNAL or (thought.source == self._source and thought.thread != self._session)

    def _line(self, thought: Thought, text: str) -> str:
        return thought_line(replace(thought, content=_one_line(text, 450)), self._core.now(), 450)

    def _write(self, content: str, is_handover: bool) -> None:
        database, content = self._core.database, storable(content)
        if any((it.content, it.thread) == (content, self._session) for it in journal.latest(database, self._source, 1)):
            return
        batch = self._core.batch("claude-code", is_undoable=False)
        [number] = thoughts.reserve_numbers(database, 1)
        entry = Thought(
            seq_id=number,
            content=content,
            created_at=batch.now,
            updated_at=batch.now,
            domain=self._domain,
            topics=values.topics(self._mapped.topics if self._mapped else ()),
            origin=Origin.JOURNAL.value,
            source=self._source,
            source_id=batch.change_set,
            thread=self._session,
            details={"is_handover": True} if is_handover else {},
        )
        batch.add(thoughts.insert([entry]))
        self._core.index.stage(batch, [entry])
        database.commit(batch.calls)


def _one_line(text: str, length: int) -> str:
    return excerpt(mask_secrets(text[: length * 20]), length)  # masked before the cut, which could halve a key


def _latest(items: Sequence[str], most: int) -> list[str]:
    return list(dict.fromkeys(reversed(items)))[:most][::-1]
