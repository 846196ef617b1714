"""Running the nightly dream on demand."""

import streamlit as st

from third_brain.interfaces.dashboard import parts
from third_brain.interfaces.dashboard.visit import Visit


def heading(visit: Visit, title: str, subtitle: str) -> None:
    """For the pages that a dream builds."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="dream-heading"):
        parts.heading(title, subtitle)
        _button(visit)


def nothing_yet(title: str) -> None:
    parts.nothing_here(title, "This is built each night, once three or more thoughts have something in common.")


def _button(visit: Visit) -> None:
    if st.button(
        "Dream now", icon=":material/bedtime:", size="small", help="Bring the wiki, graph and areas up to date"
    ):
        with st.spinner("Reading your thoughts…"), visit.trying():
            report = visit.brain.knowledge.dream(preamble=visit.brain.facts.preamble())
            visit.tell(" ".join([f"The dream {report.summary or 'found nothing new'}.", *report.caveats]))
        st.rerun()
