"""Shopping and other lists, for ticking off with one hand."""

from datetime import timedelta
from functools import partial

import streamlit as st

from third_brain.conversation.lists import MOST_THOUGHTS
from third_brain.display import due_text
from third_brain.editing.contents import items_of
from third_brain.interfaces.dashboard import checklist, parts
from third_brain.interfaces.dashboard.markup import plain
from third_brain.interfaces.dashboard.visit import ACTOR, Visit
from third_brain.store import lists
from third_brain.thought import SHOPPING, Thought

_DONE_STAYS = timedelta(hours=12)


def show(visit: Visit) -> None:
    with visit.trying():
        visit.keep("unread shopping", partial(_take_in, visit))
    named = lists.by_name(visit.database, visit.core.now() - _DONE_STAYS, MOST_THOUGHTS)
    with st.container(key="column"):
        parts.heading("Lists", "Tap to tick. Tap again to untick.")
        if not named:
            parts.nothing_here("No lists yet", "Say “Buy milk, eggs and bread” under Chat.")
        for name in sorted(named, key=lambda name: (name != SHOPPING, name)):
            left = sum(not item.done for thought in named[name] for item in items_of(thought))
            icon = ":material/shopping_cart:" if name == SHOPPING else ":material/checklist:"
            with st.card(plain(f"{name.capitalize()} · {left:,} left"), icon=icon, height="content"):
                for thought in named[name]:
                    _thought(visit, thought)


def _take_in(visit: Visit) -> None:
    batch = visit.core.batch(ACTOR, is_undoable=False)
    visit.brain.conversation.lists.take_in(batch, SHOPPING)
    visit.database.commit(batch.calls)


def _thought(visit: Visit, thought: Thought) -> None:
    with st.container(horizontal=True, wrap=False, gap="xsmall", key=f"row-list-{thought.seq_id}"):
        with st.container(gap=None):
            checklist.show(visit, thought, "list")
            due = due_text(thought, visit.today) if thought.stated_date else ""
            if note := " · ".join(filter(None, ("★ Important" * thought.is_important, due))):
                st.caption(plain(note))
        parts.open_button(visit, thought.seq_id, "list")
