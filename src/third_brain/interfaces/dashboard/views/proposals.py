"""The tidying that the nightly dream proposes."""

from functools import partial

import streamlit as st

from third_brain.interfaces.dashboard import parts
from third_brain.interfaces.dashboard.markup import plain
from third_brain.interfaces.dashboard.visit import ACTOR, Visit
from third_brain.knowledge.views import Proposal

_MOST_SHOWN = 24


def show(visit: Visit) -> None:
    proposals = visit.brain.knowledge.proposals(_MOST_SHOWN)
    if not proposals:
        parts.nothing_here("Nothing to tidy", "Duplicates, contradictions and stale notes are looked for each night.")
        return
    with st.grid(2, min_column_width=340):
        for proposal in proposals:
            with st.card(proposal.kind.capitalize(), caption=plain(proposal.question)):
                _proposal(visit, proposal)


def _proposal(visit: Visit, proposal: Proposal) -> None:
    if proposal.text:
        st.text(proposal.text)
    parts.thought_rows(visit, list(filter(None, (proposal.thought, proposal.successor))), f"proposal-{proposal.id}")
    refuse = ("Refused. It will not come up again.", visit.brain.knowledge.refuse, proposal.id)
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Approve", key=f"approve-{proposal.id}", size="small", on_click=_approve, args=(visit, proposal))
        st.button("Refuse", key=f"refuse-{proposal.id}", size="small", on_click=visit.do, args=refuse)


def _approve(visit: Visit, proposal: Proposal) -> None:
    batch = visit.core.batch(ACTOR)
    with visit.trying():
        visit.brain.knowledge.approve(proposal.id, batch)
        visit.tell("Approved.", partial(visit.take_back, batch.change_set))
