"""What each kind of change does to one thought. A handler may return words for its outcome."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from third_brain.conversation import confirmations
from third_brain.conversation.figures import figures_in
from third_brain.conversation.handlers import items
from third_brain.conversation.turn import Turn
from third_brain.dates import Period
from third_brain.display import days_text, due_text, friendly_day
from third_brain.editing import contents, repeats, timing, values
from third_brain.editing.timing import Timing
from third_brain.errors import InvalidInput
from third_brain.routines.briefing.agenda import UNTOUCHED
from third_brain.routines.buttons import occurrence_of
from third_brain.routines.reminders import snooze_until
from third_brain.search.keywords import terms
from third_brain.thought import ACTIONABLE, Status, Thought, Type
from third_brain.understanding import acts

_SPARE_WORDS = 2  # that a report may add to its task and still say no more than "done"
_SPARE_IN_ADDING = 4  # "put it on the shopping list please"
_SPARE_IN_CANCELLING = 1  # a reason can be as short as "she's ill"


def make(turn: Turn, act: acts.Change, thought: Thought) -> str | None:
    return _HANDLERS[type(act)](turn, act, at_occurrence(turn, thought, act.occurrence) if act.occurrence else thought)


def at_occurrence(turn: Turn, thought: Thought, occurrence: str) -> Thought:
    """The repeat at the occurrence that a button was made for, which must be the present one."""
    current = repeats.current(thought, turn.now) if occurrence_of(thought) != occurrence else None
    present = current.applied_to(thought) if current else thought
    if not thought.is_open or occurrence_of(present) != occurrence:
        due = due_text(present, turn.now.date())
        state = f"It is {thought.status}" if not thought.is_open else f"The next is {due}" if due else "It has no date"
        raise InvalidInput(f"{confirmations.named(thought)}: that one is behind you already. {state}.")
    return turn.core.editor.stage_exactly(turn.batch, thought, current.fields(thought) if current else {})


def _complete(turn: Turn, act: acts.Complete, thought: Thought) -> str | None:
    if act.is_report and _says_more(act.words, thought, _SPARE_WORDS):
        _remark(turn, thought, act.words)
    return _set(turn, thought, status=Status.DONE.value)


def _cancel(turn: Turn, act: acts.Cancel, thought: Thought) -> str | None:
    if act.is_report and _says_more(act.words, thought, _SPARE_IN_CANCELLING):
        _remark(turn, thought, act.words)
    return _set(turn, thought, status=Status.CANCELLED.value)


def _says_more(words: str, thought: Thought, spare: int) -> bool:
    return len(set(terms(words)) - set(terms(thought.content))) > spare or _has_new_figure(words, thought)


def _has_new_figure(words: str, thought: Thought) -> bool:
    """After a remark, even the thought's own figure is news: a sum takes the latest."""
    known = [] if thought.remarks else figures_in(thought.content)
    return any(it not in known for it in figures_in(words))


def _remark(turn: Turn, thought: Thought, words: str) -> None:
    turn.core.editor.stage_exactly(turn.batch, thought, {"remarks": [*thought.remarks[-19:], words]})


def _tick(turn: Turn, act: acts.TickItems, thought: Thought) -> str | None:
    thought = turn.lists.gained(turn.batch, thought)
    if not thought.items and not thought.list_name:
        items.check_named(thought, act, f"{thought.title} {thought.content}")
        return _complete(turn, acts.Complete(words=act.words, is_report=True), thought)
    if _has_new_figure(act.words, thought):
        _remark(turn, thought, act.words)
    return _set(turn, thought, **contents.ticking(thought, items.places(thought, act)))


def _remove(turn: Turn, act: acts.RemoveItems, thought: Thought) -> str | None:
    thought = turn.lists.gained(turn.batch, thought)
    if not thought.items:
        items.check_named(thought, act, f"{thought.title} {thought.content}")
    return _set(turn, thought, **contents.without_items(thought, items.places(thought, act) if thought.items else ()))


def _add(turn: Turn, act: acts.AddItems, thought: Thought) -> str | None:
    thought = turn.lists.gained(turn.batch, _open(thought))
    wanted = {it.text.casefold() for it in contents.items_of(thought) if not it.done}
    texts = act.items or [act.words]
    if len(set(terms(act.words)) - set(terms(" ".join([*texts, thought.content])))) > _SPARE_IN_ADDING:
        _remark(turn, thought, act.words)  # an item may have been missed
    there = [text for text in texts if text.casefold() in wanted]
    already = f"already on the list: {', '.join(there)}"
    if new := [text for text in texts if text not in there]:
        turn.caveats += [f"{already[0].upper()}{already[1:]}."] * bool(there)
        return _set(turn, thought, **contents.with_items(thought, new))
    return already


def _amend(turn: Turn, act: acts.Amend, thought: Thought) -> str | None:
    if contents.is_of_date(thought, act.old):  # its date is what was wrong
        return _move(turn, acts.Move(when=act.new), thought)
    return _set(turn, thought, **contents.amending(thought, act.old, act.new))


