"""Everything that waits for the owner's word."""

from functools import partial

import streamlit as st

from third_brain.interfaces.dashboard import parts
from third_brain.interfaces.dashboard.bulk import Bulk
from third_brain.interfaces.dashboard.table import PAGE_SIZE, Table
from third_brain.interfaces.dashboard.views import proposals, unsaved_messages
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.store import thoughts as stored
from third_brain.store import unsaved
from third_brain.thought import Filter, Status

_DOUBTED = Filter(statuses=(Status.REVIEW,))
_COLUMNS = ("number", "title", "content", "reason", "confidence", "domain", "type", "target_date", "time")


def waiting(visit: Visit) -> dict[str, int]:
    return {
        "Unsure": stored.count(visit.database, _DOUBTED),
        "Not saved": unsaved.count(visit.database),
        "Proposals": visit.brain.knowledge.count_proposals(),
    }


def show(visit: Visit) -> None:
    parts.heading("Review", "What it was unsure about, could not save, or would like to tidy.")
    counts = waiting(visit)
    if "review-list" not in st.session_state:
        st.session_state["review-list"] = next((name for name, count in counts.items() if count), "Unsure")
    chosen = st.segmented_control(
        "List",
        list(counts),
        key="review-list",
        required=True,
        format_func=lambda name: f"{name} · {counts[name]:,}",
        label_visibility="collapsed",
    )
    if chosen == "Not saved":
        unsaved_messages.show(visit)
    elif chosen == "Proposals":
        proposals.show(visit)
    else:
        _doubted(visit)


def _doubted(visit: Visit) -> None:
    table = visit.keep("review", lambda: Table(visit, "review", _COLUMNS))
    table.load(_DOUBTED, None, partial(stored.page, visit.database, _DOUBTED, limit=PAGE_SIZE))
    if not table.rows:
        parts.nothing_here("All clear", "Thoughts that seem too vague to act on wait here.")
        return
    with st.container(horizontal=True, gap="xsmall"):
        bulk = Bulk(visit, table)
        bulk.select_all()
        bulk.approve()
        bulk.set_status("Discard", "Discarded", ":material/block:", Status.CANCELLED)
        bulk.move_and_reschedule()
    table.show()
    st.caption("The quick way: tick what you don't want and discard it, then select all and approve.")
