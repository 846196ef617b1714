"""Running the nightly dream on demand."""

import streamlit as st

from third_brain.interfaces.dashboard import parts
from third_brain.interfaces.dashboard.visit import Visit


def nothing_yet(visit: Visit, title: str) -> None:
    parts.nothing_here(title, "This is built each night, once three or more thoughts have something in common.")
    with st.container(horizontal_alignment="center"):
        button(visit)


def button(visit: Visit) -> None:
    if st.button("Dream now", icon=":material/bedtime:", help="Bring the wiki, graph and areas up to date"):
        with st.spinner("Reading your thoughts…"), visit.trying():
            report = visit.brain.knowledge.dream(preamble=visit.brain.facts.preamble())
            visit.tell(" ".join([f"The dream {report.summary or 'found nothing new'}.", *report.caveats]))
        st.rerun()
