"""Saving what a message holds, and confirming it."""

from collections.abc import Sequence

from third_brain.capture.draft import Draft
from third_brain.conversation import buttons, confirmations
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.search.keywords import terms
from third_brain.text import excerpt
from third_brain.thought import ACTIONABLE, OPEN, Filter, Origin, Thought

_SAME_MEANING = 0.88


def file_drafts(turn: Turn, drafts: Sequence[Draft], origin: Origin = Origin.SAID, quoted: str = "") -> Reply:
    saved = turn.core.saver.stage(turn.batch, drafts, origin, {"message_id": turn.entry.id, **turn.details}, quoted)
    lines = [confirmations.saved_text(saved, turn.now)]
    keyboard = buttons.for_capture(saved, turn.batch.change_set)
    for draft, thought in zip(drafts, saved, strict=True):
        if (when := turn.core.saver.when(draft, turn.now)) and when.other_day:
            lines.append("It's past midnight. Which day did you mean?")
            keyboard += buttons.for_either_day(thought, (when.day, when.other_day), turn.now.date())
        if twin := _open_twin(turn, thought):
            lines.append(f"You already have #{twin.seq_id} {excerpt(twin.content, 80)}. Undo if it's the same.")
    return Reply(Kind.CAPTURED, "\n".join(dict.fromkeys(lines)), saved, keyboard)


def refuse(turn: Turn, reason: str) -> Reply:
    text = f"Not saved: {reason.rstrip('.')}. Say “keep it” to save it anyway."
    return Reply(Kind.REJECTED, text, buttons=buttons.for_refusal(turn.entry.id))


def _open_twin(turn: Turn, thought: Thought) -> Thought | None:
    if thought.type not in ACTIONABLE:
        return None
    words = set(terms(thought.content))
    for hit in turn.core.finder.related(thought, Filter(statuses=OPEN, types=ACTIONABLE), limit=1):
        if hit.similarity >= _SAME_MEANING or words == set(terms(hit.thought.content)):
            return hit.thought
    return None
