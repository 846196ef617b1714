"""Short lists of thoughts, and the buttons in their rows."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import partial

import streamlit as st

from third_brain.dates import repeat_text
from third_brain.display import due_text
from third_brain.editing import repeats, timing
from third_brain.editing.timing import Timing
from third_brain.interfaces.dashboard import edits, parts
from third_brain.interfaces.dashboard.markup import render
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.interfaces.dashboard.wording import title_of
from third_brain.store import thoughts as stored
from third_brain.thought import WORK, Status, Thought

Later = Callable[[Visit, Thought, str], None]  # draws the button that defers a thought, with this key

_PUT_OFF = {
    "Tomorrow": "tomorrow",
    "In three days": "in 3 days",
    "Next week": "next Monday",
    "In a month": "in 1 month",
}
_SNOOZES = {"For an hour": "in 1 hour", "For three hours": "in 3 hours", "Until tomorrow": "tomorrow at 9am"}


def show(visit: Visit, thoughts: Sequence[Thought], place: str) -> None:
    """`place` tells the list from the others on the page."""
    for thought in thoughts:
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=_row(place, thought)):
            _summary(visit, thought)
            confirm_work_button(visit, thought, place)
            parts.open_button(visit, thought.seq_id, place)


def to_do(visit: Visit, seq_ids: Sequence[int], place: str, later: Later) -> None:
    """Rows that can be completed or deferred. They are read afresh, as the list itself may be held."""
    now = visit.core.now()
    for thought in (repeats.as_of(it, now) if it.is_open else it for it in stored.get(visit.database, seq_ids)):
        key = f"{place}-{edits.occurrence(thought)}"
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", key=_row(place, thought)):
            _summary(visit, thought)
            complete = partial(edits.change, visit, "Completed", [thought], status=Status.DONE)
            style = {"icon": ":material/check:", "disabled": not thought.is_open}
            confirm_work_button(visit, thought, place)
            parts.once_button(visit, _thing(thought), "Done", "Done", complete, f"done-{key}", **style)
            later(visit, thought, f"later-{key}")
            parts.open_button(visit, thought.seq_id, place)


def put_off_button(visit: Visit, thought: Thought, key: str) -> None:
    _defer_button(visit, thought, key, "Put off", "Put off", _PUT_OFF, timing.moved)


def snooze_button(visit: Visit, thought: Thought, key: str) -> None:
    _defer_button(visit, thought, key, "Snooze", "Snoozed", _SNOOZES, timing.snoozed)


def confirm_work_button(visit: Visit, thought: Thought, place: str) -> None:
    if thought.is_held_back:
        confirm = partial(edits.change, visit, "Confirmed", [thought], domain=WORK)
        st.button("Confirm Work", key=f"confirm-{place}-{thought.seq_id}", size="small", on_click=confirm)


def _defer_button(
    visit: Visit,
    thought: Thought,
    key: str,
    label: str,
    verb: str,
    phrases: Mapping[str, str],
    plan: Callable[[Thought, str, datetime, str], Timing],
) -> None:
    def as_chosen(present: Thought, now: datetime) -> Timing:
        return plan(present, phrases[st.session_state[key]], now, visit.core.config.date_order)

    st.menu_button(
        label,
        list(phrases),
        key=key,
        size="small",
        disabled=_thing(thought) in visit.settled or not thought.is_open,
        on_click=visit.once,
        args=(_thing(thought), verb, partial(edits.retime, visit, verb, thought, as_chosen)),
    )


def _summary(visit: Visit, thought: Thought) -> None:
    st.html(
        render(
            "thought.html",
            thought=thought,
            title=title_of(thought, 200),
            due=due_text(thought, visit.today) if thought.stated_date else "",
            repeat=thought.repeat and repeat_text(thought.repeat),
            is_late=thought.is_overdue(visit.today),
            is_settled=_thing(thought) in visit.settled,
        )
    )


def _thing(thought: Thought) -> str:
    return f"thought-{thought.seq_id}"


def _row(place: str, thought: Thought) -> str:
    return f"row-{place}-{thought.seq_id}"
