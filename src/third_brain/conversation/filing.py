"""Saving what a message holds, and confirming it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from third_brain.capture.draft import Draft
from third_brain.conversation import buttons, confirmations
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.search.keywords import terms
from third_brain.store import unsaved
from third_brain.text import excerpt
from third_brain.thought import ACTIONABLE, OPEN, Filter, Origin, Status, Thought

_SAME_MEANING = 0.88
_COURTESIES = {
    r"\b(?:thanks?|thx|ty|cheers)\b": "You're welcome. Nothing to save there.",
    r"\b(?:(?:good)?bye|(?:good ?)?night|have a (?:good|nice|great))\b": "Bye for now. Nothing to save there.",
    r"\b(?:hi+|hello+|hey+|morning|afternoon|evening)\b": "Hello. Nothing to save there: tell me a thought, or ask.",
}


def file_drafts(turn: Turn, drafts: Sequence[Draft], origin: Origin = Origin.SAID, quoted: str = "") -> Reply:
    saved = turn.core.saver.stage(turn.batch, drafts, origin, {"message_id": turn.entry.id, **turn.details}, quoted)
    turn.caveats += [draft.caveat for draft in drafts if draft.caveat]
    lines = [confirmations.saved_text(saved, turn.now)]
    keyboard = buttons.for_capture(saved, turn.batch.change_set)
    for draft, thought in zip(drafts, saved, strict=True):
        if (when := turn.core.saver.when(draft, turn.now)) and when.other_day:
            lines.append("It's past midnight. Which day did you mean?")
            keyboard += buttons.for_either_day(thought, (when.day, when.other_day), turn.now.date())
        if twin := _open_twin(turn, thought):
            lines.append(f"You already have {_named(twin)}. Undo if it's the same.")
    return Reply(Kind.CAPTURED, "\n".join(dict.fromkeys(lines)), saved, keyboard)


def file_report(turn: Turn, drafts: Sequence[Draft], task: Thought) -> Reply:
    """A report that says more than the task it seems to finish is kept, and the task is the owner's to close."""
    reply = file_drafts(turn, drafts)
    text = f"{reply.text}\nDoes that finish {_named(task)}?"
    keyboard = ((buttons.done(task, f"Yes, #{task.seq_id} is done"),), *reply.buttons)
    offer = {"changes": {"status": Status.DONE.value}, "is_for_all": True, "seq_ids": [task.seq_id]}
    return replace(reply, text=text, buttons=keyboard, offer=offer)


def _named(thought: Thought) -> str:
    """For the end of a sentence."""
    return f"#{thought.seq_id} {excerpt(thought.content, 80)}".rstrip(".!?")


def refuse(turn: Turn, reason: str) -> Reply:
    courtesy = next((answer for said, answer in _COURTESIES.items() if re.search(said, turn.text, re.I)), None)
    if courtesy:
        turn.batch.add(unsaved.never_list(turn.entry.id))  # a "thanks" needs no review
    text = courtesy or f"Not saved: {reason.rstrip('.')}. Say “keep it” to save it anyway."
    return Reply(Kind.REJECTED, text, buttons=buttons.for_refusal(turn.entry.id))


def _open_twin(turn: Turn, thought: Thought) -> Thought | None:
    if thought.type not in ACTIONABLE:
        return None
    words = set(terms(thought.content))
    for hit in turn.core.finder.related(thought, Filter(statuses=OPEN, types=ACTIONABLE), limit=1):
        if hit.similarity >= _SAME_MEANING or words == set(terms(hit.thought.content)):
            return hit.thought
    return None
