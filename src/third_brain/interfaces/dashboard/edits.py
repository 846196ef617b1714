"""Changing thoughts as they were drawn, with an outcome that names them and can be undone."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from functools import partial

from third_brain.dates import repeat_text
from third_brain.display import due_text
from third_brain.editing import repeats, values
from third_brain.editing.timing import Timing
from third_brain.editing.undo import stage_undo
from third_brain.errors import Conflict, InvalidInput
from third_brain.interfaces.dashboard.visit import ACTOR, Visit
from third_brain.interfaces.dashboard.wording import moment_text, named
from third_brain.store import thoughts as stored
from third_brain.thought import Status, Thought

Edit = tuple[Sequence[Thought], Mapping[str, object]]  # thoughts as they were drawn, and new values by name

_THOUGHTS_A_COMMIT = 500
_CENTURY, _EARLIEST_YEAR = 2000, 1900


def change(visit: Visit, verb: str, drawn: Sequence[Thought], **fields: object) -> None:
    change_each(visit, verb, [(drawn, fields)])


def change_each(visit: Visit, verb: str, edits: Sequence[Edit]) -> None:
    """Several updates that one Undo takes back. One that is refused does not stop the rest."""
    batch, before = visit.core.batch(ACTOR), visit.outcome
    changed: list[Thought] = []
    remarks: list[str] = []
    for drawn, fields in edits:
        for start in range(0, len(drawn), _THOUGHTS_A_COMMIT):
            some = drawn[start : start + _THOUGHTS_A_COMMIT]
            with visit.trying():
                if fields.get("status") == Status.DONE:
                    _check_occurrences(visit, some)
                after = visit.core.editor.update(batch, [it.seq_id for it in some], **_as_meant(fields))
                changed += after
                remarks += (_remark(visit, *pair, fields, len(drawn) == 1) for pair in zip(some, after, strict=True))
    if changed:
        failure = visit.outcome.text if visit.outcome and visit.outcome is not before else ""
        lines = (f"{verb} {named(changed)}.", *dict.fromkeys(remarks), failure)
        visit.tell(" ".join(filter(None, lines)), partial(take_back, visit, batch.change_set))


def rework(visit: Visit, verb: str, drawn: Thought, plan: Callable[[Thought], Mapping[str, object]]) -> None:
    """Change fields that `change` does not take. `plan` works them out from the thought as it is now."""
    batch = visit.core.batch(ACTOR)
    with visit.trying():
        _check_occurrences(visit, [drawn])
        thought = stored.one(visit.database, drawn.seq_id)
        after = visit.core.editor.stage(batch, thought, **plan(thought))
        visit.database.commit(batch.calls)
        has_come_round = occurrence(after) != occurrence(thought)
        remark = f" Next: {due_text(after, visit.today)}." if has_come_round else ""
        visit.tell(f"{verb} {named([after])}.{remark}", partial(take_back, visit, batch.change_set))


def retime(visit: Visit, verb: str, drawn: Thought, plan: Callable[[Thought, datetime], Timing]) -> None:
    """Change its date, repeat or reminders by one of `editing.timing`'s functions."""
    batch = visit.core.batch(ACTOR)
    with visit.trying():
        _check_occurrences(visit, [drawn])
        thought = stored.one(visit.database, drawn.seq_id)
        timing = plan(thought, batch.now)
        after = visit.core.editor.stage_exactly(batch, thought, timing.fields)
        visit.database.commit(batch.calls)
        is_reminding = after.remind_at and after.remind_at > batch.now
        standing = (
            due_text(after, visit.today),
            after.repeat and repeat_text(after.repeat),
            is_reminding and after.remind_at and f"reminder {moment_text(visit, after.remind_at)}",
        )
        unread = f" I couldn't read “{timing.unread}”." if timing.unread else ""
        text = f"{verb} {named([after])}: {'; '.join(it for it in standing if it) or 'no date'}.{unread}"
        visit.tell(text, partial(take_back, visit, batch.change_set))


def take_back(visit: Visit, change_set: str) -> None:
    batch = visit.core.batch(ACTOR)
    undone = stage_undo(visit.database, visit.core.editor, batch, change_set)
    visit.database.commit(batch.calls)
    if undone is None:
        visit.tell("There was nothing to undo.")
    elif undone.overtaken:
        visit.tell(f"Undone, but for {named(undone.overtaken)}: changed again since.")


def occurrence(thought: Thought) -> str:
    """Part of a button's key, so that a late click cannot reach the button of a repeat's next occurrence."""
    return f"{thought.seq_id}-{thought.target_date}-{thought.target_time}" if thought.repeat else str(thought.seq_id)


def _check_occurrences(visit: Visit, drawn: Sequence[Thought]) -> None:
    now, seen = visit.core.now(), {it.seq_id: occurrence(it) for it in drawn if it.repeat}
    for thought in stored.get(visit.database, seen):
        if thought.repeat and seen[thought.seq_id] not in map(occurrence, (thought, repeats.as_of(thought, now))):
            raise Conflict(f"{named([thought])} has moved on meanwhile: it is now {due_text(thought, now.date())}.")


def _as_meant(fields: Mapping[str, object]) -> Mapping[str, object]:
    """A browser's date field takes a year typed as 27 for the year 27."""
    day: date | None = values.day(fields.get("target_date"))
    if day is None or day.year >= _EARLIEST_YEAR:
        return fields
    if day.year >= 100:
        raise InvalidInput(f"Is the year really {day.year}? Type it with two digits or four.")
    return {**fields, "target_date": day.replace(year=_CENTURY + day.year)}


def _remark(visit: Visit, before: Thought, after: Thought, fields: Mapping[str, object], is_alone: bool) -> str:
    """What followed from a change, or came of it, and is not plain from its verb."""
    if fields.get("status") == Status.DONE and after.is_open:
        return f"Next: {due_text(after, visit.today)}." if is_alone else "Repeats moved on to their next dates."
    if "target_date" not in fields:
        return ""
    if after.target_date:
        return f"Now {due_text(after, visit.today)}." if is_alone else ""
    lost = " and ".join(name for name, had in (("repeat", before.repeat), ("reminder", before.remind_at)) if had)
    return lost and (f"Its {lost} went with the date." if is_alone else "Repeats and reminders went with the dates.")
