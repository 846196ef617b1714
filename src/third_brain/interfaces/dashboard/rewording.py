"""Editing a thought's words. The address names the thought, so the draft is still there after a restart."""

import streamlit as st

from third_brain.errors import Conflict
from third_brain.interfaces.dashboard import edits, parts
from third_brain.interfaces.dashboard.drafts import Draft
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.store import thoughts as stored
from third_brain.text import excerpt
from third_brain.thought import Thought

_PARAMETER = "editing"


def in_hand() -> int | None:
    """The number of the thought that is being edited."""
    number = st.query_params.get(_PARAMETER, "")
    return int(number) if number.isdecimal() and len(number) < 19 else None


def button(visit: Visit, thought: Thought) -> None:
    if st.button("Edit", icon=":material/edit:", size="small"):
        visit.clear_outcome()
        st.query_params[_PARAMETER] = str(thought.seq_id)
        st.rerun()


def show(visit: Visit, seq_id: int) -> None:
    if in_hand() is None:
        st.rerun()
    found, draft = stored.get(visit.database, [seq_id]), Draft(f"words-{seq_id}")
    draft.show("Words", found[0].content if found else "", height=260)
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Save", key="save-words", type="primary", on_click=_save, args=(visit, seq_id, draft))
        st.button("Discard changes", on_click=_discard, args=(visit, seq_id))
    if found and visit.outcome:
        st.caption("It now reads")
        st.text(excerpt(found[0].content, 2000))
    parts.outcome_bar(visit)


def _save(visit: Visit, seq_id: int, draft: Draft) -> None:
    with visit.trying():
        thought = stored.one(visit.database, seq_id)
        if thought.content not in (draft.basis, draft.text.strip()):
            draft.rebase(thought.content)
            raise Conflict(f"#{seq_id} was changed elsewhere while you typed. Save again to replace those words.")
        edits.change(visit, "Saved", [thought], content=draft.text)
    if visit.outcome and not visit.outcome.is_failure:
        _leave(visit, seq_id)


def _discard(visit: Visit, seq_id: int) -> None:
    visit.clear_outcome()
    _leave(visit, seq_id)


def _leave(visit: Visit, seq_id: int) -> None:
    st.query_params.pop(_PARAMETER, None)
    visit.opened = seq_id
