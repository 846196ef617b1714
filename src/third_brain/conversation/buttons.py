"""The buttons under replies. understanding/exact.py reads their presses."""

from collections.abc import Sequence
from datetime import date

from third_brain.delivery.notice import Button, Keyboard
from third_brain.display import calendar_day
from third_brain.routines.buttons import aimed, done
from third_brain.text import excerpt
from third_brain.thought import ACTIONABLE, HOME, WORK, Status, Thought

_MOST_ROWS = 8


def for_capture(saved: Sequence[Thought], change_set: str) -> Keyboard:
    if len(saved) == 1:
        return ((*for_thought(saved[0], ""), undo(change_set)),)
    rows = (for_thought(thought, f" #{thought.seq_id}") for thought in saved[:_MOST_ROWS])
    return (*rows, (undo(change_set),))


def for_either_day(thought: Thought, days: Sequence[date], today: date) -> Keyboard:
    return (tuple(Button(calendar_day(day, today), aimed("date", thought, day)) for day in sorted(days)),)


def for_refusal(message_id: int) -> Keyboard:
    return ((Button("Keep anyway", f"keep:{message_id}"),),)


def for_answer(message_id: int) -> Keyboard:
    return ((Button("Save this instead", f"keep:{message_id}"),),)


def for_choice(message_id: int, offer: str, candidates: Sequence[Thought]) -> Keyboard:
    return tuple(
        (Button(f"#{thought.seq_id} {excerpt(thought.title, 32)}", f"choose:{message_id}:{thought.seq_id}:{offer}"),)
        for thought in candidates[:_MOST_ROWS]
    )


def for_offer(message_id: int, offer: str, seq_id: int) -> Keyboard:
    return ((Button(f"Yes, #{seq_id}", f"choose:{message_id}:{seq_id}:{offer}"), Button("No", f"dismiss:{offer}")),)


def for_confirmation(message_id: int, offer: str, count: int) -> Keyboard:
    return ((Button(f"Yes, all {count:,}", f"choose:{message_id}:all:{offer}"), Button("No", f"dismiss:{offer}")),)


def undo(change_set: str) -> Button:
    return Button("Undo", f"undo:{change_set}")


def for_thought(thought: Thought, suffix: str) -> tuple[Button, ...]:
    number = thought.seq_id
    if thought.status == Status.REVIEW:
        return Button(f"Approve{suffix}", f"approve:{number}"), Button(f"Discard{suffix}", f"discard:{number}")
    other = WORK if thought.domain == HOME else HOME
    switch = Button(f"{suffix} → {other}".strip(), f"domain:{number}:{other}")
    moves = (Button(f"Confirm Work{suffix}", f"domain:{number}:{WORK}"), switch) if thought.is_held_back else (switch,)
    return (done(thought, f"Done{suffix}"), *moves) if thought.type in ACTIONABLE else moves
