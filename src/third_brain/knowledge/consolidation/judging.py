"""Whether one thought repeats or outdates another, going by their words. In doubt, neither."""

import re

from third_brain.knowledge.reading import lexicon, names, prose
from third_brain.language import capitals
from third_brain.search.keywords import terms
from third_brain.thought import ACTIONABLE, Origin, Thought, Type

LEAST_FOR_DUPLICATE = 0.8  # similarity
_LEAST_FOR_CONFLICT = 0.55
_LONGEST_STATEMENT = 400
_LONGEST_COMPARED_BY_WORDS = 1000
_FILLER = frozenset(terms("need needs must remember don't forget please todo get got buy pick some really just"))
_NEGATION = re.compile(r"\b(?:not|no|never|cannot|without)\b|n['’]t\b(?! forget)", re.IGNORECASE)
_CHANGE = re.compile(
    r"\b(?:now|no longer|any ?more|instead|moved|switched|changed|gave up|stopped|quit|after all|correction)\b",
    re.IGNORECASE,
)
_STATE = re.compile(
    r"(?P<subject>.{1,80}?) (?P<verb>is|are|lives|works|prefers|costs|starts|opens|closes) (?P<rest>.+)", re.IGNORECASE
)
_ONE_AT_A_TIME = ("lives", "works", "prefers", "costs")


def is_repeated_by(one: Thought, other: Thought) -> bool:
    """True when retiring `one` would lose nothing, as `other` says it all."""
    if one.thread or other.thread or Origin.JOURNAL in (one.origin, other.origin):
        return False  # A conversation repeats itself by nature.
    if not (one.is_open and other.is_open):
        return False  # A chore that was done, and is due again, is two deeds.
    if (one.type in ACTIONABLE) != (other.type in ACTIONABLE) or one.details.get("files"):
        return False
    kept = ("stated_date", "remind_at", "repeat")
    if any(getattr(one, name) not in (None, getattr(other, name)) for name in kept):
        return False
    if one.source and one.source == other.source:  # A list repeats itself on purpose: a subtask names its parent.
        return one.content == other.content
    if max(len(one.content), len(other.content)) > _LONGEST_COMPARED_BY_WORDS:
        return one.content in other.content  # A long text holds most words somewhere, and is slow to take apart.
    return _is_negated(one) == _is_negated(other) and _substance(one) <= _substance(other)


def is_statement(thought: Thought) -> bool:
    """Only the owner's own short notes can outdate each other."""
    return thought.type == Type.NOTE and thought.origin == Origin.SAID and len(thought.content) <= _LONGEST_STATEMENT


def least_similarity(thought: Thought) -> float:
    """How near another thought must be for the two to be worth comparing."""
    return _LEAST_FOR_CONFLICT if is_statement(thought) else LEAST_FOR_DUPLICATE


def is_outdated_by(older: Thought, newer: Thought) -> bool:
    before, after = _substance(older), _substance(newer)
    overlap = len(before & after) / max(len(before), 1)
    if terms(older.content)[:1] == terms(newer.content)[:1] and len(before & after) >= 2:  # They have one subject.
        if _is_negated(older) != _is_negated(newer) and overlap >= 0.7:
            return True
        if _CHANGE.search(newer.content) and overlap >= 0.5:
            return True
    differ_in_value = bool(_values(older) - _values(newer) and _values(newer) - _values(older))
    if prose.is_decision(older.content) and prose.is_decision(newer.content):
        return differ_in_value and len(before - after) == 1
    was, now = _STATE.fullmatch(older.content), _STATE.fullmatch(newer.content)
    if not was or not now or _frame(was) != _frame(now) or before <= after:
        return False
    if was["verb"].lower() in _ONE_AT_A_TIME:
        return True
    is_one_thing = len(terms(was["subject"])) >= 2  # "the spare key", not "Dana", of whom much is true at once
    return is_one_thing and (differ_in_value or all(map(_is_a_place, (was["rest"], now["rest"]))))


def _substance(thought: Thought) -> set[str]:
    return set(terms(thought.content)) - _FILLER | set(re.findall(r"\d+", thought.content))


def _is_negated(thought: Thought) -> bool:
    return bool(_NEGATION.search(thought.content))


def _values(thought: Thought) -> set[str]:
    """Numbers, days and names."""
    named = capitals.names(thought.content, capitals.Cue.INSIDE | capitals.Cue.INTRODUCED)
    capitalised = set(names.words(" ".join(named)))
    words = names.words(thought.content)
    return {word for word in words if word in capitalised or word in lexicon.CALENDAR or re.search(r"\d", word)}


def _frame(statement: re.Match[str]) -> tuple[list[str], str]:
    return terms(statement["subject"]), statement["verb"].lower()


def _is_a_place(rest: str) -> bool:
    return rest.lower().startswith(("in ", "on ", "at ", "under ", "behind ", "with ", "next to "))
