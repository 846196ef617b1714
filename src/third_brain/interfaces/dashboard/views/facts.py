"""What it knows about its owner."""

import streamlit as st

from third_brain.interfaces.dashboard import parts
from third_brain.interfaces.dashboard.markup import render
from third_brain.interfaces.dashboard.visit import Visit

_MOST_SOURCES = 3
_HINT = "Who is who, how names are spelt, what you work on."


def show(visit: Visit) -> None:
    parts.heading("Facts", "What it keeps in mind about you when it files and answers.")
    with st.grid(2, min_column_width=380):
        with st.card("Base facts", icon=":material/edit_note:", caption="Written by you, one a line."):
            _base(visit)
        with st.card("Learnt facts", icon=":material/psychology:", caption="Inferred from what you said."):
            _learnt(visit)


def _base(visit: Visit) -> None:
    facts = visit.brain.facts
    with st.form("base-facts", border=False):
        # Filled in only when the page opens, so that a change elsewhere cannot wipe what is being typed.
        st.session_state.setdefault("base-text", facts.known().base or "")
        st.text_area("Base facts", key="base-text", height=340, placeholder=_HINT, label_visibility="collapsed")
        st.form_submit_button(
            "Save",
            type="primary",
            on_click=lambda: visit.do("Saved your facts.", facts.set_base_text, st.session_state["base-text"]),
        )


def _learnt(visit: Visit) -> None:
    facts = visit.brain.facts
    learnt = facts.learnt()
    current = [fact for fact in learnt if fact.status == "current"]
    if not current:
        parts.nothing_here("Nothing learnt yet", "Once a week it looks for what your thoughts say about you.")
    for fact in current:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"row-fact-{fact.id}"):
            st.html(render("fact.html", fact=fact))
            for seq_id in fact.support[-_MOST_SOURCES:]:
                parts.open_button(visit, seq_id, f"fact-{fact.id}")
            if not fact.is_told:
                accept = ("Accepted.", facts.accept, fact.id)
                st.button("Accept", key=f"accept-{fact.id}", size="small", on_click=visit.do, args=accept)
            remove = ("Removed.", facts.remove, fact.id)
            st.button("Remove", key=f"remove-{fact.id}", size="small", on_click=visit.do, args=remove)
    if retired := [fact for fact in learnt if fact.status == "retired"]:
        with st.expander(f"No longer true · {len(retired)}"):
            st.text("\n".join(fact.text for fact in retired))
