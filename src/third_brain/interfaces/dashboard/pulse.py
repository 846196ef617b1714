"""What a page does unasked: it shows reminders as they fall due, and lets held rows go.

Its timer also makes Streamlit run the page again on reconnecting. Without that, a page whose session has ended, by a
restart or a long sleep, would look alive, and its first click would find nothing to call.
"""

import itertools
import logging
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

import streamlit as st

from third_brain.errors import ThirdBrainError
from third_brain.interfaces.dashboard import rows
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.routines.reminders import send_due
from third_brain.store import reminders, state

logger = logging.getLogger(__name__)

_BEAT = timedelta(seconds=15)
_SHOWN_FOR = timedelta(days=7)
_MOST_SHOWN = 20


@dataclass
class _Card:
    """The moments of reminders, by their thoughts' numbers."""

    due: dict[int, str] = field(default_factory=dict)
    shown: dict[int, str] = field(default_factory=dict)  # also those just acted on, which keep their rows


def show_reminders(visit: Visit) -> None:
    card = visit.keep("reminders", _Card)
    card.due = _due(visit)
    card.shown = shown = (card.shown if visit.settled else {}) | card.due
    if shown:
        with st.container(key="reminders", gap="xsmall"):
            with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
                st.markdown(":material/alarm: **Reminders**")
                st.button("Dismiss", key="dismiss-reminders", type="tertiary", on_click=partial(_dismiss, visit, shown))
            rows.to_do(visit, list(shown), "reminder", rows.snooze_button)


def start(visit: Visit) -> None:
    """Call it before anything that may fail or take long."""
    st.fragment(_beat, run_every=_BEAT)(visit, itertools.count())


def _beat(visit: Visit, beats: Iterator[int]) -> None:
    is_part_of_page = next(beats) == 0
    if is_part_of_page and visit.page is not None:
        return
    try:
        send_due(visit.core, visit.core.now())  # The dashboard may be all that is running.
        is_news = not is_part_of_page and _due(visit) != visit.keep("reminders", _Card).due
    except ThirdBrainError as error:
        logger.warning("%s", error)
        return
    if visit.release_if_idle() or is_news:
        st.rerun()


def _due(visit: Visit) -> dict[int, str]:
    unanswered, dismissed = _unanswered(visit), _dismissed(visit)
    due = [(number, moment) for number, moment in unanswered.items() if dismissed.get(str(number)) != moment]
    return dict(due[:_MOST_SHOWN])


def _dismiss(visit: Visit, shown: dict[int, str]) -> None:
    with visit.trying():
        seen = {int(number): moment for number, moment in _dismissed(visit).items()} | shown
        still_sent = {number: seen[number] for number in _unanswered(visit) if number in seen}
        visit.database.commit([state.put(dismissed_reminders=still_sent)])
        shown.clear()


def _unanswered(visit: Visit) -> dict[int, str]:
    now = visit.core.now()
    return reminders.unanswered(visit.database, now - _SHOWN_FOR, now)


def _dismissed(visit: Visit) -> dict[str, str]:
    return dict(state.get(visit.database, "dismissed_reminders") or {})
