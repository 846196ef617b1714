"""The paged lists /today and /review."""

from collections.abc import Sequence
from datetime import time

from third_brain.conversation import buttons
from third_brain.conversation.reply import Kind, Reply
from third_brain.conversation.turn import Turn
from third_brain.delivery.notice import Button, Keyboard
from third_brain.display import thought_line
from third_brain.routines.buttons import done
from third_brain.store import thoughts
from third_brain.thought import OPEN, Filter, Status, Thought, overdue_on
from third_brain.understanding import acts
from third_brain.understanding.exact import PAGE_VERB

PAGE_SIZE = 9
_BUTTONS_IN_A_ROW = 3


def page(turn: Turn, act: acts.Page) -> Reply:
    name = act.name
    listed = _due(turn) if name == "today" else _in_review(turn)
    if not listed:
        return Reply(Kind.ANSWERED, "Nothing is due today." if name == "today" else "Nothing waits in Review.")
    fallback = max(min(act.place, len(listed)) - PAGE_SIZE, 0)
    start = listed.index(act.first) if act.first in listed else fallback
    shown = thoughts.get(turn.core.database, listed[start : start + PAGE_SIZE])
    extent = f"{start + 1}–{start + len(shown)} of {len(listed):,}" if len(shown) < len(listed) else len(listed)
    lines = [
        f"{'Today' if name == 'today' else 'In Review'} ({extent}):",
        *(thought_line(it, turn.now) for it in shown),
    ]
    rows = _done_buttons(shown) if name == "today" else tuple(map(_review_buttons, shown))
    return Reply(Kind.ANSWERED, "\n".join(lines), shown, rows + _arrows(name, listed, start))


def _due(turn: Turn) -> list[int]:
    """What is important, then today's by the clock, then the overdue, latest first."""
    today, database = turn.now.date(), turn.core.database
    todays = thoughts.stream(database, Filter(statuses=OPEN, due_from=today, due_to=today, has_stated_date=True))
    by_the_clock = [it.seq_id for it in sorted(todays, key=lambda it: it.target_time or time.max)]
    important = [it.seq_id for it in turn.routines.briefing.important(turn.now)]
    return list(dict.fromkeys([*important, *by_the_clock, *thoughts.numbers(database, overdue_on(today), "last due")]))


def _in_review(turn: Turn) -> list[int]:
    return thoughts.numbers(turn.core.database, Filter(statuses=(Status.REVIEW,)), "newest")


def _done_buttons(shown: Sequence[Thought]) -> Keyboard:
    each = tuple(done(thought, f"Done #{thought.seq_id}") for thought in shown)
    return tuple(each[start : start + _BUTTONS_IN_A_ROW] for start in range(0, len(each), _BUTTONS_IN_A_ROW))


def _review_buttons(thought: Thought) -> tuple[Button, ...]:
    return buttons.for_thought(thought, f" #{thought.seq_id}")


def _arrows(name: str, listed: Sequence[int], start: int) -> Keyboard:
    places = {"‹ Back": max(start - PAGE_SIZE, 0), "Next ›": start + PAGE_SIZE}
    row = tuple(
        Button(label, f"{PAGE_VERB}:{name}:{listed[place]}:{place}")
        for label, place in places.items()
        if place != start and place < len(listed)
    )
    return (row,) if row else ()
