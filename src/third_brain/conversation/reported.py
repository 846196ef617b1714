"""Whether a statement is about a thought: "I spilled the milk" does not finish "Buy milk"."""

import re
from enum import IntEnum

from third_brain.conversation.reading import references, verbs
from third_brain.conversation.reading.reading import Edit
from third_brain.conversation.reading.shopping import is_purchase
from third_brain.conversation.reading.wording import first_action, opens_with_action
from third_brain.dates import find_when
from third_brain.search.keywords import terms
from third_brain.thought import ACTIONABLE, Status, Thought, Type

_LONGEST_TASK = 600
_BY_ANY_MEANS = re.compile(r"\bget .+ (?:done|sorted)\b|\b(?:sort out|deal with|see to)\b", re.IGNORECASE)
_BETWEEN_ITEMS = re.compile(r",? and |, | & ")
_MOST_WORDS_IN_AN_ITEM = 3


class Agreement(IntEnum):
    NO = 0
    PERHAPS = 1  # worth asking
    YES = 2


def is_about(statement: Edit, thought: Thought) -> bool:
    return _agreement(thought, statement) == Agreement.YES


def may_be_about(statement: Edit, thought: Thought) -> bool:
    return _agreement(thought, statement) >= Agreement.PERHAPS


def own_terms(thought: Thought) -> set[str]:
    """Its words, but for those of its date."""
    return set(terms(_undated(thought)))


def unmentioned(thought: Thought, said: str) -> list[str]:
    """The things on a list of purchases that a report leaves out."""
    first, *others = _BETWEEN_ITEMS.split(_undated(thought).rstrip(".!"))
    items = [re.sub(r"(?i)^.*(?::|\b(?:buy|get|order|need|add|up|of)\b) ", "", first), *others]
    is_a_list = others and is_purchase(thought) and all(len(terms(item)) <= _MOST_WORDS_IN_AN_ITEM for item in items)
    missing = [item for item in items if set(terms(item)).isdisjoint(terms(said))] if is_a_list else []
    return missing if missing != items else []


def _agreement(thought: Thought, edit: Edit) -> Agreement:
    """How well the statement's verb suits the thought. That its other words do is for the caller to check."""
    if references.describes_a_thought(edit.target) and not edit.verb:
        return Agreement.YES
    can_be_called_off = thought.stated_date is not None or thought.type == Type.IDEA
    if thought.type not in ACTIONABLE and (edit.status == Status.DONE or not can_be_called_off):
        return Agreement.NO  # nothing finishes a plain note
    if edit.verb is None or edit.status is None:  # a model gives "moved to Friday" a verb too
        return Agreement.YES
    if edit.status == Status.CANCELLED:
        return Agreement.YES if _can_be_cancelled(thought, edit.verb) else Agreement.NO
    said, asked = ({word for word in words if word.isdecimal()} for words in (terms(edit.target), own_terms(thought)))
    is_part = said and said < asked  # "read chapter 1", of "chapters 1-3"
    return min(_agreement_of_deed(thought, edit, edit.verb), Agreement.PERHAPS if is_part else Agreement.YES)


def _can_be_cancelled(thought: Thought, verb: str) -> bool:
    """ "The heating is off" cancels no repair, and "dentist cancelled" leaves "book the dentist" to do."""
    if verb == verbs.CALL_OFF:
        return thought.stated_date is not None and not thought.is_owed
    is_an_errand = opens_with_action(thought.content) and thought.stated_date is None
    return not (verb.startswith("cancel") and is_an_errand) or "cancel" in own_terms(thought)


def _agreement_of_deed(thought: Thought, edit: Edit, verb: str) -> Agreement:
    own, errands = own_terms(thought), verbs.alike(verb)
    if verbs.is_general(verb):
        is_used_up = verb.startswith("finish") and (is_purchase(thought) or "pay" in own)  # "finished the coffee"
        return Agreement.NO if is_used_up else Agreement.YES
    # With nothing else to go by, it must be the task's own verb: "tired" does not finish "buy tires".
    stands_alone = references.is_reference(edit.target) or verbs.plain_form(edit.target) == verb
    its_verbs = set(terms(first_action(thought.content))) if stands_alone else own
    # "Milk", "report due Friday" and "get the tyre done" have no verb to disagree with.
    has_no_verb = own <= set(terms(edit.target)) or bool(_BY_ANY_MEANS.search(_undated(thought)))
    is_its_verb = bool(its_verbs & set(terms(" ".join(errands)))) or ("buy" in errands and is_purchase(thought))
    if is_its_verb or (has_no_verb and len(errands) > 1):
        return Agreement.PERHAPS if _could_be_theirs(thought, edit, errands) else Agreement.YES
    if "pay" in errands and thought.type == Type.ADMIN and not opens_with_action(thought.content):
        return Agreement.YES  # "gas bill due Friday"
    return Agreement.PERHAPS if errands & verbs.CONCLUDING else Agreement.NO


def _could_be_theirs(thought: Thought, edit: Edit, errands: set[str]) -> bool:
    """In "Mum called" and "Dave paid" it was not the owner who did it. In "rent paid" it was."""
    if not edit.may_name_the_doer:
        return False
    names = set(terms(" ".join(re.findall(r"(?<= )[A-Z][a-z]+", thought.content[:_LONGEST_TASK]))))
    return bool(errands & verbs.CONTACTING) or ("pay" in errands and set(terms(edit.target)) <= names)


def _undated(thought: Thought) -> str:
    start = thought.content[:_LONGEST_TASK]
    when = find_when(start, thought.created_at) if thought.stated_date else None
    return when.rest if when else start
