"""Whether a statement can be about a thought: "I spilled the milk" does not finish "Buy milk"."""

import re

from third_brain.conversation.reading import references, verbs
from third_brain.conversation.reading.reading import Edit
from third_brain.conversation.reading.shopping import is_purchase
from third_brain.dates import find_when
from third_brain.search.keywords import terms
from third_brain.thought import ACTIONABLE, Status, Thought, Type

_LONGEST_TASK = 600
_BY_ANY_MEANS = re.compile(r"\bget .+ (?:done|sorted)\b|\b(?:sort out|deal with|see to)\b", re.IGNORECASE)


def could_be_reported(thought: Thought, edit: Edit) -> bool:
    if references.describes_a_thought(edit.target) and not edit.verb:
        return True
    can_be_called_off = thought.stated_date is not None or thought.type == Type.IDEA
    if thought.type not in ACTIONABLE and (edit.status == Status.DONE or not can_be_called_off):
        return False  # nothing finishes a plain note
    if edit.verb == verbs.CALL_OFF:  # "the heating is off" cancels no repair
        return thought.stated_date is not None and not thought.is_owed
    if edit.verb is None or edit.verb in verbs.GENERAL or edit.status == Status.CANCELLED:
        return True
    return _is_its_errand(thought, edit.verb, edit.target)


def own_terms(thought: Thought) -> set[str]:
    """Its words, but for those of its date."""
    start = thought.content[:_LONGEST_TASK]
    when = find_when(start, thought.created_at) if thought.stated_date else None
    return set(terms(when.rest if when else start))


def _is_its_errand(thought: Thought, verb: str, target: str) -> bool:
    own, errands = own_terms(thought), verbs.alike(verb)
    if own & set(terms(" ".join(errands))) or ("buy" in errands and is_purchase(thought)):
        return True
    # "Milk", "report due Friday" and "get the tyre done" have no verb to disagree with.
    has_no_verb = own <= set(terms(target)) or bool(_BY_ANY_MEANS.search(thought.content[:_LONGEST_TASK]))
    return has_no_verb and len(errands) > 1
