"""Making the change that a message asks for, or asking which thought it means."""

from collections.abc import Mapping, Sequence
from typing import Any

from third_brain.conversation import buttons, confirmations
from third_brain.conversation.reading.reading import Edit
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.targets import find_targets
from third_brain.conversation.turn import Turn
from third_brain.dates import find_when
from third_brain.display import thought_line
from third_brain.editing import values
from third_brain.editing.undo import stage_undo
from third_brain.errors import InvalidInput
from third_brain.search.keywords import terms
from third_brain.text import excerpt
from third_brain.thought import Thought

MOST_WITHOUT_ASKING = 5
_MOST_SHOWN = 8
_LABELS = ("status", "domain", "type", "content")


def change(turn: Turn, edit: Edit) -> Reply | None:
    """None for a statement that matches nothing, which the caller saves instead."""
    targets = find_targets(turn, edit)
    if not targets.thoughts:
        return None if edit.is_statement else _not_found(turn, edit)
    wanted = wanted_by(edit)
    if not wanted:
        lines = [thought_line(thought, turn.now) for thought in targets.thoughts[:_MOST_SHOWN]]
        text = "\n".join([*lines, "What should change? For example: “done”, “move it to Friday” or “that's work”."])
        return Reply(Kind.UNCLEAR, text, targets.thoughts[:_MOST_SHOWN], buttons.for_answer(turn.entry.id))
    if targets.is_certain and len(targets.thoughts) <= MOST_WITHOUT_ASKING:
        return apply(turn, targets.thoughts, wanted)
    return ask_first(turn, targets.thoughts, wanted, is_certain=targets.is_certain)


def wanted_by(edit: Edit) -> dict[str, Any]:
    return {name: getattr(edit, name) for name in (*_LABELS, "date_phrase") if getattr(edit, name) is not None}


def apply(turn: Turn, targets: Sequence[Thought], wanted: Mapping[str, Any]) -> Reply:
    """`wanted` holds fields as `Brain.update` takes them, or a `date_phrase` for the date."""
    fields = values.checked({name: value for name, value in wanted.items() if name != "date_phrase"}, turn.core.config)
    changed = [
        turn.core.editor.stage(turn.batch, thought, **fields, **_timing(turn, thought, wanted.get("date_phrase")))
        for thought in targets
    ]
    return confirmations.changes_reply(turn.batch, changed)


def ask_first(turn: Turn, targets: Sequence[Thought], wanted: Mapping[str, Any], *, is_certain: bool) -> Reply:
    """Change nothing yet: the reply's `offer` waits for a "yes" or a choice."""
    lines = [thought_line(thought, turn.now, 80) for thought in targets[:_MOST_SHOWN]]
    if len(targets) > _MOST_SHOWN:
        lines.append(f"…and {len(targets) - _MOST_SHOWN:,} more.")
    if is_certain:
        lines = [f"That would change {len(targets):,} thoughts:", *lines, "Go ahead? Say yes or no."]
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


def _timing(turn: Turn, thought: Thought, phrase: str | None) -> dict[str, Any]:
    if not phrase:
        return {} if phrase is None else {"target_date": None}
    when = find_when(phrase, turn.now, turn.core.config.date_order)
    if when is None:
        raise InvalidInput(f"I can't read “{excerpt(phrase, 60)}” as a coming date. Try “Friday” or “March 12”.")
    # "Make it 3pm" keeps the day that the thought has.
    keeps_day = not when.names_day and thought.stated_date and thought.stated_date >= turn.now.date()
    timing = {"target_date": thought.stated_date if keeps_day else when.day}
    extras = {"target_time": when.time, "remind_at": when.remind_at, "repeat": when.repeat}
    return timing | {name: value for name, value in extras.items() if value is not None}


def _not_found(turn: Turn, edit: Edit) -> Reply:
    what = f"anything like “{excerpt(edit.target, 60)}”" if terms(edit.target) else "which thought you mean"
    text = (
        f"I couldn't find {what}, so nothing changed. Give me its #number, or say “save it” if this is a new thought."
    )
    return Reply(Kind.UNCLEAR, text, buttons=buttons.for_answer(turn.entry.id))
