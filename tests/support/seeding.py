"""Saving thoughts with chosen labels, for tests that are not about reading them."""

from third_brain.capture.draft import Draft


def seed(brain, *texts, type="Task", **labels):
    batch = brain.core.batch("test")
    saved = brain.core.saver.stage(batch, [Draft(text=text, type=type, **labels) for text in texts])
    brain.core.database.commit(batch.calls)
    return saved


def by_number(brain, field):
    return {thought.seq_id: getattr(thought, field) for thought in brain.thoughts()}


def told(brain, *texts):
    """Saved through the reader, with the labels that it gives them."""
    for text in texts:
        assert brain.say(text).kind == "captured"


def set_fields(brain, thought, **fields):
    """Any field of a Thought, such as a repeat or a reminder, which `Brain.update` does not take."""
    batch = brain.core.batch("test", is_undoable=False)
    changed = brain.core.editor.stage_exactly(batch, thought, fields)
    brain.core.database.commit(batch.calls)
    return changed
