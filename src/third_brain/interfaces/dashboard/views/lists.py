"""Shopping and other lists, for ticking off with one hand."""

from datetime import timedelta
from functools import partial

import streamlit as st

from third_brain.display import due_text
from third_brain.interfaces.dashboard import checklist, parts
from third_brain.interfaces.dashboard.markup import plain
from third_brain.interfaces.dashboard.visit import ACTOR, Visit
from third_brain.store import lists
from third_brain.thought import ACTIONABLE, OPEN, SHOPPING, Filter, Item, Thought
from third_brain.understanding.situation import LONGEST_READ

_DONE_STAYS = timedelta(hours=12)
_MOST_THOUGHTS = 300
_SHOPPING_WORDS = "buy order groceries shopping list"
_TO_DO = Filter(statuses=OPEN, types=ACTIONABLE)
_UNREAD_LOOKED_AT = 30


def show(visit: Visit) -> None:
    with visit.trying():
        visit.keep("unread shopping", partial(_gather_shopping, visit))
    named = lists.by_name(visit.database, visit.core.now() - _DONE_STAYS, _MOST_THOUGHTS)
    with st.container(key="column"):
        parts.heading("Lists", "Tap to tick. Tap again to untick.")
        if not named:
            parts.nothing_here("No lists yet", "Say “Buy milk, eggs and bread” under Chat.")
        for name in sorted(named, key=lambda name: (name != SHOPPING, name)):
            left = sum(not item.done for thought in named[name] for item in checklist.items_of(thought))
            icon = ":material/shopping_cart:" if name == SHOPPING else ":material/checklist:"
            with st.card(plain(f"{name.capitalize()} · {left:,} left"), icon=icon, height="content"):
                for thought in named[name]:
                    _thought(visit, thought)


def _gather_shopping(visit: Visit) -> None:
    """Thoughts that were imported, or stored before there were lists, gain their items when first needed."""
    batch = visit.core.batch(ACTOR, is_undoable=False)
    near = visit.core.finder.search(_SHOPPING_WORDS, _TO_DO, limit=_UNREAD_LOOKED_AT, now=batch.now)
    for thought in (hit.thought for hit in near.hits):
        if thought.items or thought.details.get("is_itemised") or len(thought.content) > LONGEST_READ:
            continue
        texts, name = visit.brain.conversation.trained.items_in(thought.content)
        if name := thought.list_name or name:
            fields = {"items": list(map(Item, texts)), "list_name": name, "is_itemised": True}
            visit.core.editor.stage_exactly(batch, thought, fields)
    visit.database.commit(batch.calls)


def _thought(visit: Visit, thought: Thought) -> None:
    with st.container(horizontal=True, wrap=False, gap="xsmall", key=f"row-list-{thought.seq_id}"):
        with st.container(gap=None):
            checklist.show(visit, thought, "list")
            due = due_text(thought, visit.today) if thought.stated_date else ""
            if note := " · ".join(filter(None, ("★ Important" * thought.is_important, due))):
                st.caption(plain(note))
        parts.open_button(visit, thought.seq_id, "list")
