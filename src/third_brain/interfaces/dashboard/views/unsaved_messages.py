"""Messages that were refused as filler, or that could not be handled."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from third_brain.conversation import buttons
from third_brain.conversation.message import Message
from third_brain.interfaces.dashboard import parts
from third_brain.interfaces.dashboard.markup import render
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.store import inbox, media, unsaved
from third_brain.store.inbox import Entry
from third_brain.text import counted, excerpt

_MOST_SHOWN = 100
_CHAT = "dashboard:review"  # of its own, so that these presses stay out of the Chat page


def show(visit: Visit) -> None:
    entries = unsaved.latest(visit.database, _MOST_SHOWN)
    if not entries:
        parts.nothing_here("All clear", "Messages that were refused as filler, or that failed, wait here.")
        return
    st.button(f"Dismiss all {len(entries)}", key="dismiss-all", size="small", on_click=_dismiss, args=(visit, entries))
    for entry in entries:
        _row(visit, entry)


def _row(visit: Visit, entry: Entry) -> None:
    refusal = entry.reply["text"].partition(" Say “keep it”")[0] if entry.reply else ""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"row-message-{entry.id}"):
        words, when = excerpt(entry.said or "", 300), parts.moment_text(visit, entry.sent_at)
        st.html(render("message.html", words=words, when=when, refusal=refusal, error=entry.error))
        if entry.error:
            for file in media.of_message(visit.database, entry.id):
                parts.file_button(visit, file, str(entry.id))
            st.button("Try again", key=f"retry-{entry.id}", size="small", on_click=_retry, args=(visit, entry))
        if entry.said:
            st.button("Keep", key=f"keep-{entry.id}", size="small", on_click=_keep, args=(visit, entry))
        st.button("Dismiss", key=f"dismiss-{entry.id}", size="small", on_click=_dismiss, args=(visit, [entry]))


def _keep(visit: Visit, entry: Entry) -> None:
    [[keep]] = buttons.for_refusal(entry.id)
    with visit.trying():
        visit.tell(visit.brain.conversation.send(Message(action=keep.action), _CHAT).text)


def _retry(visit: Visit, entry: Entry) -> None:
    with visit.trying():
        unsaved.requeue(visit.database, entry.id)
        visit.brain.conversation.finish_abandoned()
        retried = inbox.get(visit.database, entry.id)
        visit.tell(excerpt(retried.reply["text"], 300) if retried and retried.reply else "It is back in the queue.")


def _dismiss(visit: Visit, entries: Sequence[Entry]) -> None:
    ids = [entry.id for entry in entries]
    with visit.trying():
        unsaved.dismiss(visit.database, ids)
        visit.tell(f"Dismissed {counted(len(ids), 'message')}.", partial(unsaved.restore, visit.database, ids))
