"""What it knows about its owner."""

from functools import partial

import streamlit as st

from third_brain.interfaces.dashboard import parts
from third_brain.interfaces.dashboard.drafts import Draft
from third_brain.interfaces.dashboard.markup import render
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.store.facts import Fact
from third_brain.text import excerpt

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
    facts, draft = visit.brain.facts, Draft("base-text")

    def save() -> None:
        with visit.trying():
            is_merge = (facts.known().base or "") != draft.basis
            facts.set_base_text(draft.text, edited_from=draft.basis)
            draft.refill(facts.known().base or "")
            visit.tell("Saved your facts" + (", with the changes made elsewhere meanwhile." if is_merge else "."))

    draft.show("Base facts", facts.known().base or "", height=340, placeholder=_HINT)
    st.button("Save", type="primary", on_click=save)


def _learnt(visit: Visit) -> None:
    learnt = visit.hold("facts", visit.brain.facts.learnt)
    current = [fact for fact in learnt if fact.status == "current"]
    if not current:
        parts.nothing_here("Nothing learnt yet", "Once a week it looks for what your thoughts say about you.")
    for fact in current:
        _fact(visit, fact)
    if retired := [fact for fact in learnt if fact.status == "retired"]:
        with st.expander(f"No longer true · {len(retired)}"):
            st.text("\n".join(fact.text for fact in retired))


def _fact(visit: Visit, fact: Fact) -> None:
    facts, thing, quoted = visit.brain.facts, f"fact-{fact.id}", f"“{excerpt(fact.text, 60)}”"
    accept = partial(visit.do, f"Accepted {quoted}.", partial(facts.accept, fact.id))
    remove = partial(visit.do, f"Removed {quoted}.", partial(facts.remove, fact.id), partial(facts.restore, fact.id))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"row-{thing}"):
        st.html(render("fact.html", fact=fact, is_settled=thing in visit.settled))
        for seq_id in fact.support[-_MOST_SOURCES:]:
            parts.open_button(visit, seq_id, thing)
        if not fact.is_told:
            is_gone = thing in visit.settled
            parts.once_button(
                visit, f"truth-{thing}", "Accept", "Accepted", accept, f"accept-{fact.id}", disabled=is_gone
            )
        parts.once_button(visit, thing, "Remove", "Removed", remove, f"remove-{fact.id}")
