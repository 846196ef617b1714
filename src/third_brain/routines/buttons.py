"""The buttons under reminders, briefings and reviews. understanding/exact.py reads their presses."""

from collections.abc import Iterable
from datetime import date

from third_brain.delivery.notice import Button, Keyboard
from third_brain.text import counted
from third_brain.thought import WORK, Thought

SNOOZES = {"hour": "1 hour", "tonight": "tonight", "tomorrow": "tomorrow", "week": "next week"}
_MOST_ROWS = 10
_IN_A_ROW = 3


def for_reminder(thought: Thought) -> Keyboard:
    skip = (Button("Skip next", aimed("skip", thought)),) if thought.repeat else ()
    return (done(thought, "Done"), *skip), snoozes(thought, ("hour", "tonight", "tomorrow"))


def for_agenda(thoughts: list[Thought]) -> Keyboard:
    return tuple(
        (done(it, f"Done #{it.seq_id}"), Button(f"Snooze #{it.seq_id}", aimed("snooze", it, "tomorrow")))
        for it in thoughts[:_MOST_ROWS]
    )


def confirm_work(guesses: list[Thought]) -> Keyboard:
    taps = [Button(f"#{it.seq_id} is Work", f"domain:{it.seq_id}:{WORK}") for it in guesses]
    return tuple(tuple(taps[start : start + _IN_A_ROW]) for start in range(0, len(taps), _IN_A_ROW))


def close_events(count: int, before: date) -> Keyboard:
    return ((Button(f"Close {counted(count, 'past event')}", f"passed:{before.toordinal()}"),),)


def keep_or_drop(thoughts: Iterable[Thought]) -> Keyboard:
    return tuple(
        (Button(f"Keep #{it.seq_id}", f"still:{it.seq_id}"), Button(f"Drop #{it.seq_id}", f"discard:{it.seq_id}"))
        for it in thoughts
    )


def snoozes(thought: Thought, lengths: Iterable[str]) -> tuple[Button, ...]:
    return tuple(Button(f"Snooze {SNOOZES[it]}", aimed("snooze", thought, it)) for it in lengths)


def occurrence_of(thought: Thought) -> str:
    """Names a repeat's present occurrence, so that an old button cannot change a newer one. Later ones sort later."""
    if thought.target_date is None:
        return ""
    return f"{thought.target_date:%Y%m%d}" + (f"{thought.target_time:%H%M}" if thought.target_time else "")


def aimed(verb: str, thought: Thought, *arguments: object) -> str:
    """The action of a button for this thought and, if it repeats, for its present occurrence alone."""
    occurrence = [occurrence_of(thought)] if thought.repeat and thought.target_date else []
    return ":".join(map(str, (verb, thought.seq_id, *arguments, *occurrence)))


def done(thought: Thought, label: str) -> Button:
    return Button(label, aimed("did" if thought.repeat and thought.target_date else "done", thought))
