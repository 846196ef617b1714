"""Pieces that several pages are made of."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from typing import Any

import streamlit as st

from third_brain.interfaces.dashboard.markup import plain, render
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.store import media
from third_brain.text import excerpt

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


def once_button(
    visit: Visit, thing: str, label: str, became: str, action: Callable[[], object], key: str, **style: Any
) -> None:
    """It acts once, and then stays in its place, disabled, saying what became of the thing."""
    st.button(
        plain(became if visit.settled.get(thing) == became else label),
        key=key,
        size="small",
        disabled=style.pop("disabled", False) or thing in visit.settled,
        on_click=visit.once,
        args=(thing, became, action),
        **style,
    )


def more_button(visit: Visit, name: str, label: str, key: str | None = None) -> None:
    """Lengthens the list whose length is `visit.length(name, ...)`."""
    icon = ":material/unfold_more:"
    st.button(label, key=f"more-{key or name}", icon=icon, type="tertiary", on_click=visit.lengthen, args=(name,))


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

    def set_chosen() -> None:
        if day := st.session_state[f"{key}-day"]:
            set_to(day)

    soon = {"Today": 0, "Tomorrow": 1, "Next week": 7 - visit.today.weekday()}
    with st.popover("Reschedule", key=key, icon=":material/event:", **style):
        with st.container(horizontal=True, gap="xsmall"):
            for label, days in soon.items():
                st.button(label, f"{key}-{label}", size="small", on_click=set_to, args=(visit.today + timedelta(days),))
        st.date_input("Or another day", None, key=f"{key}-day", format=date_format(visit))
        with st.container(horizontal=True):
            st.button("Set date", f"{key}-set", type="primary", on_click=set_chosen)
            st.button(
                "No date", f"{key}-clear", help="A repeat and reminders go with it", on_click=set_to, args=(None,)
            )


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
