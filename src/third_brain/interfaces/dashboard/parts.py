"""Pieces that several pages are made of."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any

import streamlit as st

from third_brain.display import calendar_day, due_text
from third_brain.interfaces.dashboard.markup import plain, render
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.store import media
from third_brain.text import excerpt
from third_brain.thought import WORK, Status, Thought

_DATE_FORMATS = {"MDY": "MM/DD/YYYY", "DMY": "DD/MM/YYYY", "YMD": "YYYY-MM-DD"}

Change = Callable[..., None]  # takes the verb for the outcome, and the new values by name


def heading(title: str, subtitle: str) -> None:
    st.html(render("heading.html", title=title, subtitle=subtitle))


def nothing_here(title: str, hint: str) -> None:
    st.html(render("nothing.html", title=title, hint=hint))


def figures(name: str, values: dict[str, int | str]) -> None:
    with st.container(horizontal=True, key=f"figures-{name}"):
        for label, value in values.items():
            st.metric(label, f"{value:,}" if isinstance(value, int) else value, border=True)


def thought_rows(visit: Visit, thoughts: Sequence[Thought], place: str, *, can_complete: bool = False) -> None:
    """A short list. `place` tells it from the others on the page."""
    for thought in thoughts:
        key = f"{place}-{thought.seq_id}"
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"row-{key}"):
            if can_complete:
                st.button(
                    "Done",
                    key=f"done-{key}",
                    icon=":material/check:",
                    size="small",
                    on_click=visit.change,
                    args=("Completed", [thought.seq_id]),
                    kwargs={"status": Status.DONE},
                )
            _summary(visit, thought)
            confirm_work_button(visit, thought, place)
            open_button(visit, thought.seq_id, place)


def confirm_work_button(visit: Visit, thought: Thought, place: str) -> None:
    if thought.is_held_back:
        st.button(
            "Confirm Work",
            key=f"confirm-{place}-{thought.seq_id}",
            size="small",
            on_click=visit.change,
            args=("Confirmed", [thought.seq_id]),
            kwargs={"domain": WORK},
        )


def _summary(visit: Visit, thought: Thought) -> None:
    due = due_text(thought, visit.today) if thought.stated_date else ""
    is_titled = thought.content.startswith("# ")  # an imported note, best known by its title
    words = excerpt(thought.content[2:].partition("\n")[0] if is_titled else thought.content, 200)
    st.html(render("thought.html", thought=thought, words=words, due=due, is_late=thought.is_overdue(visit.today)))


def open_button(visit: Visit, seq_id: int, place: str) -> None:
    st.button(plain(f"#{seq_id}"), key=f"open-{place}-{seq_id}", type="tertiary", on_click=visit.open, args=(seq_id,))


def outcome_bar(visit: Visit) -> None:
    if (outcome := visit.outcome) is None:
        return
    key = "outcome-failure" if outcome.is_failure else "outcome"
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=key):
        st.text(outcome.text, width="stretch")
        if outcome.undo:
            st.button("Undo", key="undo", type="tertiary", on_click=visit.undo)
        st.button("Close", key="close-outcome", type="tertiary", on_click=visit.clear_outcome)


def moment_text(visit: Visit, moment: datetime) -> str:
    local = visit.core.now(moment)
    return f"{calendar_day(local.date(), visit.today)}, {local:%H:%M}"


def move_button(visit: Visit, key: str, change: Change, **style: Any) -> None:
    st.menu_button(
        "Move to",
        list(visit.core.config.domains),
        key=key,
        icon=":material/drive_file_move:",
        format_func=plain,
        on_click=lambda: change("Moved", domain=st.session_state[key]),
        **style,
    )


def reschedule_button(visit: Visit, key: str, change: Change, **style: Any) -> None:
    """A new `key` closes it."""

    def set_to(day: date | None) -> None:
        change("Rescheduled" if day else "Cleared the date of", target_date=day)

    soon = {"Today": 0, "Tomorrow": 1, "Next week": 7 - visit.today.weekday()}
    with st.popover("Reschedule", key=key, icon=":material/event:", **style):
        with st.container(horizontal=True, gap="xsmall"):
            for label, days in soon.items():
                st.button(label, f"{key}-{label}", size="small", on_click=set_to, args=(visit.today + timedelta(days),))
        st.date_input("Or another day", visit.today, key=f"{key}-day", format=date_format(visit))
        with st.container(horizontal=True):
            st.button("Set date", f"{key}-set", type="primary", on_click=lambda: set_to(st.session_state[f"{key}-day"]))
            st.button("No date", f"{key}-clear", on_click=set_to, args=(None,))


def date_format(visit: Visit) -> str:
    return _DATE_FORMATS[visit.core.config.date_order]


def picture(data: bytes) -> None:
    with suppress(OSError):  # not the picture it claims to be; it can still be downloaded
        st.image(data, width=360)


def file_button(visit: Visit, file: media.File, place: str) -> None:
    st.download_button(
        plain(excerpt(file.name, 60)),
        partial(media.read, visit.database, file),
        file.name,
        "application/octet-stream",  # so that no browser runs an uploaded page as one of ours
        key=f"file-{place}-{file.id}",
        icon=":material/attach_file:",
        type="tertiary",
        on_click="ignore",
    )
