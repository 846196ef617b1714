"""Messages that were refused as filler, or that could not be handled."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from third_brain.conversation import buttons
from third_brain.conversation.message import Message
from third_brain.errors import InvalidInput
from third_brain.interfaces.dashboard import parts
from third_brain.interfaces.dashboard.markup import render
from third_brain.interfaces.dashboard.visit import Visit
from third_brain.interfaces.dashboard.wording import moment_text
from third_brain.store import inbox, media, unsaved
from third_brain.store.inbox import Entry
from third_brain.text import counted, excerpt

_MOST_SHOWN = 100
_ALL = "messages"
_CHAT = "dashboard:review"  # of its own, so that these presses stay out of the Chat page


def show(visit: Visit) -> None:
    entries = visit.hold("unsaved", partial(unsaved.latest, visit.database, _MOST_SHOWN))
    if not entries:
        parts.nothing_here("All clear", "Messages that were refused as filler, or that failed, wait here.")
        return
    left = [entry for entry in entries if _thing(entry) not in visit.settled]
    dismiss = partial(_dismiss, visit, left)
    parts.once_button(visit, _ALL, f"Dismiss all {len(left)}", "Dismissed", dismiss, "dismiss-all", disabled=not left)
    for entry in entries:
        _row(visit, entry)


def _row(visit: Visit, entry: Entry) -> None:
    refusal = entry.reply["text"].partition(" Say “keep it”")[0] if entry.reply else ""
    thing = _ALL if _ALL in visit.settled else _thing(entry)
    button = partial(parts.once_button, visit, thing)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"row-message-{entry.id}"):
        words, when = excerpt(entry.said or "", 300), moment_text(visit, entry.sent_at)
        is_settled = thing in visit.settled
        st.html(
            render("message.html", words=words, when=when, refusal=refusal, error=entry.error, is_settled=is_settled)
        )
        if entry.error:
            for file in media.of_message(visit.database, entry.id):
                parts.file_button(visit, file, str(entry.id))
            button("Try again", "Tried", partial(_retry, visit, entry), f"retry-{entry.id}")
        if entry.said:
            button("Keep", "Kept", partial(_keep, visit, entry), f"keep-{entry.id}")
        button("Dismiss", "Dismissed", partial(_dismiss, visit, [entry]), f"dismiss-{entry.id}")


def _thing(entry: Entry) -> str:
    return f"message-{entry.id}"


def _keep(visit: Visit, entry: Entry) -> None:
    [[keep]] = buttons.for_refusal(entry.id)
    visit.tell(visit.brain.conversation.send(Message(action=keep.action), _CHAT).text)


def _retry(visit: Visit, entry: Entry) -> None:
    unsaved.requeue(visit.database, entry.id)
    visit.brain.conversation.finish_abandoned()
    retried = inbox.get(visit.database, entry.id)
    if retried and retried.error:
        raise InvalidInput(f"It failed again: {retried.error}")
    visit.tell(excerpt(retried.reply["text"], 300) if retried and retried.reply else "It is back in the queue.")


def _dismiss(visit: Visit, entries: Sequence[Entry]) -> None:
    ids = [entry.id for entry in entries]
    what = f"“{excerpt(entries[0].said, 50)}”" if len(ids) == 1 and entries[0].said else counted(len(ids), "message")
    unsaved.dismiss(visit.database, ids)
    visit.tell(f"Dismissed {what}.", partial(unsaved.restore, visit.database, ids))
