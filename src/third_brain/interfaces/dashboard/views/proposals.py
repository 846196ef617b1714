"""The tidying that the nightly dream proposes."""

from functools import partial

import streamlit as st

from third_brain.interfaces.dashboard import edits, parts, rows
from third_brain.interfaces.dashboard.visit import ACTOR, Visit
from third_brain.interfaces.dashboard.wording import named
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
    proposals = visit.hold("proposals", partial(visit.brain.knowledge.proposals, _MOST_SHOWN))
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
    rows.show(visit, list(filter(None, (proposal.thought, proposal.successor))), f"proposal-{proposal.id}")
    retired, thing = None if proposal.text else proposal.thought, f"proposal-{proposal.id}"
    yes = (f"Retire #{retired.seq_id}", "Retired") if retired else ("Save as a note", "Saved")
    no = ("Keep it", "Kept") if retired else ("Skip", "Skipped")
    knowledge, subject = visit.brain.knowledge, named([retired]) if retired else "the note"
    refuse, reopen = partial(knowledge.refuse, proposal.id), partial(knowledge.reopen, proposal)
    with st.container(horizontal=True, gap="xsmall"):
        parts.once_button(visit, thing, *yes, partial(_approve, visit, proposal), f"approve-{proposal.id}")
        refused = partial(visit.do, f"{no[1]} {subject}. It will not come up again.", refuse, reopen)
        parts.once_button(visit, thing, *no, refused, f"refuse-{proposal.id}")


def _approve(visit: Visit, proposal: Proposal) -> None:
    batch = visit.core.batch(ACTOR)
    undo = partial(edits.take_back, visit, batch.change_set)
    visit.tell(deciding.outcome(visit.brain.knowledge.approve(proposal.id, batch)), undo)
