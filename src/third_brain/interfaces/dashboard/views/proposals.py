"""The tidying that the nightly dream proposes."""

from functools import partial

import streamlit as st

from third_brain.interfaces.dashboard import parts
from third_brain.interfaces.dashboard.markup import plain
from third_brain.interfaces.dashboard.visit import ACTOR, Visit
from third_brain.knowledge.consolidation import deciding
from third_brain.knowledge.views import Proposal, ProposalKind

_MOST_SHOWN = 24
_REASONS: dict[str, str] = {
    ProposalKind.DUPLICATE: "The second says all that the first does.",
    ProposalKind.CONTRADICTION: "The second is newer, and seems to outdate the first.",
    ProposalKind.STALE: "It has lain untouched for months.",
    ProposalKind.NOTE: "Said in passing, and perhaps worth keeping.",
}


def show(visit: Visit) -> None:
    proposals = visit.brain.knowledge.proposals(_MOST_SHOWN)
    if not proposals:
        parts.nothing_here("Nothing to tidy", "Duplicates, contradictions and stale notes are looked for each night.")
        return
    with st.grid(2, min_column_width=340):
        for proposal in proposals:
            with st.card(proposal.kind.capitalize(), caption=_REASONS[proposal.kind]):
                _proposal(visit, proposal)


def _proposal(visit: Visit, proposal: Proposal) -> None:
    if proposal.text:
        st.text(proposal.text)
    parts.thought_rows(visit, list(filter(None, (proposal.thought, proposal.successor))), f"proposal-{proposal.id}")
    retired = None if proposal.text else proposal.thought
    yes, no = (f"Retire #{retired.seq_id}", "Keep it") if retired else ("Save as a note", "Skip")
    refuse = ("It will not come up again.", visit.brain.knowledge.refuse, proposal.id)
    with st.container(horizontal=True, gap="xsmall"):
        st.button(plain(yes), key=f"approve-{proposal.id}", size="small", on_click=_approve, args=(visit, proposal))
        st.button(no, key=f"refuse-{proposal.id}", size="small", on_click=visit.do, args=refuse)


def _approve(visit: Visit, proposal: Proposal) -> None:
    batch = visit.core.batch(ACTOR)
    with visit.trying():
        changed = visit.brain.knowledge.approve(proposal.id, batch)
        visit.tell(deciding.outcome(changed), partial(visit.take_back, batch.change_set))
