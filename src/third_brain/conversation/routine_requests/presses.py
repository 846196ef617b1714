"""Presses on the buttons of routines/buttons.py."""

from dataclasses import replace
from datetime import date, timedelta

from third_brain.conversation import changing, confirmations
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.routine_requests import facts, timing
from third_brain.conversation.turn import Turn
from third_brain.display import due_text
from third_brain.editing import repeats
from third_brain.routines import buttons
from third_brain.routines.briefing.agenda import UNTOUCHED
from third_brain.routines.reminders import snooze_until
from third_brain.store import briefing, thoughts
from third_brain.text import excerpt
from third_brain.thought import Status, Thought


def respond(turn: Turn, action: str) -> Reply | None:
    verb, number, argument = (*action.split(":", 2), "", "")[:3]
    if not number.isdecimal():
        return None
    if verb == "unforget":
        return facts.bring_back(turn, int(number))
    if verb == "passed":
        return _close_events(turn, date.fromordinal(min(max(int(number), 1), turn.now.toordinal())))
    press = {"snooze": _snooze, "did": _complete_occurrence, "skip": _skip, "still": _keep}.get(verb)
    return press(turn, thoughts.one(turn.core.database, int(number)), argument) if press else None


def _close_events(turn: Turn, before: date) -> Reply:
    """Only those that the briefing counted: an old button closes no later ones."""
    passed = [event for event in briefing.passed_events(turn.core.database, before) if not event.repeat]
    if not passed:
        return Reply(Kind.ANSWERED, "Those are closed already.")
    return changing.apply(turn, passed, {"status": Status.DONE.value})


def _snooze(turn: Turn, thought: Thought, length: str) -> Reply:
    """A briefing's button names no length: it means tomorrow, and its reply offers the others."""
    reply = timing.snooze(turn, [thought], snooze_until(length or "tomorrow", turn.now))
    others = () if length else (buttons.snoozes(thought, ("hour", "tonight", "week")),)
    return replace(reply, buttons=others + reply.buttons)


def _complete_occurrence(turn: Turn, thought: Thought, occurrence: str) -> Reply:
    for present in (thought, repeats.as_of(thought, turn.now)):
        if thought.is_open and present.target_date and buttons.occurrence_of(present) == occurrence:
            moved = {name: getattr(present, name) for name in ("target_date", "target_time", "remind_at", "repeat")}
            turn.core.editor.stage_exactly(turn.batch, thought, moved)
            done = turn.core.editor.stage(turn.batch, thought, status=Status.DONE.value)
            return confirmations.changes_reply(turn.batch, [done])
    state = f"The next is {due_text(thought, turn.now.date())}" if thought.is_open else f"It is {thought.status}"
    text = f"#{thought.seq_id} {excerpt(thought.content, 80)}: that one is behind you already. {state}."
    return Reply(Kind.ANSWERED, text, [thought])


def _skip(turn: Turn, thought: Thought, _: str) -> Reply:
    return timing.skip_next(turn, thought, even_if_reminded=False)


def _keep(turn: Turn, thought: Thought, _: str) -> Reply:
    later = {"target_date": turn.now.date() + UNTOUCHED} if thought.date_is_default else {}
    kept = turn.core.editor.stage_exactly(turn.batch, thought, {"kept_at": turn.now.isoformat(), **later})
    return timing.confirm(turn, [kept], f"kept; I won't ask again for {UNTOUCHED // timedelta(weeks=1)} weeks")
