"""Deciding, from the model's odds, what one clause does."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, get_args

from third_brain.capture.draft import Draft
from third_brain.search.keywords import terms
from third_brain.thought import ACTIONABLE, HOME, WORK, Thought, Type
from third_brain.understanding import pointers
from third_brain.understanding.acts import SURE, Only, Selection
from third_brain.understanding.reading import Reading
from third_brain.understanding.situation import Focus
from third_brain.understanding.trained import odds, tags
from third_brain.understanding.trained.labelling import list_named

if TYPE_CHECKING:
    from third_brain.understanding.trained.clauses import Clause

_WORTH_OFFERING = 0.12
_MAY_BE_NEW = 0.01
_PLAINLY_AN_ORDER = 0.75  # the odds of a change, with no thought to change
_LONGEST_ORDER = 12  # words; more are kept even if they were meant as one
# In doubt, keep: words are saved unless the odds of anything else are this many times greater.
_TO_OUTWEIGH_SAVING = {"chat": 2.5, "travel": 30, "forget": 10, "undo": 20}
_USUALLY, _IN_VAIN = 1.5, 4  # the second, for a lookup that nothing answers
_RIVAL = 0.3  # a share of the best target's odds
_MAY_BE_A_LOOKUP = 0.1
_DESPITE_A_QUESTION_MARK = 0.6
_REMOVING = ("cancel", "drop", "mute")
_ILL_FITTING = 0.5


def reading(
    clause: "Clause", draft: Draft, candidates: Sequence[Thought], focus: Focus, threshold: float, *, is_alone: bool
) -> Reading:
    """`threshold` is the odds at which a change is sure."""
    saving, (change, changing) = odds.of_saving(clause), odds.of_change(clause)
    other = max(odds.OTHERS, key=clause.odds.__getitem__)
    asking = odds.of_asking(clause) if other in tags.QUESTIONS else clause.odds[other]
    if other in ("list", "agenda") and clause.odds["ask"] > _MAY_BE_A_LOOKUP and not _picks_out(clause):
        other = "ask"  # a whole list is no answer to a question about one thing
    rows, aim, is_choice = odds.of_targets(clause, len(candidates), change)
    if alike := _named_alike(draft.text, clause, rows, candidates, focus):
        rows, aim, is_choice = alike, clause.targets[alike[0]], True
    targets = tuple(candidates[row].seq_id for row in rows)
    aim *= 1 if all(_fits(change, candidates[row]) for row in rows) else _ILL_FITTING
    if focus.handled and targets != focus.handled and len(draft.text.split()) == 1:
        aim *= _ILL_FITTING  # a lone word is most likely about what was just said
    if change == "cancel" and targets == focus.handled:
        changing += clause.odds["undo"]  # to take back a new thought is to cancel it
    if pointer := clause.words("x"):
        numbers, is_certain = pointers.resolve(pointer, focus.listed or focus.handled)
        targets, aim, is_choice = tuple(numbers), 1 if is_certain else _ILL_FITTING, False
    is_for_all = clause.has("all") and not pointer
    chance = changing * (1 if is_for_all else aim)
    is_change = changing > asking and (changing > _DESPITE_A_QUESTION_MARK or not draft.text.endswith("?"))
    if chance >= _WORTH_OFFERING and is_change:
        name = change
    elif is_change and changing > saving:
        name, targets = change, ()
    else:
        is_in_vain = other == "ask" and aim < _WORTH_OFFERING and not draft.text.endswith("?")
        name = (
            other if asking > saving * _TO_OUTWEIGH_SAVING.get(other, _IN_VAIN if is_in_vain else _USUALLY) else "save"
        )
        name = "chat" if name == "undo" and not is_alone and asking < SURE else name
        seen = zip(candidates, clause.targets, strict=False)
        targets = targets if pointer else tuple(it.seq_id for it, p in seen if p > (SURE if name == "save" else 0.5))
    is_order = saving < _MAY_BE_NEW or (not targets and 1 - saving - asking > _PLAINLY_AN_ORDER and name in _REMOVING)
    quoted = [it for row in rows for it in clause.quotes[row]]
    stored = " ".join(candidates[row].content for row in rows)
    return Reading(
        name="fact" if name == "save" and clause.odds["fact"] > 0.6 else name,
        extent=clause.extent,
        draft=draft,
        confidence=odds.calibrated(chance, threshold) if name == change else 1,
        may_be_new=not is_order or name in odds.TELLS_SOMETHING or len(draft.text.split()) > _LONGEST_ORDER,
        targets=targets,
        is_choice=is_choice,
        is_for_all=is_for_all,
        selection=_selection(clause),
        when=clause.words("r" if name in ("remind", "snooze") else "d") or clause.words("d") or clause.words("r"),
        old=next(iter(quoted), ""),
        new=clause.words("v"),
        items=tuple(clause.spans.get("i", ())) if name == "add" else _items_named(clause, quoted, stored),
        is_important=True if clause.has("urgent") else False if clause.has("calm") else None,
    )


def with_shared_dates(readings: Sequence[Reading], clauses: Sequence["Clause"]) -> list[Reading]:
    """In "tomorrow call the bank and collect the parcel", both are for tomorrow."""
    dated = [at for at, it in enumerate(readings) if it.draft.date_phrase or it.draft.reminder_phrase]
    shared = list(readings)
    for at, clause in enumerate(clauses):
        if dated and at not in dated and clause.flags["samedate"] > 0.25:
            source = readings[dated[0] if dated[0] < at else dated[-1]].draft
            draft = replace(readings[at].draft, date_phrase=source.date_phrase, reminder_phrase=source.reminder_phrase)
            shared[at] = replace(readings[at], draft=draft)
    return shared


def _named_alike(
    words: str, clause: "Clause", rows: Sequence[int], candidates: Sequence[Thought], focus: Focus
) -> list[int]:
    """The likely rows, if there are several and the words that they share with the message are the same."""
    if not rows or candidates[rows[0]].seq_id in focus.handled:
        return []
    shared = [set(terms(words)) & set(terms(it.content[:400])) for it in candidates]
    likely = (at for at in range(len(candidates)) if clause.targets[at] > clause.targets[rows[0]] * _RIVAL)
    alike = sorted((at for at in likely if shared[at] == shared[rows[0]]), key=lambda at: -clause.targets[at])
    return alike if alike[1:] else []


def _picks_out(clause: "Clause") -> bool:
    """It surely names days or a kind of thought to list."""
    flags = ("shopping", "overdue", "work", "home", "urgent", "reminders", "review", "finished", "asidea")
    return "d" in clause.spans or "l" in clause.spans or any(clause.flags[flag] > SURE for flag in flags)


def _fits(change: str, thought: Thought) -> bool:
    """A note is seldom completed or moved, and a to-do seldom replaced, so such a reading is only offered."""
    is_to_do = thought.type in ACTIONABLE or bool(thought.items or thought.target_date)
    if change in ("done", "tick", "move", "later", "earlier"):
        return thought.is_open and (is_to_do or thought.type == Type.IDEA)
    if change == "skip":
        return bool(thought.repeat)
    return not (change == "replace" and thought.is_owed)


def _items_named(clause: "Clause", quoted: Sequence[str], stored: str) -> tuple[str, ...]:
    """The message's own words for them; the thought's, only for those that it calls by another name."""
    named, known = clause.spans.get("i", []), set(terms(stored))
    found = [it for it in named if known & set(terms(it))]
    others = [it for it in quoted if not set(terms(it)) & set(terms(" ".join(found)))]
    return (*found, *(others[: len(named) - len(found)] if named else others))


def _selection(clause: "Clause") -> Selection:
    kinds = {name: clause.flags["urgent" if name == "important" else name] for name in get_args(Only)}
    only: Only = max(kinds, key=kinds.__getitem__)
    return Selection(
        subject=clause.words("q"),
        period=clause.words("d") if clause.act in tags.QUESTIONS else "",
        domain=WORK if clause.has("work") else HOME if clause.has("home") else None,
        type=next((it.value for it in Type if clause.has(f"as{it.lower()}")), None),
        list_name=list_named(clause),
        only=only if kinds[only] > 0.3 else None,
    )
