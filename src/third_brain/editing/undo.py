"""Taking a change back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from third_brain.editing import clearance
from third_brain.editing.editor import Editor, field_of
from third_brain.store import changes, proposals, thoughts
from third_brain.store.batch import Batch
from third_brain.store.changes import Change
from third_brain.store.database import Call, Database
from third_brain.thought import Status, Thought


@dataclass(frozen=True)
class Undone:
    restored: list[Thought]
    overtaken: list[Thought]  # changed again since, and so left as they are


def stage_undo(database: Database, editor: Editor, batch: Batch, change_set: str | None = None) -> Undone | None:
    """Revert a set of changes, by default the speaker's latest; None if there is none. A capture is only cancelled."""
    made = changes.undoable(database, change_set, batch.speaker)
    if not made:
        return None
    batch.is_undoable = False  # so that a second "undo" goes further back
    batch.add(changes.mark_undone(made[0].change_set))
    current = {thought.seq_id: thought for thought in thoughts.get(database, {change.seq_id for change in made})}
    overtaken = {}
    for change in made:
        thought = batch.thoughts.get(change.seq_id, current[change.seq_id])
        if change.before is None:
            editor.stage_exactly(batch, thought, {"status": Status.CANCELLED.value})
            continue
        left, earlier = (thoughts.with_values(thought, change.after), thoughts.with_values(thought, change.before))
        if all(field_of(thought, name) == field_of(left, name) for name in change.after):
            fields = {name: field_of(earlier, name) for name in change.before}
            editor.stage_exactly(batch, thought, fields | _clearance(database, thought, change))
        else:
            overtaken[thought.seq_id] = thought
    batch.add(*_reopening(made, current))
    return Undone(sorted(batch.thoughts.values(), key=lambda it: it.seq_id), list(overtaken.values()))


def _reopening(made: Sequence[Change], current: Mapping[int, Thought]) -> list[Call]:
    """The proposal whose approval made these changes waits again. A proposed note's words are in its thought alone."""
    saved = [current[change.seq_id] for change in made if change.before is None]
    causes = [change.after for change in made] + [thought.details for thought in saved]
    approved = next((it[proposals.CAUSE] for it in causes if it.get(proposals.CAUSE)), None)
    return [proposals.reopen(approved, saved[0].content if saved else None)] if approved else []


def _clearance(database: Database, thought: Thought, undone: Change) -> dict[str, bool]:
    """Undone out of order, a change could put a clearance together with words that it was not given for."""
    history = changes.history(database, thought.seq_id)
    since = [change.before or {} for change in history[history.index(undone) + 1 :]]

    def has_changed_since(name: str) -> bool:
        return next((before[name] != field_of(thought, name) for before in since if name in before), False)

    other = clearance.FIELD if "content" in undone.after else "content"
    is_mismatch = undone.after.keys() & {"content", clearance.FIELD} and has_changed_since(other)
    return {clearance.FIELD: False} if is_mismatch else {}
