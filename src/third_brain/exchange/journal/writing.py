"""Writing a project's journal."""

from collections.abc import Sequence

from third_brain.exchange.journal.project import Project, one_line
from third_brain.exchange.journal.work import Work
from third_brain.store import thoughts
from third_brain.text import storable
from third_brain.thought import WORK, Origin, Thought

_FULL_REQUEST = 30  # shorter ones, like "try again", lean on the request before


def note_turn(project: Project, work: Work) -> None:
    """Journal one line: what was asked, and how it ended."""
    asked, answered = one_line(work.requests[-1] if work.requests else "", 160), one_line(work.answer, 240)
    if asked or answered:
        _write(project, f"{project.name}: {' → '.join(filter(None, (asked, answered)))}", is_handover=False)


def hand_over(project: Project, work: Work) -> None:
    """Save what a compaction might drop."""
    full = [number for number, request in enumerate(work.requests) if len(request) >= _FULL_REQUEST]
    requests = work.requests[full[-1] if full else 0 :]
    parts = {
        "Task": [one_line(request, 600) for request in (*requests[:1], *requests[1:][-2:])],
        "Still to do": [one_line(step, 120) for step in work.steps_left[:8]],
        "Files": [one_line(file.removeprefix(f"{project.root}/"), 120) for file in _latest(work.files, 12)],
        "Errors": [one_line(error, 240) for error in _latest(work.errors, 3)],
        "Last said": [one_line(work.answer, 300)] if work.answer else [],
    }
    if lines := [f"{name}: {'; '.join(items)}" for name, items in parts.items() if items]:
        _write(project, "\n".join([f"{project.name}: work in hand", *lines]), is_handover=True)


def _write(project: Project, content: str, is_handover: bool) -> None:
    database, content = project.core.database, storable(content)
    if any((it.content, it.thread) == (content, project.session) for it in project.latest(1)):
        return
    batch = project.core.batch("claude-code", is_undoable=False)
    [number] = thoughts.reserve_numbers(database, 1)
    entry = Thought(
        seq_id=number,
        content=content,
        created_at=batch.now,
        updated_at=batch.now,
        domain=project.domain,
        is_cleared_for_work=project.domain == WORK,  # the owner listed its folder
        topics=project.listed.topics if project.listed else [],
        origin=Origin.JOURNAL.value,
        source=project.source,
        source_id=batch.change_set,
        thread=project.session,
        details={"is_handover": True} if is_handover else {},
    )
    batch.add(thoughts.insert([entry]))
    project.core.index.stage(batch, [entry])
    database.commit(batch.calls)


def _latest(items: Sequence[str], most: int) -> list[str]:
    return list(dict.fromkeys(reversed(items)))[:most][::-1]