def _supersede(turn: Turn, act: acts.Supersede, thought: Thought) -> str | None:
    """A to-do has a date and reminders to keep, so it gains the news instead."""
    if thought.type in ACTIONABLE or act.otherwise is None:
        return _set(turn, thought, **contents.amending(thought, "", act.words))
    draft = replace(act.otherwise, type=Type.NOTE.value, is_event=False)
    details = {"message_id": turn.entry.id, "replaces": thought.seq_id, **turn.details}
    [successor] = turn.core.saver.stage(turn.batch, [draft], details=details)
    _set(turn, thought, status=Status.RETIRED.value, successor=successor.seq_id)
    return f"replaced by {confirmations.named(successor)}"


def _relabel(turn: Turn, act: acts.Relabel, thought: Thought) -> str | None:
    given = {"type": act.type, "domain": act.domain, "topics": act.topic and [*thought.topics, act.topic.lower()]}
    fields = values.checked({name: value for name, value in given.items() if value}, turn.core.config)
    if act.is_important is not None:
        fields["is_important"] = act.is_important
    if not fields:
        raise InvalidInput(f"What should change about #{thought.seq_id}? For example: “that's work”, “it's an idea”.")
    return _set(turn, thought, **fields)


def _move(turn: Turn, act: acts.Move, thought: Thought) -> str | None:
    return _time(turn, thought, timing.moved(thought, act.when, turn.said_at or turn.now, turn.core.config.date_order))


def _shift(turn: Turn, act: acts.Shift, thought: Thought) -> str | None:
    return _time(turn, thought, timing.shifted(thought, act.when, turn.now, is_earlier=act.is_earlier))


def _remind(turn: Turn, act: acts.Remind, thought: Thought) -> str | None:
    now, order = turn.said_at or turn.now, turn.core.config.date_order
    return _time(turn, thought, timing.reminded(_open(thought), act.when, now, order))


def _snooze(turn: Turn, act: acts.Snooze, thought: Thought) -> str | None:
    if act.length:
        _time(turn, thought, Timing(repeats.snoozing(_open(thought), snooze_until(act.length, turn.now))))
    else:
        _time(turn, thought, timing.snoozed(_open(thought), act.when, turn.now, turn.core.config.date_order))
    until = turn.core.now(turn.batch.thoughts.get(thought.seq_id, thought).remind_at)
    return f"reminder {friendly_day(until.date(), turn.now.date())} at {until:%H:%M}"


def _skip(turn: Turn, act: acts.Skip, thought: Thought) -> str | None:
    if act.occurrence and repeats.is_next_skipped(thought, turn.now.tzinfo):  # or a second tap would skip another
        raise InvalidInput(f"{confirmations.named(thought)}: the next one is skipped already.")
    _time(turn, thought, timing.skipped(_open(thought), act.when, turn.now, turn.core.config.date_order))
    after, today = turn.batch.thoughts.get(thought.seq_id, thought), turn.now.date()
    has_reminded = any(it <= turn.now for it in after.planned_reminders[-1:])
    following = next(repeats.later(after, turn.now.tzinfo), None) if has_reminded else None
    coming = following.day if following else after.target_date
    if not (coming and after.is_open):
        return "skipped; that was the last"
    for first, last in repeats.skipped_days(after):
        if first > coming and (first, last) not in repeats.skipped_days(thought):
            days = days_text(Period(first=first, last=last), today)
            return f"skipping {days}; still on {friendly_day(coming, today)}"
    return f"skipped; next is {friendly_day(coming, today)}"


def _stop(turn: Turn, act: acts.StopReminding, thought: Thought) -> str | None:
    stopped = timing.stopped(thought)
    _time(turn, thought, stopped)
    return "stopped; it won't come round again" if "status" in stopped.fields else "no more reminders"


def _keep_open(turn: Turn, act: acts.KeepOpen, thought: Thought) -> str | None:
    later = {"target_date": turn.now.date() + UNTOUCHED} if thought.date_is_default else {}
    turn.core.editor.stage_exactly(turn.batch, thought, {"kept_at": turn.now.isoformat(), **later})
    return f"kept; I won't ask again for {UNTOUCHED.days // 7} weeks"


def _set(turn: Turn, thought: Thought, **fields: Any) -> str | None:
    turn.core.editor.stage(turn.batch, thought, **fields)
    return None


def _time(turn: Turn, thought: Thought, timed: Timing) -> str | None:
    turn.core.editor.stage_exactly(turn.batch, thought, timed.fields)
    turn.caveats += [confirmations.unread_text(thought, timed.unread)] if timed.unread else []
    return None


def _open(thought: Thought) -> Thought:
    if not thought.is_open:
        raise InvalidInput(f"#{thought.seq_id} is {thought.status}. Say “reopen #{thought.seq_id}” first.")
    return thought


_HANDLERS: dict[type[acts.Change], Callable[[Turn, Any, Thought], str | None]] = {
    acts.Complete: _complete,
    acts.Cancel: _cancel,
    acts.Reopen: lambda turn, _, thought: _set(turn, thought, status=Status.NEW.value),
    acts.KeepOpen: _keep_open,
    acts.Move: _move,
    acts.Shift: _shift,
    acts.Undate: lambda turn, _, thought: _time(turn, thought, timing.undated(thought)),
    acts.Skip: _skip,
    acts.Remind: _remind,
    acts.Snooze: _snooze,
    acts.StopReminding: _stop,
    acts.Amend: _amend,
    acts.Supersede: _supersede,
    acts.Relabel: _relabel,
    acts.AddItems: _add,
    acts.TickItems: _tick,
    acts.RemoveItems: _remove,
}
