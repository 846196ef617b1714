"""Setting a thought's time, repeat and reminders, in the words that a message would use."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

import streamlit as st

from third_brain.editing import reminding, timing
from third_brain.editing.timing import Timing
from third_brain.interfaces.dashboard import edits
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.thought import Thought


def button(visit: Visit, thought: Thought) -> None:
    schedule = (thought.target_date, thought.target_time, thought.repeat, *thought.reminders)
    key = f"schedule-{thought.seq_id}-{hash(schedule)}"  # A new key closes it once something is set.
    with st.popover("Repeat and remind", key=key, icon=":material/alarm:", size="small"):
        hint = "every Friday at 9, or tomorrow 3pm"
        _phrase(visit, thought, f"{key}-when", "Repeat, or day and time", hint, "Set", timing.moved)
        hint = "an hour before, or Monday 8am"
        _phrase(visit, thought, f"{key}-remind", "Remind me", hint, "Add", timing.reminded)
        with st.container(horizontal=True, gap="xsmall"):
            if thought.repeat:
                _ending(visit, thought, "Stop repeating", "Ended the repeat of", {"repeat": None, "repeat_usual": None})
            if thought.remind_at:
                _ending(visit, thought, "No reminders", "Removed the reminders of", reminding.planning([]))


def _phrase(
    visit: Visit,
    thought: Thought,
    key: str,
    label: str,
    hint: str,
    submit: str,
    plan: Callable[[Thought, str, datetime, str], Timing],
) -> None:
    def as_typed(present: Thought, now: datetime) -> Timing:
        return plan(present, st.session_state[key], now, visit.core.config.date_order)

    with st.form(f"{key}-form", border=False), st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        st.text_input(label, key=key, placeholder=hint, width=250)
        st.form_submit_button(submit, on_click=edits.retime, args=(visit, "Set", thought, as_typed))


def _ending(visit: Visit, thought: Thought, label: str, verb: str, fields: dict[str, object]) -> None:
    st.button(label, size="small", on_click=partial(edits.retime, visit, verb, thought, lambda *_: Timing(fields)))
