"""A thought's items, as boxes that a tap ticks and another unticks."""

from functools import partial
from zlib import crc32

import streamlit as st

from third_brain.editing.contents import items_of, ticking
from third_brain.errors import Conflict
from third_brain.interfaces.dashboard import edits
from third_brain.interfaces.dashboard.markup import plain
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.thought import CURRENT, Thought


def show(visit: Visit, thought: Thought, place: str) -> None:
    is_locked = thought.status not in CURRENT or _round(thought) in visit.settled
    for at, item in enumerate(items_of(thought)):
        key = f"item-{place}-{edits.occurrence(thought)}-{at}-{crc32(item.text.encode())}"
        if st.session_state.get(key) != item.done:  # Set only then, or it would wipe a tap that is on its way.
            st.session_state[key] = item.done
        st.checkbox(
            plain(item.text),
            key=key,
            width="stretch",
            disabled=is_locked,
            on_change=_tap,
            args=(visit, thought, at, key),
        )


def _tap(visit: Visit, drawn: Thought, at: int, key: str) -> None:
    text, done = items_of(drawn)[at].text, st.session_state[key]
    verb = f"{'Ticked' if done else 'Unticked'} “{text}” in" if drawn.items[1:] else "Ticked" if done else "Unticked"
    tick = partial(edits.rework, visit, verb, drawn, partial(_ticking, at=at, text=text, done=done))
    is_last = done and all(item.done for place, item in enumerate(drawn.items) if place != at)
    if drawn.repeat and is_last:  # Its boxes come back empty, and a second tap must not tick the next round's.
        visit.once(_round(drawn), "Done", tick)
    else:
        tick()


def _ticking(thought: Thought, at: int, text: str, done: bool) -> dict[str, object]:
    items = items_of(thought)
    if at >= len(items) or items[at].text != text or thought.status not in CURRENT:
        raise Conflict(f"#{thought.seq_id} was changed elsewhere meanwhile. Look at it again.")
    return ticking(thought, {at}, done=done)


def _round(thought: Thought) -> str:
    return f"round-{thought.seq_id}"
