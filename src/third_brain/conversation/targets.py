"""Finding the thoughts that a change is about."""

import re
from dataclasses import dataclass, field, replace

from third_brain.conversation.reading import references, verbs
from third_brain.conversation.reading.questions import parse_question
from third_brain.conversation.reading.reading import Edit
from third_brain.conversation.reading.shopping import SHOPPING_LIST
from third_brain.conversation.recent import just_handled, just_shown, last_list, last_shown
from third_brain.conversation.reported import is_about, may_be_about, own_terms
from third_brain.conversation.turn import Turn
from third_brain.dates import find_when
from third_brain.search.finder import Hit
from third_brain.search.keywords import terms
from third_brain.store import thoughts
from third_brain.thought import ACTIONABLE, CURRENT, OPEN, Filter, Origin, Status, Thought

_CANDIDATES = 30
_MOST_PARTS = 5
_CLOSE_IN_MEANING = 0.75
_EVERY = re.compile(r"^(?:all|every(?:thing)?|each)\b", re.IGNORECASE)
_SOMEONE = re.compile(r"(?:him|her|them|it)\b", re.IGNORECASE)
_THE_SHOPPING = re.compile(r"(?:the|my|our) (?:shopping|(?:shopping|grocery) list)", re.IGNORECASE)
_GENERIC = re.compile(
    r"\b(?:tasks?|items?|thoughts?|notes?|ideas?|reminders?|to-?dos?|entry|events?|one|thing"
    r"|called|named|scheduled|w)\b",  # "w" is short for "with"
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Targets:
    thoughts: list[Thought] = field(default_factory=list)
    is_certain: bool = True  # False: these are candidates to choose from
    needs_consent: bool = False  # they belong together, but may not be what was meant


def find_targets(turn: Turn, edit: Edit) -> Targets:
    """Raises UnknownThought for a number that does not exist."""
    if numbers := references.numbers_in(edit.target):
        return Targets(thoughts.all_of(turn.core.database, numbers))
    if references.is_reference(edit.target):
        shown = _among_those_shown(turn, edit.target)
        # "Loved it" finishes nothing.
        return replace(shown, thoughts=[it for it in shown.thoughts if not edit.verb or is_about(edit, it)])
    if listed := _in_the_last_list(turn, references.figures_in(edit.target)):
        return listed
    is_the_shopping = _THE_SHOPPING.fullmatch(edit.target) and verbs.is_general(edit.verb or "do")
    if is_the_shopping and (purchases := list(thoughts.stream(turn.core.database, SHOPPING_LIST))):
        return Targets(purchases, needs_consent=True)
    if references.describes_a_group(edit.target) or (_EVERY.match(edit.target) and not edit.is_statement):
        return _every_match(turn, edit.target)
    named = _by_description(turn, edit)
    return named if named.thoughts or not edit.verb else _each_reported(turn, edit)


def perhaps_reported(turn: Turn, edit: Edit) -> Thought | None:
    """The open task that a report may be about, though the report says more than the task does."""
    is_pointing = _SOMEONE.match(edit.target)  # "rang him, no answer"
    if is_pointing and (last := just_handled(turn)) and may_be_about(edit, last):
        return last
    words = f"{edit.verb} {edit.target}" if is_pointing else edit.target
    said = set(terms(words))
    hits = turn.core.finder.search(words, _eligible(edit), limit=_CANDIDATES, now=turn.now).hits
    possible = [hit for hit in hits if may_be_about(edit, hit.thought)]
    shared = [len(said & own_terms(hit.thought)) for hit in possible]
    best = (hit for hit, count in zip(possible, shared, strict=True) if count == max([1, *shared]))
    return next((hit.thought for hit in best if hit.is_relevant or hit is hits[0]), None)


def _among_those_shown(turn: Turn, target: str) -> Targets:
    if places := references.places_in(target):
        # After "the first one is done", "the second one" still counts in the list before that confirmation.
        shown = last_list(turn) or last_shown(turn)
        fits = all(-len(shown) <= place < len(shown) for place in places)
        return Targets(thoughts.get(turn.core.database, [shown[place] for place in places] if fits else []))
    shown = just_shown(turn)
    is_certain = len(shown) == 1 or references.is_plural_pronoun(target)
    return Targets(thoughts.get(turn.core.database, shown), is_certain)


def _in_the_last_list(turn: Turn, figures: list[int]) -> Targets | None:
    """Lists show numbers and not places, so "3 and 4" are taken as places only after asking."""
    shown = last_list(turn) if figures else []
    if shown and set(figures) <= set(shown):
        return Targets(thoughts.get(turn.core.database, figures))
    if shown and all(0 < figure <= len(shown) for figure in figures):
        return Targets(thoughts.get(turn.core.database, [shown[figure - 1] for figure in figures]), needs_consent=True)
    return None


def _each_reported(turn: Turn, edit: Edit) -> Targets:
    """ "Got the soap and the bulbs" finishes two tasks, if each part names one."""
    parts = re.split(r",? and |, ", edit.target)
    if not 1 < len(parts) <= _MOST_PARTS:
        return Targets()
    found = [_by_description(turn, replace(edit, target=part)).thoughts for part in parts]
    is_plain = all(len(matches) == 1 for matches in found)
    return Targets(list({matches[0].seq_id: matches[0] for matches in found}.values()) if is_plain else [])


def _every_match(turn: Turn, target: str) -> Targets:
    question = parse_question(_EVERY.sub("", target), turn.now, turn.core.config)
    where = replace(question.where, statuses=question.where.statuses or OPEN)
    if not question.subject:
        matches = list(thoughts.stream(turn.core.database, where))
        return Targets(matches, needs_consent=not question.has_labels or references.describes_a_group(target))
    hits = turn.core.finder.search(question.subject, where, limit=200, now=turn.now).hits
    return Targets([hit.thought for hit in hits if _mentions(hit, question.subject)])


def _by_description(turn: Turn, edit: Edit) -> Targets:
    description = _GENERIC.sub("", edit.target)
    when = find_when(description, turn.now, turn.core.config.date_order)
    subject = when.rest if when else description
    if not terms(subject):
        return Targets()
    hits = turn.core.finder.search(subject, _eligible(edit), limit=_CANDIDATES, now=turn.now).hits
    if edit.is_statement:
        hits = [hit for hit in hits if is_about(edit, hit.thought) and not _is_said_again(turn, hit, edit)]
    named = [hit for hit in hits if _mentions(hit, subject)]
    if when:
        named = [hit for hit in named if hit.thought.stated_date == when.day or _mentions(hit, description)]
    named = [hit for hit in named if hit.thought.is_open] or named
    if edit.status == Status.DONE:
        named = [hit for hit in named if hit.thought.type in ACTIONABLE] or named
    exact = [hit for hit in named if set(terms(hit.thought.content)) <= set(terms(f"{edit.verb or ''} {description}"))]
    if named or edit.is_statement:
        matches = exact if len(exact) == 1 and not edit.is_statement else named
        return Targets([hit.thought for hit in matches], is_certain=len(matches) == 1)
    close = [hit.thought for hit in hits if hit.similarity >= _CLOSE_IN_MEANING and hit.thought.is_open]
    return Targets(close or [hit.thought for hit in hits[:3] if hit.is_relevant], is_certain=False)


def _eligible(edit: Edit) -> Filter:
    origins = (Origin.SAID, Origin.FORWARDED, Origin.IMPORTED)
    if edit.status == Status.NEW:
        return Filter(statuses=(Status.REVIEW, Status.DONE, Status.CANCELLED), origins=origins)
    return Filter(statuses=OPEN if edit.status or edit.date_phrase or edit.is_statement else CURRENT, origins=origins)


def _mentions(hit: Hit, words: str) -> bool:
    """Every word must be there: a statement that says more than the task does is worth keeping."""
    return set(terms(words)) <= set(terms(" ".join([hit.passage, *hit.thought.topics])))


def _is_said_again(turn: Turn, hit: Hit, edit: Edit) -> bool:
    """Saying "Cancel the gym" a second time repeats that task, and must not cancel it."""
    if hit.passage.lower().split() == turn.text.lower().split():
        return True
    return not any(map(verbs.is_past, re.findall(r"\w+", turn.text))) and not edit.verb and _mentions(hit, turn.text)
