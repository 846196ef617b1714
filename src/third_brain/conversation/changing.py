"""Making the change that a message asks for, or asking which thought it means."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from third_brain.conversation import buttons, confirmations
from third_brain.conversation.reading.reading import Edit
from third_brain.conversation.reading.references import is_reference
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.reported import unmentioned
from third_brain.conversation.rescheduling import new_timing
from third_brain.conversation.targets import find_targets
from third_brain.conversation.turn import Turn
from third_brain.display import thought_line
from third_brain.editing import values
from third_brain.editing.undo import stage_undo
from third_brain.search.keywords import terms
from third_brain.text import counted, excerpt
from third_brain.thought import Status, Thought

MOST_WITHOUT_ASKING = 5
_MOST_SHOWN = 8
_LABELS = ("status", "domain", "type", "content")


def change(turn: Turn, edit: Edit) -> Reply | None:
    """None for a statement that matches nothing, which the caller saves instead."""
    targets = find_targets(turn, edit)
    if not targets.thoughts:
        return None if edit.is_statement else _not_found(turn, edit)
    wanted = wanted_by(edit)
    if edit.status == Status.CANCELLED and _reports_cancelling(turn, targets.thoughts):
        wanted["status"] = Status.DONE.value
    if not wanted:
        lines = [thought_line(thought, turn.now) for thought in targets.thoughts[:_MOST_SHOWN]]
        text = "\n".join([*lines, "What should change? For example: “done”, “move it to Friday” or “that's work”."])
        return Reply(Kind.UNCLEAR, text, targets.thoughts[:_MOST_SHOWN], buttons.for_answer(turn.entry.id))
    if targets.is_certain and not targets.needs_consent and len(targets.thoughts) <= MOST_WITHOUT_ASKING:
        reply = apply(turn, targets.thoughts, wanted)
        left = [item for thought in targets.thoughts for item in unmentioned(thought, edit.target)] if edit.verb else []
        if left and edit.status == Status.DONE:
            turn.caveats.append(f"You didn't mention {', '.join(left)}. Undo if that is still to get.")
        return reply
    return ask_first(turn, targets.thoughts, wanted, is_certain=targets.is_certain)


def wanted_by(edit: Edit) -> dict[str, Any]:
    return {name: getattr(edit, name) for name in (*_LABELS, "date_phrase") if getattr(edit, name) is not None}


def apply(turn: Turn, targets: Sequence[Thought], wanted: Mapping[str, Any]) -> Reply:
    """`wanted` holds fields as `Brain.update` takes them, or a `date_phrase` for the date."""
    fields = values.checked({name: value for name, value in wanted.items() if name != "date_phrase"}, turn.core.config)
    changed = [
        turn.core.editor.stage(turn.batch, thought, **fields, **new_timing(turn, thought, wanted.get("date_phrase")))
        for thought in targets
    ]
    return confirmations.changes_reply(turn.batch, changed)


def ask_first(turn: Turn, targets: Sequence[Thought], wanted: Mapping[str, Any], *, is_certain: bool) -> Reply:
    """Change nothing yet: the reply's `offer` waits for a "yes" or a choice."""
    lines = [thought_line(thought, turn.now, 80) for thought in targets[:_MOST_SHOWN]]
    if len(targets) > _MOST_SHOWN:
        lines.append(f"…and {len(targets) - _MOST_SHOWN:,} more.")
    if is_certain:
        lines = [
            f"That would {_verb_for(wanted)} {counted(len(targets), 'thought')}:",
            *lines,
            "Go ahead? Say yes or no.",
        ]
        keyboard = buttons.for_confirmation(turn.entry.id, len(targets))
    else:
        lines = ["Did you mean this one?" if len(targets) == 1 else "Which one do you mean?", *lines]
        keyboard = buttons.for_choice(turn.entry.id, targets) + buttons.for_answer(turn.entry.id)
    offer = {"changes": wanted, "is_for_all": is_certain or len(targets) == 1}
    return Reply(Kind.UNCLEAR, "\n".join(lines), list(targets), keyboard, offer=offer)


def undo(turn: Turn, change_set: str | None = None) -> Reply:
    undone = stage_undo(turn.core.database, turn.core.editor, turn.batch, change_set)
    if undone is None:
        return Reply(Kind.UNCLEAR, "That was undone already." if change_set else "There is nothing to undo.")
    reply = confirmations.changes_reply(turn.batch)
    lines = [f"Undone: {reply.text}"] if undone.restored else []
    lines += [f"#{thought.seq_id} has changed since, so I left it as it is." for thought in undone.overtaken]
    return Reply(Kind.UPDATED, "\n".join(lines) or "That was undone already.", undone.restored)


def _verb_for(wanted: Mapping[str, Any]) -> str:
    return {Status.DONE: "complete", Status.CANCELLED: "cancel"}.get(wanted.get("status", ""), "change")


def _reports_cancelling(turn: Turn, targets: Sequence[Thought]) -> bool:
    """ "Cancelled the gym" is how "Cancel the gym" gets done."""
    is_the_errand = all(re.search(r"(?i)\bcancel\b", thought.content) for thought in targets)
    return is_the_errand and bool(re.search(r"(?i)^(?!mark|set).*\bcancell?ed\b", turn.text)) and "#" not in turn.text


def _not_found(turn: Turn, edit: Edit) -> Reply:
    is_described = terms(edit.target) and not is_reference(edit.target)
    what = f"anything like “{excerpt(edit.target, 60)}”" if is_described else "which thought you mean"
    text = (
        f"I couldn't find {what}, so nothing changed. Give me its #number, or say “save it” if this is a new thought."
    )
    return Reply(Kind.UNCLEAR, text, buttons=buttons.for_answer(turn.entry.id))
